import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = Long.parseLong(kb.nextLine().trim());
        Random gen = new Random(seed);
        int[] d = new int[5];
        int sum = 0;
        System.out.print("The rolled dice:");
        for (int i = 0; i < 5; i++) {
            d[i] = gen.nextInt(6) + 1;
            sum += d[i];
            System.out.print("  " + (i + 1) + "-> " + d[i]);
        }
        System.out.println();
        System.out.print("The frequencies:");
        for (int v = 1; v <= 6; v++) {
            System.out.print("  " + v + "-> " + count(d, v));
        }
        System.out.println();
        System.out.println("The dice totaled " + sum);
        Arrays.sort(d);
        if (d[0] == d[4]) System.out.println("Five of a kind with " + d[0] + "s");
        else if (d[0] == d[3] || d[1] == d[4]) System.out.println("Four of a kind with " + d[2] + "s");
        else if (d[0] == d[2] && d[3] == d[4])
            System.out.println("Full house with three " + d[0] + "s and two " + d[4] + "s");
        else if (d[0] == d[1] && d[2] == d[4])
            System.out.println("Full house with three " + d[4] + "s and two " + d[0] + "s");
        else if (count(d, d[2]) == 3) System.out.println("Three of a kind with " + d[2] + "s");
        else if (count(d, d[1]) == 2 && count(d, d[3]) == 2)
            System.out.println("Two pair with " + d[3] + "s and " + d[1] + "s");
        else if (count(d, d[1]) == 2) System.out.println("Two of a kind with " + d[1] + "s");
        else if (count(d, d[3]) == 2) System.out.println("Two of a kind with " + d[3] + "s");
        else System.out.println("Nothing");
    }

    static int count(int[] d, int v) {
        int c = 0;
        for (int x : d) {
            if (x == v) c++;
        }
        return c;
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random r = new Random(in.nextLong());
        int[] d = new int[5];
        for (int i = 0; i < 5; i++) d[i] = r.nextInt(6) + 1;
        show("The rolled dice:", d);
        int[] f = new int[6];
        int total = 0;
        for (int i = 0; i < 5; i++) {
            f[d[i] - 1]++;
            total += d[i];
        }
        show("The frequencies:", f);
        System.out.println("The dice totaled " + total);
        int[] order = {6, 5, 4, 3, 2, 1};
        for (int i = 1; i < 6; i++)
            for (int j = i; j > 0 && f[order[j] - 1] > f[order[j - 1] - 1]; j--) swap(order, j, j - 1);
        int a = order[0], b = order[1], m = f[a - 1], n = f[b - 1];
        if (m == 1) System.out.println("Nothing");
        else if (m == 2 && n == 1) System.out.println("Two of a kind with " + a + "s");
        else if (m == 2) System.out.println("Two pair with " + a + "s and " + b + "s");
        else if (m == 3 && n == 1) System.out.println("Three of a kind with " + a + "s");
        else if (m == 3) System.out.println("Full house with three " + a + "s and two " + b + "s");
        else if (m == 4) System.out.println("Four of a kind with " + a + "s");
        else System.out.println("Five of a kind with " + a + "s");
    }

    static void swap(int[] x, int i, int j) {
        int t = x[i];
        x[i] = x[j];
        x[j] = t;
    }

    static void show(String s, int[] x) {
        System.out.print(s);
        for (int i = 1; i <= x.length; i++) System.out.print("  " + i + "-> " + x[i - 1]);
        System.out.println();
    }
}

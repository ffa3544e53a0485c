import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

public class Dice {
    static int[] take(Random r) {
        int[] d = new int[5];
        Arrays.setAll(d, i -> r.nextInt(6) + 1);
        return d;
    }

    static void line(String name, int[] xs) {
        String[] cells = new String[xs.length];
        for (int i = 0; i < xs.length; i++) cells[i] = (i + 1) + "-> " + xs[i];
        System.out.println(name + "  " + String.join("  ", cells));
    }

    static int with(int[] f, int n, int below) {
        for (int v = below - 1; v > 0; v--)
            if (f[v - 1] == n) return v;
        return 0;
    }

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        int[] d = take(new Random(new Scanner(System.in).nextLong()));
        int[] f = new int[6];
        int mask = 0;
        for (int v : d) {
            f[v - 1]++;
            mask |= 1 << v;
        }
        line("The rolled dice:", d);
        line("The frequencies:", f);
        System.out.println("The dice totaled " + Arrays.stream(d).sum());
        int max = Arrays.stream(f).max().getAsInt();
        int a = with(f, max, 7);
        int kinds = Integer.bitCount(mask);
        if (kinds == 5) System.out.println("Nothing");
        else if (kinds == 4) System.out.println("Two of a kind with " + a + "s");
        else if (kinds == 3)
            System.out.println(
                max == 3 ? "Three of a kind with " + a + "s" : "Two pair with " + a + "s and " + with(f, 2, a) + "s");
        else if (kinds == 2)
            System.out.println(max == 4 ? "Four of a kind with " + a + "s"
                                        : "Full house with three " + a + "s and two " + with(f, 2, 7) + "s");
        else System.out.println("Five of a kind with " + a + "s");
    }
}

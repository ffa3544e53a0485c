import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final int SIDES = 6, COUNT = 5;

    static void runs(int[] h) {
        int low = 1;
        while (low < 4) {
            if (h[low] * h[low + 1] * h[low + 2] * h[low + 3] > 0) {
                String text = " " + low + " " + (low + 1) + " " + (low + 2) + " " + (low + 3);
                if (low >= 3 || h[low + 4] <= 0) System.out.println("Small straight:" + text);
                else System.out.println("Large straight:" + text + " " + (low + 4));
                return;
            }
            low++;
        }
    }

    static void sets(int[] h) {
        int pair = ofAKind(2, h, SIDES), set = ofAKind(3, h, SIDES), quad = ofAKind(4, h, SIDES),
            all = ofAKind(5, h, SIDES);
        if (all != 0) System.out.println("Five of a kind with " + all + "s!");
        else if (quad != 0) System.out.println("Four of a kind with " + quad + "s");
        else if (set != 0 && pair != 0) System.out.println("Full house with three " + set + "s and two " + pair + "s");
        else if (set != 0) System.out.println("Three of a kind with " + set + "s");
        else if (pair != 0 && ofAKind(2, h, pair - 1) != 0)
            System.out.println("Two pairs: " + pair + "s and " + ofAKind(2, h, pair - 1) + "s");
        else if (pair != 0) System.out.println("Two of a kind with " + pair + "s");
        else System.out.println("No combination");
    }

    public static int ofAKind(int num, int[] A, int start) {
        int at = start;
        while (at > 0) {
            if (A[at] == num) return at;
            at--;
        }
        return 0;
    }

    static int throwAll(Random g, int[] d, int[] h) {
        int pips = 0;
        System.out.print("The rolled dice:");
        for (int n = 1; n <= COUNT; n++) {
            d[n] = g.nextInt(SIDES) + 1;
            h[d[n]]++;
            pips += d[n];
            System.out.print("  " + n + "-> " + d[n]);
        }
        System.out.println();
        return pips;
    }

    static void histogram(int[] h) {
        System.out.print("The frequencies:");
        for (int n = 1; n <= SIDES; n++) System.out.print("  " + n + "-> " + h[n]);
        System.out.println();
    }

    public static void main(String[] args) {
        int[] h = new int[SIDES + 1];
        int[] d = new int[COUNT + 1];
        System.out.print("Enter seed: ");
        Random g = new Random(new Scanner(System.in).nextLong());
        int pips = throwAll(g, d, h);
        histogram(h);
        System.out.println("The dice totaled " + pips);
        sets(h);
        runs(h);
    }
}

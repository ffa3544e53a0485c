import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random generator = new Random(keyboard.nextLong());
        int[] rolls = roll(generator);
        int[] counts = tally(rolls);
        show("The rolled dice:", rolls);
        show("The frequencies:", counts);
        System.out.println("The dice totaled " + total(rolls));
        multiples(counts);
        straight(counts);
        keyboard.close();
    }

    public static int[] roll(Random g) {
        int[] r = new int[numDice + 1];
        for (int i = 1; i < r.length; i++) r[i] = g.nextInt(numSides) + 1;
        return r;
    }

    public static int[] tally(int[] r) {
        int[] c = new int[numSides + 1];
        for (int i = 1; i < r.length; i++) c[r[i]]++;
        return c;
    }

    public static void show(String label, int[] A) {
        System.out.print(label);
        for (int i = 1; i < A.length; i++) System.out.print("  " + i + "-> " + A[i]);
        System.out.println();
    }

    public static int total(int[] r) {
        int t = 0;
        for (int v : r) t += v;
        return t;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--)
            if (A[i] == num) return i;
        return 0;
    }

    public static void multiples(int[] c) {
        int five = ofAKind(5, c, numSides);
        int four = ofAKind(4, c, numSides);
        int three = ofAKind(3, c, numSides);
        int high = ofAKind(2, c, numSides);
        int low = high > 0 ? ofAKind(2, c, high - 1) : 0;
        if (five > 0) System.out.println("Five of a kind with " + five + "s");
        else if (four > 0) System.out.println("Four of a kind with " + four + "s");
        else if (three > 0 && high > 0)
            System.out.println("Full house with three " + three + "s and two " + high + "s");
        else if (three > 0) System.out.println("Three of a kind with " + three + "s");
        else if (low > 0) System.out.println("Two pair with " + high + "s and " + low + "s");
        else if (high > 0) System.out.println("Two of a kind with " + high + "s");
        else System.out.println("Nothing");
    }

    public static void straight(int[] c) {
        int run = 0, best = 0, end = 0;
        for (int f = 1; f <= numSides; f++) {
            if (c[f] > 0) {
                run++;
                if (run > best) {
                    best = run;
                    end = f;
                }
            } else {
                run = 0;
            }
        }
        if (best < 4) return;
        System.out.print(best == 5 ? "Long straight:" : "Short straight:");
        for (int f = end - best + 1; f <= end; f++) System.out.print(" " + f);
        System.out.println();
    }
}

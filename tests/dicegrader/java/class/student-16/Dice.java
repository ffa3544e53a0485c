import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static int rollOne(Random r) {
        return r.nextInt(numSides) + 1;
    }

    public static void printArray(String msg, int[] A, int n) {
        System.out.print(msg);
        for (int k = 1; k <= n; k++) System.out.print("  " + k + "-> " + A[k]);
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        while (start > 0) {
            if (A[start] == num) return start;
            start--;
        }
        return 0;
    }

    public static boolean kind(int n, String word, int[] F) {
        int f = ofAKind(n, F, numSides);
        if (f == 0) return false;
        System.out.println(word + " of a kind with " + f + "s");
        return true;
    }

    public static boolean fullHouse(int[] F) {
        int t = ofAKind(3, F, numSides);
        int p = ofAKind(2, F, numSides);
        if (t == 0 || p == 0) return false;
        System.out.println("Full house with three " + t + "s and two " + p + "s");
        return true;
    }

    public static boolean twoPair(int[] F) {
        int p = ofAKind(2, F, numSides);
        int q = ofAKind(2, F, p - 1);
        if (q == 0) return false;
        System.out.println("Two pair with " + p + "s and " + q + "s");
        return true;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random r = new Random(in.nextLong());
        int[] D = new int[numDice + 1];
        int[] F = new int[numSides + 1];
        int sum = 0;
        for (int k = 1; k <= numDice; k++) {
            int v = rollOne(r);
            D[k] = v;
            F[v]++;
            sum += v;
        }
        printArray("The rolled dice:", D, numDice);
        printArray("The frequencies:", F, numSides);
        System.out.println("The dice totaled " + sum);
        if (!(kind(5, "Five", F) || kind(4, "Four", F) || fullHouse(F) || kind(3, "Three", F) || twoPair(F)
                || kind(2, "Two", F)))
            System.out.println("Nothing");
    }
}

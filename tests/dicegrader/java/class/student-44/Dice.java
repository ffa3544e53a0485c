import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = in.nextLong();
        Random rand = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
            freq[dice[i]]++;
        }
        printArray("The rolled dice:", dice);
        printArray("The frequencies:", freq);
        printTotal(dice);
        if (!fiveKind(freq) && !fourKind(freq) && !threeKind(freq) && !pairs(freq)) {
            System.out.println("Nothing");
        }
    }

    public static void printArray(String t, int[] A) {
        System.out.print(t);
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static void printTotal(int[] A) {
        int t = 0;
        for (int i = 1; i < A.length; i++) {
            t += A[i];
        }
        System.out.println("The dice totaled " + t);
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static boolean fiveKind(int[] f) {
        int v = ofAKind(5, f, numSides);
        if (v > 0) {
            System.out.println("Five of a kind with " + v + "s");
        }
        return v > 0;
    }

    public static boolean fourKind(int[] f) {
        int v = ofAKind(4, f, numSides);
        if (v > 0) {
            System.out.println("Four of a kind with " + v + "s");
        }
        return v > 0;
    }

    public static boolean threeKind(int[] f) {
        int v = ofAKind(3, f, numSides);
        int w = ofAKind(2, f, numSides);
        if (v > 0 && w > 0) {
            System.out.println("Full house with three " + v + "s and two " + w + "s");
        } else if (v > 0) {
            System.out.println("Three of a kind with " + v + "s");
        }
        return v > 0;
    }

    public static boolean pairs(int[] f) {
        int v = ofAKind(2, f, numSides);
        int w = ofAKind(2, f, v - 1);
        if (w > 0) {
            System.out.println("Two pair with " + v + "s and " + w + "s");
        } else if (v > 0) {
            System.out.println("Two of a kind with " + v + "s");
        }
        return v > 0;
    }
}

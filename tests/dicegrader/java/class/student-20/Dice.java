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
        int[] dice = rollDice(rand);
        int[] freq = makeFreq(dice);
        System.out.print("The rolled dice:");
        printArray(dice);
        System.out.print("The frequencies:");
        printArray(freq);
        System.out.println("The dice totaled " + sum(dice));
        printKind(freq);
        printStraight(freq);
    }

    static int[] rollDice(Random rand) {
        int[] A = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) A[i] = rand.nextInt(numSides) + 1;
        return A;
    }

    static int[] makeFreq(int[] A) {
        int[] F = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) F[A[i]]++;
        return F;
    }

    static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) System.out.print("  " + i + "-> " + A[i]);
        System.out.println();
    }

    static int sum(int[] A) {
        int s = 0;
        for (int i = 1; i < A.length; i++) s += A[i];
        return s;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--)
            if (A[i] == num) return i;
        return 0;
    }

    static void printKind(int[] F) {
        int k;
        if ((k = ofAKind(5, F, numSides)) > 0) System.out.println("Five of a kind with " + k + "s");
        else if ((k = ofAKind(4, F, numSides)) > 0) System.out.println("Four of a kind with " + k + "s");
        else if ((k = ofAKind(3, F, numSides)) > 0) {
            int p = ofAKind(2, F, numSides);
            if (p > 0) System.out.println("Full house with three " + k + "s and two " + p + "s");
            else System.out.println("Three of a kind with " + k + "s");
        } else if ((k = ofAKind(2, F, numSides)) > 0) {
            int p = ofAKind(2, F, k - 1);
            if (p > 0) System.out.println("Two pair with " + k + "s and " + p + "s");
            else System.out.println("Two of a kind with " + k + "s");
        } else System.out.println("Nothing");
    }

    static boolean hasRun(int[] F, int from, int len) {
        for (int i = from; i < from + len; i++)
            if (F[i] == 0) return false;
        return true;
    }

    static void printStraight(int[] F) {
        if (hasRun(F, 1, 5)) System.out.println("Long straight: 1 2 3 4 5");
        else if (hasRun(F, 2, 5)) System.out.println("Long straight: 2 3 4 5 6");
        else if (hasRun(F, 1, 4)) System.out.println("Short straight: 1 2 3 4");
        else if (hasRun(F, 2, 4)) System.out.println("Short straight: 2 3 4 5");
        else if (hasRun(F, 3, 4)) System.out.println("Short straight: 3 4 5 6");
    }
}

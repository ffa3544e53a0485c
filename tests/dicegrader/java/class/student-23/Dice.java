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
        roll(dice, rand);
        count(dice, freq);
        printArray("The rolled dice:", dice);
        printArray("The frequencies:", freq);
        System.out.println("The dice totaled " + total(dice));
        printBest(freq);
        in.close();
    }

    public static void roll(int[] dice, Random rand) {
        for (int i = 1; i < dice.length; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
        }
    }

    public static void count(int[] dice, int[] freq) {
        for (int i = 1; i < dice.length; i++) {
            freq[dice[i]]++;
        }
    }

    public static int total(int[] dice) {
        int t = 0;
        for (int i = 1; i < dice.length; i++) {
            t += dice[i];
        }
        return t;
    }

    public static void printArray(String label, int[] A) {
        System.out.print(label);
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void printBest(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int pair = ofAKind(2, freq, numSides);
        int lowPair = 0;
        if (pair > 0) {
            lowPair = ofAKind(2, freq, pair - 1);
        }
        if (five > 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four > 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three > 0 && pair > 0) {
            System.out.println("Full house with three " + three + "s and two " + pair + "s");
        } else if (three > 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (lowPair > 0) {
            System.out.println("Two pair with " + pair + "s and " + lowPair + "s");
        } else if (pair > 0) {
            System.out.println("Two of a kind with " + pair + "s");
        } else {
            System.out.println("Nothing");
        }
    }
}

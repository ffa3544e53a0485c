import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = scan.nextLong();
        Random rand = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        rollDice(dice, rand);
        System.out.print("The rolled dice:");
        printArray(dice);
        countFaces(dice, freq);
        System.out.print("The frequencies:");
        printArray(freq);
        System.out.println("The dice totaled " + sum(dice));
        report(freq);
    }

    public static void rollDice(int[] dice, Random rand) {
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
        }
    }

    public static void countFaces(int[] dice, int[] freq) {
        for (int i = 1; i <= numDice; i++) {
            freq[dice[i]]++;
        }
    }

    public static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int sum(int[] A) {
        int s = 0;
        for (int i = 1; i < A.length; i++) {
            s += A[i];
        }
        return s;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void report(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int pair = ofAKind(2, freq, numSides);
        if (five > 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four > 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three > 0 && pair > 0) {
            System.out.println("Full house with three " + three + "s and two " + pair + "s");
        } else if (three > 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (pair > 0) {
            int second = ofAKind(2, freq, pair - 1);
            if (second > 0) {
                System.out.println("Two pair with " + pair + "s and " + second + "s");
            } else {
                System.out.println("Two of a kind with " + pair + "s");
            }
        } else {
            System.out.println("Nothing");
        }
    }
}

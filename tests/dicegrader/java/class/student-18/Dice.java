import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = scan.nextLong();
        Random generator = new Random(seed);
        int[] roll = new int[numDice];
        int[] frequency = new int[numSides + 1];
        for (int i = 0; i < numDice; i++) {
            roll[i] = generator.nextInt(numSides) + 1;
        }
        printRoll(roll);
        for (int i = 0; i < numDice; i++) {
            frequency[roll[i]]++;
        }
        printFrequency(frequency);
        printTotal(roll);
        printResult(frequency);
    }

    public static void printRoll(int[] roll) {
        System.out.print("The rolled dice:");
        for (int i = 0; i < roll.length; i++) {
            System.out.print("  " + (i + 1) + "-> " + roll[i]);
        }
        System.out.println();
    }

    public static void printFrequency(int[] f) {
        System.out.print("The frequencies:");
        for (int i = 1; i <= numSides; i++) {
            System.out.print("  " + i + "-> " + f[i]);
        }
        System.out.println();
    }

    public static void printTotal(int[] roll) {
        int total = 0;
        for (int i = 0; i < roll.length; i++) {
            total += roll[i];
        }
        System.out.println("The dice totaled " + total);
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void printResult(int[] f) {
        int pair = ofAKind(2, f, numSides);
        int triple = ofAKind(3, f, numSides);
        if (ofAKind(5, f, numSides) > 0) {
            System.out.println("Five of a kind with " + ofAKind(5, f, numSides) + "s");
        } else if (ofAKind(4, f, numSides) > 0) {
            System.out.println("Four of a kind with " + ofAKind(4, f, numSides) + "s");
        } else if (triple > 0 && pair > 0) {
            System.out.println("Full house with three " + triple + "s and two " + pair + "s");
        } else if (triple > 0) {
            System.out.println("Three of a kind with " + triple + "s");
        } else if (pair > 0 && ofAKind(2, f, pair - 1) > 0) {
            System.out.println("Two pair with " + pair + "s and " + ofAKind(2, f, pair - 1) + "s");
        } else if (pair > 0) {
            System.out.println("Two of a kind with " + pair + "s");
        } else {
            System.out.println("Nothing");
        }
    }
}

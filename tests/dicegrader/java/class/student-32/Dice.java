import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random rand = new Random(console.nextLong());
        int[] dice = new int[numDice + 1];
        rollDice(rand, dice);
        int[] freq = new int[numSides + 1];
        computeFrequencies(dice, freq);
        System.out.print("The rolled dice:");
        printArray(dice);
        System.out.print("The frequencies:");
        printArray(freq);
        System.out.println("The dice totaled " + computeTotal(dice));
        System.out.println(describe(freq));
    }

    public static void rollDice(Random rand, int[] dice) {
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
        }
    }

    public static void computeFrequencies(int[] dice, int[] freq) {
        for (int i = 1; i <= numDice; i++) {
            freq[dice[i]]++;
        }
    }

    public static int computeTotal(int[] dice) {
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            total += dice[i];
        }
        return total;
    }

    public static void printArray(int[] A) {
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

    public static String describe(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        if (five != 0) {
            return "Five of a kind with " + five + "s";
        }
        int four = ofAKind(4, freq, numSides);
        if (four != 0) {
            return "Four of a kind with " + four + "s";
        }
        int three = ofAKind(3, freq, numSides);
        int two = ofAKind(2, freq, numSides);
        if (three != 0 && two != 0) {
            return "Full house with three " + three + "s and two " + two + "s";
        }
        if (three != 0) {
            return "Three of a kind with " + three + "s";
        }
        if (two != 0) {
            int second = ofAKind(2, freq, two - 1);
            if (second != 0) {
                return "Two pair with " + two + "s and " + second + "s";
            }
            return "Two of a kind with " + two + "s";
        }
        return "Nothing";
    }
}

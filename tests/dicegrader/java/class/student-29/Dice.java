import java.util.Random;
import java.util.Scanner;

public class Dice {
    private static final int numSides = 6;
    private static final int numDice = 5;
    private static int[] dice = new int[numDice + 1];
    private static int[] freq = new int[numSides + 1];

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Enter seed: ");
        rollDice(input.nextLong());
        printArray("The rolled dice:", dice);
        printArray("The frequencies:", freq);
        System.out.println("The dice totaled " + total());
        printHand();
    }

    private static void rollDice(long seed) {
        Random rand = new Random(seed);
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
            freq[dice[i]]++;
        }
    }

    private static void printArray(String s, int[] A) {
        System.out.print(s);
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    private static int total() {
        int sum = 0;
        for (int d : dice) {
            sum += d;
        }
        return sum;
    }

    public static int ofAKind(int num, int[] A, int start) {
        int i = start;
        while (i >= 1 && A[i] != num) {
            i--;
        }
        return Math.max(i, 0);
    }

    private static void printHand() {
        int two = ofAKind(2, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int five = ofAKind(5, freq, numSides);
        String result;
        if (five > 0) {
            result = "Five of a kind with " + five + "s";
        } else if (four > 0) {
            result = "Four of a kind with " + four + "s";
        } else if (three > 0 && two > 0) {
            result = "Full house with three " + three + "s and two " + two + "s";
        } else if (three > 0) {
            result = "Three of a kind with " + three + "s";
        } else if (ofAKind(2, freq, two - 1) > 0) {
            result = "Two pair with " + two + "s and " + ofAKind(2, freq, two - 1) + "s";
        } else if (two > 0) {
            result = "Two of a kind with " + two + "s";
        } else {
            result = "Nothing";
        }
        System.out.println(result);
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = input.nextLong();
        Random rand = new Random(seed);
        int[] dice = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
        }
        int[] freq = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            freq[dice[i]]++;
        }
        System.out.print("The rolled dice:");
        display(dice);
        System.out.print("The frequencies:");
        display(freq);
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            total += dice[i];
        }
        System.out.println("The dice totaled " + total);
        evaluate(freq);
    }

    public static void display(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static void evaluate(int[] freq) {
        int fives = ofAKind(5, freq, numSides);
        int fours = ofAKind(4, freq, numSides);
        int threes = ofAKind(3, freq, numSides);
        int twos = ofAKind(2, freq, numSides);
        int twosAgain = ofAKind(2, freq, twos - 1);
        if (fives > 0) {
            System.out.println("Five of a kind with " + fives + "s");
        } else if (fours > 0) {
            System.out.println("Four of a kind with " + fours + "s");
        } else if (threes > 0) {
            if (twos > 0) {
                System.out.println("Full house with three " + threes + "s and two " + twos + "s");
            } else {
                System.out.println("Three of a kind with " + threes + "s");
            }
        } else if (twosAgain > 0) {
            System.out.println("Two pair with " + twos + "s and " + twosAgain + "s");
        } else if (twos > 0) {
            System.out.println("Two of a kind with " + twos + "s");
        } else {
            System.out.println("Nothing");
        }
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }
}

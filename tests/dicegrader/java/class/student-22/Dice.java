import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Random rand = new Random(getSeed());
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        int total = rollAll(rand, dice, freq);
        printLine("The rolled dice:", dice);
        printLine("The frequencies:", freq);
        System.out.println("The dice totaled " + total);
        classify(freq);
    }

    public static long getSeed() {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        return in.nextLong();
    }

    public static int rollAll(Random rand, int[] dice, int[] freq) {
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            int face = rand.nextInt(numSides) + 1;
            dice[i] = face;
            freq[face]++;
            total += face;
        }
        return total;
    }

    public static void printLine(String label, int[] A) {
        System.out.print(label);
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        int index = start;
        while (index >= 1) {
            if (A[index] == num) {
                return index;
            }
            index--;
        }
        return 0;
    }

    public static void classify(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        if (five != 0) {
            System.out.println("Five of a kind with " + five + "s");
            return;
        }
        int four = ofAKind(4, freq, numSides);
        if (four != 0) {
            System.out.println("Four of a kind with " + four + "s");
            return;
        }
        int three = ofAKind(3, freq, numSides);
        int two = ofAKind(2, freq, numSides);
        if (three != 0) {
            if (two != 0) {
                System.out.println("Full house with three " + three + "s and two " + two + "s");
            } else {
                System.out.println("Three of a kind with " + three + "s");
            }
            return;
        }
        if (two != 0) {
            int another = ofAKind(2, freq, two - 1);
            if (another != 0) {
                System.out.println("Two pair with " + two + "s and " + another + "s");
            } else {
                System.out.println("Two of a kind with " + two + "s");
            }
            return;
        }
        System.out.println("Nothing");
    }
}

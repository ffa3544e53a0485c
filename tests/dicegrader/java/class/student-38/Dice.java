import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = scanner.nextLong();
        Random random = new Random(seed);
        int[] dice = rollDice(random);
        int[] freq = countFaces(dice);
        printDice(dice);
        printFrequencies(freq);
        System.out.println("The dice totaled " + total(dice));
        printCombination(freq);
        scanner.close();
    }

    public static int[] rollDice(Random random) {
        int[] dice = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            dice[i] = random.nextInt(numSides) + 1;
        }
        return dice;
    }

    public static int[] countFaces(int[] dice) {
        int[] freq = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            freq[dice[i]]++;
        }
        return freq;
    }

    public static void printDice(int[] dice) {
        System.out.print("The rolled dice:");
        for (int i = 1; i <= numDice; i++) {
            System.out.print("  " + i + "-> " + dice[i]);
        }
        System.out.println();
    }

    public static void printFrequencies(int[] freq) {
        System.out.print("The frequencies:");
        for (int i = 1; i <= numSides; i++) {
            System.out.print("  " + i + "-> " + freq[i]);
        }
        System.out.println();
    }

    public static int total(int[] dice) {
        int sum = 0;
        for (int i = 1; i <= numDice; i++) {
            sum += dice[i];
        }
        return sum;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void printCombination(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int highPair = ofAKind(2, freq, numSides);
        int lowPair = ofAKind(2, freq, highPair - 1);
        if (five > 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four > 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three > 0 && highPair > 0) {
            System.out.println("Full house with three " + three + "s and two " + highPair + "s");
        } else if (three > 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (highPair > 0 && lowPair > 0) {
            System.out.println("Two pair with " + highPair + "s and " + lowPair + "s");
        } else if (highPair > 0) {
            System.out.println("Two of a kind with " + highPair + "s");
        } else {
            System.out.println("Nothing");
        }
    }
}

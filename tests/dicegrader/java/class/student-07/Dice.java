import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = console.nextLong();
        Random rand = new Random(seed);
        int[] dice = rollDice(rand);
        int[] freq = getFrequencies(dice);
        printArray("The rolled dice:", dice);
        printArray("The frequencies:", freq);
        System.out.println("The dice totaled " + getTotal(dice));
        System.out.println(bestMultiple(freq));
    }

    public static int[] rollDice(Random rand) {
        int[] dice = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
        }
        return dice;
    }

    public static int[] getFrequencies(int[] dice) {
        int[] freq = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            freq[dice[i]]++;
        }
        return freq;
    }

    public static int getTotal(int[] dice) {
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            total += dice[i];
        }
        return total;
    }

    public static void printArray(String title, int[] A) {
        String line = title;
        for (int i = 1; i < A.length; i++) {
            line += "  " + i + "-> " + A[i];
        }
        System.out.println(line);
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static String bestMultiple(int[] freq) {
        int face = ofAKind(5, freq, numSides);
        if (face > 0) {
            return "Five of a kind with " + face + "s";
        }
        face = ofAKind(4, freq, numSides);
        if (face > 0) {
            return "Four of a kind with " + face + "s";
        }
        face = ofAKind(3, freq, numSides);
        int pair = ofAKind(2, freq, numSides);
        if (face > 0 && pair > 0) {
            return "Full house with three " + face + "s and two " + pair + "s";
        }
        if (face > 0) {
            return "Three of a kind with " + face + "s";
        }
        if (pair > 0) {
            int lower = ofAKind(2, freq, pair - 1);
            if (lower > 0) {
                return "Two pair with " + pair + "s and " + lower + "s";
            }
            return "Two of a kind with " + pair + "s";
        }
        return "Nothing";
    }
}

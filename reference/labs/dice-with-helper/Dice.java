import java.util.Random;
import java.util.Scanner;

/** A solution to the dice lab that uses the handout's helper. */
public class Dice {
    private static final int DICE = 5;
    private static final int FACES = 6;

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        Random random = new Random(new Scanner(System.in).nextLong());

        int[] dice = new int[DICE + 1];
        int[] counts = new int[FACES + 1];
        int total = 0;
        for (int i = 1; i <= DICE; i++) {
            dice[i] = random.nextInt(FACES) + 1;
            counts[dice[i]]++;
            total += dice[i];
        }
        System.out.println("The rolled dice:" + columns(dice));
        System.out.println("The frequencies:" + columns(counts));
        System.out.println("The dice totaled " + total);
        System.out.println(multiple(counts));
        printStraight(counts);
    }

    static String columns(int[] values) {
        String line = "";
        for (int i = 1; i < values.length; i++) {
            line += "  " + i + "-> " + values[i];
        }
        return line;
    }

    /** The largest index up to `start` at which A holds `num`; 0 if there is none. */
    public static int ofAKind(int num, int[] A, int start) {
        int index = start;
        while (index > 0 && A[index] != num) {
            index--;
        }
        return index;
    }

    static String multiple(int[] counts) {
        int five = ofAKind(5, counts, FACES);
        int four = ofAKind(4, counts, FACES);
        int triple = ofAKind(3, counts, FACES);
        int pair = ofAKind(2, counts, FACES);
        int lowPair = ofAKind(2, counts, pair - 1);
        if (five > 0) return "Five of a kind with " + five + "s";
        if (four > 0) return "Four of a kind with " + four + "s";
        if (triple > 0 && pair > 0) return "Full house with three " + triple + "s and two " + pair + "s";
        if (triple > 0) return "Three of a kind with " + triple + "s";
        if (lowPair > 0) return "Two pair with " + pair + "s and " + lowPair + "s";
        if (pair > 0) return "Two of a kind with " + pair + "s";
        return "Nothing";
    }

    static void printStraight(int[] counts) {
        String run = "";
        for (int face = 1; face <= FACES + 1; face++) {
            if (face <= FACES && counts[face] > 0) {
                run += " " + face;
                continue;
            }
            if (run.length() == 2 * 5) System.out.println("Long straight:" + run);
            if (run.length() == 2 * 4) System.out.println("Short straight:" + run);
            run = "";
        }
    }
}

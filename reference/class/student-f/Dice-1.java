import java.util.Random;
import java.util.Scanner;

public class Dice {
    private static final int DICE = 5;
    private static final int FACES = 6;

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        Random random = new Random(new Scanner(System.in).nextInt());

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
            line += "\t" + i + "-> " + values[i];
        }
        return line;
    }

    /** The highest face, up to `top`, that came up exactly `times` times; 0 if there is none. */
    static int faceSeen(int[] counts, int times, int top) {
        int face = top;
        while (face > 0 && counts[face] != times) {
            face--;
        }
        return face;
    }

    static String multiple(int[] counts) {
        int five = faceSeen(counts, 5, FACES);
        int four = faceSeen(counts, 4, FACES);
        int triple = faceSeen(counts, 3, FACES);
        int pair = faceSeen(counts, 2, FACES);
        int lowPair = faceSeen(counts, 2, pair - 1);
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

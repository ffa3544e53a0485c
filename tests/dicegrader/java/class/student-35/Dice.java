import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int NUM_DICE = 5;
    public static final int NUM_SIDES = 6;

    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            System.out.print("Enter seed: ");
            play(new Random(in.nextLong()));
        }
    }

    private static void play(Random random) {
        int[] dice = new int[NUM_DICE];
        int[] counts = new int[NUM_SIDES + 1];
        int total = 0;
        for (int i = 0; i < dice.length; i++) {
            dice[i] = random.nextInt(NUM_SIDES) + 1;
            counts[dice[i]]++;
            total += dice[i];
        }
        printRow("The rolled dice:", dice, 0);
        printRow("The frequencies:", counts, 1);
        System.out.println("The dice totaled " + total);
        System.out.println(best(counts));
    }

    private static void printRow(String title, int[] values, int from) {
        StringBuilder sb = new StringBuilder(title);
        for (int i = from; i < values.length; i++) {
            sb.append("  ").append(i - from + 1).append("-> ").append(values[i]);
        }
        System.out.println(sb.toString());
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = Math.min(start, A.length - 1); i > 0; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    private static String best(int[] counts) {
        int five = ofAKind(5, counts, NUM_SIDES);
        int four = ofAKind(4, counts, NUM_SIDES);
        int three = ofAKind(3, counts, NUM_SIDES);
        int high = ofAKind(2, counts, NUM_SIDES);
        int low = ofAKind(2, counts, high - 1);
        if (five > 0) return "Five of a kind with " + five + "s";
        if (four > 0) return "Four of a kind with " + four + "s";
        if (three > 0 && high > 0) return "Full house with three " + three + "s and two " + high + "s";
        if (three > 0) return "Three of a kind with " + three + "s";
        if (low > 0) return "Two pair with " + high + "s and " + low + "s";
        if (high > 0) return "Two of a kind with " + high + "s";
        return "Nothing";
    }
}

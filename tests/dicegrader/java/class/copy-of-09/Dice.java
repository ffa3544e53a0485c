import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int FACES = 6;
    public static final int HAND = 5;

    public static void lookForRuns(int[] seen) {
        int first = 1;
        while (first <= 3) {
            int size = 0;
            while (first + size <= FACES && seen[first + size] > 0) size++;
            if (size >= 4) {
                if (size != 5) System.out.print("Small straight:");
                else System.out.print("Large straight:");
                for (int j = 0; j < size; j++) System.out.print(" " + (j + first));
                System.out.println();
                return;
            }
            first++;
        }
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int j = start; j > 0; j--)
            if (num == A[j]) return j;
        return 0;
    }

    static void say(String text) {
        System.out.println(text);
    }

    public static void lookForSets(int[] seen) {
        int quint = ofAKind(5, seen, FACES);
        int quad = ofAKind(4, seen, FACES);
        int trip = ofAKind(3, seen, FACES);
        int hi = ofAKind(2, seen, FACES);
        int lo = ofAKind(2, seen, hi - 1);
        if (quint > 0) say("Yahtzee! Five of a kind with " + quint + "s");
        else if (quad > 0) say("Four of a kind with " + quad + "s");
        else if (trip > 0 && hi > 0) say("Full house with three " + trip + "s and two " + hi + "s");
        else if (trip > 0) say("Three of a kind with " + trip + "s");
        else if (hi > 0 && lo > 0) say("Two pairs with " + hi + "s and " + lo + "s");
        else if (hi > 0) say("Two of a kind with " + hi + "s");
        else say("Nothing at all");
    }

    public static void output(int[] values, String heading) {
        System.out.print(heading);
        for (int j = 1; j < values.length; j++) System.out.print("  " + j + "-> " + values[j]);
        System.out.println();
    }

    static int largest(int[] values) {
        int m = 0;
        for (int v : values) m = Math.max(m, v);
        return m;
    }

    public static void main(String[] args) {
        Scanner reader = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random source = new Random(reader.nextLong());
        int[] seen = new int[FACES + 1];
        int[] hand = new int[HAND + 1];
        for (int j = 1; j < hand.length; j++) hand[j] = source.nextInt(FACES) + 1;
        for (int j = 1; j < hand.length; j++) seen[hand[j]]++;
        output(hand, "The rolled dice:");
        output(seen, "The frequencies:");
        int points = 0;
        for (int j = 1; j < hand.length; j++) points += hand[j];
        System.out.println("The dice totaled " + points);
        lookForSets(seen);
        lookForRuns(seen);
    }
}

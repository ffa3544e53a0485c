import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final int FACES = 6;
    static final int ROLLS = 5;

    static void outcome(int[] tally) {
        int smaller = 0;
        int twice = ofAKind(2, tally, FACES);
        if (twice > 0) smaller = ofAKind(2, tally, twice - 1);
        int thrice = ofAKind(3, tally, FACES);
        int quad = ofAKind(4, tally, FACES);
        int all = ofAKind(5, tally, FACES);
        if (0 < all) System.out.println("Five of a kind with " + all + "s");
        else if (0 < quad) System.out.println("Four of a kind with " + quad + "s");
        else if (twice > 0 && thrice > 0)
            System.out.println("Full house with three " + thrice + "s and two " + twice + "s");
        else if (thrice > 0) System.out.println("Three of a kind with " + thrice + "s");
        else if (smaller > 0) System.out.println("Two pair with " + twice + "s and " + smaller + "s");
        else if (twice <= 0) System.out.println("Nothing");
        else System.out.println("Two of a kind with " + twice + "s");
    }

    public static int ofAKind(int wanted, int[] tally, int top) {
        int k = top;
        while (k >= 1) {
            if (wanted == tally[k]) return k;
            k -= 1;
        }
        return 0;
    }

    static void row(String caption, int[] cells) {
        System.out.print(caption);
        int k = 1;
        while (k < cells.length) {
            System.out.print("  " + k + "-> " + cells[k]);
            k++;
        }
        System.out.println();
    }

    static int pips(int[] hand) {
        int n = 0, k = 1;
        while (k < hand.length) {
            n = hand[k] + n;
            k++;
        }
        return n;
    }

    static void group(int[] hand, int[] tally) {
        int k = 1;
        while (k < hand.length) {
            tally[hand[k]] += 1;
            k++;
        }
    }

    static void shake(int[] hand, Random luck) {
        int k = 1;
        while (k < hand.length) {
            hand[k] = 1 + luck.nextInt(FACES);
            k++;
        }
    }

    public static void main(String[] args) {
        int[] tally = new int[FACES + 1];
        int[] hand = new int[ROLLS + 1];
        Scanner keys = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random luck = new Random(keys.nextLong());
        shake(hand, luck);
        group(hand, tally);
        row("The rolled dice:", hand);
        row("The frequencies:", tally);
        System.out.println("The dice totaled " + pips(hand));
        outcome(tally);
        keys.close();
    }
}

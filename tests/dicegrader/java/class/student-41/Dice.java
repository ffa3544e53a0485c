import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--)
            if (A[i] == num) return i;
        return 0;
    }

    public static void fillRandom(int[] A, long seed) {
        Random r = new Random(seed);
        for (int i = 1; i < A.length; i++) A[i] = r.nextInt(numSides) + 1;
    }

    public static int occurrences(int[] A, int v) {
        int c = 0;
        for (int i = 1; i < A.length; i++)
            if (A[i] == v) c++;
        return c;
    }

    public static void display(int[] A) {
        for (int i = 1; i < A.length; i++) System.out.print("  " + i + "-> " + A[i]);
        System.out.print("\n");
    }

    public static void main(String[] args) {
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        System.out.print("Enter seed: ");
        fillRandom(dice, new Scanner(System.in).nextLong());
        int total = 0;
        for (int v = 1; v <= numSides; v++) {
            freq[v] = occurrences(dice, v);
            total += v * freq[v];
        }
        System.out.print("The rolled dice:");
        display(dice);
        System.out.print("The frequencies:");
        display(freq);
        System.out.println("The dice totaled " + total);
        int pair = ofAKind(2, freq, numSides);
        int trip = ofAKind(3, freq, numSides);
        int quad = ofAKind(4, freq, numSides);
        if (freq[dice[1]] == 5) System.out.println("Five of a kind with " + dice[1] + "s");
        else if (quad > 0) System.out.println("Four of a kind with " + quad + "s");
        else if (trip > 0) {
            if (pair > 0) System.out.println("Full house with three " + trip + "s and two " + pair + "s");
            else System.out.println("Three of a kind with " + trip + "s");
        } else if (occurrences(freq, 2) == 2)
            System.out.println("Two pair with " + pair + "s and " + ofAKind(2, freq, pair - 1) + "s");
        else if (pair > 0) System.out.println("Two of a kind with " + pair + "s");
        else System.out.println("Nothing");
    }
}

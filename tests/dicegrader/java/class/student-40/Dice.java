import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner kbd = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = kbd.nextLong();
        Random rng = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        int sum = 0;
        System.out.print("The rolled dice:");
        for (int i = 1; i <= numDice; i++) {
            dice[i] = rng.nextInt(numSides) + 1;
            sum = sum + dice[i];
            freq[dice[i]]++;
            System.out.print("  " + i + "-> " + dice[i]);
        }
        System.out.println();
        System.out.print("The frequencies:");
        for (int i = 1; i <= numSides; i++) {
            System.out.print("  " + i + "-> " + freq[i]);
        }
        System.out.println();
        System.out.println("The dice totaled " + sum);
        kinds(freq);
        straights(freq);
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void kinds(int[] freq) {
        int k5 = ofAKind(5, freq, 6);
        int k4 = ofAKind(4, freq, 6);
        int k3 = ofAKind(3, freq, 6);
        int k2 = ofAKind(2, freq, 6);
        if (k5 != 0) System.out.println("Five of a kind with " + k5 + "s");
        else if (k4 != 0) System.out.println("Four of a kind with " + k4 + "s");
        else if (k3 != 0 && k2 != 0) System.out.println("Full house with three " + k3 + "s and two " + k2 + "s");
        else if (k3 != 0) System.out.println("Three of a kind with " + k3 + "s");
        else if (k2 != 0 && ofAKind(2, freq, k2 - 1) != 0)
            System.out.println("Two pair with " + k2 + "s and " + ofAKind(2, freq, k2 - 1) + "s");
        else if (k2 != 0) System.out.println("Two of a kind with " + k2 + "s");
        else System.out.println("Nothing");
    }

    public static void straights(int[] f) {
        for (int i = 1; i <= 3; i++) {
            if (f[i] * f[i + 1] * f[i + 2] * f[i + 3] > 0) {
                String s = " " + i + " " + (i + 1) + " " + (i + 2) + " " + (i + 3);
                if (i < 3 && f[i + 4] > 0) System.out.println("Long straight:" + s + " " + (i + 4));
                else System.out.println("Short straight:" + s);
                return;
            }
        }
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final int numSides = 6;
    static final int numDice = 5;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = in.nextLong();
        Random r = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            dice[i] = r.nextInt(numSides) + 1;
            freq[dice[i]]++;
            total += dice[i];
        }
        System.out.print("The rolled dice:");
        printArray(dice);
        System.out.print("The frequencies:");
        printArray(freq);
        System.out.println("The dice totaled " + total);
        if (ofAKind(5, freq, 6) != 0) {
            System.out.println("Five of a kind with " + ofAKind(5, freq, 6) + "s");
        } else if (ofAKind(4, freq, 6) != 0) {
            System.out.println("Four of a kind with " + ofAKind(4, freq, 6) + "s");
        } else if (ofAKind(3, freq, 6) != 0) {
            if (ofAKind(2, freq, 6) != 0) {
                System.out.println(
                    "Full house with three " + ofAKind(3, freq, 6) + "s and two " + ofAKind(2, freq, 6) + "s");
            } else {
                System.out.println("Three of a kind with " + ofAKind(3, freq, 6) + "s");
            }
        } else if (ofAKind(2, freq, 6) != 0) {
            int a = ofAKind(2, freq, 6);
            int b = ofAKind(2, freq, a - 1);
            if (b != 0) {
                System.out.println("Two pair with " + a + "s and " + b + "s");
            } else {
                System.out.println("Two of a kind with " + a + "s");
            }
        } else {
            System.out.println("Nothing");
        }
    }

    static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        int i = start;
        while (i > 0 && A[i] != num) {
            i--;
        }
        return i;
    }
}

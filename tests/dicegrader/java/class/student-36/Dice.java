import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = in.nextLong();
        Random rand = new Random(seed);
        int[] rolled = new int[numDice + 1];
        for (int i = 1; i < rolled.length; i++) {
            rolled[i] = rand.nextInt(numSides) + 1;
        }
        printArray("The rolled dice:", rolled);
        int[] freq = new int[numSides + 1];
        for (int i = 1; i < rolled.length; i++) {
            freq[rolled[i]]++;
        }
        printArray("The frequencies:", freq);
        System.out.println("The dice totaled " + sum(rolled));
        check(freq);
    }

    public static void printArray(String label, int[] A) {
        System.out.print(label);
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int sum(int[] A) {
        int s = 0;
        for (int i = 1; i < A.length; i++) {
            s += A[i];
        }
        return s;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void check(int[] freq) {
        int x = ofAKind(5, freq, numSides);
        if (x != 0) {
            System.out.println("Five of a kind with " + x + "s");
            return;
        }
        x = ofAKind(4, freq, numSides);
        if (x != 0) {
            System.out.println("Four of a kind with " + x + "s");
            return;
        }
        x = ofAKind(3, freq, numSides);
        int y = ofAKind(2, freq, numSides);
        if (x != 0 && y != 0) {
            System.out.println("Full house with three " + x + "s and two " + y + "s");
            return;
        }
        if (x != 0) {
            System.out.println("Three of a kind with " + x + "s");
            return;
        }
        if (y == 0) {
            System.out.println("Nothing");
            return;
        }
        x = ofAKind(2, freq, y - 1);
        if (x != 0) {
            System.out.println("Two pair with " + y + "s and " + x + "s");
        } else {
            System.out.println("Two of a kind with " + y + "s");
        }
    }
}

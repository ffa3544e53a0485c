import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static int addUp(int[] A) {
        int sum = 0;
        for (int i = 1; i < A.length; i++) {
            sum += A[i];
        }
        return sum;
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = keyboard.nextLong();
        Random r = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            int roll = r.nextInt(numSides) + 1;
            dice[i] = roll;
            freq[roll]++;
        }
        System.out.print("The rolled dice:");
        printArray(dice);
        System.out.print("The frequencies:");
        printArray(freq);
        System.out.println("The dice totaled " + addUp(dice));
        int five = ofAKind(5, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int pair1 = ofAKind(2, freq, numSides);
        int pair2 = ofAKind(2, freq, pair1 - 1);
        if (five != 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four != 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three != 0 && pair1 != 0) {
            System.out.println("Full house with three " + three + "s and two " + pair1 + "s");
        } else if (three != 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (pair1 != 0 && pair2 != 0) {
            System.out.println("Two pair with " + pair1 + "s and " + pair2 + "s");
        } else if (pair1 != 0) {
            System.out.println("Two of a kind with " + pair1 + "s");
        } else {
            System.out.println("Nothing");
        }
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.printf("  %d-> %d", i, A[i]);
        }
        System.out.println();
    }

    public static int sumArray(int[] A) {
        int sum = 0;
        for (int i = 1; i < A.length; i++) {
            sum = sum + A[i];
        }
        return sum;
    }

    public static int[] frequencies(int[] dice) {
        int[] f = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            f[dice[i]] = f[dice[i]] + 1;
        }
        return f;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = input.nextLong();
        Random random = new Random(seed);
        int[] dice = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            dice[i] = random.nextInt(numSides) + 1;
        }
        int[] f = frequencies(dice);
        System.out.print("The rolled dice:");
        printArray(dice);
        System.out.print("The frequencies:");
        printArray(f);
        System.out.println("The dice totaled " + sumArray(dice));
        int five = ofAKind(5, f, numSides);
        int four = ofAKind(4, f, numSides);
        int three = ofAKind(3, f, numSides);
        int two = ofAKind(2, f, numSides);
        int two2 = 0;
        if (two > 1) {
            two2 = ofAKind(2, f, two - 1);
        }
        if (five != 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four != 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three != 0 && two != 0) {
            System.out.println("Full house with three " + three + "s and two " + two + "s");
        } else if (three != 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (two != 0 && two2 != 0) {
            System.out.println("Two pair with " + two + "s and " + two2 + "s");
        } else if (two != 0) {
            System.out.println("Two of a kind with " + two + "s");
        } else {
            System.out.println("Nothing");
        }
    }
}

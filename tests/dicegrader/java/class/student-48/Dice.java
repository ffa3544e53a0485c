import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = scan.nextLong();
        Random rand = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        rollDice(dice, freq, rand);
        System.out.print("The rolled dice:");
        printArray(dice);
        System.out.print("The frequencies:");
        printArray(freq);
        System.out.println("The dice totaled " + getSum(dice));
        printResult(freq);
        scan.close();
    }

    public static void rollDice(int[] dice, int[] freq, Random rand) {
        for (int i = 1; i < dice.length; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
            freq[dice[i]]++;
        }
    }

    public static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int getSum(int[] A) {
        int sum = 0;
        for (int i = 0; i < A.length; i++) {
            sum += A[i];
        }
        return sum;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void printResult(int[] freq) {
        int top = freq.length - 1;
        int five = ofAKind(5, freq, top);
        int four = ofAKind(4, freq, top);
        int three = ofAKind(3, freq, top);
        int two = ofAKind(2, freq, top);
        if (five != 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four != 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three != 0) {
            if (two != 0) {
                System.out.println("Full house with three " + three + "s and two " + two + "s");
            } else {
                System.out.println("Three of a kind with " + three + "s");
            }
        } else if (two != 0) {
            int two2 = ofAKind(2, freq, two - 1);
            if (two2 != 0) {
                System.out.println("Two pair with " + two + "s and " + two2 + "s");
            } else {
                System.out.println("Two of a kind with " + two + "s");
            }
        } else {
            System.out.println("Nothing");
        }
    }
}

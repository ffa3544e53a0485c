import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = scan.nextLong();
        Random gen = new Random(seed);
        int[] dice = rollDice(gen);
        System.out.print("The rolled dice:");
        printArray(dice);
        int[] freq = tally(dice);
        System.out.print("The frequencies:");
        printArray(freq);
        int total = sumDice(dice);
        System.out.println("The dice totaled " + total);
        findMultiples(freq);
        findStraight(freq);
    }

    public static int[] rollDice(Random gen) {
        int[] d = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            d[i] = gen.nextInt(numSides) + 1;
        }
        return d;
    }

    public static int[] tally(int[] d) {
        int[] f = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            f[d[i]]++;
        }
        return f;
    }

    public static int sumDice(int[] d) {
        int s = 0;
        for (int i = 1; i <= numDice; i++) {
            s += d[i];
        }
        return s;
    }

    public static void printArray(int[] A) {
        for (int i = 1; i < A.length; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    public static void findMultiples(int[] f) {
        int five = ofAKind(5, f, numSides);
        int four = ofAKind(4, f, numSides);
        int three = ofAKind(3, f, numSides);
        int two = ofAKind(2, f, numSides);
        if (five > 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four > 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three > 0 && two > 0) {
            System.out.println("Full house with three " + three + "s and two " + two + "s");
        } else if (three > 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (two > 0) {
            int next = ofAKind(2, f, two - 1);
            if (next > 0) {
                System.out.println("Two pair with " + two + "s and " + next + "s");
            } else {
                System.out.println("Two of a kind with " + two + "s");
            }
        } else {
            System.out.println("Nothing");
        }
    }

    public static void findStraight(int[] f) {
        int start = 1;
        int length = 0;
        for (int i = 1; i <= numSides; i++) {
            if (f[i] != 0) {
                length++;
            } else if (length < 4) {
                length = 0;
                start = i + 1;
            } else {
                break;
            }
        }
        if (length == 5) {
            System.out.print("Long straight:");
        } else if (length == 4) {
            System.out.print("Short straight:");
        } else {
            return;
        }
        for (int i = 0; i < length; i++) {
            System.out.print(" " + (start + i));
        }
        System.out.println();
    }
}

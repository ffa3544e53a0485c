import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int NUM_SIDES = 6;
    public static final int NUM_DICE = 5;

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = scanner.nextLong();
        scanner.close();
        Random random = new Random(seed);
        int[] dice = rollDice(random);
        printArray("The rolled dice:", dice);
        int[] frequencies = countFrequencies(dice);
        printArray("The frequencies:", frequencies);
        System.out.println("The dice totaled " + sumDice(dice));
        printMultiples(frequencies);
        printStraights(frequencies);
    }

    public static int[] rollDice(Random random) {
        int[] dice = new int[NUM_DICE + 1];
        for (int i = 1; i <= NUM_DICE; i++) {
            dice[i] = random.nextInt(NUM_SIDES) + 1;
        }
        return dice;
    }

    public static int[] countFrequencies(int[] dice) {
        int[] f = new int[NUM_SIDES + 1];
        for (int i = 1; i < dice.length; i++) {
            f[dice[i]]++;
        }
        return f;
    }

    public static int sumDice(int[] dice) {
        int sum = 0;
        for (int i = 1; i < dice.length; i++) {
            sum += dice[i];
        }
        return sum;
    }

    public static void printArray(String label, int[] array) {
        System.out.print(label);
        for (int i = 1; i < array.length; i++) {
            System.out.print("  " + i + "-> " + array[i]);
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

    public static void printMultiples(int[] f) {
        int five = ofAKind(5, f, NUM_SIDES);
        int four = ofAKind(4, f, NUM_SIDES);
        int three = ofAKind(3, f, NUM_SIDES);
        int pair = ofAKind(2, f, NUM_SIDES);
        if (five != 0) {
            System.out.println("Five of a kind with " + five + "s");
        } else if (four != 0) {
            System.out.println("Four of a kind with " + four + "s");
        } else if (three != 0 && pair != 0) {
            System.out.println("Full house with three " + three + "s and two " + pair + "s");
        } else if (three != 0) {
            System.out.println("Three of a kind with " + three + "s");
        } else if (pair != 0) {
            int other = ofAKind(2, f, pair - 1);
            if (other != 0) {
                System.out.println("Two pair with " + pair + "s and " + other + "s");
            } else {
                System.out.println("Two of a kind with " + pair + "s");
            }
        } else {
            System.out.println("Nothing");
        }
    }

    public static int findStraight(int[] f, int length) {
        int run = 0;
        for (int i = 1; i <= NUM_SIDES; i++) {
            run = f[i] > 0 ? run + 1 : 0;
            if (run == length) {
                return i - length + 1;
            }
        }
        return 0;
    }

    public static void printStraights(int[] f) {
        int length = 5;
        int start = findStraight(f, length);
        String text = "Long straight:";
        if (start == 0) {
            length = 4;
            start = findStraight(f, length);
            text = "Short straight:";
        }
        if (start != 0) {
            for (int i = start; i < start + length; i++) {
                text += " " + i;
            }
            System.out.println(text);
        }
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    private static final int numSides = 6;
    private static final int numDice = 5;

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Enter seed: ");
        while (!input.hasNextLong()) {
            input.next();
            System.out.print("Enter seed: ");
        }
        Random rand = new Random(input.nextLong());
        int[] dice = roll(rand);
        int[] freq = tally(dice);
        report("The rolled dice:", dice);
        report("The frequencies:", freq);
        System.out.println("The dice totaled " + total(dice));
        evaluate(freq);
    }

    private static int[] roll(Random rand) {
        int[] dice = new int[numDice + 1];
        for (int i = 1; i < dice.length; i++) {
            dice[i] = rand.nextInt(numSides) + 1;
        }
        return dice;
    }

    private static int[] tally(int[] dice) {
        int[] freq = new int[numSides + 1];
        for (int die : dice) {
            freq[die]++;
        }
        return freq;
    }

    private static int total(int[] dice) {
        int total = 0;
        for (int die : dice) {
            total += die;
        }
        return total;
    }

    private static void report(String label, int[] A) {
        System.out.print(label);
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

    private static void evaluate(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int two = ofAKind(2, freq, numSides);
        int otherTwo = (two == 0) ? 0 : ofAKind(2, freq, two - 1);
        if (five != 0) {
            System.out.printf("Five of a kind with %ds%n", five);
        } else if (four != 0) {
            System.out.printf("Four of a kind with %ds%n", four);
        } else if (three != 0 && two != 0) {
            System.out.printf("Full house with three %ds and two %ds%n", three, two);
        } else if (three != 0) {
            System.out.printf("Three of a kind with %ds%n", three);
        } else if (otherTwo != 0) {
            System.out.printf("Two pair with %ds and %ds%n", two, otherTwo);
        } else if (two != 0) {
            System.out.printf("Two of a kind with %ds%n", two);
        } else {
            System.out.println("Nothing");
        }
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    static Scanner keyboard = new Scanner(System.in);
    static final int numSides = 6, numDice = 5;

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        Random random = new Random(keyboard.nextLong());
        int[][] table = {new int[numDice + 1], new int[numSides + 1]};
        String[] titles = {"The rolled dice:", "The frequencies:"};
        int total = 0;
        for (int die = 1; die <= numDice; ++die) {
            int face = random.nextInt(numSides) + 1;
            table[0][die] = face;
            ++table[1][face];
            total += face;
        }
        for (int row = 0; row < 2; ++row) {
            System.out.print(titles[row]);
            for (int col = 1; col < table[row].length; ++col) System.out.print("  " + col + "-> " + table[row][col]);
            System.out.println();
        }
        System.out.println("The dice totaled " + total);
        verdict(table[1]);
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (; start > 0; --start)
            if (A[start] == num) break;
        return start;
    }

    static void verdict(int[] f) {
        String[] names = {"Two", "Three", "Four", "Five"};
        for (int n = 5; n > 1; --n) {
            int face = ofAKind(n, f, numSides);
            if (face == 0) continue;
            f[face] = 0;
            int pair = ofAKind(2, f, numSides);
            if (pair == 0) System.out.println(names[n - 2] + " of a kind with " + face + "s");
            else if (n == 3) System.out.println("Full house with three " + face + "s and two " + pair + "s");
            else System.out.println("Two pair with " + face + "s and " + pair + "s");
            return;
        }
        System.out.println("Nothing");
    }
}

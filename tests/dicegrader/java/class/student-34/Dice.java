import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static int ofAKind(int num, int[] A, int start) {
        int result = 0;
        for (int i = start; i >= 1 && result == 0; i--) {
            if (A[i] == num) {
                result = i;
            }
        }
        return result;
    }

    public static void showArray(int[] A, String label) {
        System.out.print(label);
        int i = 1;
        while (i < A.length) {
            System.out.print("  " + i + "-> " + A[i]);
            i++;
        }
        System.out.println();
    }

    public static void announce(String word, int face) {
        System.out.println(word + " of a kind with " + face + "s");
    }

    public static void score(int[] F) {
        int p = ofAKind(2, F, numSides);
        int t = ofAKind(3, F, numSides);
        int q = ofAKind(4, F, numSides);
        int y = ofAKind(5, F, numSides);
        if (y > 0) announce("Five", y);
        else if (q > 0) announce("Four", q);
        else if (t > 0 && p == 0) announce("Three", t);
        else if (t > 0) System.out.println("Full house with three " + t + "s and two " + p + "s");
        else if (p == 0) System.out.println("Nothing");
        else if (ofAKind(2, F, p - 1) == 0) announce("Two", p);
        else System.out.println("Two pair with " + p + "s and " + ofAKind(2, F, p - 1) + "s");
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random rand = new Random(in.nextLong());
        int[] D = new int[numDice + 1];
        int[] F = new int[numSides + 1];
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            D[i] = rand.nextInt(numSides) + 1;
        }
        for (int i = 1; i <= numDice; i++) {
            F[D[i]]++;
            total += D[i];
        }
        showArray(D, "The rolled dice:");
        showArray(F, "The frequencies:");
        System.out.println("The dice totaled " + total);
        score(F);
    }
}

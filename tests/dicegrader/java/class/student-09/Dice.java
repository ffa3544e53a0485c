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
        int[] freq = new int[numSides + 1];
        roll(rolled, rand);
        tally(rolled, freq);
        print("The rolled dice:", rolled);
        print("The frequencies:", freq);
        System.out.println("The dice totaled " + total(rolled));
        multiples(freq);
        straights(freq);
    }

    public static void roll(int[] A, Random rand) {
        for (int i = 1; i < A.length; i++) A[i] = rand.nextInt(numSides) + 1;
    }

    public static void tally(int[] A, int[] F) {
        for (int i = 1; i < A.length; i++) F[A[i]]++;
    }

    public static void print(String s, int[] A) {
        System.out.print(s);
        for (int i = 1; i < A.length; i++) System.out.print("  " + i + "-> " + A[i]);
        System.out.println();
    }

    public static int total(int[] A) {
        int sum = 0;
        for (int i = 1; i < A.length; i++) sum += A[i];
        return sum;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--)
            if (A[i] == num) return i;
        return 0;
    }

    public static void multiples(int[] F) {
        int a = ofAKind(5, F, numSides), b = ofAKind(4, F, numSides), c = ofAKind(3, F, numSides),
            d = ofAKind(2, F, numSides), e = ofAKind(2, F, d - 1);
        if (a > 0) System.out.println("Five of a kind with " + a + "s");
        else if (b > 0) System.out.println("Four of a kind with " + b + "s");
        else if (c > 0 && d > 0) System.out.println("Full house with three " + c + "s and two " + d + "s");
        else if (c > 0) System.out.println("Three of a kind with " + c + "s");
        else if (d > 0 && e > 0) System.out.println("Two pair with " + d + "s and " + e + "s");
        else if (d > 0) System.out.println("Two of a kind with " + d + "s");
        else System.out.println("Nothing");
    }

    public static int runFrom(int[] F, int s) {
        int n = 0;
        while (s + n <= numSides && F[s + n] > 0) n++;
        return n;
    }

    public static void straights(int[] F) {
        for (int s = 1; s <= 3; s++) {
            int n = runFrom(F, s);
            if (n >= 4) {
                if (n == 5) System.out.print("Long straight:");
                else System.out.print("Short straight:");
                for (int i = 0; i < n; i++) System.out.print(" " + (s + i));
                System.out.println();
                return;
            }
        }
    }
}

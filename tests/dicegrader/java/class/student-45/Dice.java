import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final int numDice = 5;
    static final int numSides = 6;

    static void printArray(int[] A, int last) {
        for (int i = 1; i <= last; i++) {
            System.out.print("  " + i + "-> " + A[i]);
        }
        System.out.println();
    }

    public static int ofAKind(int num, int[] A, int start) {
        int i = start;
        while (i > 0) {
            if (A[i] == num) {
                return i;
            }
            i = i - 1;
        }
        return 0;
    }

    static int maxCount(int[] F) {
        int m = F[1];
        for (int i = 2; i <= numSides; i++) {
            if (F[i] > m) {
                m = F[i];
            }
        }
        return m;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = sc.nextLong();
        Random rand = new Random(seed);
        int[] A = new int[numDice + 1];
        int[] F = new int[numSides + 1];
        int total = 0;
        for (int i = 1; i <= numDice; i++) {
            A[i] = rand.nextInt(numSides) + 1;
            total += A[i];
        }
        for (int i = 1; i <= numDice; i++) {
            F[A[i]]++;
        }
        System.out.print("The rolled dice:");
        printArray(A, numDice);
        System.out.print("The frequencies:");
        printArray(F, numSides);
        System.out.println("The dice totaled " + total);
        int m = maxCount(F);
        int face = ofAKind(m, F, numSides);
        switch (m) {
            case 5:
                System.out.println("Five of a kind with " + face + "s");
                break;
            case 4:
                System.out.println("Four of a kind with " + face + "s");
                break;
            case 3:
                int p = ofAKind(2, F, numSides);
                if (p > 0) {
                    System.out.println("Full house with three " + face + "s and two " + p + "s");
                } else {
                    System.out.println("Three of a kind with " + face + "s");
                }
                break;
            case 2:
                int q = ofAKind(2, F, face - 1);
                if (q > 0) {
                    System.out.println("Two pair with " + face + "s and " + q + "s");
                } else {
                    System.out.println("Two of a kind with " + face + "s");
                }
                break;
            default:
                System.out.println("Nothing");
        }
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long seed = in.nextLong();
        int[] dice = roll(seed);
        int[] freq = count(dice);
        print("The rolled dice:", dice);
        print("The frequencies:", freq);
        System.out.println("The dice totaled " + total(dice));
        multiples(freq);
        if (!straight(freq, 5, "Long")) {
            straight(freq, 4, "Short");
        }
    }

    public static int[] roll(long seed) {
        Random rand = new Random(seed);
        int[] A = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            A[i] = 1 + rand.nextInt(numSides);
        }
        return A;
    }

    public static int[] count(int[] A) {
        int[] F = new int[numSides + 1];
        for (int i = 1; i < A.length; i++) {
            F[A[i]] += 1;
        }
        return F;
    }

    public static int total(int[] A) {
        int sum = 0;
        for (int i = 1; i < A.length; i++) {
            sum += A[i];
        }
        return sum;
    }

    public static void print(String head, int[] A) {
        System.out.print(head);
        for (int i = 1; i < A.length; i++) {
            System.out.printf("  %d-> %d", i, A[i]);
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

    public static void multiples(int[] F) {
        int n = numDice;
        while (ofAKind(n, F, numSides) == 0) {
            n--;
        }
        int face = ofAKind(n, F, numSides);
        int pair = ofAKind(2, F, n == 2 ? face - 1 : numSides);
        if (n == 5) {
            System.out.println("Five of a kind with " + face + "s");
        } else if (n == 4) {
            System.out.println("Four of a kind with " + face + "s");
        } else if (n == 3) {
            System.out.println(pair > 0 ? "Full house with three " + face + "s and two " + pair + "s"
                                        : "Three of a kind with " + face + "s");
        } else if (n == 2) {
            System.out.println(
                pair > 0 ? "Two pair with " + face + "s and " + pair + "s" : "Two of a kind with " + face + "s");
        } else {
            System.out.println("Nothing");
        }
    }

    public static boolean straight(int[] F, int len, String name) {
        int run = 0;
        for (int i = 1; i <= numSides; i++) {
            if (F[i] == 0) {
                run = 0;
            } else if (++run == len) {
                System.out.print(name + " straight:");
                for (int j = i - len + 1; j <= i; j++) {
                    System.out.print(" " + j);
                }
                System.out.println();
                return true;
            }
        }
        return false;
    }
}

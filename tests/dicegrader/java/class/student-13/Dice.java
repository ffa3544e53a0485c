import java.util.Random;
import java.util.Scanner;

public class Dice {
    static int numSides = 6;
    static int numDice = 5;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter seed: ");
        int seed = sc.nextInt();
        Random rnd = new Random(seed);
        int[] dice = new int[numDice + 1];
        int[] counts = new int[numSides + 1];
        int i = 1;
        while (i <= numDice) {
            dice[i] = rnd.nextInt(numSides) + 1;
            i++;
        }
        i = 1;
        while (i <= numDice) {
            counts[dice[i]] += 1;
            i++;
        }
        System.out.println("The rolled dice:" + toText(dice));
        System.out.println("The frequencies:" + toText(counts));
        System.out.println("The dice totaled " + add(dice));
        String msg = "Nothing";
        int p = ofAKind(2, counts, numSides);
        if (p > 0) {
            msg = "Two of a kind with " + p + "s";
            int q = ofAKind(2, counts, p - 1);
            if (q > 0) msg = "Two pair with " + p + "s and " + q + "s";
        }
        int t = ofAKind(3, counts, numSides);
        if (t > 0) {
            msg = "Three of a kind with " + t + "s";
            if (p > 0) msg = "Full house with three " + t + "s and two " + p + "s";
        }
        int f = ofAKind(4, counts, numSides);
        if (f > 0) msg = "Four of a kind with " + f + "s";
        f = ofAKind(5, counts, numSides);
        if (f > 0) msg = "Five of a kind with " + f + "s";
        System.out.println(msg);
    }

    static String toText(int[] A) {
        String s = "";
        for (int i = 1; i < A.length; i++) s = s + "  " + i + "-> " + A[i];
        return s;
    }

    static int add(int[] A) {
        int s = 0;
        for (int i = 0; i < A.length; i++) s += A[i];
        return s;
    }

    public static int ofAKind(int num, int[] A, int start) {
        int found = 0;
        for (int i = 1; i <= start; i++) {
            if (A[i] == num) found = i;
        }
        return found;
    }
}

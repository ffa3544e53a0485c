import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final int numSides = 6;
    static final int numDice = 5;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random rand = new Random(sc.nextLong());
        int[] dice = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) dice[i] = rand.nextInt(numSides) + 1;
        int[] freq = frequencies(dice);
        System.out.println("The rolled dice:" + asString(dice));
        System.out.println("The frequencies:" + asString(freq));
        System.out.println("The dice totaled " + sum(dice));
        System.out.println(kind(freq));
        int n = longest(freq);
        if (n >= 4) {
            int first = freq[2] == 0 ? 3 : freq[1] == 0 ? 2 : 1;
            System.out.print(n == 4 ? "Short straight:" : "Long straight:");
            while (n-- > 0) System.out.print(" " + first++);
            System.out.println();
        }
    }

    static int[] frequencies(int[] dice) {
        int[] f = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) f[dice[i]]++;
        return f;
    }

    static String asString(int[] A) {
        String s = "";
        for (int i = 1; i < A.length; i++) s += "  " + i + "-> " + A[i];
        return s;
    }

    static int sum(int[] A) {
        int s = 0;
        for (int a : A) s += a;
        return s;
    }

    static int longest(int[] f) {
        int best = 0, cur = 0;
        for (int n : f) {
            cur = n == 0 ? 0 : cur + 1;
            best = Math.max(best, cur);
        }
        return best;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--)
            if (A[i] == num) return i;
        return 0;
    }

    static String kind(int[] f) {
        int two = ofAKind(2, f, numSides), three = ofAKind(3, f, numSides);
        if (ofAKind(5, f, numSides) > 0) return "Five of a kind with " + ofAKind(5, f, numSides) + "s";
        if (ofAKind(4, f, numSides) > 0) return "Four of a kind with " + ofAKind(4, f, numSides) + "s";
        if (three > 0)
            return two > 0 ? "Full house with three " + three + "s and two " + two + "s"
                           : "Three of a kind with " + three + "s";
        if (two == 0) return "Nothing";
        int other = ofAKind(2, f, two - 1);
        if (other > 0) return "Two pair with " + two + "s and " + other + "s";
        return "Two of a kind with " + two + "s";
    }
}

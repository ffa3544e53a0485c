import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static int ofAKind(int num, int[] A, int start) {
        if (start < 1) return 0;
        if (A[start] == num) return start;
        return ofAKind(num, A, start - 1);
    }

    public static int total(int[] A, int n) {
        return n == 0 ? 0 : A[n] + total(A, n - 1);
    }

    public static void dump(int[] A) {
        for (int j = 1; j <= A.length - 1; j++) {
            System.out.print("  ");
            System.out.print(j);
            System.out.print("-> ");
            System.out.print(A[j]);
        }
        System.out.println("");
    }

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random r = new Random();
        r.setSeed(s.nextLong());
        int[] rolls = new int[numDice + 1];
        int[] hist = new int[numSides + 1];
        for (int j = 1; j <= numDice; j++) {
            rolls[j] = r.nextInt(numSides) + 1;
            hist[rolls[j]]++;
        }
        System.out.print("The rolled dice:");
        dump(rolls);
        System.out.print("The frequencies:");
        dump(hist);
        System.out.println("The dice totaled " + total(rolls, numDice));
        int[] has = new int[6];
        for (int n = 2; n <= 5; n++) has[n] = ofAKind(n, hist, numSides);
        int extra = ofAKind(2, hist, has[2] - 1);
        String out;
        if (has[5] > 0) out = "Five of a kind with " + has[5];
        else if (has[4] > 0) out = "Four of a kind with " + has[4];
        else if (has[3] > 0 && has[2] > 0) out = "Full house with three " + has[3] + "s and two " + has[2];
        else if (has[3] > 0) out = "Three of a kind with " + has[3];
        else if (extra > 0) out = "Two pair with " + has[2] + "s and " + extra;
        else if (has[2] > 0) out = "Two of a kind with " + has[2];
        else out = null;
        System.out.println(out == null ? "Nothing" : out + "s");
    }
}

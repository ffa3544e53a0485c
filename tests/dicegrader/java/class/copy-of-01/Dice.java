import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final int N = 5, S = 6;

    public static int ofAKind(int k, int[] t, int from) {
        int p = from;
        while (0 < p) {
            if (k == t[p]) return p;
            p--;
        }
        return 0;
    }

    static void announce(int[] t) {
        int two = ofAKind(2, t, S);
        int x3 = ofAKind(3, t, S);
        int x4 = ofAKind(4, t, S);
        int x5 = ofAKind(5, t, S);
        if (x5 > 0) System.out.println("Five of a kind with " + x5 + "s");
        else if (x4 > 0) System.out.println("Four of a kind with " + x4 + "s");
        else if (two > 0 && x3 > 0) System.out.println("Full house with three " + x3 + "s and two " + two + "s");
        else if (x3 > 0) System.out.println("Three of a kind with " + x3 + "s");
        else if (two <= 0) System.out.println("Nothing");
        else {
            int more = ofAKind(2, t, two - 1);
            if (more <= 0) System.out.println("Two of a kind with " + two + "s");
            else System.out.println("Two pair with " + two + "s and " + more + "s");
        }
    }

    static int addUp(int[] v) {
        int acc = 0;
        int p = 1;
        while (p < v.length) {
            acc = acc + v[p];
            p++;
        }
        return acc;
    }

    static void write(int[] v) {
        int p = 1;
        while (p < v.length) {
            System.out.print("  " + p + "-> " + v[p]);
            p += 1;
        }
        System.out.println();
    }

    static void histogram(int[] v, int[] t) {
        int p = 1;
        while (p <= N) {
            t[v[p]]++;
            p++;
        }
    }

    static void toss(int[] v, Random g) {
        int p = 1;
        while (p <= N) {
            v[p] = 1 + g.nextInt(S);
            p++;
        }
    }

    public static void main(String[] args) {
        int[] t = new int[S + 1];
        int[] v = new int[N + 1];
        int unused = 0;
        Scanner keys = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random g = new Random(keys.nextLong());
        toss(v, g);
        System.out.print("The rolled dice:");
        write(v);
        histogram(v, t);
        System.out.print("The frequencies:");
        write(t);
        int all = addUp(v);
        System.out.println("The dice totaled " + all);
        announce(t);
    }
}

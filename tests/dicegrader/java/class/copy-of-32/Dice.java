import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int S = 6;
    public static final int D = 5;
    static int calls = 0;

    public static String label(int[] c) {
        int a = ofAKind(5, c, S);
        int b = ofAKind(4, c, S);
        int t = ofAKind(3, c, S);
        int p = ofAKind(2, c, S);
        if (a != 0) return "Five of a kind with " + a + "s";
        else if (b != 0) return "Four of a kind with " + b + "s";
        else if (t != 0 && p != 0) return "Full house with three " + t + "s and two " + p + "s";
        else if (t != 0) return "Three of a kind with " + t + "s";
        else if (p == 0) return "Nothing";
        else return pairs(c, p);
    }

    public static String pairs(int[] c, int p) {
        int q = ofAKind(2, c, p - 1);
        if (q == 0) return "Two of a kind with " + p + "s";
        return "Two pair with " + p + "s and " + q + "s";
    }

    public static int ofAKind(int num, int[] A, int start) {
        calls++;
        for (int j = start; j >= 1; j--)
            if (A[j] == num) return j;
        return 0;
    }

    public static void out(int[] v) {
        for (int j = 1; j < v.length; j++) System.out.print("  " + j + "-> " + v[j]);
        System.out.println();
    }

    public static double average(int[] v) {
        double s = 0;
        for (int x : v) s += x;
        return s / D;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long s = sc.nextLong();
        Random g = new Random(s);
        int[] v = new int[D + 1];
        int[] c = new int[S + 1];
        int j = 1;
        while (j <= D) {
            v[j] = g.nextInt(S) + 1;
            j++;
        }
        for (j = 1; j <= D; j++) c[v[j]]++;
        System.out.print("The rolled dice:");
        out(v);
        System.out.print("The frequencies:");
        out(c);
        int sum = 0;
        for (j = 1; j <= D; j++) sum += v[j];
        System.out.println("The dice totaled " + sum);
        System.out.println(label(c));
    }
}

import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int SIDES = 6;
    public static final int DICE = 5;

    public static int ofAKind(int n, int[] arr, int s) {
        int k = s;
        while (k >= 1) {
            if (arr[k] == n) return k;
            k--;
        }
        return 0;
    }

    public static void judge(int[] c) {
        int v5 = ofAKind(5, c, SIDES);
        int v4 = ofAKind(4, c, SIDES);
        int v3 = ofAKind(3, c, SIDES);
        int v2 = ofAKind(2, c, SIDES);
        int w2 = ofAKind(2, c, v2 - 1);
        if (v5 > 0) System.out.println("Five of a kind with " + v5 + "s");
        else if (v4 > 0) System.out.println("Four of a kind with " + v4 + "s");
        else if (v3 > 0) {
            if (v2 > 0) System.out.println("Full house with three " + v3 + "s and two " + v2 + "s");
            else System.out.println("Three of a kind with " + v3 + "s");
        } else if (w2 > 0) System.out.println("Two pair with " + v2 + "s and " + w2 + "s");
        else if (v2 > 0) System.out.println("Two of a kind with " + v2 + "s");
        else System.out.println("Nothing");
    }

    public static void list(int[] arr) {
        int k = 1;
        while (k < arr.length) {
            System.out.print("  " + k + "-> " + arr[k]);
            k++;
        }
        System.out.println();
    }

    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        System.out.print("Enter seed: ");
        long s = kb.nextLong();
        Random g = new Random(s);
        int[] d = new int[DICE + 1];
        int k = 1;
        while (k <= DICE) {
            d[k] = g.nextInt(SIDES) + 1;
            k++;
        }
        int[] c = new int[SIDES + 1];
        k = 1;
        while (k <= DICE) {
            c[d[k]]++;
            k++;
        }
        System.out.print("The rolled dice:");
        list(d);
        System.out.print("The frequencies:");
        list(c);
        int t = 0;
        k = 1;
        while (k <= DICE) {
            t += d[k];
            k++;
        }
        System.out.println("The dice totaled " + t);
        judge(c);
    }
}

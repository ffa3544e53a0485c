import java.util.Random;
import java.util.Scanner;

public class Dice {
    private static final int numSides = 6;
    private static final int numDice = 5;

    public static void main(String[] args) {
        Scanner stdin = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random rand = new Random(stdin.nextLong());
        int[] dice = new int[numDice + 1];
        int[] freq = new int[numSides + 1];
        fill(rand, dice);
        for (int i = 1; i < dice.length; i++) freq[dice[i]]++;
        System.out.println("The rolled dice:" + row(dice));
        System.out.println("The frequencies:" + row(freq));
        System.out.println("The dice totaled " + total(dice));
        System.out.println(hand(freq));
        straight(freq);
    }

    private static void fill(Random rand, int[] dice) {
        for (int i = 1; i < dice.length; i++) dice[i] = 1 + rand.nextInt(numSides);
    }

    private static String row(int[] a) {
        StringBuilder b = new StringBuilder();
        for (int i = 1; i < a.length; i++) b.append("  " + i + "-> " + a[i]);
        return b.toString();
    }

    private static int total(int[] a) {
        int t = 0;
        for (int x : a) t += x;
        return t;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i > 0; i--)
            if (A[i] == num) return i;
        return 0;
    }

    private static String hand(int[] freq) {
        int five = ofAKind(5, freq, numSides);
        int four = ofAKind(4, freq, numSides);
        int three = ofAKind(3, freq, numSides);
        int two = ofAKind(2, freq, numSides);
        if (five != 0) return "Five of a kind with " + five + "s";
        if (four != 0) return "Four of a kind with " + four + "s";
        if (three != 0 && two != 0) return "Full house with three " + three + "s and two " + two + "s";
        if (three != 0) return "Three of a kind with " + three + "s";
        if (two == 0) return "Nothing";
        int low = ofAKind(2, freq, two - 1);
        return low != 0 ? "Two pair with " + two + "s and " + low + "s" : "Two of a kind with " + two + "s";
    }

    private static void straight(int[] freq) {
        String present = "";
        for (int i = 1; i <= numSides; i++)
            if (freq[i] > 0) present += " " + i;
        String[] runs = {" 1 2 3 4 5", " 2 3 4 5 6", " 1 2 3 4", " 2 3 4 5", " 3 4 5 6"};
        for (int i = 0; i < runs.length; i++)
            if (present.contains(runs[i])) {
                System.out.println((i < 2 ? "Long straight:" : "Short straight:") + runs[i]);
                break;
            }
    }
}

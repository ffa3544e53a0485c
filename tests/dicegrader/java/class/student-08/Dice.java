import java.util.Random;
import java.util.Scanner;

public class Dice {
    private final int[] faces = new int[5];
    private final int[] counts = new int[7];

    Dice(long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < faces.length; i++) {
            faces[i] = 1 + random.nextInt(6);
            counts[faces[i]] += 1;
        }
    }

    int total() {
        int t = 0;
        for (int f = 1; f <= 6; f++) t += f * counts[f];
        return t;
    }

    int find(int n, int skip) {
        for (int f = 6; f > 0; f--)
            if (f != skip && counts[f] == n) return f;
        return -1;
    }

    String combination() {
        String[] words = {"", "", "Two", "Three", "Four", "Five"};
        int pair = find(2, 0);
        int triple = find(3, 0);
        if (triple != -1 && pair != -1) return String.format("Full house with three %ds and two %ds", triple, pair);
        if (pair != -1 && find(2, pair) != -1) return String.format("Two pair with %ds and %ds", pair, find(2, pair));
        for (int n = 5; n >= 2; n--)
            if (find(n, 0) != -1) return String.format("%s of a kind with %ds", words[n], find(n, 0));
        return "Nothing";
    }

    public String toString() {
        String s = "The rolled dice:";
        for (int i = 0; i < 5; i++) s += "  " + (i + 1) + "-> " + faces[i];
        s += "\nThe frequencies:";
        for (int f = 1; f <= 6; f++) s += "  " + f + "-> " + counts[f];
        return s;
    }

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        Dice hand = new Dice(new Scanner(System.in).nextLong());
        System.out.println(hand);
        System.out.println("The dice totaled " + hand.total());
        System.out.println(hand.combination());
    }
}

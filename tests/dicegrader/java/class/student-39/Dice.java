import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

public class Dice {
    int[] dice = new int[6];
    int[] freq = new int[7];

    void roll(Random r) {
        int n = 0;
        do {
            n++;
            dice[n] = r.nextInt(6) + 1;
            freq[dice[n]]++;
        } while (n < 5);
    }

    void print(String s, int[] a) {
        for (int i = 1; i != a.length; i++) s = s.concat(String.format("  %d-> %d", i, a[i]));
        System.out.println(s);
    }

    int sum() {
        return Arrays.stream(dice).sum();
    }

    boolean has(int n) {
        return which(n, 6) != 0;
    }

    int which(int n, int top) {
        for (int f = top; f >= 1; f--)
            if (freq[f] == n) return f;
        return 0;
    }

    String result() {
        if (has(5)) return "Five of a kind with " + which(5, 6) + "s";
        else if (has(4)) return "Four of a kind with " + which(4, 6) + "s";
        else if (has(3) && has(2)) return "Full house with three " + which(3, 6) + "s and two " + which(2, 6) + "s";
        else if (has(3)) return "Three of a kind with " + which(3, 6) + "s";
        else if (!has(2)) return "Nothing";
        int hi = which(2, 6), lo = which(2, hi - 1);
        return lo == 0 ? "Two of a kind with " + hi + "s" : "Two pair with " + hi + "s and " + lo + "s";
    }

    public static void main(String[] args) {
        Dice game = new Dice();
        System.out.print("Enter seed: ");
        game.roll(new Random(new Scanner(System.in).nextLong()));
        game.print("The rolled dice:", game.dice);
        game.print("The frequencies:", game.freq);
        System.out.println("The dice totaled " + game.sum());
        System.out.println(game.result());
    }
}

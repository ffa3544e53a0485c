import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

public class Dice {
    static int times(int face, int[] hand) {
        int n = 0;
        for (int i = 0; i < hand.length; i++) {
            if (face != hand[i]) continue;
            n += 1;
        }
        return n;
    }

    static String name(int[] h) {
        if (h[4] == h[0]) return "Five of a kind with " + h[0] + "s";
        if (h[1] == h[4] || h[0] == h[3]) return "Four of a kind with " + h[2] + "s";
        if (h[0] == h[2] && h[3] == h[4]) return "Full house with three " + h[0] + "s and two " + h[4] + "s";
        if (h[0] == h[1] && h[2] == h[4]) return "Full house with three " + h[4] + "s and two " + h[0] + "s";
        if (times(h[2], h) == 3) return "Three of a kind with " + h[2] + "s";
        if (times(h[1], h) == 2 && times(h[3], h) == 2) return "Two pair with " + h[3] + "s and " + h[1] + "s";
        if (times(h[1], h) == 2) return "Two of a kind with " + h[1] + "s";
        if (times(h[3], h) == 2) return "Two of a kind with " + h[3] + "s";
        return "Nothing";
    }

    public static void main(String[] args) {
        boolean debug = false;
        int score = 0;
        int[] hand = new int[5];
        Scanner user = new Scanner(System.in);
        System.out.print("Enter seed: ");
        String typed = user.nextLine().trim();
        Random dealer = new Random(Long.parseLong(typed));
        System.out.print("The rolled dice:");
        int at = 0;
        while (at < 5) {
            hand[at] = 1 + dealer.nextInt(6);
            score = score + hand[at];
            System.out.print("  " + (at + 1) + "-> " + hand[at]);
            at++;
        }
        System.out.println();
        if (debug) System.out.println(Arrays.toString(hand));
        System.out.print("The frequencies:");
        for (int face = 1; face < 7; face++) System.out.print("  " + face + "-> " + times(face, hand));
        System.out.println();
        System.out.println("The dice totaled " + score);
        Arrays.sort(hand);
        System.out.println(name(hand));
    }
}

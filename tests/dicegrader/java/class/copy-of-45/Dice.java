import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int FACES = 6;
    public static final int HAND = 5;

    public static void main(String[] args) {
        int score = 0;
        int rounds = 1;
        String player = "player";
        int[] seen = new int[FACES + 1];
        int[] hand = new int[HAND + 1];
        Scanner input = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random source = new Random(input.nextLong());
        int n = 1;
        while (n <= HAND) {
            hand[n] = 1 + source.nextInt(FACES);
            score = score + hand[n];
            n++;
        }
        n = 1;
        while (n <= HAND) {
            seen[hand[n]] = seen[hand[n]] + 1;
            n++;
        }
        if (rounds > 1) System.out.println(player);
        System.out.print("The rolled dice:");
        write(HAND, hand);
        System.out.print("The frequencies:");
        write(FACES, seen);
        System.out.println("The dice totaled " + score);
        explain(seen);
    }

    public static void explain(int[] seen) {
        int most = seen[1];
        for (int n = 2; n <= FACES; n++)
            if (most < seen[n]) most = seen[n];
        int which = ofAKind(most, seen, FACES);
        switch (most) {
            case 2:
                int low = ofAKind(2, seen, which - 1);
                if (low <= 0) System.out.println("Two of a kind with " + which + "s");
                else System.out.println("Two pair with " + which + "s and " + low + "s");
                break;
            case 3:
                int pair = ofAKind(2, seen, FACES);
                if (pair <= 0) System.out.println("Three of a kind with " + which + "s");
                else System.out.println("Full house with three " + which + "s and two " + pair + "s");
                break;
            case 4:
                System.out.println("Four of a kind with " + which + "s");
                break;
            case 5:
                System.out.println("Five of a kind with " + which + "s");
                break;
            default:
                System.out.println("Nothing");
        }
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int n = start; n > 0; n--)
            if (num == A[n]) return n;
        return 0;
    }

    public static void write(int size, int[] cells) {
        for (int n = 1; n <= size; n++) System.out.print("  " + n + "-> " + cells[n]);
        System.out.println();
    }
}

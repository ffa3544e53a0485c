import java.util.Random;
import java.util.Scanner;

public class Dice {
    enum Rank { NOTHING, PAIR, TWO_PAIR, THREE, FULL, FOUR, FIVE }

    static Rank rank(int[] f) {
        int squares = 0;
        for (int n : f) squares += n * n;
        switch (squares) {
            case 25:
                return Rank.FIVE;
            case 17:
                return Rank.FOUR;
            case 13:
                return Rank.FULL;
            case 11:
                return Rank.THREE;
            case 9:
                return Rank.TWO_PAIR;
            case 7:
                return Rank.PAIR;
            default:
                return Rank.NOTHING;
        }
    }

    static int last(int[] f, int n) {
        int at = f.length - 1;
        while (f[at] != n) at--;
        return at;
    }

    static int first(int[] f, int n) {
        int at = 0;
        while (f[at] != n) at++;
        return at;
    }

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        Random r = new Random(new Scanner(System.in).nextLong());
        int[] f = new int[7];
        int sum = 0;
        StringBuilder out = new StringBuilder("The rolled dice:");
        for (int i = 1; i < 6; i++) {
            int d = r.nextInt(6) + 1;
            out.append("  " + i + "-> " + d);
            f[d]++;
            sum += d;
        }
        out.append("\nThe frequencies:");
        for (int i = 1; i < 7; i++) out.append("  " + i + "-> " + f[i]);
        System.out.println(out);
        System.out.println("The dice totaled " + sum);
        switch (rank(f)) {
            case FIVE:
                System.out.println("Five of a kind with " + last(f, 5) + "s");
                break;
            case FOUR:
                System.out.println("Four of a kind with " + last(f, 4) + "s");
                break;
            case FULL:
                System.out.println("Full house with three " + last(f, 3) + "s and two " + last(f, 2) + "s");
                break;
            case THREE:
                System.out.println("Three of a kind with " + last(f, 3) + "s");
                break;
            case TWO_PAIR:
                System.out.println("Two pair with " + last(f, 2) + "s and " + first(f, 2) + "s");
                break;
            case PAIR:
                System.out.println("Two of a kind with " + last(f, 2) + "s");
                break;
            default:
                System.out.println("Nothing");
        }
    }
}

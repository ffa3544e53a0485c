import java.util.Random;
import java.util.Scanner;

/** Rolls dice from a seed, and names the best pattern among them. */
public class SixDice {
    private static final int DICE = 6;
    private static final int SIDES = 8;

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        Random random = new Random(new Scanner(System.in).nextLong());

        int[] counts = new int[SIDES + 1];
        int sum = 0;
        System.out.print("Dice:");
        for (int i = 0; i < DICE; i++) {
            int face = random.nextInt(SIDES) + 1;
            counts[face]++;
            sum += face;
            System.out.print(" " + face);
        }
        System.out.println();
        System.out.println("Sum: " + sum);
        System.out.println(pattern(counts));
    }

    private static String pattern(int[] counts) {
        int most = 0;
        int run = 0;
        for (int face = 1; face <= SIDES; face++) {
            most = Math.max(most, counts[face]);
            run = counts[face] > 0 ? run + 1 : 0;
            if (run == DICE) {
                return "Straight";
            }
        }
        if (most == DICE) {
            return "All alike";
        }
        switch (most) {
            case 1:
                return "Nothing";
            case 2:
                return "Pair";
            case 3:
                return "Three of a kind";
            case 4:
                return "Four of a kind";
            default:
                return "Five or more of a kind";
        }
    }
}

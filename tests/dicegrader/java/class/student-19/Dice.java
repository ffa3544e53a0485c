import java.util.Random;
import java.util.Scanner;

public class Dice {
    static final String[] NAMES = {null, null, "Two", "Three", "Four", "Five"};

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        long seed = new Scanner(System.in).nextLong();
        int[] dice = new Random(seed).ints(5, 1, 7).toArray();
        int[] freq = new int[6];
        int total = 0;
        for (int die : dice) {
            freq[die - 1]++;
            total += die;
        }
        table("The rolled dice:", dice);
        table("The frequencies:", freq);
        System.out.printf("The dice totaled %d%n", total);
        int best = biggest(freq, -1);
        int rest = biggest(freq, best);
        if (freq[best] == 1) System.out.println("Nothing");
        else if (freq[rest] < 2) System.out.printf("%s of a kind with %ds%n", NAMES[freq[best]], best + 1);
        else if (freq[best] == 3) System.out.printf("Full house with three %ds and two %ds%n", best + 1, rest + 1);
        else System.out.printf("Two pair with %ds and %ds%n", best + 1, rest + 1);
    }

    static int biggest(int[] freq, int except) {
        int at = except == 0 ? 1 : 0;
        for (int i = 0; i < freq.length; i++)
            if (i != except && freq[i] >= freq[at]) at = i;
        return at;
    }

    static void table(String title, int[] values) {
        System.out.print(title);
        for (int i = 0; i < values.length; i++) System.out.printf("  %d-> %d", i + 1, values[i]);
        System.out.println();
    }
}

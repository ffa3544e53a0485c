import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

public class Dice {
    private static final int SIDES = 6;
    private static final int COUNT = 5;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random rng = new Random(sc.nextLong());
        int[] dice = new int[COUNT];
        for (int i = 0; i < COUNT; i++) dice[i] = rng.nextInt(SIDES) + 1;
        int[] freq = new int[SIDES];
        for (int d : dice) freq[d - 1]++;
        System.out.println("The rolled dice:" + format(dice));
        System.out.println("The frequencies:" + format(freq));
        System.out.println("The dice totaled " + Arrays.stream(dice).sum());
        System.out.println(describe(freq));
        String s = straight(freq);
        if (s != null) System.out.println(s);
    }

    private static String format(int[] a) {
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < a.length; i++) sb.append("  ").append(i + 1).append("-> ").append(a[i]);
        return sb.toString();
    }

    private static String describe(int[] freq) {
        int triple = 0;
        List<Integer> pairs = new ArrayList<>();
        for (int f = SIDES; f >= 1; f--) {
            switch (freq[f - 1]) {
                case 5:
                    return "Five of a kind with " + f + "s";
                case 4:
                    return "Four of a kind with " + f + "s";
                case 3:
                    triple = f;
                    break;
                case 2:
                    pairs.add(f);
                    break;
                default:
                    break;
            }
        }
        if (triple != 0)
            return pairs.isEmpty() ? "Three of a kind with " + triple + "s"
                                   : "Full house with three " + triple + "s and two " + pairs.get(0) + "s";
        if (pairs.size() == 2) return "Two pair with " + pairs.get(0) + "s and " + pairs.get(1) + "s";
        if (pairs.size() == 1) return "Two of a kind with " + pairs.get(0) + "s";
        return "Nothing";
    }

    private static String straight(int[] freq) {
        for (int len = 5; len >= 4; len--) {
            for (int s = 0; s + len <= SIDES; s++) {
                boolean ok = true;
                String faces = "";
                for (int k = s; k < s + len; k++) {
                    ok &= freq[k] > 0;
                    faces += " " + (k + 1);
                }
                if (ok) return (len == 5 ? "Long straight:" : "Short straight:") + faces;
            }
        }
        return null;
    }
}

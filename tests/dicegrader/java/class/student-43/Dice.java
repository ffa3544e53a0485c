import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random r = new Random(in.nextLong());
        String hand = "";
        int sum = 0;
        System.out.print("The rolled dice:");
        while (hand.length() < 5) {
            int d = r.nextInt(6) + 1;
            hand += d;
            sum += d;
            System.out.print("  " + hand.length() + "-> " + d);
        }
        System.out.println();
        String counts = " ";
        System.out.print("The frequencies:");
        for (char c = '1'; c <= '6'; c++) {
            int n = 5 - hand.replace("" + c, "").length();
            counts += n;
            System.out.print("  " + c + "-> " + n);
        }
        System.out.println();
        System.out.println("The dice totaled " + sum);
        int lo = counts.indexOf('2'), hi = counts.lastIndexOf('2');
        if (counts.contains("5")) System.out.println("Five of a kind with " + counts.indexOf('5') + "s");
        else if (counts.contains("4")) System.out.println("Four of a kind with " + counts.indexOf('4') + "s");
        else if (counts.contains("3"))
            System.out.println(hi < 0 ? "Three of a kind with " + counts.indexOf('3') + "s"
                                      : "Full house with three " + counts.indexOf('3') + "s and two " + hi + "s");
        else if (lo < hi) System.out.println("Two pair with " + hi + "s and " + lo + "s");
        else if (hi > 0) System.out.println("Two of a kind with " + hi + "s");
        else System.out.println("Nothing");
    }
}

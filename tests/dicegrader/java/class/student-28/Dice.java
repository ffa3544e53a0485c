import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

public class Dice {
    static class Die {
        private int value;

        Die(Random r) {
            value = r.nextInt(6) + 1;
        }

        int getValue() {
            return value;
        }
    }

    static int howMany(Die[] cup, int face) {
        int n = 0;
        for (int i = 0; i < cup.length; i++)
            if (cup[i].getValue() == face) n = n + 1;
        return n;
    }

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random r = new Random(s.nextLong());
        Die[] cup = new Die[5];
        int total = 0;
        System.out.print("The rolled dice:");
        for (int i = 0; i < cup.length; i++) {
            cup[i] = new Die(r);
            total += cup[i].getValue();
            System.out.printf("  %d-> %d", i + 1, cup[i].getValue());
        }
        System.out.printf("%nThe frequencies:");
        ArrayList<Integer> pairs = new ArrayList<>();
        int big = 0, size = 0;
        for (int f = 1; f <= 6; f++) {
            int n = howMany(cup, f);
            System.out.printf("  %d-> %d", f, n);
            if (n == 2) pairs.add(0, f);
            if (n > 2) {
                big = f;
                size = n;
            }
        }
        System.out.printf("%nThe dice totaled %d%n", total);
        if (size == 5) System.out.printf("Five of a kind with %ds%n", big);
        else if (size == 4) System.out.printf("Four of a kind with %ds%n", big);
        else if (size == 3 && pairs.size() > 0)
            System.out.printf("Full house with three %ds and two %ds%n", big, pairs.get(0));
        else if (size == 3) System.out.printf("Three of a kind with %ds%n", big);
        else if (pairs.size() > 1) System.out.printf("Two pair with %ds and %ds%n", pairs.get(0), pairs.get(1));
        else if (pairs.size() > 0) System.out.printf("Two of a kind with %ds%n", pairs.get(0));
        else System.out.println("Nothing");
    }
}

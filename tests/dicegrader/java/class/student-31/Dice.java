import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static void main(String[] args) {
        Scanner reader = new Scanner(System.in);
        System.out.print("Enter seed: ");
        int seed = reader.nextInt();
        Random rand = new Random(seed);
        int[] rolls = new int[5];
        for (int i = 0; i < 5; i++) {
            rolls[i] = rand.nextInt(6) + 1;
        }
        int[] counts = {0, 0, 0, 0, 0, 0};
        for (int i = 0; i < 5; i++) {
            counts[rolls[i] - 1] = counts[rolls[i] - 1] + 1;
        }
        System.out.println("The rolled dice:  1-> " + rolls[0] + "  2-> " + rolls[1] + "  3-> " + rolls[2] + "  4-> "
            + rolls[3] + "  5-> " + rolls[4]);
        System.out.println("The frequencies:  1-> " + counts[0] + "  2-> " + counts[1] + "  3-> " + counts[2] + "  4-> "
            + counts[3] + "  5-> " + counts[4] + "  6-> " + counts[5]);
        System.out.println("The dice totaled " + (rolls[0] + rolls[1] + rolls[2] + rolls[3] + rolls[4]));
        boolean done = false;
        int three = 0;
        int two = 0;
        int twoB = 0;
        for (int i = 5; i >= 0; i--) {
            if (counts[i] == 5) {
                System.out.println("Five of a kind with " + (i + 1) + "s");
                done = true;
            } else if (counts[i] == 4) {
                System.out.println("Four of a kind with " + (i + 1) + "s");
                done = true;
            } else if (counts[i] == 3) {
                three = i + 1;
            } else if (counts[i] == 2 && two == 0) {
                two = i + 1;
            } else if (counts[i] == 2) {
                twoB = i + 1;
            }
        }
        if (done == false) {
            if (three != 0 && two != 0) System.out.println("Full house with three " + three + "s and two " + two + "s");
            else if (three != 0) System.out.println("Three of a kind with " + three + "s");
            else if (twoB != 0) System.out.println("Two pair with " + two + "s and " + twoB + "s");
            else if (two != 0) System.out.println("Two of a kind with " + two + "s");
            else System.out.println("Nothing");
        }
    }
}

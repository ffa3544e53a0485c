import java.util.Random;
import java.util.Scanner;

public class Dice {
    static int[] dice = new int[6];
    static int[] freq = new int[7];
    static Random rand;

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        System.out.print("Enter seed: ");
        rand = new Random(s.nextLong());
        roll();
        printDice();
        count();
        printFreq();
        printTotal();
        checkKinds();
        checkStraights();
    }

    static void roll() {
        for (int i = 1; i < 6; i++) {
            dice[i] = rand.nextInt(6) + 1;
        }
    }

    static void count() {
        for (int face = 1; face < 7; face++) {
            for (int i = 1; i < 6; i++) {
                if (dice[i] == face) freq[face]++;
            }
        }
    }

    static void printDice() {
        System.out.print("The rolled dice:");
        for (int i = 1; i < 6; i++) {
            System.out.print("  " + i + "-> " + dice[i]);
        }
        System.out.println();
    }

    static void printFreq() {
        System.out.print("The frequencies:");
        for (int i = 1; i < 7; i++) {
            System.out.print("  " + i + "-> " + freq[i]);
        }
        System.out.println();
    }

    static void printTotal() {
        System.out.println("The dice totaled " + (dice[1] + dice[2] + dice[3] + dice[4] + dice[5]));
    }

    static void checkKinds() {
        int five = 0, four = 0, three = 0, p1 = 0, p2 = 0;
        for (int i = 1; i < 7; i++) {
            if (freq[i] == 5) five = i;
            if (freq[i] == 4) four = i;
            if (freq[i] == 3) three = i;
            if (freq[i] == 2) {
                p2 = p1;
                p1 = i;
            }
        }
        if (five > 0) System.out.println("Five of a kind with " + five + "s");
        else if (four > 0) System.out.println("Four of a kind with " + four + "s");
        else if (three > 0 && p1 > 0) System.out.println("Full house with three " + three + "s and two " + p1 + "s");
        else if (three > 0) System.out.println("Three of a kind with " + three + "s");
        else if (p2 > 0) System.out.println("Two pair with " + p1 + "s and " + p2 + "s");
        else if (p1 > 0) System.out.println("Two of a kind with " + p1 + "s");
        else System.out.println("Nothing");
    }

    static void checkStraights() {
        if (freq[3] == 0 || freq[4] == 0) return;
        if (freq[1] > 0 && freq[2] > 0 && freq[5] > 0) System.out.println("Long straight: 1 2 3 4 5");
        else if (freq[2] > 0 && freq[5] > 0 && freq[6] > 0) System.out.println("Long straight: 2 3 4 5 6");
        else if (freq[1] > 0 && freq[2] > 0) System.out.println("Short straight: 1 2 3 4");
        else if (freq[2] > 0 && freq[5] > 0) System.out.println("Short straight: 2 3 4 5");
        else if (freq[5] > 0 && freq[6] > 0) System.out.println("Short straight: 3 4 5 6");
    }
}

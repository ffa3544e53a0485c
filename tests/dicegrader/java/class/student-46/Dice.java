import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static final int numSides = 6;
    public static final int numDice = 5;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random rand = new Random(in.nextLong());
        int[] dice = roll(rand);
        int[] freq = freqOf(dice);
        System.out.println("The rolled dice:" + listing(dice));
        System.out.println("The frequencies:" + listing(freq));
        System.out.println("The dice totaled " + sumOf(dice));
        System.out.println(multiples(freq));
        String s = straight(freq);
        if (!s.isEmpty()) {
            System.out.println(s);
        }
    }

    static int[] roll(Random rand) {
        int[] d = new int[numDice + 1];
        for (int i = 1; i <= numDice; i++) {
            d[i] = rand.nextInt(numSides) + 1;
        }
        return d;
    }

    static int[] freqOf(int[] d) {
        int[] f = new int[numSides + 1];
        for (int i = 1; i <= numDice; i++) {
            f[d[i]]++;
        }
        return f;
    }

    static int sumOf(int[] d) {
        int s = 0;
        for (int i = 1; i <= numDice; i++) {
            s += d[i];
        }
        return s;
    }

    static String listing(int[] A) {
        String s = "";
        for (int i = 1; i < A.length; i++) {
            s += "  " + i + "-> " + A[i];
        }
        return s;
    }

    public static int ofAKind(int num, int[] A, int start) {
        for (int i = start; i >= 1; i--) {
            if (A[i] == num) {
                return i;
            }
        }
        return 0;
    }

    static String multiples(int[] f) {
        int five = ofAKind(5, f, numSides);
        int four = ofAKind(4, f, numSides);
        int three = ofAKind(3, f, numSides);
        int two = ofAKind(2, f, numSides);
        int low = ofAKind(2, f, two - 1);
        if (five > 0) {
            return "Five of a kind with " + five + "s";
        } else if (four > 0) {
            return "Four of a kind with " + four + "s";
        } else if (three > 0 && two > 0) {
            return "Full house with three " + three + "s and two " + two + "s";
        } else if (three > 0) {
            return "Three of a kind with " + three + "s";
        } else if (low > 0) {
            return "Two pair with " + two + "s and " + low + "s";
        } else if (two > 0) {
            return "Two of a kind with " + two + "s";
        }
        return "Nothing";
    }

    static String straight(int[] f) {
        for (int s = 1; s <= 3; s++) {
            String faces = "";
            int e = s;
            while (e <= numSides && f[e] > 0) {
                faces += " " + e;
                e++;
            }
            if (e - s == 5) {
                return "Long straight:" + faces;
            }
            if (e - s == 4) {
                return "Short straight:" + faces;
            }
        }
        return "";
    }
}

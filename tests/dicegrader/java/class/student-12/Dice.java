import java.util.Random;
import java.util.Scanner;

public class Dice {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random r = new Random(in.nextLong());
        int a = r.nextInt(6) + 1;
        int b = r.nextInt(6) + 1;
        int c = r.nextInt(6) + 1;
        int d = r.nextInt(6) + 1;
        int e = r.nextInt(6) + 1;
        System.out.println("The rolled dice:  1-> " + a + "  2-> " + b + "  3-> " + c + "  4-> " + d + "  5-> " + e);
        System.out.print("The frequencies:");
        int most = 0, mostFace = 0, next = 0, nextFace = 0;
        for (int face = 1; face <= 6; face++) {
            int n = 0;
            if (a == face) n++;
            if (b == face) n++;
            if (c == face) n++;
            if (d == face) n++;
            if (e == face) n++;
            System.out.print("  " + face + "-> " + n);
            if (n >= most) {
                next = most;
                nextFace = mostFace;
                most = n;
                mostFace = face;
            } else if (n >= next) {
                next = n;
                nextFace = face;
            }
        }
        System.out.println();
        System.out.println("The dice totaled " + (a + b + c + d + e));
        if (most == 5) System.out.println("Five of a kind with " + mostFace + "s");
        if (most == 4) System.out.println("Four of a kind with " + mostFace + "s");
        if (most == 3 && next == 2)
            System.out.println("Full house with three " + mostFace + "s and two " + nextFace + "s");
        if (most == 3 && next < 2) System.out.println("Three of a kind with " + mostFace + "s");
        if (most == 2 && next == 2) System.out.println("Two pair with " + mostFace + "s and " + nextFace + "s");
        if (most == 2 && next < 2) System.out.println("Two of a kind with " + mostFace + "s");
        if (most == 1) System.out.println("Nothing");
    }
}

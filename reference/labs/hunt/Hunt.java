import java.util.Random;
import java.util.Scanner;

/** A guessing game from 1 to 100. */
public class Hunt {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int secret = new Random().nextInt(100) + 1;
        int tries = 0;
        int guess;
        do {
            System.out.print("Guess: ");
            guess = in.nextInt();
            tries++;
            if (guess < secret) {
                System.out.println("Too low");
            } else if (guess > secret) {
                System.out.println("Too high");
            }
        } while (guess != secret);
        System.out.println("Found. Tries: " + tries);
    }
}

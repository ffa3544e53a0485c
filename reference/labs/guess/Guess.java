import java.util.Random;
import java.util.Scanner;

/** Thinks of a number, and gives hints until it is guessed. */
public class Guess {
    private static final int LARGEST = 10;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int secret = new Random().nextInt(LARGEST) + 1;
        System.out.println("I am thinking of a number from 1 to " + LARGEST + ".");

        int tries = 0;
        int guess;
        do {
            System.out.print("Your guess: ");
            guess = in.nextInt();
            tries++;
            if (guess < secret) {
                System.out.println("Too low");
            } else if (guess > secret) {
                System.out.println("Too high");
            }
        } while (guess != secret);
        System.out.println("Correct! Guesses: " + tries);
    }
}

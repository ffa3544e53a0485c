import java.util.Random;

/** One is made for each case. It sees what the reference prints, and never a student's program. */
public class Player {
    private final Random random;
    private int low = 1, high = 100, guess;

    public Player(Random random) {
        this.random = random;
    }

    /** The next line to type, after all that has been printed since the last. */
    public String type(String printed) {
        if (printed.contains("low")) {
            low = guess + 1;
        } else if (printed.contains("high")) {
            high = guess - 1;
        }
        guess = low + random.nextInt(high - low + 1);
        return String.valueOf(guess);
    }
}

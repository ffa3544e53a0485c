import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** A reference solution: shuffles a deck from a seed, deals five cards and describes them. */
public class Deal {
    private static final String RANKS = "23456789TJQKA";
    private static final String SUITS = "cdhs";
    private static final int HAND_SIZE = 5;

    public static void main(String[] args) {
        System.out.print("Enter seed: ");
        long seed = new Scanner(System.in).nextLong();

        List<String> deck = new ArrayList<>();
        for (char suit : SUITS.toCharArray()) {
            for (char rank : RANKS.toCharArray()) {
                deck.add("" + rank + suit);
            }
        }
        Collections.shuffle(deck, new Random(seed));
        List<String> hand = deck.subList(0, HAND_SIZE);

        int highest = 0;
        int aces = 0;
        for (String card : hand) {
            highest = Math.max(highest, RANKS.indexOf(card.charAt(0)));
            aces += card.charAt(0) == 'A' ? 1 : 0;
        }
        System.out.println("Hand: " + String.join(" ", hand));
        System.out.println("Highest rank: " + RANKS.charAt(highest));
        if (aces > 0) {
            System.out.println("Aces: " + aces);
        }
    }
}

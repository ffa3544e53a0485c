/**
 * A solution to TopCoder's problem YahtzeeBestScore.
 *
 * It shares no method with dicegrader's solver, so that each checks the other: it scores from a
 * tally of the faces and tries all 5,040 ways to fill the card.
 */
public class YahtzeeBestScore {
    private static final int BOXES = 7;

    public int bestLowerScore(String[] hands) {
        int[][] points = new int[BOXES][];
        for (int hand = 0; hand < BOXES; hand++) {
            points[hand] = pointsByBox(hands[hand]);
        }
        return bestFrom(0, points, new boolean[BOXES]);
    }

    private static int bestFrom(int box, int[][] points, boolean[] used) {
        if (box == BOXES) {
            return 0;
        }
        int best = 0;
        for (int hand = 0; hand < BOXES; hand++) {
            if (!used[hand]) {
                used[hand] = true;
                best = Math.max(best, points[hand][box] + bestFrom(box + 1, points, used));
                used[hand] = false;
            }
        }
        return best;
    }

    /** Yahtzee, large straight, small straight, full house, 4 of a kind, 3 of a kind, chance. */
    private static int[] pointsByBox(String hand) {
        int[] tally = new int[7];
        int sum = 0;
        for (char die : hand.toCharArray()) {
            tally[die - '0']++;
            sum += die - '0';
        }
        int most = 0;
        int run = 0;
        int longestRun = 0;
        boolean hasPair = false;
        for (int face = 1; face <= 6; face++) {
            most = Math.max(most, tally[face]);
            hasPair |= tally[face] == 2;
            run = tally[face] > 0 ? run + 1 : 0;
            longestRun = Math.max(longestRun, run);
        }
        boolean large = longestRun == 5;
        boolean small = longestRun >= 4;
        boolean fullHouse = most == 5 || most == 3 && hasPair;
        return new int[] {
            most == 5 ? 50 : 0,
            large ? 40 : 0,
            small ? 30 : 0,
            fullHouse ? 25 : 0,
            most >= 4 ? sum : 0,
            most >= 3 ? sum : 0,
            sum,
        };
    }
}

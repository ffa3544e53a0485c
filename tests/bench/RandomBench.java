import java.util.Random;

/** The Java side of bench_javarand.py: the loops that a Java programmer would write. */
public final class RandomBench {
    public static int[] rolls(long seed, int count) {
        Random random = new Random(seed);
        int[] rolls = new int[count];
        for (int index = 0; index < count; index++) {
            rolls[index] = random.nextInt(6);
        }
        return rolls;
    }

    public static int[] hands(int seeds) {
        int[] dice = new int[5 * seeds];
        for (int seed = 0; seed < seeds; seed++) {
            Random random = new Random(seed);
            for (int die = 0; die < 5; die++) {
                dice[5 * seed + die] = random.nextInt(6);
            }
        }
        return dice;
    }
}

import java.util.Random;
import java.util.StringJoiner;

/** For each argument "start stop bound value...", prints the seeds in that range that begin with the values. */
public final class BruteForce {
    public static void main(String[] queries) {
        for (String query : queries) {
            long[] numbers = java.util.Arrays.stream(query.split(" ")).mapToLong(Long::parseLong).toArray();
            StringJoiner seeds = new StringJoiner(" ");
            for (long seed = numbers[0]; seed < numbers[1]; seed++) {
                Random random = new Random(seed);
                int next = 3;
                while (next < numbers.length && random.nextInt((int) numbers[2]) == numbers[next]) {
                    next++;
                }
                if (next == numbers.length) {
                    seeds.add(Long.toString(seed));
                }
            }
            System.out.println(seeds);
        }
    }
}

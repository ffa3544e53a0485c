package dicegrader.runtime;

import java.lang.reflect.InvocationTargetException;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Stands in for Random, ThreadLocalRandom and SecureRandom. With no seed, each draw takes one number from Pins, so that
 * every usual way to roll a die rolls the same. With a seed, it hands every draw to a real Random.
 */
@SuppressWarnings("serial")
public class PinnedRandom extends Random {
    private Random seeded;

    public PinnedRandom() {
        seeded = null;
    }

    public PinnedRandom(long seed) {
        setSeed(seed);
    }

    /** SecureRandom's, which is as unpredictable with these bytes as without. */
    public PinnedRandom(byte[] entropy) {
        this();
    }

    public static PinnedRandom getInstance(String algorithm) {
        return new PinnedRandom();
    }

    public static PinnedRandom current() {
        return new PinnedRandom();
    }

    public static PinnedRandom getInstanceStrong() {
        return new PinnedRandom();
    }

    @Override
    public void setSeed(long seed) {
        seeded = Clock.gave(seed) ? null : new Random(seed);
    }

    @Override
    public double nextDouble() {
        return seeded == null ? Pins.random() : seeded.nextDouble();
    }

    @Override
    public float nextFloat() {
        return seeded == null ? Math.min((float) Pins.random(), Math.nextDown(1f)) : seeded.nextFloat();
    }

    /** As `Math.random() < 0.5` and `nextInt(2) == 0` are. */
    @Override
    public boolean nextBoolean() {
        return seeded == null ? Pins.random(2) < 0.5 : seeded.nextBoolean();
    }

    @Override
    public int nextInt() {
        return seeded == null ? Pins.scattered().nextInt() : seeded.nextInt();
    }

    @Override
    public long nextLong() {
        return seeded == null ? Pins.scattered().nextLong() : seeded.nextLong();
    }

    @Override
    public double nextGaussian() {
        return (seeded == null ? Pins.scattered() : seeded).nextGaussian();
    }

    @Override
    public int nextInt(int bound) {
        return seeded == null ? (int) between(0, bound) : seeded.nextInt(bound);
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return seeded == null ? IntStream.generate(() -> nextInt(origin, bound)) : seeded.ints(origin, bound);
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return seeded == null ? ints(origin, bound).limit(count) : seeded.ints(count, origin, bound);
    }

    // Before JDK 17 only ThreadLocalRandom has the following, so Random's are reached by reflection.

    public int nextInt(int origin, int bound) {
        return seeded == null ? (int) between(origin, bound) : (int) real("nextInt", int.class, origin, bound);
    }

    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    public long nextLong(long origin, long bound) {
        return seeded == null ? between(origin, bound) : (long) real("nextLong", long.class, origin, bound);
    }

    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    public double nextDouble(double origin, double bound) {
        return seeded == null ? origin + Pins.random() * (bound - origin) : (double) real("nextDouble", double.class, origin, bound);
    }

    private static long between(long origin, long bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException(origin == 0 ? "bound must be positive" : "bound must be greater than origin");
        }
        return Math.min(bound - 1, origin + (long) (Pins.random((double) bound - origin) * ((double) bound - origin)));
    }

    private Object real(String name, Class<?> type, Object origin, Object bound) {
        try {
            return Random.class.getMethod(name, type, type).invoke(seeded, origin, bound);
        } catch (InvocationTargetException thrown) {
            throw (RuntimeException) thrown.getCause();
        } catch (ReflectiveOperationException notInThisJdk) {
            throw new UnsupportedOperationException(name, notInThisJdk);
        }
    }
}

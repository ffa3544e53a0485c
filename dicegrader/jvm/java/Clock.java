package dicegrader.runtime;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Stand-ins for pausing and for reading the clock. A pause moves the case's clock on, and takes no time. */
public final class Clock {
    /** Pauses that add up to more than this are a hang and not suspense, so they are waited out. */
    private static final long MAX_SKIPPED_NANOS = TimeUnit.MINUTES.toNanos(10);
    /** A program that reads the clock this often is waiting for it, and each further reading moves it on. */
    private static final int READINGS_OF_A_BUSY_WAIT = 1000;
    private static final long NANOS_IN_A_MILLI = 1_000_000;
    private static final long SLACK_MS = 60_000;

    /** The first readings, and the latest. */
    private static final long[] kept = new long[16];
    private static long readings;
    private static long skippedNanos;

    private Clock() {}

    static synchronized void begin() {
        readings = 0;
        skippedNanos = 0;
    }

    /** Seeding from the clock is the old way of having no seed. */
    static synchronized boolean gave(long seed) {
        for (int i = 0; i < Math.min(readings, kept.length); i++) {
            if (seed == kept[i] || seed == (int) kept[i] || seed == kept[i] / 1000) {
                return true;
            }
        }
        // Date, Calendar and Instant read the clock without passing here.
        return Math.abs((double) seed - System.currentTimeMillis()) < SLACK_MS;
    }

    public static synchronized long nanoTime() {
        return noted(System.nanoTime() + skippedNanos);
    }

    public static synchronized long currentTimeMillis() {
        return noted(System.currentTimeMillis() + skippedNanos / NANOS_IN_A_MILLI);
    }

    private static long noted(long reading) {
        kept[(int) Math.min(readings, kept.length - 1)] = reading;
        if (++readings > READINGS_OF_A_BUSY_WAIT) {
            skips(NANOS_IN_A_MILLI);
        }
        return reading;
    }

    /** Where it does not, the real method runs, and throws what it would have thrown. */
    private static synchronized boolean skips(long nanos) {
        if (nanos < 0 || nanos > MAX_SKIPPED_NANOS - skippedNanos || Thread.currentThread().isInterrupted()) {
            return false;
        }
        skippedNanos += nanos;
        return true;
    }

    public static void sleep(TimeUnit unit, long length) throws InterruptedException {
        if (!skips(unit.toNanos(length))) {
            unit.sleep(length);
        }
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (nanos < 0 || nanos >= NANOS_IN_A_MILLI || !skips(TimeUnit.MILLISECONDS.toNanos(millis))) {
            Thread.sleep(millis, nanos);
        }
    }

    public static void sleep(Duration length) throws InterruptedException {
        sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(length));
    }
}

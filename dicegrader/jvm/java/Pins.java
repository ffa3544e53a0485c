package dicegrader.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The one stream of uniform numbers behind every generator of a case that has no seed. */
public final class Pins {
    private static final long CLOCK_SLACK_MS = 60_000;
    // A program that times itself may read the clock without end. The first readings and the latest are kept.
    private static final int MAX_CLOCK_READINGS = 16;
    private static final Random stream = new Random();
    private static long pin;
    private static Events untold;
    private static final List<Long> clockReadings = new ArrayList<>();

    private Pins() {}

    static synchronized void begin(long casePin, Events events) {
        pin = casePin;
        untold = events;
        clockReadings.clear();
    }

    /** Seeding from the clock is the old way of having no seed. */
    static synchronized boolean isClock(long seed) {
        for (long reading : clockReadings) {
            if (seed == reading || seed == (int) reading || seed == reading / 1000) {
                return true;
            }
        }
        // Date, Calendar and Instant read the clock without passing here.
        return Math.abs((double) seed - System.currentTimeMillis()) < CLOCK_SLACK_MS;
    }

    public static long nanoTime() {
        return noted(System.nanoTime());
    }

    public static long currentTimeMillis() {
        return noted(System.currentTimeMillis());
    }

    private static synchronized long noted(long reading) {
        if (clockReadings.size() == MAX_CLOCK_READINGS) {
            clockReadings.remove(MAX_CLOCK_READINGS - 1);
        }
        clockReadings.add(reading);
        return reading;
    }

    public static synchronized double random() {
        if (untold != null) {
            untold.note(Events.DREW);
            untold = null;
            stream.setSeed(pin);
        }
        return stream.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, new PinnedRandom());
    }
}

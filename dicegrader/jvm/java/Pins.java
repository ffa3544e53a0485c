package dicegrader.runtime;

import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The one stream of uniform numbers behind every generator of a case that has no seed. */
public final class Pins {
    private static final Random stream = new Random();
    private static long pin;
    private static Events untold;

    private Pins() {}

    static synchronized void begin(long casePin, Events events) {
        pin = casePin;
        untold = events;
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

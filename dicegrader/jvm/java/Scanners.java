package dicegrader.runtime;

import java.lang.reflect.Field;
import java.util.Scanner;

/**
 * Stand-ins for reading a number with a Scanner. Each new Scanner compiles a large pattern for that, which is most of
 * the cost of a typical case. Here they share one cache of patterns, which is keyed by the pattern's text, and then
 * the real method runs.
 */
public final class Scanners {
    private static Thread sharingThread;
    private static Field cacheField;
    private static Object sharedCache;

    private Scanners() {}

    /** For one thread only, since the cache is not safe for several. */
    static void shareOnThisThread() {
        try {
            cacheField = Scanner.class.getDeclaredField("patternCache");
            cacheField.setAccessible(true);
            sharingThread = Thread.currentThread();
        } catch (NoSuchFieldException | RuntimeException builtDifferently) {
            // Slower, and otherwise the same.
        }
    }

    private static Scanner sharing(Scanner scanner) {
        if (scanner != null && Thread.currentThread() == sharingThread) {
            try {
                if (sharedCache == null) {
                    sharedCache = cacheField.get(scanner);
                } else {
                    cacheField.set(scanner, sharedCache);
                }
            } catch (IllegalAccessException refused) {
                sharingThread = null;
            }
        }
        return scanner;
    }

    public static int nextInt(Scanner scanner) {
        return sharing(scanner).nextInt();
    }

    public static long nextLong(Scanner scanner) {
        return sharing(scanner).nextLong();
    }

    public static boolean hasNextInt(Scanner scanner) {
        return sharing(scanner).hasNextInt();
    }

    public static boolean hasNextLong(Scanner scanner) {
        return sharing(scanner).hasNextLong();
    }
}

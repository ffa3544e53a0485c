package dicegrader.runtime;

import java.lang.reflect.Field;
import java.util.Scanner;

/**
 * Stand-ins for reading with a Scanner. They note a read even where the Scanner has the answer in hand, as it has for
 * the second number of a line, and then the real method runs.
 *
 * Each new Scanner also compiles a large pattern for numbers, which is most of the cost of a typical case. In the warm
 * runner they share one cache of patterns, which is keyed by the pattern's text.
 */
public final class Scanners {
    private static Thread sharingThread;
    private static Field cacheField;
    private static Object sharedCache;
    private static Field[] decimalFields;
    private static Scanner lastToReadDecimals;
    private static Scanner lastUsed;
    private static Scanner onInput;
    private static SpareScanner spare;
    private static boolean spareIsTaken;

    private Scanners() {}

    /** For one thread only, since the cache is not safe for several. */
    static void shareOnThisThread() {
        try {
            cacheField = Scanner.class.getDeclaredField("patternCache");
            cacheField.setAccessible(true);
            decimalFields = new Field[] {
                Scanner.class.getDeclaredField("floatPattern"), Scanner.class.getDeclaredField("decimalPattern")
            };
            Field.setAccessible(decimalFields, true);
            sharingThread = Thread.currentThread();
        } catch (NoSuchFieldException | RuntimeException builtDifferently) {
            // Slower, and otherwise the same.
        }
    }

    static void begin() {
        lastUsed = null;
        onInput = null;
        spareIsTaken = false;
    }

    static void forgetAll() {
        lastUsed = null;
        lastToReadDecimals = null;
    }

    /** In place of new Scanner(System.in). */
    public static Scanner open() {
        if (!spareIsTaken && Thread.currentThread() == sharingThread && System.in == CaseInput.INSTANCE) {
            spareIsTaken = true;
            try {
                if (spare == null || !spare.renew()) {
                    spare = new SpareScanner();
                }
                return spare.scanner;
            } catch (ReflectiveOperationException builtDifferently) {
                sharingThread = null;
            }
        }
        return new Scanner(System.in);
    }

    static void noteInputWasRead() {
        if (onInput != null && onInput != lastUsed) {
            CaseInput.INSTANCE.noteNeedOfTerminal();
        }
        onInput = lastUsed;
    }

    private static Scanner using(Scanner scanner) {
        lastUsed = scanner;
        if (scanner == onInput) {
            CaseInput.INSTANCE.noteRead();
        }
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

    /** The patterns for decimals are kept outside the cache, and depend on the locale alone. */
    private static Scanner usingForDecimals(Scanner scanner) {
        if (using(scanner) != null && Thread.currentThread() == sharingThread) {
            Scanner donor = lastToReadDecimals;
            try {
                if (donor != null && donor.locale().equals(scanner.locale())) {
                    for (Field field : decimalFields) {
                        field.set(scanner, field.get(donor));
                    }
                }
            } catch (IllegalAccessException refused) {
                sharingThread = null;
            }
            lastToReadDecimals = scanner;
        }
        return scanner;
    }

    public static int nextInt(Scanner scanner) {
        return using(scanner).nextInt();
    }

    public static long nextLong(Scanner scanner) {
        return using(scanner).nextLong();
    }

    public static double nextDouble(Scanner scanner) {
        return usingForDecimals(scanner).nextDouble();
    }

    public static float nextFloat(Scanner scanner) {
        return usingForDecimals(scanner).nextFloat();
    }

    public static boolean nextBoolean(Scanner scanner) {
        return using(scanner).nextBoolean();
    }

    public static String next(Scanner scanner) {
        return using(scanner).next();
    }

    public static String nextLine(Scanner scanner) {
        return using(scanner).nextLine();
    }

    public static boolean hasNextInt(Scanner scanner) {
        return using(scanner).hasNextInt();
    }

    public static boolean hasNextLong(Scanner scanner) {
        return using(scanner).hasNextLong();
    }

    public static boolean hasNextDouble(Scanner scanner) {
        return usingForDecimals(scanner).hasNextDouble();
    }

    public static boolean hasNext(Scanner scanner) {
        return using(scanner).hasNext();
    }

    public static boolean hasNextLine(Scanner scanner) {
        return using(scanner).hasNextLine();
    }
}

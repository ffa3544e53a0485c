package dicegrader.runtime;

/**
 * What a program under repair consults as it runs. It is compiled with that program, so it names none of our other
 * classes, and its public names are ones that no student uses.
 */
public final class Trial {
    /** For each switch in the program, the alternative to take. 0 is the student's own code. */
    public static int[] $at = {};
    public static boolean[] $ran = {};

    /** The loop turns and calls that are left. A count, since a clock would not give the same verdict twice. */
    static long fuel;
    /** What is being printed. Its byte at `tooLong` is 0 until the program prints that far. */
    static byte[] printed;
    static int tooLong;

    private static final Error OUT_OF_FUEL = new Error();

    private Trial() {}

    public static void $tick() {
        if (--fuel < 0 || printed[tooLong] != 0) {
            throw OUT_OF_FUEL;
        }
    }

    /** Lets a switched expression stand in the head of a `for`. */
    public static void $drop(Object value) {}
}

package dicegrader.runtime;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a watched copy of the reference tells as it runs. cases/search/watching.py puts the calls in, and features.py
 * has the same numbers. As with Trial, it is compiled with that copy, so it names none of our other classes.
 */
public final class Watch {
    private static final int RAN = 0, OUTCOME = 1, RELATION = 2, ENTRY = 3, DISTANCE = 4, TURNS = 5, WIDE = 6, CRASH = 7;
    private static final int SITES = 1 << 13, MAX_FEATURES = 1 << 13, MAX_WAITING = 1 << 12;
    private static final int PAIRS_AT_A_SITE = 8, KEYS_OF_A_TABLE = 40, MAX_PAIRS = 300, LONGEST_TEXT = 200;
    private static final double NOISE = 1e-9;
    private static final char WHOLE = 'i', LONG = 'l', DECIMAL = 'd', CHARACTER = 'c', OBJECT = 'o';

    /** Which call, or which read, the program is dealing with. A shared helper's branches count anew in each. */
    static int context;
    static boolean logsPairs, hasTurned, hasLeftALoop;
    /** Whether a right program might answer otherwise: a number overflowed, or only rounding noise decided a branch. */
    static boolean isShaky;
    /** While the input is made up as it is read: a file's content by its name, or null if that is to be the real one. */
    static Function<String, InputStream> opener;
    static Consumer<String> onWriting;
    static final List<Throwable> meant = new ArrayList<>();
    static final Set<String> pairs = new LinkedHashSet<>();

    private static final int[] table = new int[2 * MAX_FEATURES], places = new int[MAX_FEATURES];
    private static final int[] counts = new int[SITES], logged = new int[SITES];
    private static final double[] nearest = new double[SITES];
    private static int featureCount, highestSite, lastSite, parsed, waiting;
    // Each left operand waits here for its right one, which may take a recursive call to work out.
    private static final int[] leftSites = new int[MAX_WAITING];
    private static final char[] leftKinds = new char[MAX_WAITING];
    private static final double[] lefts = new double[MAX_WAITING];
    private static final Object[] leftObjects = new Object[MAX_WAITING];

    private Watch() {}

    static void begin() {
        while (featureCount > 0) {
            table[places[--featureCount]] = 0;
        }
        Arrays.fill(counts, 0, highestSite + 1, 0);
        Arrays.fill(logged, 0, highestSite + 1, 0);
        Arrays.fill(nearest, 0, highestSite + 1, 0);
        context = waiting = lastSite = parsed = 0;
        isShaky = false;
        meant.clear();
        pairs.clear();
    }

    /** To fail further on, or in another way, is progress too. */
    static void crashed(Throwable thrown) {
        if (lastSite > 0) {
            add(lastSite, CRASH, Math.floorMod(thrown.getClass().getName().hashCode() + Math.min(parsed, 12), 128));
        }
    }

    static int[] features() {
        context = 0;
        for (int site = 1; site <= highestSite; site++) {
            if (counts[site] > 0) {
                add(site, TURNS, counts[site] < 5 ? counts[site] : counts[site] < 9 ? 5 : 6);
            }
            if (nearest[site] > 0) {
                add(site, DISTANCE, (int) Math.max(0, Math.min(127, 30 + 3 * Math.log(nearest[site]))));
            }
        }
        int[] features = new int[featureCount];
        for (int i = 0; i < featureCount; i++) {
            features[i] = table[places[i]];
        }
        Arrays.sort(features);
        return features;
    }

    private static void add(int site, int kind, int value) {
        lastSite = site;
        int feature = context << 23 | site << 10 | kind << 7 | value;
        int place = feature * 0x9E3779B1 >>> 18;
        while (table[place] != 0 && table[place] != feature) {
            place = place + 1 & table.length - 1;
        }
        if (table[place] == 0 && featureCount < MAX_FEATURES) {
            table[places[featureCount++] = place] = feature;
            highestSite = Math.max(highestSite, site);
        }
    }

    public static void $reach(int site) {
        add(site, RAN, 0);
    }

    /** At the start of a loop's body. */
    public static void $turn(int site) {
        add(site, RAN, 0);
        counts[site]++;
        hasTurned = true;
    }

    public static boolean $test(int site, boolean holds) {
        // A stream's loop is in the JDK, and uses up no fuel by itself.
        Trial.$tick();
        add(site, OUTCOME, holds ? 1 : 0);
        return holds;
    }

    public static boolean $loop(boolean goesOn) {
        hasLeftALoop |= !goesOn;
        return goesOn;
    }

    public static <T extends Throwable> T $meant(T thrown) {
        if (meant.size() < MAX_PAIRS) {
            meant.add(thrown);
        }
        return thrown;
    }

    /** In a `catch` that takes anything, and carries on as if the input had been sound. */
    public static void $swallowed(Throwable thrown) {
        if (!meant.contains(thrown)) {
            isShaky = true;
            crashed(thrown);
        }
    }

    /** Inside a loop over a table, with the entry whose turn it is. */
    public static void $row(int site, Object entry) {
        Object key = entry instanceof Map.Entry && isTheJdks(entry) ? ((Map.Entry<?, ?>) entry).getKey() : entry;
        add(site, ENTRY, 1 + Math.floorMod(textOf(kindOf(key), numberIn(key), key).hashCode(), 127));
    }

    public static int $index(int site, int index, int entries) {
        add(site, ENTRY, Math.max(0, Math.min(index, entries)));
        return index;
    }

    /** Before a decimal is rounded. The result jumps at whole numbers, or with an `offset` of 0.5 halfway between. */
    public static double $rounded(int site, double offset, double value) {
        double gap = Math.abs(value + offset - Math.rint(value + offset));
        isShaky |= gap != 0 && gap < NOISE * Math.max(1, Math.abs(value));
        add(site, ENTRY, gap == 0 ? 0 : value - Math.floor(value) < 0.5 ? 1 : 2);
        return value;
    }

    public static int $left(int site, int value) { push(site, WHOLE, value, null); return value; }
    public static long $left(int site, long value) { push(site, LONG, value, null); return value; }
    public static float $left(int site, float value) { push(site, DECIMAL, value, null); return value; }
    public static double $left(int site, double value) { push(site, DECIMAL, value, null); return value; }
    public static char $left(int site, char value) { push(site, CHARACTER, value, null); return value; }
    public static boolean $left(int site, boolean value) { push(site, OBJECT, 0, null); return value; }
    public static <T> T $left(int site, T value) { push(site, kindOf(value), numberIn(value), value); return value; }

    /** `use` says what is done with the two: a comparison, `*`, `+`, `/`, or a look in a table `t`. A lone value is `v`, or `p` if it is parsed. */
    public static int $right(int site, char use, int value) { meet(site, use, WHOLE, value, null); return value; }
    public static long $right(int site, char use, long value) { meet(site, use, LONG, value, null); return value; }
    public static float $right(int site, char use, float value) { meet(site, use, DECIMAL, value, null); return value; }
    public static double $right(int site, char use, double value) { meet(site, use, DECIMAL, value, null); return value; }
    public static char $right(int site, char use, char value) { meet(site, use, CHARACTER, value, null); return value; }
    public static boolean $right(int site, char use, boolean value) { meet(site, use, OBJECT, 0, null); return value; }
    public static <T> T $right(int site, char use, T value) { meet(site, use, kindOf(value), numberIn(value), value); return value; }

    private static char kindOf(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return value instanceof Long ? LONG : WHOLE;
        }
        return value instanceof Double || value instanceof Float ? DECIMAL : value instanceof Character ? CHARACTER : OBJECT;
    }

    private static double numberIn(Object value) {
        char kind = kindOf(value);
        return kind == OBJECT ? 0 : kind == CHARACTER ? (Character) value : ((Number) value).doubleValue();
    }

    private static void push(int site, char kind, double number, Object object) {
        waiting &= MAX_WAITING - 1;
        leftSites[waiting] = site;
        leftKinds[waiting] = kind;
        lefts[waiting] = number;
        leftObjects[waiting++] = object;
    }

    private static void meet(int site, char use, char kind, double right, Object object) {
        // An exception leaves operands behind. Some values, such as that of a switch, have no left one.
        int at = use == 'v' || use == 'p' ? -1 : waiting - 1;
        if (use == 'p') {
            parsed++;
            lastSite = site;
        }
        while (at >= 0 && leftSites[at] != site) {
            at--;
        }
        if (at < 0) {
            log(site, "", textOf(kind, right, object));
            return;
        }
        waiting = at;
        char leftKind = leftKinds[at];
        double left = lefts[at];
        if (leftKind == OBJECT || kind == OBJECT) {
            lookUp(site, use == 't', leftKind == OBJECT ? leftObjects[at] : null, kind, right, object);
        } else if (use == '*' || use == '+') {
            combine(site, leftKind, kind, use == '*' ? left * right : left + right);
        } else {
            compare(site, use, left, right, leftKind == DECIMAL || kind == DECIMAL);
            if (logsPairs) {
                boolean isText = leftKind == CHARACTER || kind == CHARACTER;
                log(site, textOf(isText ? CHARACTER : leftKind, left, null), textOf(isText ? CHARACTER : kind, right, null));
            }
        }
    }

    private static void combine(int site, char one, char other, double result) {
        if (one != DECIMAL && other != DECIMAL && Math.abs(result) > Integer.MAX_VALUE) {
            if ((one == LONG || other == LONG) && Math.abs(result) < Long.MAX_VALUE) {
                add(site, WIDE, 0);
            } else {
                isShaky = true;
            }
        }
    }

    private static void compare(int site, char use, double left, double right, boolean isDecimal) {
        double gap = Math.abs(left - right);
        int relation = left < right ? 0 : left == right ? 1 : 2;
        if (use == '/') {
            add(site, ENTRY, (int) Math.min(3, Math.abs(left / right)) * 2 + (left % right == 0 ? 1 : 0));
            return;
        }
        add(site, RELATION, relation);
        if (use == 't') {
            add(site, ENTRY, Math.floorMod(Double.hashCode(right) * 31, 41) * 3 + relation);
        }
        if (gap > 0 && (nearest[site] == 0 || gap < nearest[site])) {
            nearest[site] = gap;
        }
        double scale = left == 0 || right == 0 ? 1e-3 : Math.max(Math.abs(left), Math.abs(right));
        isShaky |= isDecimal && gap > 0 && gap < NOISE * scale;
    }

    private static void lookUp(int site, boolean isTable, Object holder, char kind, double number, Object object) {
        if (holder instanceof List && isTheJdks(holder)) {
            // The JDK's own loop over it is work too.
            Trial.fuel -= ((List<?>) holder).size() / 4;
        }
        if (!isTable && !logsPairs) {
            return;
        }
        String wanted = textOf(kind, number, object);
        Object whole = holder instanceof Map ? ((Map<?, ?>) holder).keySet() : holder;
        if (!(whole instanceof Collection) || !isTheJdks(holder)) {
            String text = textOf(OBJECT, 0, holder);
            if (isTable && !wanted.isEmpty() && !text.isEmpty()) {
                add(site, ENTRY, Math.min(127, text.indexOf(wanted.substring(1), 1) + 1));
            }
            log(site, text, wanted);
            return;
        }
        List<String> keys = new ArrayList<>();
        for (Object key : (Collection<?>) whole) {
            if (keys.size() < MAX_PAIRS) {
                keys.add(textOf(kindOf(key), numberIn(key), key));
            }
        }
        // The order of Map.of and Set.of differs from one JVM to the next.
        keys.sort(null);
        if (isTable) {
            add(site, ENTRY, Math.min(127, keys.indexOf(wanted) + 1));
        }
        for (int i = 0; logsPairs && logged[site] < PAIRS_AT_A_SITE && i < Math.min(keys.size(), KEYS_OF_A_TABLE); i++) {
            pairs.add(site + "\1" + keys.get(i) + "\1" + wanted);
        }
        logged[site] += PAIRS_AT_A_SITE / 2;
        highestSite = Math.max(highestSite, site);
    }

    private static boolean isTheJdks(Object value) {
        // A map that is filled in double braces is of a class of its own.
        Class<?> type = value.getClass().isAnonymousClass() && value instanceof Map ? value.getClass().getSuperclass() : value.getClass();
        return type.getName().startsWith("java.");
    }

    /** With a first letter for a number, a character or a text. No method of the program's is called to make it. */
    private static String textOf(char kind, double number, Object object) {
        if (kind != OBJECT) {
            return kind == CHARACTER ? "c" + (char) number : "n" + number;
        }
        if (object instanceof Enum) {
            return "t" + ((Enum<?>) object).name();
        }
        boolean isText = object instanceof CharSequence || object instanceof java.util.regex.Pattern;
        return isText && isTheJdks(object) ? "t" + object : "";
    }

    private static void log(int site, String left, String right) {
        if (logsPairs && logged[site] < PAIRS_AT_A_SITE && pairs.size() < MAX_PAIRS && !right.isEmpty()
                && left.length() + right.length() < 2 * LONGEST_TEXT && pairs.add(site + "\1" + left + "\1" + right)) {
            logged[site]++;
            highestSite = Math.max(highestSite, site);
        }
    }

    public static boolean $exists(boolean really) {
        return really || opener != null;
    }

    public static <T> T $written(T target) {
        if (opener != null && (target instanceof String || target instanceof File || target instanceof Path)) {
            onWriting.accept(target.toString());
        }
        return target;
    }

    public static <T> T $scanned(T source) {
        return source;
    }

    public static InputStream $scanned(File file) throws FileNotFoundException {
        InputStream madeUp = opener == null ? null : opener.apply(file.toString());
        return madeUp != null ? madeUp : new java.io.FileInputStream(file);
    }

    public static InputStream $scanned(Path path) throws IOException {
        return $scanned(path.toFile());
    }

    /** In place of `new FileReader`. */
    public static FileReader $reader(Object file) throws FileNotFoundException {
        Reader content = new InputStreamReader($scanned(new File(file.toString())), StandardCharsets.UTF_8);
        return new FileReader(new FileDescriptor()) {
            @Override public int read() throws IOException { return content.read(); }
            @Override public int read(char[] to, int at, int most) throws IOException { return content.read(to, at, most); }
            @Override public int read(java.nio.CharBuffer to) throws IOException { return content.read(to); }
            @Override public void close() throws IOException { content.close(); }
        };
    }

    /** For a file that is opened in any other way, and so must really be there. */
    public static <T> T $filled(T file) {
        InputStream madeUp = opener == null ? null : opener.apply(file.toString());
        if (madeUp != null) {
            try {
                ByteArrayOutputStream content = new ByteArrayOutputStream();
                madeUp.transferTo(content);
                Files.write(Path.of(file.toString()), content.toByteArray());
            } catch (IOException unwritable) {
                throw new UncheckedIOException(unwritable);
            }
        }
        return file;
    }
}

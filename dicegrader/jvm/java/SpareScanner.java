package dicegrader.runtime;

import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.Set;

/**
 * A Scanner that one warm case after another gets as new, since making one takes longer than the rest of a typical
 * case. Its fields are put back as they were when it was made.
 */
final class SpareScanner {
    /** What follows from its locale or never changes, what it has compiled, and the radix that goes with that. */
    private static final Set<String> KEPT = Set.of(
            "locale", "groupSeparator", "decimalSeparator", "nanString", "infinityString", "positivePrefix",
            "negativePrefix", "positiveSuffix", "negativeSuffix", "digits", "non0Digit", "SIMPLE_GROUP_INDEX",
            "radix", "integerPattern", "floatPattern", "decimalPattern", "patternCache", "source");

    final Scanner scanner = new Scanner(System.in);
    private final Locale locale = scanner.locale();
    private final Field source = Scanner.class.getDeclaredField("source");
    private final Field[] fields;
    private final Object[] asNew;

    SpareScanner() throws ReflectiveOperationException {
        List<Field> restored = new ArrayList<>();
        for (Field field : Scanner.class.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !KEPT.contains(field.getName())) {
                restored.add(field);
            }
        }
        fields = restored.toArray(new Field[0]);
        Field.setAccessible(fields, true);
        source.setAccessible(true);
        asNew = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            asNew[i] = fields[i].get(scanner);
        }
    }

    /** False if a new Scanner would have another locale. */
    boolean renew() throws IllegalAccessException {
        if (scanner.locale() != locale || Locale.getDefault(Locale.Category.FORMAT) != locale) {
            return false;
        }
        for (int i = 0; i < fields.length; i++) {
            fields[i].set(scanner, asNew[i]);
            if (asNew[i] instanceof CharBuffer) {
                ((CharBuffer) asNew[i]).limit(0);
            }
        }
        source.set(scanner, new InputStreamReader(System.in));
        return true;
    }
}

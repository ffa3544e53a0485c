package dicegrader.runtime;

import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stand-ins for formatting. The JDK does the work, and they note in Origins which part of the result is what. */
public final class Formats {
    private static final Pattern SPECIFIER = Pattern.compile("%(?:(\\d{1,3})\\$)?([-#+ 0,(<]*)\\d*(?:\\.\\d+)?([tT]?[a-zA-Z%])");
    /** Not a character, so no text has it. */
    private static final char BORDER = '\uffff';

    private Formats() {}

    public static String format(String format, Object[] arguments) {
        return format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
    }

    public static String formatted(String format, Object[] arguments) {
        return format(format, arguments);
    }

    public static String format(Locale locale, String format, Object[] arguments) {
        String text = followed(locale, format, arguments);
        return text != null ? text : String.format(locale, format, arguments);
    }

    public static String format(NumberFormat format, double value) {
        return ofNumber(format.format(value), value);
    }

    public static String format(NumberFormat format, long value) {
        return ofNumber(format.format(value), value);
    }

    public static String format(NumberFormat format, Object value) {
        String text = format.format(value);
        return value instanceof Number ? ofNumber(text, ((Number) value).doubleValue()) : text;
    }

    private static String ofNumber(String text, double value) {
        return Origins.isOn() ? Origins.remember(text, Origins.marksOfNumber(value, text.length())) : text;
    }

    /** Null where the caller must use the JDK's method, which then fails in its own way if it is to fail. */
    static String followed(Locale locale, String format, Object[] arguments) {
        if (!Origins.isOn() || format == null || arguments == null || format.indexOf(BORDER) >= 0) {
            return null;
        }
        StringBuilder bordered = new StringBuilder();
        List<String> fixedMarks = new ArrayList<>();
        List<Object> shown = new ArrayList<>();
        String formatMarks = Origins.marksOf(format);
        Matcher specifier = SPECIFIER.matcher(format);
        int end = 0, ordinary = 0, index = -1;
        while (specifier.find()) {
            bordered.append(format, end, specifier.start()).append(BORDER).append(specifier.group()).append(BORDER);
            fixedMarks.add(formatMarks.substring(end, specifier.start()));
            end = specifier.end();
            String conversion = specifier.group(3);
            if (conversion.equals("n") || conversion.equals("%")) {
                shown.add(conversion.equals("n") ? System.lineSeparator().intern() : "%");
                continue;
            }
            if (specifier.group(2).indexOf('<') < 0) {
                index = specifier.group(1) == null ? ordinary++ : Integer.parseInt(specifier.group(1)) - 1;
            }
            Object argument = index >= 0 && index < arguments.length ? arguments[index] : null;
            shown.add(argument instanceof Number && "dfeEgG".indexOf(conversion.charAt(0)) < 0 ? null : argument);
        }
        fixedMarks.add(formatMarks.substring(end));
        String[] parts;
        try {
            parts = String.format(locale, bordered.append(format, end, format.length()).toString(), arguments)
                    .split(String.valueOf(BORDER), -1);
        } catch (IllegalFormatException failure) {
            return null;
        }
        if (parts.length != 2 * shown.size() + 1) {
            return null;
        }
        StringBuilder marks = new StringBuilder();
        for (int at = 0; at < parts.length; at++) {
            marks.append(at % 2 == 0 ? started(fixedMarks.get(at / 2)) : marksOfPadded(parts[at], shown.get(at / 2)));
        }
        String text = String.join("", parts);
        return text.length() == marks.length() ? Origins.remember(text, marks.toString()) : null;
    }

    private static String started(String marks) {
        return marks.startsWith(String.valueOf(Origins.LITERAL)) ? Origins.LITERAL_START + marks.substring(1) : marks;
    }

    private static String marksOfPadded(String part, Object argument) {
        String text = argument instanceof String || argument instanceof Boolean ? argument.toString() : part.trim();
        if (!part.contains(text)) {
            text = part.trim();
        }
        int start = part.indexOf(text);
        String marks = argument instanceof Number
                ? Origins.marksOfNumber(((Number) argument).doubleValue(), text.length())
                : Origins.marksOf(text);
        return padding(start) + marks + padding(part.length() - start - text.length());
    }

    private static String padding(int length) {
        return Origins.stretch(Origins.LITERAL_START, Origins.LITERAL, length);
    }
}

package dicegrader.runtime;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/**
 * All that a QuickScanner has been given: printable ASCII, tabs and newlines, in which words and lines are beyond doubt.
 * A `find` method takes nothing, and reads a line of the case's input just when a real Scanner would.
 */
final class PlainText {
    // Past the end of its first buffer, a real Scanner gets some lines in two parts.
    private static final int MAX_BYTES = 1000;

    /** Null for the text of a String. */
    private final CaseInput input;
    private final byte[] text;
    private int length;
    private boolean hasEnded;
    private int taken;
    private int foundFrom;
    private int foundTo;

    private PlainText(CaseInput input, byte[] text) {
        this.input = input;
        this.text = text;
        hasEnded = input == null;
        length = hasEnded ? text.length : 0;
    }

    static PlainText ofInput() {
        return new PlainText(CaseInput.INSTANCE, new byte[MAX_BYTES]);
    }

    /** Null unless it is plain. */
    static PlainText of(String source) {
        byte[] text = source.getBytes(StandardCharsets.UTF_8);
        for (byte each : text) {
            if (!isPlain(each)) {
                return null;
            }
        }
        // Half a surrogate pair turns into a question mark.
        return source.equals(new String(text, StandardCharsets.ISO_8859_1)) ? new PlainText(null, text) : null;
    }

    static boolean isPlain(int character) {
        return character >= ' ' && character <= '~' || character == '\t' || character == '\n';
    }

    boolean findWord() {
        foundFrom = taken;
        while (reaches(foundFrom) && text[foundFrom] <= ' ') {
            foundFrom++;
        }
        if (foundFrom == length) {
            return false;
        }
        foundTo = foundFrom;
        while (reaches(foundTo) && text[foundTo] > ' ') {
            foundTo++;
        }
        return foundTo < length || hasEnded;
    }

    boolean findWhole(long least, long most) {
        if (!findWord() || endOfDigits(afterSign()) != foundTo) {
            return false;
        }
        try {
            long value = Long.parseLong(found());
            return value >= least && value <= most;
        } catch (NumberFormatException tooLarge) {
            return false;
        }
    }

    boolean findDecimal() {
        int point = findWord() ? endOfDigits(afterSign()) : -1;
        return point >= 0 && (point == foundTo || text[point] == '.' && endOfDigits(point + 1) == foundTo);
    }

    boolean findLine() {
        foundFrom = foundTo = taken;
        while (reaches(foundTo) && text[foundTo] != '\n') {
            foundTo++;
        }
        return foundTo < length || hasEnded && foundTo > foundFrom;
    }

    /** Whether the last `find` failed because the text has ended. */
    boolean foundNothing() {
        return hasEnded && foundFrom == length;
    }

    String takeWord() {
        taken = foundTo;
        return found();
    }

    String takeLine() {
        taken = Math.min(foundTo + 1, length);
        return found();
    }

    void close() {
        if (input != null) {
            input.close();
        }
    }

    private String found() {
        return new String(text, foundFrom, foundTo - foundFrom, StandardCharsets.ISO_8859_1);
    }

    private int afterSign() {
        return text[foundFrom] == '-' ? foundFrom + 1 : foundFrom;
    }

    /** -1 if there is no digit. */
    private int endOfDigits(int start) {
        int end = start;
        while (end < foundTo && text[end] >= '0' && text[end] <= '9') {
            end++;
        }
        return end > start ? end : -1;
    }

    /** Whether the text goes as far as this, if need be with one more line. */
    private boolean reaches(int at) {
        if (at == length && !hasEnded) {
            int count = input.readPlainLine(text, length);
            length += Math.max(0, count);
            hasEnded = count == 0;
        }
        return at < length;
    }

    /** The text again, in the portions in which a real Scanner would have got it, and then the rest of the input. */
    Reader fromTheStart() {
        return new Again();
    }

    private final class Again extends Reader {
        private final Reader rest = hasEnded ? Reader.nullReader() : new InputStreamReader(input);
        private int given;

        @Override
        public int read(char[] buffer, int offset, int room) throws IOException {
            if (given == length) {
                return rest.read(buffer, offset, room);
            }
            int count = 0;
            while (count < room && given < length && (count == 0 || input == null || text[given - 1] != '\n')) {
                buffer[offset + count++] = (char) text[given++];
            }
            return count;
        }

        @Override
        public void close() {
            PlainText.this.close();
        }
    }
}

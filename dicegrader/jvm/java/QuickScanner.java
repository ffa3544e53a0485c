package dicegrader.runtime;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Scanner;

/**
 * Takes Scanner's place in a warm run. A real one loads locales and compiles patterns, which costs more than all the
 * rest of a typical case. This one answers only what is beyond doubt, such as nextInt() on "42". At anything else it
 * makes a real Scanner, repeats the calls so far on it, and leaves every later answer to that.
 */
public final class QuickScanner implements Iterator<String>, Closeable {
    // A program that asks for ever without taking would otherwise fill the heap with its calls.
    private static final int MAX_CALLS = 10_000;
    private static final char WORD = 'w', INT = 'i', LONG = 'l', DOUBLE = 'd', FLOAT = 'f', LINE = 'n', CLOSE = 'c';
    private static final char HAS_WORD = 'W', HAS_INT = 'I', HAS_LONG = 'L', HAS_DOUBLE = 'D', HAS_LINE = 'N';

    private final StringBuilder calls = new StringBuilder();
    private PlainText text;
    private Scanner real;
    private boolean isClosed;

    public QuickScanner(InputStream source) {
        if (source == CaseInput.INSTANCE && hasOurLocale()) {
            text = PlainText.ofInput();
        } else {
            real = new Scanner(source);
        }
    }

    public QuickScanner(String source) {
        text = source != null && hasOurLocale() ? PlainText.of(source) : null;
        if (text == null) {
            real = new Scanner(source);
        }
    }

    public QuickScanner(File source) throws FileNotFoundException {
        real = new Scanner(source);
    }

    public QuickScanner(Path source) throws IOException {
        real = new Scanner(source);
    }

    public QuickScanner(Readable source) {
        real = new Scanner(source);
    }

    private static boolean hasOurLocale() {
        return Locale.US.equals(Locale.getDefault(Locale.Category.FORMAT));
    }

    @Override
    public String next() {
        return isQuick() && text.findWord() && noted(WORD) ? text.takeWord() : real().next();
    }

    public int nextInt() {
        return isQuick() && findInt() && noted(INT) ? Integer.parseInt(text.takeWord()) : real().nextInt();
    }

    public long nextLong() {
        return isQuick() && findLong() && noted(LONG) ? Long.parseLong(text.takeWord()) : real().nextLong();
    }

    public double nextDouble() {
        return isQuick() && text.findDecimal() && noted(DOUBLE) ? Double.parseDouble(text.takeWord()) : real().nextDouble();
    }

    public float nextFloat() {
        return isQuick() && text.findDecimal() && noted(FLOAT) ? Float.parseFloat(text.takeWord()) : real().nextFloat();
    }

    public boolean nextBoolean() {
        Scanners.using(this);
        return real().nextBoolean();
    }

    public String nextLine() {
        return isQuick() && text.findLine() && noted(LINE) ? text.takeLine() : real().nextLine();
    }

    @Override
    public boolean hasNext() {
        return isQuick() && knows(text.findWord(), HAS_WORD) ? !text.foundNothing() : real().hasNext();
    }

    public boolean hasNextInt() {
        return isQuick() && knows(findInt(), HAS_INT) ? !text.foundNothing() : real().hasNextInt();
    }

    public boolean hasNextLong() {
        return isQuick() && knows(findLong(), HAS_LONG) ? !text.foundNothing() : real().hasNextLong();
    }

    public boolean hasNextDouble() {
        return isQuick() && knows(text.findDecimal(), HAS_DOUBLE) ? !text.foundNothing() : real().hasNextDouble();
    }

    public boolean hasNextLine() {
        return isQuick() && knows(text.findLine(), HAS_LINE) ? !text.foundNothing() : real().hasNextLine();
    }

    @Override
    public void close() {
        if (real != null) {
            real.close();
        } else if (!isClosed) {
            isClosed = noted(CLOSE);
            text.close();
        }
    }

    @Override
    public String toString() {
        return real().toString();
    }

    private boolean isQuick() {
        Scanners.using(this);
        return real == null && !isClosed && calls.length() < MAX_CALLS;
    }

    private boolean findInt() {
        return text.findWhole(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private boolean findLong() {
        return text.findWhole(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private boolean knows(boolean wasFound, char call) {
        return (wasFound || text.foundNothing()) && noted(call);
    }

    private boolean noted(char call) {
        calls.append(call);
        return true;
    }

    private Scanner real() {
        if (real == null) {
            real = new Scanner(text.fromTheStart());
            if (!hasOurLocale()) {
                real.useLocale(Locale.US);
            }
            for (int i = 0; i < calls.length(); i++) {
                repeat(calls.charAt(i));
            }
        }
        return real;
    }

    private void repeat(char call) {
        switch (call) {
            case WORD: real.next(); break;
            case INT: real.nextInt(); break;
            case LONG: real.nextLong(); break;
            case DOUBLE: real.nextDouble(); break;
            case FLOAT: real.nextFloat(); break;
            case LINE: real.nextLine(); break;
            case HAS_WORD: real.hasNext(); break;
            case HAS_INT: real.hasNextInt(); break;
            case HAS_LONG: real.hasNextLong(); break;
            case HAS_DOUBLE: real.hasNextDouble(); break;
            case HAS_LINE: real.hasNextLine(); break;
            default: real.close();
        }
    }
}

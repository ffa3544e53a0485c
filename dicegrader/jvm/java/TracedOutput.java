package dicegrader.runtime;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** A System.out that tells Trace what each call prints. */
abstract class TracedOutput extends PrintStream {
    private int formatting;

    TracedOutput(OutputStream bytes, boolean flushesLines) {
        super(bytes, flushesLines, StandardCharsets.UTF_8);
    }

    /** How many bytes have been written. */
    abstract int position();

    void deliver(String text) {
        super.print(text);
    }

    @Override
    public void print(String text) {
        if (!Trace.isOn || formatting > 0) {
            deliver(text);
            return;
        }
        synchronized (this) {
            int start = position();
            deliver(text);
            Trace.printed(start, position(), text);
        }
    }

    @Override
    public void print(Object value) {
        print(Origins.textOf(value));
    }

    @Override
    public void println(Object value) {
        println(Origins.textOf(value));
    }

    @Override
    public void print(boolean value) {
        print(String.valueOf(value));
    }

    @Override
    public void print(char value) {
        print(String.valueOf(value));
    }

    @Override
    public void print(int value) {
        print(String.valueOf(value));
    }

    @Override
    public void print(long value) {
        print(String.valueOf(value));
    }

    @Override
    public void print(float value) {
        print(String.valueOf(value));
    }

    @Override
    public void print(double value) {
        print(String.valueOf(value));
    }

    @Override
    public void println() {
        print(Trace.NEWLINE);
    }

    @Override
    public synchronized void println(String text) {
        print(text);
        println();
    }

    @Override
    public PrintStream format(String format, Object... arguments) {
        return format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
    }

    @Override
    public synchronized PrintStream format(Locale locale, String format, Object... arguments) {
        String text = Trace.isOn && arePlain(arguments) ? Formats.followed(locale, format, arguments) : null;
        if (text != null) {
            return append(text);
        }
        formatting++;
        try {
            return super.format(locale, format, arguments);
        } finally {
            formatting--;
        }
    }

    /** A toString of the program's may print too, and that must come where Java puts it. */
    private static boolean arePlain(Object[] arguments) {
        for (Object each : arguments == null ? new Object[0] : arguments) {
            if (each != null && !each.getClass().getName().startsWith("java.lang.") && !(each instanceof Number)) {
                return false;
            }
        }
        return true;
    }
}

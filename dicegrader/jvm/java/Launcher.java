package dicegrader.runtime;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DeflaterOutputStream;

/** Runs one case in a process of its own, and marks in the output where each event fell. */
public final class Launcher implements Events {
    /** No UTF-8 text holds these bytes. fresh.py takes them out. */
    private static final byte[] MARK = {-1, 0, -2, 'e', -3, -1};

    private final FileOutputStream output = new FileOutputStream(FileDescriptor.out);

    private Launcher() {}

    public static void main(String[] args) throws Throwable {
        // Unbuffered, so that the case's input is still there for a program that opens the descriptor itself.
        DataInputStream job = new DataInputStream(new FileInputStream(FileDescriptor.in));
        int outputLimit = job.readInt();
        if (job.readInt() != 0) {
            Trace.begin(outputLimit);
            Runtime.getRuntime().addShutdownHook(new Thread(new TraceWriter()));
        }
        String mainClass = Wire.readText(job);
        String[] arguments = Wire.readTexts(job);
        Launcher events = new Launcher();
        Pins.begin(job, events);
        CaseInput.INSTANCE.begin(new BufferedInputStream(job), events);
        System.setIn(CaseInput.INSTANCE);
        Whereabouts whereabouts = new Whereabouts();
        System.setOut(whereabouts.watching(System.out, outputLimit));
        whereabouts.start();
        try {
            new Entry(ClassLoader.getSystemClassLoader().loadClass(mainClass)).start(arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    @Override
    public void note(int event) {
        byte[] marked = Arrays.copyOf(MARK, MARK.length + 1);
        marked[MARK.length] = (byte) event;
        try {
            output.write(marked);
        } catch (IOException closedByTheProgram) {
            // Then nothing more is printed, and there is no place to mark.
        }
    }

    /** Writes one line on standard error, packed because fresh.py keeps only the end of that. */
    static final class TraceWriter implements Runnable {
        @Override
        public void run() {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            try {
                line.write("\0origins ".getBytes(StandardCharsets.UTF_8));
                try (OutputStream packed = new DeflaterOutputStream(Base64.getEncoder().wrap(line))) {
                    packed.write(Trace.end());
                }
                line.write('\n');
                line.writeTo(new FileOutputStream(FileDescriptor.err));
            } catch (IOException closedByTheProgram) {
                // Its output is then judged without origins.
            }
        }
    }
}

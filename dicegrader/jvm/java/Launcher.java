package dicegrader.runtime;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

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
        String mainClass = Wire.readText(job);
        String[] arguments = Wire.readTexts(job);
        Launcher events = new Launcher();
        Pins.begin(job.readLong(), events);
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
}

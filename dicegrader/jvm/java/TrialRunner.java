package dicegrader.runtime;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Runs cases on the many variants of a program, or on a watched reference. No grade rests on what it reports. */
public final class TrialRunner implements Runnable {
    private static final int LOAD = 0;
    // As in mutation/runner.py.
    private static final int WATCHES = 1, LOGS_PAIRS = 2, CONVERSES = 4;
    private static final int ENDED = 0, THREW_ON_PURPOSE = 1, CRASHED = 2, STOPPED = 3, UNREADABLE = 4, SHAKY = 8;
    private static final int SINK_BYTES = 1 << 21;

    private final ByteArrayOutputStream result = new ByteArrayOutputStream();
    private LoadedProgram program;
    private boolean startsThreads;
    private String mainClass;
    private String[] arguments;
    private Throwable uncaught;

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in, 1 << 16));
        DataOutputStream replies =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
        Runner.output = new CaseOutput(new CaseOutput.Sink(SINK_BYTES));
        Runner.folder = new CaseFolder(requests.readInt());
        Trial.printed = Runner.output.sink.bytes;
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        TrialRunner runner = new TrialRunner();
        while (true) {
            if (requests.readInt() == LOAD) {
                runner.load(requests);
                continue;
            }
            boolean flushesEach = requests.readInt() != 0;
            for (int left = requests.readInt(); left > 0; left--) {
                runner.runTrial(requests, replies);
                if (flushesEach || left == 1 || Trial.fuel < 0) {
                    replies.flush();
                }
            }
        }
    }

    private void load(DataInputStream in) throws IOException, ReflectiveOperationException {
        startsThreads = in.readInt() != 0;
        Trial.$at = new int[in.readInt()];
        Trial.$ran = new boolean[in.readInt()];
        String[] classesToReset = Wire.readTexts(in);
        Map<String, byte[]> classes = new HashMap<>();
        for (String name : Wire.readTexts(in)) {
            classes.put(name, Wire.readBytes(in));
        }
        program = new LoadedProgram(classes, classesToReset);
        Thread.currentThread().setContextClassLoader(program);
        Members.use(program);
    }

    private void runTrial(DataInputStream in, DataOutputStream out) throws IOException {
        CaseOutput.Sink sink = Runner.output.sink;
        Arrays.fill(Trial.$at, 0);
        Arrays.fill(Trial.$ran, false);
        for (int left = in.readInt(); left > 0; left--) {
            Trial.$at[in.readInt()] = in.readInt();
        }
        int fuel = in.readInt();
        int mode = in.readInt();
        Trial.fuel = fuel;
        Trial.tooLong = Math.min(in.readInt(), SINK_BYTES / 2);
        Trial.printed[Trial.tooLong] = 0;
        mainClass = Wire.readText(in);
        arguments = Wire.readTexts(in);
        Pins.begin(in, sink);
        byte[] typed = Wire.readBytes(in);
        if (mode != 0) {
            Watch.begin();
            Watch.logsPairs = (mode & LOGS_PAIRS) != 0;
            Watch.opener = null;
            Conversation.record.setLength(0);
        }
        CaseInput.INSTANCE.begin((mode & CONVERSES) != 0 ? Conversation.begin(typed) : new ByteArrayInputStream(typed), sink);
        Runner.folder.begin(in);
        System.setIn(CaseInput.INSTANCE);
        System.setOut(Runner.output);
        sink.begin();
        Hooks.begin();
        Thread.interrupted();
        uncaught = null;
        if (startsThreads) {
            CaseThreads.runToEnd(this);
            CaseThreads.dismiss();
        } else {
            run();
        }
        int printed = sink.seal();
        boolean wasStopped = Trial.fuel < 0 || printed > Trial.tooLong || uncaught instanceof VirtualMachineError;
        result.reset();
        if (!wasStopped) {
            describe(new DataOutputStream(result), sink, printed);
        }
        int described = result.size();
        if ((mode & WATCHES) != 0) {
            reportWatch(new DataOutputStream(result), wasStopped);
        }
        for (boolean ran : Trial.$ran) {
            result.write(ran ? 1 : 0);
        }
        out.writeInt((int) (fuel - Math.max(0, Trial.fuel)));
        out.writeInt(described);
        out.writeInt(result.size() - described);
        result.writeTo(out);
        if (!Runner.folder.restore()) {
            Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void run() {
        try {
            program.reset();
            program.entry(mainClass).start(arguments);
        } catch (ReflectiveOperationException | Error thrown) {
            uncaught = Hooks.exited ? null : thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        }
    }

    private void reportWatch(DataOutputStream out, boolean wasStopped) throws IOException {
        int ending = uncaught == null ? ENDED : Watch.meant.contains(uncaught) ? THREW_ON_PURPOSE : CRASHED;
        ending = uncaught instanceof CallReader.Unreadable ? UNREADABLE : wasStopped ? STOPPED : ending;
        if (ending == CRASHED) {
            Watch.crashed(uncaught);
        }
        int[] features = Watch.features();
        ByteBuffer packed = ByteBuffer.allocate(4 * features.length);
        packed.asIntBuffer().put(features);
        out.writeInt(ending | (Watch.isShaky ? SHAKY : 0));
        Wire.writeBytes(out, packed.array());
        Wire.writeText(out, String.join("\2", Watch.pairs));
        Wire.writeText(out, Conversation.record.toString());
    }

    private void describe(DataOutputStream out, CaseOutput.Sink sink, int printed) throws IOException {
        out.writeInt(printed);
        out.write(sink.bytes, 0, printed);
        out.writeInt(sink.events.position() / 4);
        out.write(sink.events.array(), 0, sink.events.position());
        String thrown = uncaught == null ? "" : uncaught.getClass().getName();
        Wire.writeText(out, thrown);
        out.writeInt(Hooks.exitStatus);
        for (byte[] file : Runner.folder.seal()) {
            out.writeInt(file == null ? 0 : 1);
            Wire.writeBytes(out, file == null ? new byte[0] : file);
        }
    }
}

package dicegrader.runtime;

import java.io.File;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Standard input, or a file, that is made up a line at a time as the reference reads it. Each place in the program that
 * reads has its own answers. cases/proposing/dialogue.py plans them, and reads the record of what was asked.
 */
final class Conversation extends InputStream {
    private static final String END = "\3", FIELD = "\1", ENTRY = "\2";
    private static final int MAX_READS = 150, LONGEST_PROMPT = 400, READS_BEFORE_AN_END = 4;
    private static final StackWalker WALKER = StackWalker.getInstance();

    private static final Map<String, ArrayDeque<String>> planned = new HashMap<>();
    private static final Map<String, String[]> spares = new HashMap<>();
    private static final Random random = new Random();
    static final StringBuilder record = new StringBuilder();
    private static int reads, printedBefore;

    private final String file;
    private byte[] content = new byte[256];
    private int position, length, mark, lines;
    private boolean hasEnded;

    private Conversation(String file) {
        this.file = file;
    }

    /** The plan is a seed, and then entries: `=` and answers for a place, or `+` and spare ones, which are kept. */
    static InputStream begin(byte[] plan) {
        String[] entries = new String(plan, StandardCharsets.UTF_8).split(ENTRY);
        random.setSeed(Long.parseLong(entries[0]));
        random.nextLong();
        planned.clear();
        reads = printedBefore = 0;
        for (int i = 1; i < entries.length; i++) {
            String[] fields = entries[i].split(FIELD, -1);
            String[] answers = Arrays.copyOfRange(fields, 2, fields.length);
            if (fields[0].equals("+")) {
                spares.put(fields[1], answers);
            } else if (fields[0].equals("=")) {
                planned.put(fields[1], new ArrayDeque<>(Arrays.asList(answers)));
            } else {
                spares.clear();
            }
        }
        Watch.opener = Conversation::open;
        Watch.onWriting = name -> record.append(FIELD).append(name).append(ENTRY);
        return new Conversation("");
    }

    private static InputStream open(String name) {
        return new File(name).exists() || name.isEmpty() ? null : new Conversation(name);
    }

    private boolean hasMore() {
        if (position == length && !hasEnded) {
            String answer = WALKER.walk(frames -> answer(frames.iterator()));
            hasEnded = answer.equals(END);
            byte[] line = hasEnded ? new byte[0] : (answer + "\n").getBytes(StandardCharsets.UTF_8);
            content = Arrays.copyOf(content, Math.max(content.length, length + line.length));
            System.arraycopy(line, 0, content, length, line.length);
            length += line.length;
        }
        return position < length;
    }

    private String answer(Iterator<StackWalker.StackFrame> frames) {
        if (++reads > MAX_READS) {
            Trial.fuel = 0;
            Trial.$tick();
        }
        String method = "", line = "";
        Set<String> callers = new LinkedHashSet<>();
        while (frames.hasNext()) {
            StackWalker.StackFrame frame = frames.next();
            String owner = frame.getClassName();
            if (owner.equals("dicegrader.runtime.Entry")) {
                break;
            }
            if (!owner.startsWith("java.") && !owner.startsWith("dicegrader.") && !owner.startsWith("sun.") && !owner.startsWith("jdk.")) {
                line = line.isEmpty() ? owner + ":" + frame.getLineNumber() : line;
                callers.add(frame.getMethodName() + frame.getByteCodeIndex());
            } else if (callers.isEmpty()) {
                method = frame.getMethodName();
            }
        }
        String place = Integer.toString((line + callers).hashCode(), 36);
        ArrayDeque<String> waiting = planned.get(place);
        String[] spare = spares.get(place);
        String answer = waiting != null && !waiting.isEmpty() ? waiting.remove()
                : spare != null ? spare[random.nextInt(spare.length)]
                : ++lines > READS_BEFORE_AN_END && !method.startsWith("next") ? END
                : method.endsWith("Boolean") ? "true" : String.valueOf(1 + random.nextInt(4));
        int printed = Runner.output.position();
        record.append(place).append(FIELD).append(answer).append(FIELD).append(file).append(FIELD);
        record.append(printed > printedBefore ? "p" : "").append(Watch.hasTurned ? "t" : "").append(Watch.hasLeftALoop ? "l" : "");
        if (spare == null) {
            int from = Math.max(printedBefore, printed - LONGEST_PROMPT);
            String prompt = new String(Runner.output.sink.bytes, from, printed - from, StandardCharsets.UTF_8);
            record.append(FIELD).append(method).append(FIELD).append(line).append(FIELD).append(prompt.replaceAll("[\1\2]", ""));
        }
        record.append(ENTRY);
        printedBefore = printed;
        Watch.hasTurned = Watch.hasLeftALoop = false;
        Watch.context = Math.floorMod(place.hashCode(), 251);
        return answer;
    }

    @Override
    public int read() {
        return hasMore() ? content[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int most) {
        if (most > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(most, length - position);
        System.arraycopy(content, position, buffer, offset, count);
        position += count;
        return count;
    }

    @Override
    public void mark(int limit) {
        mark = position;
    }

    @Override
    public void reset() {
        position = mark;
    }
}

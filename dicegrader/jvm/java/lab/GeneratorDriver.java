import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Random;

/**
 * Asks a lab's generator for one case, and prints it for cases/generating.py: a word and Base64 texts on each line.
 * Its arguments are the generator's class, the reference's main class and a seed.
 */
class DicegraderGeneratorDriver extends InputStream {
    private static final int MAX_LINES = 2000;

    private final PrintStream out = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private Object generator;
    private byte[] line = {};
    private int position, lines;

    public static void main(String[] args) throws Exception {
        DicegraderGeneratorDriver driver = new DicegraderGeneratorDriver();
        System.setOut(new PrintStream(driver.printed, true, "UTF-8"));
        try {
            driver.generate(Class.forName(args[0]), args[1], new Random(Long.parseLong(args[2])));
        } catch (InvocationTargetException thrown) {
            driver.blame(thrown);
        } catch (NoSuchMethodException | ClassCastException | NullPointerException unfit) {
            driver.tell("unfit");
        }
    }

    private void generate(Class<?> type, String mainClass, Random random) throws Exception {
        Constructor<?> constructor = type.getDeclaredConstructor(Random.class);
        constructor.setAccessible(true);
        generator = constructor.newInstance(random);
        Method call = method("call"), arguments = method("args"), files = method("files");
        if (call != null) {
            tell("call", (String) call.invoke(generator));
        }
        String[] args = arguments == null ? new String[0] : (String[]) arguments.invoke(generator);
        tell("args", args);
        Map<?, ?> given = files == null ? Map.of() : new java.util.TreeMap<>((Map<?, ?>) files.invoke(generator));
        for (Map.Entry<?, ?> file : given.entrySet()) {
            tell("file", (String) file.getKey(), (String) file.getValue());
            Files.writeString(Path.of((String) file.getKey()), (String) file.getValue());
        }
        if (method("type", String.class) == null) {
            if (call == null && arguments == null && files == null) {
                tell("unfit");
            }
            return;
        }
        printed.reset();
        if (call != null) {
            while (hasMore()) {
                position = line.length;
            }
            return;
        }
        System.setIn(this);
        Method main = Class.forName(mainClass).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) args);
        } catch (InvocationTargetException ofTheReference) {
            // It shows again, and is told, when the case is run.
        }
    }

    private Method method(String name, Class<?>... parameters) {
        try {
            Method method = generator.getClass().getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    private boolean hasMore() {
        if (line != null && position == line.length) {
            String next = null;
            try {
                if (++lines > MAX_LINES) {
                    tell("endless");
                } else {
                    String shown = printed.toString(StandardCharsets.UTF_8);
                    printed.reset();
                    next = (String) method("type", String.class).invoke(generator, shown);
                }
            } catch (InvocationTargetException thrown) {
                blame(thrown);
            } catch (IllegalAccessException | ClassCastException unfit) {
                tell("unfit");
            }
            line = next == null ? null : (next + "\n").getBytes(StandardCharsets.UTF_8);
            position = 0;
            if (next != null) {
                tell("line", next);
            }
        }
        return line != null;
    }

    @Override
    public int read() {
        return hasMore() ? line[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int most) {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(most, line.length - position);
        System.arraycopy(line, position, buffer, offset, count);
        position += count;
        return count;
    }

    private void blame(InvocationTargetException thrown) {
        String place = "";
        for (StackTraceElement frame : thrown.getCause().getStackTrace()) {
            if (place.isEmpty() && frame.getModuleName() == null && !frame.getClassName().startsWith("dicegrader.")) {
                place = ", at line " + frame.getLineNumber();
            }
        }
        tell("threw", thrown.getCause() + place);
    }

    private void tell(String kind, String... texts) {
        StringBuilder told = new StringBuilder(kind);
        for (String text : texts) {
            told.append(' ').append(Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8)));
        }
        out.print(told + "\n");
    }
}

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.BaseStream;
import java.util.zip.CRC32;

/**
 * Runs scripts of calls on the real java.util.Random and says what they return. scripts.py describes the language and
 * is this class's twin. Methods are found by reflection, so that one source serves every JDK from 8.
 */
public final class Oracle {
    private static final int MOST_LISTED = 10;
    private static final int FIELD_BYTES = 18;

    private Random random;

    private Oracle(long seed) {
        random = new Random(seed);
    }

    /** Answers each line of standard input. The mark sets answers apart from anything that the JVM itself prints. */
    public static void main(String[] arguments) throws Exception {
        BufferedReader scripts = new BufferedReader(new InputStreamReader(System.in, "US-ASCII"));
        StringBuilder answers = new StringBuilder();
        for (String script = scripts.readLine(); script != null; script = scripts.readLine()) {
            answers.append("\n=").append(answer(script));
        }
        System.out.println(answers);
    }

    public static String answer(String script) throws Exception {
        String[] words = script.split(" ");
        Oracle oracle = new Oracle(Long.parseLong(words[0]));
        StringJoiner answer = new StringJoiner(" | ");
        for (int index = 1; index < words.length; index++) {
            try {
                answer.add(oracle.step(words[index]));
            } catch (IllegalArgumentException refusal) {
                answer.add("IllegalArgumentException: " + refusal.getMessage());
            } catch (NoSuchMethodException absent) {
                answer.add("absent");
            }
        }
        byte[] saved = oracle.serialized();
        return answer.add(hex(Arrays.copyOfRange(saved, saved.length - FIELD_BYTES, saved.length))).toString();
    }

    private String step(String step) throws Exception {
        String name = step.substring(0, step.indexOf('('));
        String inside = step.substring(name.length() + 1, step.indexOf(')'));
        String[] arguments = inside.isEmpty() ? new String[0] : inside.split(",");
        String repeat = step.substring(step.indexOf(')') + 1).replaceAll("[^0-9]", "");
        int count = repeat.isEmpty() ? 1 : Integer.parseInt(repeat);

        Call call = prepare(name, arguments);
        List<Object> values = new ArrayList<>();
        Object first = call.make();
        if (first instanceof BaseStream) {
            Iterator<?> elements = ((BaseStream<?, ?>) first).iterator();
            while (values.size() < count && elements.hasNext()) {
                values.add(elements.next());
            }
        } else {
            values.add(first);
            while (values.size() < count) {
                values.add(call.make());
            }
        }
        return values.size() > MOST_LISTED ? checksum(values) : listed(values);
    }

    private interface Call {
        Object make() throws Exception;
    }

    private Call prepare(String name, String[] arguments) throws NoSuchMethodException {
        switch (name) {
            case "nextBytes":
                return () -> {
                    byte[] bytes = new byte[Integer.parseInt(arguments[0])];
                    random.nextBytes(bytes);
                    return Arrays.toString(bytes);
                };
            case "shuffle":
                return () -> {
                    List<Integer> items = new ArrayList<>();
                    for (int item = 0; item < Integer.parseInt(arguments[0]); item++) {
                        items.add(item);
                    }
                    Collections.shuffle(items, random);
                    return items;
                };
            case "nextBigInteger":
                return () -> new BigInteger(Integer.parseInt(arguments[0]), random);
            case "skip":
                return () -> {
                    for (int step = 0; step < Integer.parseInt(arguments[0]); step++) {
                        random.nextInt();
                    }
                    return null;
                };
            case "serialize":
                return () -> {
                    byte[] saved = serialized();
                    random = (Random) new ObjectInputStream(new ByteArrayInputStream(saved)).readObject();
                    return hex(saved);
                };
            case "printDouble":
                return () -> Double.toString(Double.parseDouble(arguments[0]));
            case "printFloat":
                return () -> Float.toString((float) Double.parseDouble(arguments[0]));
            default:
                return reflected(name, arguments);
        }
    }

    private Call reflected(String name, String[] arguments) throws NoSuchMethodException {
        for (Method method : Random.class.getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                Object[] parsed = new Object[arguments.length];
                for (int index = 0; index < parsed.length; index++) {
                    parsed[index] = parse(arguments[index], method.getParameterTypes()[index]);
                }
                return () -> {
                    try {
                        return method.invoke(random, parsed);
                    } catch (InvocationTargetException thrown) {
                        throw (Exception) thrown.getCause();
                    }
                };
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static Object parse(String text, Class<?> type) {
        if (type == int.class) {
            return Integer.parseInt(text);
        }
        if (type == long.class) {
            return Long.parseLong(text);
        }
        if (type == float.class) {
            return (float) Double.parseDouble(text);
        }
        if (type == double.class) {
            return Double.parseDouble(text);
        }
        return Boolean.parseBoolean(text);
    }

    private static String listed(List<Object> values) {
        StringJoiner list = new StringJoiner(" ");
        values.forEach(value -> list.add(String.valueOf(value)));
        return list.toString();
    }

    /** Of eight bytes for each value: a whole number or boolean as a long, a float or double as a double. */
    private static String checksum(List<Object> values) {
        ByteBuffer bytes = ByteBuffer.allocate(8 * values.size());
        for (Object value : values) {
            if (value instanceof Boolean) {
                bytes.putLong((Boolean) value ? 1 : 0);
            } else if (value instanceof Float || value instanceof Double) {
                bytes.putLong(Double.doubleToLongBits(((Number) value).doubleValue()));
            } else {
                bytes.putLong(((Number) value).longValue());
            }
        }
        CRC32 checksum = new CRC32();
        checksum.update(bytes.array());
        return String.format("crc32:%08x", checksum.getValue());
    }

    private byte[] serialized() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream stream = new ObjectOutputStream(bytes)) {
            stream.writeObject(random);
        }
        return bytes.toByteArray();
    }

    private static String hex(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte each : bytes) {
            text.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
        }
        return text.toString();
    }
}

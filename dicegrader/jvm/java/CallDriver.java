package dicegrader.runtime;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The main for cases that call a method. Its arguments are the class, the method and any words to pass it.
 * What a method returns is printed, in place of what it prints itself.
 */
public final class CallDriver {
    private CallDriver() {}

    public static void main(String[] args) throws Throwable {
        Class<?> type = Thread.currentThread().getContextClassLoader().loadClass(args[0]);
        boolean takesWords = args.length > 2;
        Method method = takesWords ? type.getDeclaredMethod(args[1], String[].class) : type.getDeclaredMethod(args[1]);
        method.setAccessible(true);
        PrintStream answer = System.out;
        boolean returns = method.getReturnType() != void.class;
        if (returns) {
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        }
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            Object[] passed = takesWords ? new Object[] {Arrays.copyOfRange(args, 2, args.length)} : new Object[0];
            Object value = method.invoke(receiver, passed);
            if (returns) {
                answer.print(written(value) + "\n");
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** Arrays and lists alike by their contents, sets and maps in one order, and any other object as its text in quotes. */
    private static String written(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value instanceof Map.Entry) {
            return written(((Map.Entry<?, ?>) value).getKey()) + "=" + written(((Map.Entry<?, ?>) value).getValue());
        }
        Object whole = value instanceof Map ? ((Map<?, ?>) value).entrySet() : value;
        Object array = whole instanceof Collection ? ((Collection<?>) whole).toArray() : whole;
        if (!array.getClass().isArray()) {
            return '"' + String.valueOf(value).replace("\\", "\\\\").replace("\"", "\\\"").replace("\r\n", "\n") + '"';
        }
        List<String> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            items.add(written(Array.get(array, i)));
        }
        if (whole instanceof Set) {
            Collections.sort(items);
        }
        return items.toString();
    }
}

package dicegrader.runtime;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * The main for labs that call a method: its arguments are the class, the method and what to pass it.
 * It is added to the student's classes, so it must not use any other class of ours.
 */
public final class CallDriver {
    private CallDriver() {}

    public static void main(String[] args) throws Throwable {
        String[] words = Arrays.copyOfRange(args, 2, args.length);
        PrintStream answer = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));

        Class<?> type = Class.forName(args[0]);
        Method method = type.getDeclaredMethod(args[1], String[].class);
        method.setAccessible(true);
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            answer.print(method.invoke(receiver, (Object) words) + "\n");
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}

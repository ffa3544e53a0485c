package dicegrader.runtime;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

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
                answer.print(new Contents().of(value) + "\n");
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}

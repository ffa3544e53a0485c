import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;

/** Gives a lab's checker, which is the argument, the three Base64 texts on standard input. It prints the objection. */
class DicegraderCheckerDriver {
    public static void main(String[] args) throws Throwable {
        String[] texts = new String(System.in.readAllBytes(), StandardCharsets.US_ASCII).split(",", -1);
        Arrays.setAll(texts, at -> new String(Base64.getDecoder().decode(texts[at]), StandardCharsets.UTF_8));
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (Method check : Class.forName(args[0]).getDeclaredMethods()) {
            int count = check.getParameterCount();
            boolean fits = (count == 2 || count == 3) && check.getReturnType() == String.class;
            if (check.getName().equals("check") && fits && Modifier.isStatic(check.getModifiers())) {
                check.setAccessible(true);
                try {
                    Object objection = check.invoke(null, (Object[]) Arrays.copyOf(texts, count));
                    out.print("checked " + (objection == null ? "" : objection));
                    return;
                } catch (InvocationTargetException thrown) {
                    throw thrown.getCause();
                }
            }
        }
        throw new NoSuchMethodException("static String check(String input, String output)");
    }
}

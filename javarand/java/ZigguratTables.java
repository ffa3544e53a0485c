import java.lang.reflect.Array;
import java.lang.reflect.Field;

/** Prints this JDK's ziggurat tables, one to a line. Needs --add-opens for jdk.internal.util.random. */
public final class ZigguratTables {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Class<?> tables = Class.forName("jdk.internal.util.random.RandomSupport$DoubleZigguratTables");
        StringBuilder text = new StringBuilder();
        for (String distribution : new String[] {"exponential", "normal"}) {
            for (String part : new String[] {"X", "Y", "AliasThreshold", "AliasMap"}) {
                Field field = tables.getDeclaredField(distribution + part);
                field.setAccessible(true);
                Object table = field.get(null);
                for (int index = 0; index < Array.getLength(table); index++) {
                    Object entry = Array.get(table, index);
                    text.append(entry instanceof Double ? Double.toHexString((Double) entry) : entry).append(' ');
                }
                text.append('\n');
            }
        }
        System.out.print(text);
    }
}

import java.lang.reflect.Array;
import java.lang.reflect.Field;

/** Prints this JDK's ziggurat tables and constants, one to a line. Needs --add-opens for jdk.internal.util.random. */
public final class ZigguratTables {
    private static final String FIELDS = "exponentialX exponentialY exponentialAliasThreshold exponentialAliasMap"
            + " exponentialNumberOfLayers exponentialX0 exponentialConvexMargin"
            + " normalX normalY normalAliasThreshold normalAliasMap"
            + " normalNumberOfLayers normalX0 normalConvexMargin normalInflectionIndex normalConcaveMargin";

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Class<?> tables = Class.forName("jdk.internal.util.random.RandomSupport$DoubleZigguratTables");
        StringBuilder text = new StringBuilder();
        for (String name : FIELDS.split(" ")) {
            Field field = tables.getDeclaredField(name);
            field.setAccessible(true);
            Object table = field.getType().isArray() ? field.get(null) : new Object[] {field.get(null)};
            for (int index = 0; index < Array.getLength(table); index++) {
                Object entry = Array.get(table, index);
                text.append(entry instanceof Double ? Double.toHexString((Double) entry) : entry).append(' ');
            }
            text.append('\n');
        }
        System.out.print(text);
    }
}

package dicegrader.runtime;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the classes, fields and overloads that CallReader names. It goes by values, where javac goes by types. */
final class Members {
    /** Each can stand for those after it. */
    private static final List<Class<?>> NUMBERS = List.of(char.class, int.class, long.class, float.class, double.class);
    private static final List<Class<?>> OTHER_PRIMITIVES = List.of(boolean.class, byte.class, short.class);
    private static final int BOXING = 10, SPREADING = 1000, NO_FIT = 100_000;

    private static final Map<String, Class<?>> types = new HashMap<>();
    private static final Map<Class<?>, Map<String, List<Executable>>> callable = new HashMap<>();
    private static final Map<Class<?>, Class<?>> unboxed = new HashMap<>();
    private static LoadedProgram program;

    private Members() {}

    static void use(LoadedProgram loaded) {
        program = loaded;
        types.clear();
        callable.clear();
        unboxed.clear();
    }

    static boolean isPrimitive(String name) {
        return find(name) != null && find(name).isPrimitive();
    }

    static Class<?> typeNamed(String name) {
        CallReader.require(find(name) != null);
        return find(name);
    }

    static Class<?> arrayOf(Class<?> element, int dimensions) {
        return dimensions == 0 ? element : Array.newInstance(element, new int[dimensions]).getClass();
    }

    /** Null if there is no such class. */
    static Class<?> find(String name) {
        if (!types.containsKey(name)) {
            types.put(name, search(name));
        }
        return types.get(name);
    }

    private static Class<?> search(String name) {
        for (List<Class<?>> primitives : List.of(NUMBERS, OTHER_PRIMITIVES)) {
            for (Class<?> primitive : primitives) {
                if (primitive.getName().equals(name)) {
                    return primitive;
                }
            }
        }
        List<String> names = new ArrayList<>();
        for (String own : program.classNames()) {
            String dotted = "." + own.replace('$', '.');
            if (dotted.endsWith("." + name)) {
                names.add(own);
            }
        }
        names.sort(Comparator.comparing(String::length));
        names.addAll(List.of(name, "java.lang." + name, "java.util." + name, "java.io." + name));
        for (String each : names) {
            try {
                return program.loadClass(each);
            } catch (ClassNotFoundException notThere) {
                // The next package may have it.
            }
        }
        return null;
    }

    static Object field(Class<?> owner, Object receiver, String name) throws IllegalAccessException {
        if (owner == null && receiver.getClass().isArray()) {
            return Array.getLength(receiver);
        }
        for (Class<?> type = owner != null ? owner : receiver.getClass(); type != null; type = type.getSuperclass()) {
            try {
                Field field = type.getDeclaredField(name);
                CallReader.require(field.trySetAccessible());
                return field.get(receiver);
            } catch (NoSuchFieldException notHere) {
                // The superclass may have it.
            }
        }
        throw new CallReader.Unreadable();
    }

    /** Of a constructor, where there is no name. */
    static Object invoke(Class<?> type, Object receiver, String name, Object[] values) throws ReflectiveOperationException {
        Executable best = null;
        int least = NO_FIT;
        for (Executable each : callable.computeIfAbsent(type, any -> new HashMap<>()).computeIfAbsent(name, any -> named(type, name))) {
            int misfit = misfit(each, values);
            if (misfit < least) {
                best = each;
                least = misfit;
            }
        }
        CallReader.require(best != null);
        Object[] passed = least >= SPREADING ? gathered(best.getParameterTypes(), values) : values;
        return name == null ? ((Constructor<?>) best).newInstance(passed) : ((Method) best).invoke(receiver, passed);
    }

    private static List<Executable> named(Class<?> type, String name) {
        List<Executable> found = new ArrayList<>();
        Executable[] own = name == null ? type.getDeclaredConstructors() : type.getDeclaredMethods();
        // Reflection lists them in no fixed order.
        Arrays.sort(own, Comparator.comparing(Executable::toString));
        for (Executable each : own) {
            if ((name == null || each.getName().equals(name)) && !each.isSynthetic() && each.trySetAccessible()) {
                found.add(each);
            }
        }
        for (Class<?> parent : name == null ? new Class<?>[0] : type.getInterfaces()) {
            found.addAll(named(parent, name));
        }
        if (name != null && type.getSuperclass() != null) {
            found.addAll(named(type.getSuperclass(), name));
        }
        return found;
    }

    private static int misfit(Executable callee, Object[] values) {
        Class<?>[] wanted = callee.getParameterTypes();
        int plain = wanted.length == values.length ? 0 : NO_FIT;
        int spread = callee.isVarArgs() && values.length >= wanted.length - 1 ? SPREADING : NO_FIT;
        for (int i = 0; i < values.length; i++) {
            if (plain < NO_FIT) {
                plain += misfit(wanted[i], values[i]);
            }
            if (spread < NO_FIT) {
                spread += misfit(i < wanted.length - 1 ? wanted[i] : wanted[wanted.length - 1].getComponentType(), values[i]);
            }
        }
        return Math.min(plain, spread);
    }

    private static int misfit(Class<?> wanted, Object value) {
        if (!wanted.isPrimitive()) {
            boolean isExact = value == null || wanted == value.getClass();
            return isExact ? BOXING : !wanted.isInstance(value) ? NO_FIT : BOXING + (wanted == Object.class ? 2 : 1);
        }
        Class<?> given = value == null ? null : unboxed.computeIfAbsent(value.getClass(), box -> MethodType.methodType(box).unwrap().returnType());
        if (given == null || given == wanted) {
            return given == null ? NO_FIT : 0;
        }
        int widening = NUMBERS.indexOf(wanted) - NUMBERS.indexOf(given);
        return NUMBERS.contains(given) && widening > 0 ? widening : NO_FIT;
    }

    private static Object[] gathered(Class<?>[] wanted, Object[] values) {
        int last = wanted.length - 1;
        Object[] passed = Arrays.copyOf(values, wanted.length);
        passed[last] = Array.newInstance(wanted[last].getComponentType(), values.length - last);
        for (int i = last; i < values.length; i++) {
            Array.set(passed[last], i - last, values[i]);
        }
        return passed;
    }

    /** As javac treats a constant in an array's braces. */
    static Object narrowed(Object value, Class<?> element) {
        if (value instanceof Integer && (element == byte.class || element == short.class)) {
            return element == byte.class ? (Object) ((Integer) value).byteValue() : (Object) ((Integer) value).shortValue();
        }
        return value;
    }
}

package dicegrader.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A returned value as text, which judging/fair/returned.py reads. */
final class Contents {
    private static final int MAX_DEPTH = 60;

    private final Set<Object> opened = Collections.newSetFromMap(new IdentityHashMap<>());
    private int askingDepth;

    /** Arrays and lists alike by their contents, sets and maps in one order, and a class of the JDK as text in quotes. */
    String of(Object value) throws ReflectiveOperationException {
        if (value == null || value instanceof Boolean || (value instanceof Number && !isTheProgramsOwn(value.getClass()))) {
            return String.valueOf(value);
        }
        if (opened.size() >= MAX_DEPTH || !opened.add(value)) {
            return "...";
        }
        try {
            return ofContainer(value);
        } finally {
            opened.remove(value);
        }
    }

    private String ofContainer(Object value) throws ReflectiveOperationException {
        if (value instanceof Map.Entry) {
            return of(((Map.Entry<?, ?>) value).getKey()) + "=" + of(((Map.Entry<?, ?>) value).getValue());
        }
        if (value instanceof Optional) {
            return "Optional" + of(((Optional<?>) value).stream().toArray());
        }
        Object whole = value instanceof Map ? ((Map<?, ?>) value).entrySet() : value;
        Object array = whole instanceof Collection ? ((Collection<?>) whole).toArray() : whole;
        if (!array.getClass().isArray()) {
            boolean hasContents = isTheProgramsOwn(value.getClass()) && !(value instanceof Enum);
            return hasContents ? ofObject(value) : quoted(String.valueOf(value));
        }
        List<String> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            items.add(of(Array.get(array, i)));
        }
        if (whole instanceof Set) {
            Collections.sort(items);
        }
        return items.toString();
    }

    /** What it holds, and what its getters and its own toString answer. */
    private String ofObject(Object value) throws ReflectiveOperationException {
        List<String> members = new ArrayList<>();
        Map<String, Method> questions = new TreeMap<>();
        for (Class<?> type = value.getClass(); isTheProgramsOwn(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(true);
                    members.add(field.getName() + "=" + of(field.get(value)));
                }
            }
            for (Method method : type.getDeclaredMethods()) {
                boolean isHidden = (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) != 0;
                if (!isHidden && method.getParameterCount() == 0 && method.getName().matches("(get|is)[A-Z].*|toString")) {
                    questions.putIfAbsent(method.getName(), method);
                }
            }
        }
        // An answer may be a new object, with getters of its own without end.
        for (Method question : askingDepth == 0 ? questions.values() : List.<Method>of()) {
            question.setAccessible(true);
            askingDepth++;
            try {
                Object answer = question.invoke(value);
                if (answer == null || !isTheProgramsOwn(answer.getClass()) || answer instanceof Enum) {
                    members.add(question.getName() + "()=" + of(answer));
                }
            } catch (ReflectiveOperationException hasNoAnswer) {
                // The lab did not make this call, so it may not cost anything.
            } finally {
                askingDepth--;
            }
        }
        return value.getClass().getSimpleName() + "{" + String.join(", ", members) + "}";
    }

    private static boolean isTheProgramsOwn(Class<?> type) {
        return !type.isArray() && !type.getModule().isNamed() && !type.getName().startsWith("dicegrader.");
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\r\n", "\n") + '"';
    }
}

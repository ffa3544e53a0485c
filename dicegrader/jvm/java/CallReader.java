package dicegrader.runtime;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a lab's call straight from its text, for searches that try too many to compile. It knows literals, `new`, calls,
 * variables and `try`, and gives up on all else. No grade rests on it: the cases that get chosen go through javac.
 */
public final class CallReader {
    /** The text is beyond this reader, or names what is not there. */
    static final class Unreadable extends Error {
        Unreadable() {
            super(null, null, false, false);
        }
    }

    private interface Expression {
        Object value() throws Throwable;
    }

    private static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());
    private static final int SHOWING_THE_ANSWER = 255;

    private final String text;
    private final Map<String, Object> variables = new HashMap<>();
    private int at;
    private int statement, lastStatement;

    private CallReader(String text) {
        this.text = text;
    }

    public static void main(String[] args) throws Throwable {
        new CallReader(args[0]).run();
    }

    private void run() throws Throwable {
        List<Expression> statements = new ArrayList<>();
        Expression answer = null;
        while (peek() != 0 && answer == null) {
            boolean isAttempt = take("try");
            Expression next = isAttempt ? attempt() : declarationOrExpression();
            if (isAttempt || take(";")) {
                statements.add(next);
            } else {
                answer = next;
            }
        }
        require(peek() == 0);
        PrintStream out = System.out;
        if (answer != null) {
            System.setOut(NOWHERE);
        }
        lastStatement = answer == null ? statements.size() - 1 : statements.size();
        for (; statement < statements.size(); statement++) {
            statements.get(statement).value();
        }
        if (answer != null) {
            Object value = answer.value();
            Watch.context = SHOWING_THE_ANSWER;
            out.print(new Contents().of(value) + "\n");
        }
    }

    private Expression attempt() {
        require(take("{"));
        Expression tried = expression();
        require(take(";") && take("}") && take("catch") && take("("));
        Class<?> caught = type();
        name();
        require(take(")") && take("{") && take("}"));
        return () -> {
            try {
                return tried.value();
            } catch (Exception thrown) {
                if (!caught.isInstance(thrown)) {
                    throw thrown;
                }
                // What follows an exception that nobody meant is no rule of the reference's.
                Watch.isShaky |= !Watch.meant.contains(thrown);
                return null;
            }
        };
    }

    private Expression declarationOrExpression() {
        int start = at;
        if (Character.isJavaIdentifierStart(peek()) && !take("new")) {
            String declared = qualifiedName();
            int dimensions = typeSuffix();
            if (Character.isJavaIdentifierStart(peek())) {
                String name = name();
                require(take("=") && (dimensions > 0 || !Members.isPrimitive(declared)));
                Expression value = peek() == '{' ? elements(Members.arrayOf(Members.typeNamed(declared), dimensions)) : expression();
                variables.put(name, null);
                return () -> variables.put(name, value.value());
            }
        }
        at = start;
        return expression();
    }

    private Expression expression() {
        Expression value = primary();
        while (true) {
            Expression target = value;
            if (take("[")) {
                Expression index = expression();
                require(take("]"));
                value = () -> Array.get(target.value(), (Integer) index.value());
            } else if (take(".")) {
                typeSuffix();
                value = member(null, target, name());
            } else {
                return value;
            }
        }
    }

    private Expression primary() {
        char first = peek();
        if (first == '"' || first == '\'' || first == '-' || Character.isDigit(first)) {
            Object constant = first == '"' ? quoted().intern() : first == '\'' ? (Object) quoted().charAt(0) : number();
            return () -> constant;
        }
        String name = name();
        if (name.equals("new")) {
            Class<?> type = type();
            return type.isArray() ? elements(type) : call(type, null, null);
        }
        if (name.equals("null") || name.equals("true") || name.equals("false")) {
            Boolean truth = name.equals("null") ? null : Boolean.valueOf(name);
            return () -> truth;
        }
        if (variables.containsKey(name)) {
            return () -> variables.get(name);
        }
        String owner = name;
        while (true) {
            require(take("."));
            typeSuffix();
            String next = name();
            if (Members.find(owner) != null && Members.find(owner + "." + next) == null) {
                return member(Members.find(owner), null, next);
            }
            owner += "." + next;
        }
    }

    private Expression member(Class<?> owner, Expression target, String name) {
        if (peek() == '(') {
            return call(owner, target, name);
        }
        return () -> Members.field(owner, target == null ? null : target.value(), name);
    }

    /** Of a constructor, where there is no name. */
    private Expression call(Class<?> owner, Expression target, String name) {
        require(take("("));
        List<Expression> arguments = listUpTo(")", null);
        return () -> {
            Object receiver = target == null ? null : target.value();
            Class<?> type = owner != null ? owner : receiver.getClass();
            Object[] values = new Object[arguments.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = arguments.get(i).value();
            }
            int called = (name == null ? type.getName() : name).hashCode() + values.length;
            Watch.context = 2 * Math.floorMod(called, 127) + (statement == lastStatement ? 1 : 0);
            try {
                return Members.invoke(type, receiver, name, values);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        };
    }

    private Expression elements(Class<?> type) {
        require(take("{") && type.isArray());
        List<Expression> elements = listUpTo("}", type.getComponentType());
        return () -> {
            Object array = Array.newInstance(type.getComponentType(), elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, Members.narrowed(elements.get(i).value(), type.getComponentType()));
            }
            return array;
        };
    }

    private List<Expression> listUpTo(String end, Class<?> element) {
        List<Expression> listed = new ArrayList<>();
        while (!take(end)) {
            require(listed.isEmpty() || take(","));
            listed.add(element != null && peek() == '{' ? elements(element) : expression());
        }
        return listed;
    }

    private Class<?> type() {
        Class<?> named = Members.typeNamed(qualifiedName());
        return Members.arrayOf(named, typeSuffix());
    }

    /** Passes over type arguments, and counts the pairs of brackets. */
    private int typeSuffix() {
        for (int depth = 0; peek() == '<' || depth > 0; at++) {
            require(peek() != 0);
            depth += peek() == '<' ? 1 : peek() == '>' ? -1 : 0;
        }
        int dimensions = 0;
        while (take("[]")) {
            dimensions++;
        }
        return dimensions;
    }

    private String qualifiedName() {
        String name = name();
        while (take(".")) {
            name += "." + name();
        }
        return name;
    }

    private String name() {
        require(peek() != 0 && Character.isJavaIdentifierStart(peek()));
        int start = at;
        while (at < text.length() && Character.isJavaIdentifierPart(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private Object number() {
        int start = at++;
        while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '.')) {
            at++;
        }
        String digits = text.substring(start, at);
        try {
            if (digits.endsWith("L") || digits.endsWith("f")) {
                return digits.endsWith("L") ? (Object) Long.decode(digits.replace("L", "")) : (Object) Float.valueOf(digits);
            }
            return digits.contains(".") ? (Object) Double.valueOf(digits) : (Object) Integer.decode(digits);
        } catch (NumberFormatException beyondUs) {
            throw new Unreadable();
        }
    }

    private String quoted() {
        char quote = text.charAt(at++);
        StringBuilder content = new StringBuilder();
        for (; at < text.length() && text.charAt(at) != quote; at++) {
            char next = text.charAt(at);
            int escape = next == '\\' && ++at < text.length() ? "ntr\\\"'".indexOf(text.charAt(at)) : 0;
            require(escape >= 0 && next != '\n');
            content.append(next == '\\' ? "\n\t\r\\\"'".charAt(escape) : next);
        }
        require(at++ < text.length() && (quote == '"' || content.length() == 1));
        return content.toString();
    }

    private char peek() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at < text.length() ? text.charAt(at) : 0;
    }

    private boolean take(String wanted) {
        boolean isNext = peek() == wanted.charAt(0) && text.startsWith(wanted, at);
        int end = at + wanted.length();
        if (!isNext || Character.isLetter(wanted.charAt(0)) && end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
            return false;
        }
        at = end;
        return true;
    }

    static void require(boolean holds) {
        if (!holds) {
            throw new Unreadable();
        }
    }
}

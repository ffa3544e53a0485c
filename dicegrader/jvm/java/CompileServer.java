package dicegrader.runtime;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A warm javac: sources in on standard input, classes and errors out. It writes no file and runs no student code. */
public final class CompileServer {
    // Inline concatenation spares each freshly loaded class a bootstrap, which costs more than a whole case.
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-nowarn", "-Xlint:none", "-Xmaxerrs", "5000", "-XDstringConcat=inline");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager jdk = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final JavaFileManager libraries = new KeptListings(jdk);

    CompileServer(String... jars) throws IOException {
        List<File> classPath = new ArrayList<>();
        for (String jar : jars) {
            classPath.add(new File(jar));
        }
        jdk.setLocation(StandardLocation.CLASS_PATH, classPath);
        jdk.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    public static void main(String[] args) throws IOException {
        CompileServer server = new CompileServer(args);
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(System.out);
        while (true) {
            List<Source> sources = new ArrayList<>();
            for (int count = in.readInt(); sources.size() < count; ) {
                sources.add(new Source(sources.size(), Wire.readText(in), Wire.readText(in)));
            }
            Wire.writeBytes(out, server.compile(sources));
            out.flush();
        }
    }

    byte[] compile(List<Source> sources) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        ClassCollector collector = new ClassCollector(libraries);
        String crash = "";
        boolean isParsed = false;
        try {
            JavacTask task = (JavacTask) javac.getTask(new StringWriter(), collector, diagnostics, OPTIONS, null, sources);
            for (CompilationUnitTree unit : task.parse()) {
                noteDeclaredClasses(unit, sources);
            }
            isParsed = errorsIn(diagnostics).isEmpty();
            if (isParsed) {
                task.generate();
            }
        } catch (RuntimeException | Error thrown) {
            Throwable cause = thrown;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            crash = cause.getClass().getName();
        }

        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(reply);
        Wire.writeText(out, crash);
        out.writeInt(isParsed ? 1 : 0);
        for (Source source : sources) {
            Wire.writeText(out, String.join(" ", source.declared));
        }
        List<Diagnostic<? extends JavaFileObject>> errors = errorsIn(diagnostics);
        out.writeInt(errors.size());
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            out.writeInt(indexOf(error.getSource()));
            out.writeInt((int) error.getLineNumber());
            out.writeInt((int) error.getColumnNumber());
            Wire.writeText(out, error.getMessage(Locale.ROOT));
            Wire.writeText(out, String.valueOf(error.getCode()).replace("compiler.err.", ""));
            out.writeInt((int) error.getPosition());
        }
        out.writeInt(collector.classes.size());
        for (CompiledClass compiled : collector.classes) {
            out.writeInt(compiled.sourceIndex);
            Wire.writeText(out, compiled.name);
            Wire.writeBytes(out, compiled.bytes.toByteArray());
        }
        return reply.toByteArray();
    }

    private static void noteDeclaredClasses(CompilationUnitTree unit, List<Source> sources) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree) {
                sources.get(indexOf(unit.getSourceFile())).declared.add(prefix + ((ClassTree) declaration).getSimpleName());
            }
        }
    }

    private static List<Diagnostic<? extends JavaFileObject>> errorsIn(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        }
        return errors;
    }

    /** javac wraps our file objects, so a source is recognised by the index in its URI. */
    private static int indexOf(FileObject file) {
        boolean ours = file != null && "source".equals(file.toUri().getScheme());
        return ours ? Integer.parseInt(file.toUri().getPath().split("/")[1]) : -1;
    }

    private static URI uri(String scheme, String path) {
        try {
            return new URI(scheme, null, path, null);
        } catch (URISyntaxException impossible) {
            throw new IllegalArgumentException(impossible);
        }
    }

    static final class Source extends SimpleJavaFileObject {
        final List<String> declared = new ArrayList<>();
        private final String text;

        Source(int index, String name, String text) {
            super(uri("source", "/" + index + "/" + name), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Downloads rename files (Dice-1.java), so a public class may be in a file of any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private static final class CompiledClass extends SimpleJavaFileObject {
        final String name;
        final int sourceIndex;
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        CompiledClass(String name, int sourceIndex) {
            super(uri("class", "/" + name), Kind.CLASS);
            this.name = name;
            this.sourceIndex = sourceIndex;
        }

        @Override
        public OutputStream openOutputStream() {
            return bytes;
        }
    }

    /** The JDK and the lab's jars never change, and listing java.util anew takes a tenth of a compilation. */
    private static final class KeptListings extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();

        KeptListings(JavaFileManager jdk) {
            super(jdk);
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            List<Object> key = List.of(location, name, Set.copyOf(kinds), recurse);
            if (!listings.containsKey(key)) {
                List<JavaFileObject> files = new ArrayList<>();
                super.list(location, name, kinds, recurse).forEach(files::add);
                listings.put(key, files);
            }
            return listings.get(key);
        }
    }

    private static final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
        final List<CompiledClass> classes = new ArrayList<>();

        ClassCollector(JavaFileManager jdk) {
            super(jdk);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            CompiledClass compiled = new CompiledClass(name, indexOf(source));
            classes.add(compiled);
            return compiled;
        }
    }
}

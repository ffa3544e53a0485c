import pytest

from dicegrader.java.profile import profile_of
from dicegrader.jvm.workbench import open_workbench
from tests.dicegrader.java.compiled import facts_of, facts_of_each, program
from tests.support import jdk_of_release

SUM = "static int sum(int[] a) { int s = 0; for (int x : a) s += x; return s; }"
COLOUR = "enum Colour { RED, GREEN }"
FACT = "static int fact(int n) { return n < 2 ? 1 : n * fact(n - 1); }"
DIE = """class Die implements Comparable<Die> {
    int face;
    public int compareTo(Die other) { return face - other.face; }
    public String toString() { return "d" + face; }
    public boolean equals(Object other) { return false; }
    public int hashCode() { return face; }
    public void unused() { }
}"""
SHAPES = """abstract class Shape { abstract int area(); }
class Square extends Shape { int area() { return side(); } int side() { return 1; } }
class Circle extends Shape { int area() { return radius(); } int radius() { return 2; } }"""

# What is found, as its constructs and the methods called besides `show`, and the parts of the program.
PROGRAMS = {
    "comments and strings": ("", '/* int[] a; for (;;) */ show("new int[5]; while (true)");'),
    "an array": ("arrays", "int[] a = new int[5]; a[n]++; show(a[1]);"),
    "a grid of longs": ("arrays", "long[][] a = new long[2][2]; long b = a[n][1] += 2; show(b);"),
    "an array for a library": ("arrays", "int[] a = {n, 1}; show(Arrays.toString(a));"),
    "an array from a library": ("arrays", 'show(("a " + n).split(" ")[1]);'),
    "an array in a field": ("arrays", "show(a[n]);", "static int[] a = {1, 2};"),
    "an array that is never read": ("", "int[] a = {1, 2}; a[n]++; int b = a[0] + a.length;"),
    "an unread field": ("", "a[n] = 1;", "static int[] a = new int[2];"),
    "an unread argument": ("skip", "skip(new int[2]);", "static void skip(int[] a) { }"),
    "main's arguments": (
        "loops first",
        "for (String a : args) show(first(args));",
        "static String first(String[] a) { return a[0]; }",
    ),
    "variable arguments": ("", 'System.out.printf("%d", n); show(Arrays.asList(n, 2)); show(IntStream.of(n).sum());'),
    "variable arguments of its own": (
        "arrays first",
        "show(first(n, 2));",
        "static int first(int... a) { return a[0]; }",
    ),
    "an enum": ("", 'switch (n > 0 ? Colour.valueOf("RED") : Colour.values()[0]) { case RED: show(1); }', COLOUR),
    "switches": ("", 'switch ("" + n) { case "a": n++; } switch (n) { case 1: case 2: case 3: show(n); }'),
    "a list": ("loops", "for (int x : List.of(n)) show(x);"),
    "uncalled methods": ("", "", f"{SUM} {FACT} static void a() {{ sum(null); b(); }} static void b() {{ a(); }}"),
    "if (false)": ("", "if (false) show(sum(new int[n])); if (1 > 2) fact(n);", SUM + FACT),
    "a flag": ("", "boolean debug = false; long level = 0; if (debug || level > 0) sum(new int[n]);", SUM),
    "a field that stays false": ("", "while (debug) fact(n);", f"static boolean debug = false; {FACT}"),
    "a field that is set": ("recursion fact", "on = n > 0; if (on) fact(n);", f"static boolean on; {FACT}"),
    "an inherited field": (
        "recursion fact",
        "if (Sub.N > 0) fact(n);",
        FACT,
        'interface K { int N = 1 + "".length(); } class Sub implements K { }',
    ),
    "a flag that is set later": (
        "loops recursion fact",
        "boolean on = false; while (n-- > 0) { if (on) fact(n); on = true; }",
        FACT,
    ),
    "a flag that is set before a throw": (
        "recursion fact",
        "int at = 0; try { at = 1; show(1 / n); at = 0; } catch (Exception e) { if (at == 1) fact(n); }",
        FACT,
    ),
    "after an exit": ("", "System.exit(0); fact(n);", FACT),
    "loops that cannot repeat": ("", "for (int i = 0; i < 0; i++) show(i); do { } while (false); while (n > 0) break;"),
    "handlers": ("", 'synchronized (args) { try (Scanner s = new Scanner("")) { n++; } finally { show(n); } }'),
    "do": ("loops", "do n += 1000; while (n < 0);"),
    "mutual recursion": (
        "recursion even odd",
        "show(even(n));",
        "static boolean even(int n) { return n == 0 || odd(n - 1); } static boolean odd(int n) { return even(n - 1); }",
    ),
    "overloads": ("f f", "f();", "static void f() { f(1); } static void f(int n) { }"),
    "a lambda": ("recursion fact", "IntUnaryOperator f = x -> fact(x); show(f.applyAsInt(n));", FACT),
    "a method reference": (
        "twice",
        "show(IntStream.of(n).map(Main::twice).sum());",
        "static int twice(int n) { return 2 * n; }",
    ),
    "an unused lambda": ("", "Runnable r = () -> fact(3);", FACT),
    "overriding": ("area side", "Shape s = new Square(); show(s.area());", "", SHAPES),
    "an object in a list": (
        "",
        "List<Die> d = new ArrayList<>(); d.add(new Die()); System.out.print(d.size());",
        "",
        DIE,
    ),
    "printing and sorting": (
        "compareTo toString",
        "List<Die> d = Arrays.asList(new Die()); d.sort(null); show(d);",
        "",
        DIE,
    ),
    "a set": ("equals hashCode", "System.out.print(new HashSet<>().add(new Die()));", "", DIE),
    "an object that no library sees": ("", "show(new Die().face);", "", DIE),
    "a thread": ("run", "new Thread() { public void run() { } public void other() { } }.start();"),
    "a library's interface": (
        "get",
        "Supplier<Integer> s = new Supplier<>() { public Integer get() { return 1; } }; show(s.get());",
    ),
    "a list's toString": (
        "toString",
        "show(new Main());",
        "List<String> names = List.of(); public String toString() { return names.toString(); }",
    ),
}


def found_in(facts):
    constructs = {"arrays": facts.with_arrays(), "loops": facts.with_loops(), "recursion": facts.with_recursion()}
    names = sorted(name for method in facts.methods if (name := method.declared.member.name) != "show")
    return " ".join([*filter(constructs.get, constructs), *names])


def test_what_a_program_really_uses(workbench):
    compiled = facts_of_each(workbench, {name: program(*parts) for name, (_, *parts) in PROGRAMS.items()})
    assert {name: found_in(facts) for name, facts in compiled.items()} == {name: PROGRAMS[name][0] for name in PROGRAMS}


def test_another_program_in_the_folder_counts_for_nothing(workbench):
    old = f"class Old {{ {SUM} public static void main(String[] args) {{ System.out.print(sum(new int[2])); }} }}"
    assert found_in(facts_of(workbench, program(""), leftover=old)) == ""
    assert found_in(facts_of(workbench, program(""), leftover=old, entry="Old")) == "arrays loops sum"


def test_support_counts_for_nothing_but_what_it_calls(workbench):
    given = f"class Given {{ {SUM} public static void main(String[] a) {{ Main.fact(sum(new int[1])); }} }}"
    assert found_in(facts_of(workbench, f"class Main {{ {FACT} }}", given, entry="Given")) == "recursion fact"


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("Main.sum(new int[] {1})", "arrays loops sum"),
        ("fact(3)", "recursion fact"),
        ("Main.pair()", "arrays pair"),
        ("new Die()", "toString"),
        ("new Square().area()", "area side"),
        ("Main.on = true; Main.maybe();", "recursion fact maybe"),
    ],
)
def test_a_lab_with_no_main_starts_at_its_calls(workbench, call, expected):
    more = "static int[] pair() { return new int[2]; } static boolean on; static void maybe() { if (on) fact(2); }"
    assert (
        found_in(facts_of(workbench, f"class Main {{ {SUM} {FACT} {more} }} {DIE} {SHAPES}", calls=[call])) == expected
    )


@pytest.mark.parametrize(
    ("release", "source", "expected"),
    [
        (
            11,
            program("switch (Colour.values()[n]) { case RED: new Main().own(); }", COLOUR + "private void own() { }"),
            "own",
        ),
        (
            25,
            """record Point(int x, int y) { int far() { return x() + y; } }
            int size(Object it) { return switch (it) { case Point(int x, int y) when x > y -> x; default -> 0; }; }
            void main() { Point p = new Point(1, 2); IO.println(p + " " + p.far() + size(p)); }""",
            "far size",
        ),
    ],
    ids=["enums of 11", "records and patterns of 25"],
)
def test_what_other_releases_of_javac_make(release, source, expected):
    with open_workbench(jdk_of_release(release).home, "required") as workbench:
        facts = facts_of(workbench, source)
    assert found_in(facts) == expected
    assert "Main.java" in profile_of((), None, facts)

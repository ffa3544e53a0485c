import pytest

from dicegrader.java.declarations import parse_declaration
from dicegrader.model.results import Criterion
from dicegrader.parts.requirements.requirement import Requirement, parse_features
from tests.dicegrader.java.compiled import facts_of, program

ANY = Criterion("any", 1, "")
USES = {
    "what javac calls": (
        program("""
            List<Integer> list = new ArrayList<>(); list.add(n);
            for (int each : list) show("is " + each + args.toString());
            switch (args[0]) { case "a": assert n > 0; }
            Random unused = new Random(); // Math.pow
        """),
        "List ArrayList ArrayList.add java.util.* System",
        "StringBuilder Integer Integer.valueOf Iterator List.iterator String.equals String.hashCode Random Math Class",
    ),
    "the same, written": (
        program("""
            StringBuilder text = new StringBuilder();
            text
                .append(Integer.valueOf(n));
            Iterator<String> each = List.of("").iterator();
            show(each.next().equals(text));
        """),
        "StringBuilder StringBuilder.append Integer.valueOf Iterator List.iterator String.equals",
        "ArrayList java.util.stream.*",
    ),
    "references, subclasses and namesakes": (
        program(
            "show(IntStream.of(n).reduce(Math::max)); Arrays.sort(); show(new Loaded().nextInt());"
            "show(new TreeMap<>().size());",
            "static void never() { Math.pow(1, 2); }",
            "class Arrays { static void sort() { } } class Loaded extends Random { }",
        ),
        "Math.max java.lang.Math java.util.stream.* Random.nextInt Map",
        "Math.pow Arrays Arrays.sort List",
    ),
}
DECLARING = program(
    "final int LOCAL = 1; count(null, 1); // int COMMENT",
    """
    public static final int SIDES = 6; static final float RATE = 0.1f; static final String NAME = "a = b";
    static final char MARK = 'x'; static int loose = 5; private List<String> names;
    public static int count(int[] a, int... more) { return 0; }
    static <T> T same(T it, Map<String, List<T>> all) { return it; }
    enum Kind { ONE }
    """,
    "class Die implements Runnable { Die(int sides) { } public void run() { } }",
)
OLD = "class Old { static final int OLD = 1; public static void main(String[] args) { } }"


def is_met(facts, **parts):
    return not list(Requirement(ANY, "", **parts).shortfalls([facts]))


@pytest.mark.parametrize("name", USES)
def test_a_library_is_used_only_where_the_student_wrote_it(workbench, name):
    source, used, unused = USES[name]
    facts = facts_of(workbench, source)
    names = f"{used} {unused}".split()
    assert [each for each in names if is_met(facts, uses=(parse_features(each),))] == used.split()
    assert [each for each in names if is_met(facts, avoids=parse_features(each))] == unused.split()


def test_a_support_class_is_a_library_whose_own_calls_are_not_the_students(workbench):
    given = "class Given { static double roll() { return Math.random(); } }"
    facts = facts_of(workbench, program("Given.roll();"), given)
    assert is_met(facts, uses=(parse_features("Random or Given.roll"),), avoids=parse_features("Math.random"))
    assert not is_met(facts, declares=(parse_declaration("class Given"),))


def test_declarations(workbench):
    facts = facts_of(workbench, DECLARING, leftover=OLD)
    declared = [
        *("public static final int SIDES = 6;", "int SIDES", "final float RATE = 0.1f", 'final String NAME = "a = b"'),
        *("final char MARK = 'x'", "private List<String> Main.names", "static int count(int a[], int... b)"),
        *("int count(int[], int[]) throws Exception {", "<T> T same(T it, Map<String, List<T>> all)", "Die(int n)"),
        *("public class Main", "class Die implements java.lang.Runnable", "enum Kind"),
    ]
    undeclared = [
        *("final int SIDES = 8", "long SIDES", "private int SIDES", "final int loose = 5", "int LOCAL", "int COMMENT"),
        *("int OLD", "class Old", "int count(int[] a)", "void count(int[] a, int[] b)", "int Die.count(int[], int[])"),
        *("Die()", "public class Die", "interface Die", "class Die extends Thread", "class Kind"),
    ]
    assert [each for each in declared + undeclared if is_met(facts, declares=(parse_declaration(each),))] == declared
    assert is_met(facts, uses=(parse_features("int count(int[], int[])"),))
    assert not is_met(facts, uses=(parse_features("void run()"),))


@pytest.mark.parametrize("text", ["", "count", "count(int)", "int a = 1", "final int A = 1 + B", "class", "int f(int"])
def test_what_is_no_declaration(text):
    with pytest.raises(ValueError, match=r"write it|give the type|only a|one plain"):
        parse_declaration(text)

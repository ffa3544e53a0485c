"""QuickScanner against the JDK's Scanner, on random inputs and random series of calls."""

import itertools
import random

import pytest

from dicegrader.jvm.hosting import suits_quick_scanner
from dicegrader.jvm.workbench import open_workbench
from dicegrader.model.runs import Case
from tests.dicegrader.jvm.equipped import case_of, runner_for, switch
from tests.support import jdk_of_release

READS = ("next", "nextLine", "nextInt", "nextLong", "nextDouble", "nextFloat")
QUESTIONS = ("hasNext", "hasNextLine", "hasNextInt", "hasNextLong", "hasNextDouble")
RARE = {
    "nextBoolean": "System.out.print(in.nextBoolean());",
    "toString": "System.out.print(in);",
    "close": "in.close();",
    "closeInput": "System.in.close();",
    "another": "in = new Scanner(System.in);",
    "german": "Locale.setDefault(Locale.GERMANY);",
    "byte": "System.out.print(System.in.read());",
    "available": "System.out.print(System.in.available() > 0);",
    "reference": "Supplier<String> read = in::next; System.out.print(read.get());",
}
CALLS = {name: f"System.out.print(in.{name}());" for name in (*READS, *QUESTIONS)} | RARE
BRANCHES = " ".join(f'if (call.equals("{name}")) {{ {code} }}' for name, code in CALLS.items())
SCRIPT = f"""Scanner in = args[1].isEmpty() ? new Scanner(System.in) : new Scanner(args[1]);
    for (String call : Arrays.copyOfRange(args, 2, args.length)) {{
        try {{ {BRANCHES} }} catch (RuntimeException | IOException thrown) {{ System.out.print(thrown); }}
        System.out.print("|");
    }}"""
# Past the calls, or the text, that the quick one keeps.
LONG_RUN = """Scanner in = new Scanner(System.in);
    for (int i = Integer.parseInt(args[1]); i > 0; i--) in.hasNext();
    while (in.hasNextInt()) System.out.print(in.nextInt() + " " + (System.in.available() > 0));
    System.out.print(in);"""
PROGRAM = {"script": SCRIPT, "long": LONG_RUN}
UNUSUAL_CALL = "static void unused(Scanner in) { in.useRadix(8); }"

WHOLE = ("0", "7", "-12", "007", "-0", "2147483647", "-2147483648", "9142")
OTHER_WORDS = (
    *("2147483648", "-2147483649", "9223372036854775807", "-9223372036854775808", "9223372036854775808"),
    *("2.5", "-0.0", "16777217.10", "2.", ".5", "1e3", "1,000", "2,5", "+4", "-", "--1", "1.2.3", "4f", "0x1F"),
    *("NaN", "Infinity", "true", "yes", "caf\u00e9", "\u0663", "a\0b", "9" * 1500),
)
PLAIN_GAPS, OTHER_GAPS = (" ", "\n", "\n", "  ", "\t", " \n", "\n\n"), ("\r\n", "\r", "\f", "\u2028", "\u0085", "\x1c")


def random_case(draw):
    oddness = draw.choice((0, 0, 0.1, 0.5))
    pieces = [
        draw.choice(others if draw.random() < oddness else usual)
        for _ in range(draw.choice((0, 1, 3, 8, 8, 8, 8)))
        for usual, others in ((WHOLE, OTHER_WORDS), (PLAIN_GAPS, (*PLAIN_GAPS, *OTHER_GAPS)))
    ]
    text = "".join(pieces[draw.randrange(2) : len(pieces) - (draw.random() < 0.2)])
    calls = [draw.choice(list(RARE) if draw.random() < 0.08 else (*READS, *QUESTIONS)) for _ in range(14)]
    return Case(text, "cases", 0, text.encode(), ("script", text * (draw.random() < 0.2), *calls))


@pytest.fixture(scope="module", params=[25, 11])
def workbench(request):
    with open_workbench(jdk_of_release(request.param).home, "required") as opened:
        yield opened


def test_it_answers_and_reads_as_the_real_one_does(workbench):
    draw = random.Random(9142)
    cases = [random_case(draw) for _ in range(2000)]
    for idle_calls, gap in itertools.product((0, 20_000), range(1, 40)):
        cases.append(Case("", "cases", 0, b"12%b345\n" % (b" " * gap) * 160, ("long", str(idle_calls))))
    runs = {}
    for members in ("", UNUSUAL_CALL):
        with runner_for(workbench, switch(PROGRAM, members), cases) as runner:
            runs[suits_quick_scanner(list(runner.program.hosted.values()))] = runner.run(cases, warm=True)
    quick, real = runs[True], runs[False]
    assert not quick.fresh and not any(outcome.trace for outcome in real.outcomes.values())
    for case in cases:
        assert quick.outcomes[case] == real.outcomes[case], case


@pytest.mark.parametrize(
    "code",
    [
        'System.out.print("java/util/Scanner".length());',
        'System.out.print(Main.class.getDeclaredMethod("echo", Class.forName("java.util.Scanner")).getName());',
        'echo(new Scanner("a,b").useDelimiter(","));',
        'try (Scanner in = new Scanner(Path.of("in.txt"))) { echo(in); } echo(new Scanner(new File("in.txt")));',
        'Scanner[] all = {new Scanner(new StringReader("a"))}; for (String word : (Iterable<String>) () -> all[0]) '
        "System.out.print(word);",
    ],
)
def test_other_uses_of_a_scanner_work_as_in_a_fresh_process(workbench, code):
    case = case_of("it", files=(("in.txt", b"one two"),))
    source = switch({"it": code}, "static void echo(Scanner in) { System.out.print(in.next()); }")
    with runner_for(workbench, source, [case]) as runner:
        run = runner.run([case], warm=True)
        assert not run.fresh and run.outcomes[case].stdout
        assert run.outcomes[case] == runner.run_once(case)

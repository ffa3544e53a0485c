"""Submissions as students send them, and programs that try the warm runner's likeness to a fresh process."""

import subprocess

import pytest

from tests.dicegrader.programs import ROLL, SOLUTION, codes, exactly, grade, lab_file, lost, solution, write_class
from tests.support import default_jdk, dicegrader, jdk_of_release

HELLO = 'public class Main { public static void main(String[] args) { System.out.println("Hello"); } }'
BROKEN = SOLUTION.replace("total += dice[i];", "total += dice[i]")
RARE_BUG = solution('"Five of a kind with " + five', '"Five of a kind with " + Math.min(five, 5)')
ONCE = 'if (++{} > 1) System.out.println("again");'

STAYS_WARM = {
    "helper-statics": solution(before=ONCE.format("Runs.count")) + "class Runs { static int count = 0; }",
    "lazy-initializer": solution('System.out.println("The dice totaled " + total);', "Sum.show(total);")
    + 'class Sum { static { System.out.print("The dice totaled "); }'
    + " static void show(int n) { System.out.println(n); } }",
    "mutable-enum": solution(before=ONCE.format("Runs.ONE.count")) + "enum Runs { ONE; int count; }",
    "interface-array": solution(before=ONCE.format("Runs.COUNT[0]")) + "interface Runs { int[] COUNT = {0}; }",
    "thread-local": solution(
        before='if (RAN.get() != null) System.out.println("again"); RAN.set(1);',
        members="static final ThreadLocal<Integer> RAN = new ThreadLocal<>();",
    ),
    "property": solution(before='if (System.setProperty("ran", "yes") != null) System.out.println("again");'),
    "locale": solution(
        '"The dice totaled " + total',
        '"The dice totaled " + String.format("%d", total)',
        after='java.util.Locale.setDefault(java.util.Locale.forLanguageTag("th-TH-u-nu-thai"));',
    ),
    "closes-streams": solution(after='System.in.close(); System.out.close(); System.out.println("lost");'),
    "replaces-out": solution(after='System.setOut(System.err); System.out.println("debug");'),
    "unflushed-byte": solution(after="System.out.write('x');"),
    "exit-in-try": solution(
        after='try { System.exit(0); } catch (Throwable t) { } finally { System.out.println("x"); }'
    ),
    "halt-by-reference": solution(after="((java.util.function.IntConsumer) Runtime.getRuntime()::halt).accept(0);"),
    "shutdown-hook": solution(
        "printStraight(counts);", "Runtime.getRuntime().addShutdownHook(new Thread(() -> printStraight(counts)));"
    ),
    "daemon": solution(
        after="Thread t = new Thread(() -> { try { Thread.sleep(2000); } catch (Exception e) { }"
        ' System.out.println("late"); }); t.setDaemon(true); t.start();'
    ),
    "executor-then-exit": solution(
        "printStraight(counts);",
        "java.util.concurrent.Executors.newFixedThreadPool(1).submit(() -> printStraight(counts)).get();"
        " System.exit(0);",
    ),
    "parallel-stream": solution("+ total)", "+ java.util.Arrays.stream(dice).parallel().sum())"),
    "raw-output": solution(
        "System.out.println(multiple(counts));",
        'new java.io.FileOutputStream(java.io.FileDescriptor.out).write((multiple(counts) + "\\n").getBytes());',
    ),
    "spoils-its-scanner": solution(
        "new Scanner(System.in).nextLong());",
        'in.nextLong()); in.useRadix(16).useDelimiter("x").hasNextInt(); in.close();',
        before="Scanner in = new Scanner(System.in);",
    ),
    "leaves-an-interrupt": solution(before="Thread.sleep(1);", after="Thread.currentThread().interrupt();"),
    "console": solution("new Scanner(System.in).nextLong()", "Long.parseLong(System.console().readLine())"),
    "non-ascii-class": {"x.java": solution("class Dice", "class W\u00fcrfel")},
    "space-in-name": {"my lab (final).java": SOLUTION},
    "backup-copy": {"Dice.java": SOLUTION, "Dice copy.java": RARE_BUG, "old/Dice.java": BROKEN},
    "better-copy": {"Dice.java": RARE_BUG, "Dice-fixed.java": SOLUTION},
    "better-main": {"A.java": RARE_BUG.replace("Dice", "A"), "B.java": SOLUTION.replace("Dice", "B")},
    "junit-test": {"Dice.java": SOLUTION, "DiceTest.java": "import org.junit.Test; class DiceTest { }"},
    "leftover-hangs": {
        "Dice.java": SOLUTION,
        "Main.java": HELLO.replace("{ System", "{ while (args != null) { } System"),
    },
}
MISTAKES = {
    "skipped-draw": solution("int total = 0;", "int total = 0; dice[0] = random.nextInt(FACES);"),
    "ignores-seed": solution("new Scanner(System.in).nextLong()", "9142"),
    "int-seed": solution("new Scanner", "(int) new Scanner"),
    "unseeded": solution(ROLL, "(int) (Math.random() * 6) + 1"),
    "wrong-method": solution(ROLL, "(int) (random.nextDouble() * 6) + 1"),
    "reads-past-input": solution(after='System.out.print("Roll again? "); new Scanner(System.in).next();'),
}
OTHERS = {
    "broken-beside-hello": {"Dice.java": BROKEN, "Main.java": HELLO},
    "exit-status": solution(after="System.exit(3);"),
    "thread-throws": solution(after="new Thread(() -> { throw new IllegalStateException(); }).start();"),
    "stack-on-yahtzee": solution("if (five > 0) return", "if (five > 0) return multiple(counts) +"),
    "unknown-dice": solution(ROLL, "7 - (" + ROLL + ")"),
    "instance-main": solution("public static void main(String[] args)", "void main()"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("submissions")
    return grade(folder, STAYS_WARM | MISTAKES | OTHERS, "--quick", "--java-home", jdk_of_release(17).home)


@pytest.mark.parametrize("name", STAYS_WARM)
def test_a_correct_program_gets_full_marks_on_the_fast_path(results, name):
    result = results[name]
    assert (result["score"], result["cases"], result["diagnoses"], result["review"]) == (110, 266, [], [])
    assert not any("process of its own" in note for note in result["notes"])


@pytest.mark.parametrize("code", MISTAKES)
def test_diagnosis(results, code):
    assert codes(results[code]) == [code]


def test_wrong_dice_that_no_known_mistake_gives_get_no_diagnosis(results):
    assert codes(results["unknown-dice"]) == []


def test_choices_are_noted(results):
    assert "B does the lab best" in results["better-main"]["notes"][0]
    assert [note.partition(": ")[2] for note in results["backup-copy"]["notes"]] == [
        "Dice copy.java.",
        "old/Dice.java.",
    ]
    assert "DiceTest.java" in results["junit-test"]["notes"][0]


def test_a_leftover_main_does_not_hide_a_compile_error(results):
    assert results["broken-beside-hello"]["status"] == "compile_error"


@pytest.mark.parametrize("name", ["exit-status", "thread-throws", "reads-past-input"])
def test_a_bad_ending_costs_finishes_only(results, name):
    assert (results[name]["score"], lost(results[name])) == (105, {"finishes"})


def test_two_limit_hits_end_one_group_only(results):
    result = results["stack-on-yahtzee"]
    assert (result["score"], result["cases"]) == (106.3, 266 - 4)
    assert "StackOverflowError" in result["criteria"]["finishes"]["example"]["trace"]


def test_an_instance_main_is_explained_before_25(results):
    assert results["instance-main"]["status"] == "no_main"
    assert "JDK 25" in results["instance-main"]["notes"][0]


def test_what_the_warm_runner_gets_wrong_or_cannot_host_costs_nothing(tmp_path):
    submissions = {
        # A logger lives in the JDK, where the warm runner does not reset it.
        "leaks": solution(
            before="var log = java.util.logging.Logger.getGlobal();"
            ' if (log.getLevel() != null) System.out.println("again"); log.setLevel(java.util.logging.Level.OFF);'
        ),
        "exits-by-reflection": solution(after='System.class.getMethod("exit", int.class).invoke(null, 0);'),
    }
    # An own lab of six cases, since each will take a process.
    write_class(tmp_path, {"reference": SOLUTION})
    lab = lab_file(tmp_path, 'reference = "reference"\ninputs.ranges = [[1, 6]]\n' + exactly())
    results = grade(tmp_path, submissions, "--lab", lab, "--strict")
    assert [(result["score"], result["cases"]) for result in results.values()] == [(100, 6)] * 2
    assert "behaves differently in the fast runner" in results["leaks"]["notes"][0]
    assert "stops the fast runner" in results["exits-by-reflection"]["notes"][0]


def test_sleepers_and_slow_programs(tmp_path):
    limits = lab_file(tmp_path, "[limits]\nwall_seconds = 0.8\nbudget_wall_seconds = 6")
    results = grade(
        tmp_path,
        {
            "slow": solution(before="synchronized (args) { args.wait(100); }"),
            "sleeps-on-yahtzee": solution(after="if (faceSeen(counts, 5, 6) > 0) Thread.sleep(Long.MAX_VALUE);"),
            "threads": solution(
                after="if (faceSeen(counts, 5, 6) > 0) for (;;) new Thread(() -> { try { Thread.sleep(99999); }"
                " catch (Exception e) { } }).start();"
            ),
        },
        *("--quick", "--lab", limits, "--jobs", 3),
    )
    slow = results["slow"]
    assert (slow["score"], slow["review"][0]["reason"]) == (110, "too-slow")
    assert 11 <= slow["cases"] < 266
    for name in ("sleeps-on-yahtzee", "threads"):
        assert (results[name]["score"], lost(results[name])) == (109.5, {"finishes"})


def test_the_reproduction_command_shows_the_failure(results, tmp_path):
    example = results["skipped-draw"]["criteria"]["rolled"]["example"]
    (tmp_path / "Dice.java").write_text(MISTAKES["skipped-draw"])
    path = f"{default_jdk().home}/bin:/usr/bin:/bin"
    shown = subprocess.run(example["reproduce"], shell=True, cwd=tmp_path, env={"PATH": path}, capture_output=True)
    assert shown.stdout.decode() == example["actual"]


@pytest.mark.parametrize("release", [11, 25, 21])
def test_other_jdks(tmp_path, release):
    submissions = {"right": STAYS_WARM["exit-in-try"], "wrong": OTHERS["thread-throws"], "broken": BROKEN}
    expected = {"right": 110, "wrong": 105, "broken": 0}
    if release == 25:
        body = SOLUTION[SOLUTION.index("{") + 1 : SOLUTION.rindex("}")].replace(
            "public static void main(String[] args)", "void main()"
        )
        compact = body.replace("new Scanner(System.in).nextLong()", "Long.parseLong(IO.readln())")
        submissions |= {"instance": OTHERS["instance-main"], "compact": {"Dice-1.java": compact}}
        expected |= {"instance": 110, "compact": 110}
    results = grade(tmp_path, submissions, "--quick", "--java-home", jdk_of_release(release).home)
    assert {name: result["score"] for name, result in results.items()} == expected
    assert not any(result["notes"] for result in results.values() if result["status"] == "graded")


def test_jdk_8_is_too_old():
    done = dicegrader("doctor", "--java-home", jdk_of_release(8).home)
    assert done.returncode == 3
    assert "too old" in done.stdout

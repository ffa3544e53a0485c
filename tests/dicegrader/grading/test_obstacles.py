"""Programs that pause, hang, flood, open windows or meet the sandbox, and folders that hold more than the lab."""

import json
import subprocess

import pytest

from dicegrader.jvm.workbench import open_workbench
from dicegrader.model.runs import Limits
from dicegrader.model.submissions import SourceFile, Submission
from dicegrader.parts.dice.suite import DiceSuite
from dicegrader.parts.part import Conditions
from dicegrader.parts.running.grader import SuiteGrader
from dicegrader.parts.yahtzee.suite import YahtzeeSuite
from tests.dicegrader.programs import grade, lab_file, main_of, solution

EACH_DIE = "total += dice[i];"
PAUSES = {
    "sleep": "try { Thread.sleep(1120); } catch (InterruptedException e) { Thread.currentThread().interrupt(); }",
    "time-unit": "java.util.concurrent.TimeUnit.SECONDS.sleep(2);",
    "busy-wait": "for (long end = System.currentTimeMillis() + 1120; System.currentTimeMillis() < end; ) { }",
    "timed": "long t = System.nanoTime(); Thread.sleep(1120, 5); if (System.nanoTime() - t < 1120000000) return;",
}
DEBUG = """System.out.println("DEBUG i=" + i + " die=" + dice[i] + " total=" + total);
    for (int f = 1; f <= 2; f++) System.out.println("checking face " + f + ": count is " + counts[f]);"""
CUBE = "int n = new Scanner(System.in).nextInt(); System.out.println({});"
AGE = main_of('System.out.println("Next year you will be " + (new Scanner(System.in).nextInt() + 1) + " years old.");')
JUNIT = "import org.junit.Test; public class MainTest { @Test public void cubes() { } }"


@pytest.fixture(scope="module")
def workbench():
    with open_workbench(None, "required") as opened:
        yield opened


@pytest.fixture(scope="module")
def assess(workbench):
    lab = DiceSuite(limits=Limits(cpu_seconds=0.4))

    def assess(source, quick=True):
        return (
            SuiteGrader(lab, Conditions(workbench, quick)).assess(Submission((SourceFile("Dice.java", source),))).result
        )

    return assess


def reasons(result):
    return [item.reason for item in result.review]


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def test_a_pause_costs_nothing(assess):
    result = assess(solution(EACH_DIE, EACH_DIE + " ".join(PAUSES.values())))
    assert (result.score, result.cases, result.notes, result.instructor_notes) == (110, 266, (), ())


def test_a_pause_is_skipped_in_a_fresh_process_too(assess):
    result = assess(solution(EACH_DIE, EACH_DIE + PAUSES["sleep"], "totaled", "totalled"))
    assert (result.score, result.cases, result.instructor_notes) == (100, 266, ())


def test_a_class_that_extends_thread_only_to_sleep_pauses_for_free(assess):
    edits = ("class Dice", "class Dice extends Thread", EACH_DIE, EACH_DIE + "sleep(1120);")
    result = assess(solution(*edits, before="new java.util.concurrent.atomic.AtomicInteger().get();"))
    assert (result.score, result.cases, result.instructor_notes) == (110, 266, ())


def test_a_pause_that_another_thread_may_need_is_kept(assess):
    worker = "static volatile boolean ready; public void run() { ready = true; }"
    wait = """Dice worker = new Dice(); worker.start();
        for (int tries = 0; !ready; Thread.sleep(1)) if (++tries > 4000) return;"""
    assert assess(solution("class Dice", "class Dice extends Thread", before=wait, members=worker)).score == 110


def test_a_program_that_reads_the_console_is_told_not_to_pipe_its_seed(assess):
    source = solution(
        "new Scanner(System.in).nextLong()", "Long.parseLong(System.console().readLine())", "aled", "alled"
    )
    result = assess(source)
    assert (result.score, "needs a terminal" in result.criteria["format"].example.caveats[0]) == (100, True)


def test_the_command_for_the_yahtzee_method_shows_its_answer(workbench, tmp_path):
    source = "class Best { public int bestLowerScore(String[] all) { return all.length; } }"
    (tmp_path / "Best.java").write_text(source)
    result = (
        SuiteGrader(YahtzeeSuite(), Conditions(workbench, True))
        .assess(Submission((SourceFile("Best.java", source),)))
        .result
    )
    env = {"PATH": f"{workbench.host.jdk.home}/bin:/usr/bin:/bin", "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}
    command = result.criteria["boxes"].example.reproduce
    assert subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True).stdout == b"7\n"


def test_identical_files_are_graded_once(tmp_path):
    source = main_of("System.out.println(System.nanoTime());")
    results = grade(tmp_path, dict.fromkeys("abc", source), "--quick", "--jobs", 3)
    assert len({each["criteria"]["rolled"]["example"]["actual"] for each in results.values()}) == 1
    assert [each["id"] for each in results.values()] == ["a", "b", "c"]


def test_a_program_that_always_hangs_is_shown_its_loop_and_goes_to_review(assess):
    source = solution(
        "face--;", "face = face--;\n times = faceSeen(times);", members="static int faceSeen(int n) { return n; }"
    )
    source = source.replace("(counts, 5, FACES)", "(counts, 9, FACES)")
    result = assess(source.replace("System.out.println(", "String.valueOf("))
    assert (result.score, result.cases, reasons(result)) == (0, 22, ["limit"])
    assert result.criteria["finishes"].example.trace.splitlines() == [
        f"    at Dice.{method}(Dice.java:{line_of(source, text)})"
        for method, text in [("faceSeen", "while (face"), ("multiple", "int five"), ("main", "(multiple(")]
    ]
    assert "limit hits in a row" in result.instructor_notes[0]
    assert not any("in a row" in note for note in result.notes)


def test_a_hang_on_the_first_input_alone_costs_only_that_roll(assess):
    result = assess(solution(after='while (columns(dice).endsWith("4  2-> 5  3-> 2  4-> 4  5-> 3")) { }'))
    # The seed 2^48 + 1 gives the dice of the seed 1.
    assert (result.cases, result.criteria["finishes"].failed, result.review) == (266, 2, ())


def test_a_first_case_that_uses_half_its_time_costs_nothing(assess):
    dawdle = "for (long start = System.nanoTime(); System.nanoTime() - start < 5e8; ) { }"
    result = assess(solution(after=f'if (columns(dice).endsWith("4  2-> 5  3-> 2  4-> 4  5-> 3")) {dawdle}'))
    assert (result.score, result.cases, result.instructor_notes) == (110, 266, ())


def test_a_flood_is_shown_the_loop_that_never_ends_and_not_one_inside_it(assess):
    flood = "while (counts[1] == 5)\n {\n for (int die : dice)\n System.out.print(die);\n System.out.println(); }"
    source = solution(after="\n" + flood)
    assert assess(source).criteria["finishes"].example.trace == f"    at Dice.main(Dice.java:{line_of(source, flood)})"


@pytest.mark.parametrize(
    "body", ['System.out.println(javax.swing.JOptionPane.showInputDialog("Seed: "));', "new javax.swing.JFrame();"]
)
def test_a_program_of_windows_is_told_so_at_once(assess, body):
    result = assess(main_of(body), quick=False)
    assert (result.score, [each.code for each in result.diagnoses], reasons(result)) == (0, ["dialog"], ["dialog"])
    assert result.cases < 10 and "font" not in result.criteria["rolled"].example.trace.lower()


def test_a_dialog_after_the_report_costs_only_the_ending(assess):
    result = assess(solution(after='javax.swing.JOptionPane.showMessageDialog(null, "Bye");'))
    assert (result.score, result.cases, reasons(result)) == (105, 266, ["dialog"])


def test_what_the_sandbox_refuses_goes_to_review(assess):
    result = assess(solution(before='new java.io.FileWriter("log.txt").close();'))
    assert (result.score, reasons(result)) == (0, ["environment"])


@pytest.mark.parametrize(
    ("code", "review"),
    [
        ('try { new java.io.PrintWriter("log.txt").close(); } catch (Exception e) { return; }', ["environment"]),
        ('try { new ProcessBuilder("clear").start(); } catch (Exception e) { return; }', ["environment"]),
        ('try { new ProcessBuilder("clear").start(); } catch (Exception e) { }', []),
    ],
    ids=["file", "process", "harmless"],
)
def test_a_refusal_that_is_caught_goes_to_review_if_it_cost_points(assess, code, review):
    assert reasons(assess(solution(before=code))) == review


def test_debug_lines_cost_format_alone_and_hide_no_mistake(assess):
    rare_mistake = 'totaled " + (columns(dice).equals("  1-> 6  2-> 5  3-> 4  4-> 2  5-> 1") ? 0 : total)'
    result = assess(solution(EACH_DIE, EACH_DIE + DEBUG, 'totaled " + total', rare_mistake), quick=False)
    failed = {name: each.failed for name, each in result.criteria.items() if each.failed}
    assert failed == {"format": 7790, "total": 1}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("folders")
    (folder / "Main.java").write_text(main_of(CUBE.format("n * n * n")))
    wrong = main_of(CUBE.format("3 * n"))
    week_1 = {
        "week1/Hi.java": "class Hi { void f() { Tools.greet(); } }",
        "week1/Tools.java": "class Tools { static void greet() { } }",
    }
    tools = {"week2/Tools.java": "class Tools { static int cube(int n) { return 3 * n; } }"}
    submissions = {
        "two-projects": {**week_1, **tools, "week2/Main.java": main_of(CUBE.format("Tools.cube(n)"))},
        "second-project-broken": {**week_1, **tools, "week2/Main.java": main_of(CUBE.format("Tools.cube(n) + m"))},
        "last-weeks-main": {"a/Age.java": AGE.replace("Main", "Age"), "b/Main.java": wrong},
        "unrelated-broken": {"Main.java": wrong, "Old.java": main_of("int x = ;").replace("Main", "Old")},
        "both-broken": {"Main.java": main_of(CUBE.format("m")), "Old.java": "class Old { int x = ; }"},
        "test-file": {"src/main/java/Main.java": wrong, "src/test/java/MainTest.java": JUNIT},
    }
    return grade(folder, submissions, "--lab", lab_file(folder, 'reference = "Main.java"\ninputs.ranges = [[2, 5]]'))


@pytest.mark.parametrize("name", ["two-projects", "last-weeks-main", "unrelated-broken", "test-file"])
def test_a_wrong_program_is_graded_whatever_lies_beside_it(folders, name):
    example = folders[name]["criteria"]["output"]["example"]
    assert (folders[name]["status"], example["actual"]) == ("graded", f"{3 * int(example['input'])}\n")


def test_unit_tests_bring_no_errors_and_no_review_of_their_own(folders):
    assert "org.junit" not in json.dumps(folders["test-file"])
    assert [item["reason"] for item in folders["test-file"]["review"]] == ["class-disagrees"]


@pytest.mark.parametrize("name", ["second-project-broken", "both-broken"])
def test_the_labs_own_error_is_shown_and_no_false_one(folders, name):
    assert folders[name]["status"] == "compile_error"
    assert [line.strip() for line in folders[name]["compiler_output"].splitlines() if "symbol:" in line] == [
        "symbol:   variable m"
    ]

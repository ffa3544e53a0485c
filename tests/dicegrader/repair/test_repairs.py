"""Repairs through the real command. Each program is a right one with a known fault, so the right line is known."""

import subprocess

import pytest

from tests.dicegrader.faults import mended, sources_in, with_faults
from tests.dicegrader.programs import ROLL, SOLUTION, grade, lab_file
from tests.support import CORPUS, REFERENCE, default_jdk, dicegrader

ARRAYS = CORPUS / "term" / "array-methods"
TOTAL, PAIRS = "total += dice[i];", "lowPair > 0"
FAULTS = {
    "rare": {PAIRS: "lowPair > 1"},
    "two": {PAIRS: "lowPair > 1", TOTAL: "total = dice[i];"},
    "crash": {ROLL: "random.nextInt(FACES + 1) + 1"},
    "semicolon": {TOTAL: TOTAL[:-1]},
    "capital-main": {"void main": "void Main"},
}
UNTOUCHED = {"right": SOLUTION, "no-extra-credit": sources_in(CORPUS / "submissions" / "no-extra-credit")}


PROGRAMS = {name: with_faults(SOLUTION, faults) for name, faults in FAULTS.items()}
# As Notepad saves it, with a letter that is two characters to Java before the slip.
PROGRAMS["notepad"] = ("// \U0001f3b2\n" + PROGRAMS["semicolon"]).replace("\n", "\r\n")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("repairs")


@pytest.fixture(scope="module")
def results(folder):
    return grade(folder, PROGRAMS | UNTOUCHED, "--quick", repair=True)


@pytest.mark.parametrize("name", FAULTS)
def test_the_repair_is_on_the_faulty_lines_and_changes_no_score(results, name):
    result, pairs = results[name], zip(SOLUTION.split("\n"), PROGRAMS[name].split("\n"), strict=True)
    assert [edit["line"] for edit in result["repair"]["edits"]] == [at for at, (a, b) in enumerate(pairs, 1) if a != b]
    assert result["score"] < result["repair"]["score"] == 110


def test_lines_are_counted_in_the_file_as_handed_in(results):
    assert mended({"Dice.java": PROGRAMS["notepad"]}, results["notepad"]["repair"]) == {
        "Dice.java": "// \U0001f3b2\n" + SOLUTION
    }


def test_a_repaired_program_prints_the_handouts_sample_under_plain_java(results, tmp_path):
    (tmp_path / "Dice.java").write_text(mended({"Dice.java": PROGRAMS["two"]}, results["two"]["repair"])["Dice.java"])
    done = subprocess.run([default_jdk().java, tmp_path / "Dice.java"], input="1", capture_output=True, text=True)
    report = done.stdout.removeprefix("Enter seed: ")
    assert "The dice totaled 18" in report and report in (REFERENCE / "dice" / "handout-samples.txt").read_text()


@pytest.mark.parametrize("name", UNTOUCHED)
def test_what_is_right_or_not_attempted_is_no_fault(results, name):
    assert (results[name]["repair"], results[name]["notes"]) == (None, [])


def test_feedback_gives_the_line_and_the_kind_but_not_the_edit(results, folder):
    (edit,) = results["rare"]["repair"]["edits"]
    feedback = (folder / "out" / "feedback" / "rare.txt").read_text()
    assert f"Dice.java, line {edit['line']}: a comparison is wrong." in feedback
    assert edit["before"].strip() in feedback and edit["after"].strip() not in feedback


@pytest.mark.parametrize(
    ("settings", "score", "shows_line", "shows_edit"),
    [('feedback = "nothing"', 0, False, False), ('feedback = "edit"\ncompile_slip_points = 15', 95, True, True)],
)
def test_the_lab_file_says_what_is_shown_and_what_a_slip_costs(tmp_path, settings, score, shows_line, shows_edit):
    (tmp_path / "Dice.java").write_text(PROGRAMS["semicolon"])
    lab = lab_file(tmp_path, f"[repair]\n{settings}")
    shown = dicegrader("check", tmp_path / "Dice.java", "--lab", lab, "--quick", repair=True).stdout
    assert f"Score: {score} " in shown
    assert ("the punctuation is wrong" in shown, TOTAL in shown) == (shows_line, shows_edit)


def test_methods_of_an_own_lab_are_repaired_and_answers_never_written_in(tmp_path):
    body = """
        public static int max(int[] a) { int m = a[0]; for (int x : a) if (x > m) m = x; return m; }
        public static double mean(int[] a) { double sum = 0; for (int x : a) sum += x; return sum / a.length; }
        public static int countAbove(int[] a, int low) {
            int n = 0;
            for (int i = 0; i < a.length; i++) if (a[i] > low) n++;
            return n;
        }
    """
    (reference,) = (ARRAYS / "reference").glob("*.java")
    source = f"class {reference.stem} {{{body}}}"
    faults = {
        "bound": {"i < a": "i <= a"},
        "misnamed": {"mean(": "average("},
        "absent": {"for (int x : a) if (x > m) m = x; ": ""},
    }
    programs = {name: {reference.name: with_faults(source, each)} for name, each in faults.items()}
    results = grade(tmp_path, programs, "--lab", ARRAYS / "lab.toml", "--quick", repair=True)
    for name in ("bound", "misnamed"):
        assert mended(programs[name], results[name]["repair"]) == {reference.name: source}
    assert (results["absent"]["repair"], results["absent"]["notes"]) == (None, [])

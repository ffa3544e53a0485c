"""What a lab file can leave to the student or to the instructor's own Java, on the examples that show it."""

import shutil

import pytest

from tests.dicegrader.programs import grade, lab_file, lost, main_of, read_results, write_class
from tests.support import REFERENCE, dicegrader

LABS = REFERENCE / "labs"
DOWNWARDS = ("int divisor = 1; divisor <= n; divisor++", "int divisor = n; divisor > 0; divisor--")
OWN_VERSE = ('"(Your own first line,", "and your own second)"', '"At 7 the eggs", "grow legs,"')
LARGEST_FIRST = ("int factor = 2;", "int factor = n - 1;", "factor++", "factor--")


def edited(path, *edits):
    text = (LABS / path).read_text()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return {path.partition("/")[2]: text}


@pytest.mark.parametrize(
    ("path", "students"),
    [
        ("till/Till.java", {(): set(), ("Math.max(0, due - 5)", "due - 5"): {"values"}}),
        (
            "hunt/Hunt.java",
            {
                ("new Random().nextInt(100)", "(int) (Math.random() * 100)"): set(),
                ("tries = 0", "tries = 1"): {"values"},
            },
        ),
        ("factors/Factors.java", {LARGEST_FIRST: set(), ("factor = 2", "factor = 1"): {"values"}}),
        (
            "rhyme/Rhyme.java",
            {OWN_VERSE: set(), (*OWN_VERSE, "coffee", "tea"): {"values"}, (f"verse({OWN_VERSE[0]});", ""): {"values"}},
        ),
        (
            "divisors/Divisors.java",
            {
                DOWNWARDS: set(),
                (*DOWNWARDS, '"Divisor "', '"It divides by "'): {"format"},
                (*DOWNWARDS, "> 0", "> 1"): {"values"},
            },
        ),
    ],
)
def test_each_example_spares_what_it_leaves_free_and_catches_a_mistake(tmp_path, path, students):
    programs = {f"s{at}": edited(path, *edits) for at, edits in enumerate(students)}
    results = grade(tmp_path, programs, "--lab", LABS / path.partition("/")[0] / "lab.toml")
    found = [lost(results[name]) for name in programs]
    assert [each - {"format"} if "values" in each else each for each in found] == list(students.values())


def test_each_of_two_programs_has_half_of_the_points_whatever_its_class_is_called(tmp_path):
    square, half = edited("two-programs/Square.java"), edited("two-programs/Half.java")
    programs = {
        "renamed": square | {"Ex2.java": half["Half.java"].replace("class Half", "class Ex2")},
        "whole": square | edited("two-programs/Half.java", "2.0", "2"),
        "broken": edited("two-programs/Square.java", "length * length", "length *") | half,
    }
    results = grade(tmp_path, programs, "--lab", LABS / "two-programs" / "lab.toml")
    assert (results["renamed"]["score"], results["renamed"]["review"]) == (100, [])
    assert 42.5 < results["whole"]["criteria"]["values"]["points"] < 85
    assert 50 <= results["broken"]["score"] < 60
    assert "files-left-out" in [each["reason"] for each in results["broken"]["review"]]


def test_a_checker_says_what_is_wrong_and_one_that_throws_gives_no_score(tmp_path):
    folder = shutil.copytree(LABS / "factors", tmp_path / "lab")
    checker = (folder / "AnyPair.java").read_text().replace('return "It should', 'throw new Error("It should')
    (folder / "AnyPair.java").write_text(checker.replace('numbers.";', 'numbers.");'))
    programs = {
        "one": edited("factors/Factors.java", "factor = 2", "factor = 1"),
        "silent": edited("factors/Factors.java", 'factor + " x " + n / factor', '"no idea"'),
    }
    done = dicegrader("grade", write_class(tmp_path / "class", programs), "--lab", folder / "lab.toml", cwd=tmp_path)
    results = read_results(tmp_path / "results")
    assert done.returncode == 3
    assert "Both factors must be above 1." in results["one"]["criteria"]["values"]["example"]["explanation"]
    assert (results["silent"]["status"], results["silent"]["score"]) == ("grader_error", None)
    assert "checker AnyPair.java" in results["silent"]["review"][0]["message"]


@pytest.mark.parametrize(
    ("path", "edits", "cause"),
    [
        ("hunt/Player.java", ("high - low + 1", "0"), "throws java.lang.IllegalArgumentException"),
        ("hunt/Player.java", ("Random random)", "Random random, int size)"), "needs a constructor"),
        ("hunt/Player.java", ("guess = low + random.nextInt(high - low + 1);", "guess = 0;"), "without end"),
        ("factors/AnyPair.java", ("one > 1", "one > 2"), "does not accept the reference's own output"),
        ("factors/AnyPair.java", ("return one >", "retrun one >"), "does not compile"),
        ("rhyme/lab.toml", ("your own'", "absent'"), "prints no line for the pattern of `free_lines`"),
    ],
)
def test_a_fault_in_the_instructors_own_java_is_the_labs(tmp_path, path, edits, cause):
    folder = shutil.copytree(LABS / path.partition("/")[0], tmp_path / "lab")
    for name, text in edited(path, *edits).items():
        (folder / name).write_text(text)
    done = dicegrader("check", folder, "--lab", folder / "lab.toml")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "lab.toml:5: cases[1]" in done.stderr


def test_the_same_values_with_other_line_breaks_lose_nothing(tmp_path):
    program = 'Scanner in = new Scanner(System.in); System.out.print("Sides: "); %s System.out.println(%s);'
    by_tokens = "int a = in.nextInt(), b = in.nextInt();"
    by_lines = "int a = Integer.parseInt(in.nextLine()), b = Integer.parseInt(in.nextLine());"
    split = 'String[] p = in.nextLine().split(" "); int a = Integer.parseInt(p[0]), b = Integer.parseInt(p[1]);'
    (tmp_path / "Main.java").write_text(main_of(program % (by_tokens, "a * b")))
    for between, reading in ((" ", by_lines), ("\\n", split)):
        lab = lab_file(
            tmp_path, f'format = 2\nreference = "Main.java"\n[[cases]]\nstdin = "${{3..9}}{between}${{3..9}}"'
        )
        programs = {
            name: {"Main.java": main_of(program % (reading, answer))}
            for name, answer in (("right", "a * b"), ("wrong", "a + b"))
        }
        results = grade(tmp_path / str(len(between)), programs, "--lab", lab)
        assert (results["right"]["score"], "values" in lost(results["wrong"])) == (100, True)


def test_an_optional_block_counts_only_where_it_can_be_called_and_replaced_support_is_told(tmp_path):
    source = "class M { static int twice(int n) { return Unit.ONE * 2 * n; } %s }"
    helper, unit = "static int half(int n) { return n / %d; }", "class Unit { static int ONE = %d; }"
    (tmp_path / "M.java").write_text(source % (helper % 2))
    (tmp_path / "Unit.java").write_text(unit % 1)
    blocks = '[[cases]]\ncall = "M.twice(${1..9})"\n[[cases]]\noptional = true\ncall = "M.half(${1..9})"'
    lab = lab_file(tmp_path, f'format = 2\nreference = "M.java"\nsupport = "Unit.java"\n{blocks}')
    programs = {
        "without": {"M.java": source % "", "Unit.java": "// As handed out.\n" + unit % 1},
        "wrong": {"M.java": source % (helper % 3), "Unit.java": unit % 5},
    }
    results = grade(tmp_path, programs, "--lab", lab)
    assert (results["without"]["score"], results["without"]["review"]) == (100, [])
    assert lost(results["wrong"]) == {"values"}
    assert [each["reason"] for each in results["wrong"]["review"]] == ["support-replaced"]

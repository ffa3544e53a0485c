"""From a lab file of format 2 to its cases, warnings, rolls and hint table."""

import json
import re
import subprocess

import pytest

from dicegrader.cases.blocks import Block
from dicegrader.cases.draws import Drawer
from dicegrader.cases.template_syntax import parse_text
from tests.dicegrader.programs import DATA, grade, lab_file, lost, main_of
from tests.support import default_jdk, dicegrader

FIVE_DICE = """
    Random random = new Random(new Scanner(System.in).nextLong());
    int[] counts = new int[8];
    int most = 0, sum = 0;
    for (int i = 0; i < 5; i++) { int die = random.nextInt(8); sum += die + 1; most = Math.max(most, ++counts[die]); }
    System.out.println("Sum: " + sum);
    System.out.println(most == 5 ? "Five alike" : most > 1 ? "Some alike" : "All differ");
"""
SEEDS_OF_FIVE_ALIKE = """
    for (long seed = 1, found = 0; found < 3; seed++) {
        Random random = new Random(seed);
        Set<Integer> faces = new HashSet<>();
        for (int i = 0; i < 5; i++) faces.add(random.nextInt(8));
        if (faces.size() == 1) { System.out.println(seed); found++; }
    }
"""


def own_lab(folder, body, cases):
    (folder / "Main.java").write_text(main_of(body))
    return lab_file(folder, f'format = 2\nreference = "Main.java"\n{cases}')


def java(folder, body, stdin=""):
    (folder / "Oracle.java").write_text(main_of(body))
    return subprocess.check_output([default_jdk().java, folder / "Oracle.java"], input=stdin, text=True)


def test_the_stored_lab_of_format_2_grades_by_its_own_criteria(tmp_path):
    source = (DATA / "format-2" / "Fare.java").read_text()
    edits = {
        "same": ("", "", set()),
        "zone": ("miles <= 20", "miles < 20", {"zones"}),
        "refused": ('"country"', '"elsewhere"', {"zones", "format"}),
        "night": ("? 3 : 0", "? 0 : 0", {"fares"}),
        "receipt": ("fare + tip(fare)", "fare", {"fares"}),
        "misnamed": ("tip(", "gratuity(", {"tips"}),
    }
    programs = {name: {"Fare.java": source.replace(old, new)} for name, (old, new, _) in edits.items()}
    results = grade(tmp_path, programs, "--lab", DATA / "format-2" / "lab.toml")
    assert {name: lost(result) for name, result in results.items()} == {name: each[2] for name, each in edits.items()}
    assert (results["same"]["cases"], results["misnamed"]["score"]) == (60, 80)


def test_rare_outcomes_and_seeds_beyond_an_int_are_tested(tmp_path):
    lab = own_lab(tmp_path, FIVE_DICE, '[[cases]]\nstdin = "${seed}"')
    programs = {
        "forgets-five": main_of(FIVE_DICE.replace("most == 5", "false")),
        "int-seed": main_of(FIVE_DICE.replace("nextLong", "nextInt")),
    }
    results = grade(tmp_path, {name: {"Main.java": text} for name, text in programs.items()}, "--lab", lab)
    assert 70 < results["forgets-five"]["score"] <= 99
    assert "Five alike" in results["forgets-five"]["criteria"]["values"]["example"]["expected"]
    assert "values" in lost(results["int-seed"])


def test_hints_and_roll_agree_with_a_jvm(tmp_path):
    lab = own_lab(tmp_path, FIVE_DICE, '[[cases]]\nstdin = "${seed}"')
    table = json.loads(dicegrader("hints", "--lab", lab, "--count", 3, "--format", "json").stdout)
    assert [row["hand"] for row in table] == ["Five alike", "All differ", "Some alike"]
    assert table[0]["seeds"] == list(map(int, java(tmp_path, SEEDS_OF_FIVE_ALIKE).split()))
    assert table[1]["rolls"] / table[1]["out_of"] == pytest.approx(8 * 7 * 6 * 5 * 4 / 8**5, abs=0.01)
    assert dicegrader("roll", 42, "--lab", lab).stdout == java(tmp_path, FIVE_DICE, "42\n")


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ('System.out.println(args.length == 0 ? "Usage: Main N" : args[0]);', "`args`"),
        ('System.out.println(new java.io.File("in.txt").length());', "`files`"),
    ],
)
def test_a_lab_that_tests_nothing_gets_a_warning(tmp_path, body, key):
    lab = own_lab(tmp_path, body, '[[cases]]\nstdin = "${1..5}"')
    done = dicegrader("check", tmp_path / "Main.java", "--lab", lab)
    assert "tests nothing" in done.stderr
    assert key in done.stderr
    assert "lab lab" not in done.stdout


def test_every_mistake_is_told_with_its_line(tmp_path):
    cases = [
        "[[cases]]",
        'stdin = """',
        "[1]",
        '[[cases]]"""',
        "count = 0",
        "[[cases]]",
        'args = ["${9..1}", "${a}"]',
        'writes = ["../out.txt"]',
        "[[criteria]]",
        'name = "early"',
        "points = 5",
        'cases = "absent"',
    ]
    lab = own_lab(tmp_path, "", "\n".join(['support = ["absent.jar"]', *cases]))
    done = dicegrader("check", "Main.java", "--lab", lab.name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.findall(r"(?m)^lab\.toml:(\d+): (\S+):", done.stderr) == [
        ("3", "support[1]"),
        ("8", "cases[1].count"),
        ("10", "cases[2].args[1]"),
        ("10", "cases[2].args[2]"),
        ("11", "cases[2].writes[1]"),
        ("15", "criteria[1].cases"),
    ]


def test_each_end_and_every_choice_is_tried():
    block = Block("", "", stdin=parse_text("${-5..1000} ${0.50..9.5} ${a|b|c|d} $${kept}"))
    columns = list(zip(*(case.input.split() for _, case in Drawer(block).ends()), strict=True))
    assert {"-5", "1000"} <= set(columns[0])
    assert {"0.50", "9.50"} <= set(columns[1])
    assert (set(columns[2]), set(columns[3])) == (set("abcd"), {"${kept}"})

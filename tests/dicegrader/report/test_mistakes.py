"""Mistakes and feedback, for real programs."""

import re

import pytest

from dicegrader.report.mistakes import mistake_groups
from dicegrader.report.results_json import read_results
from tests.dicegrader.programs import ROLL, grade, lab_file, main_of, solution

SHORT_SUM = ('"The dice totaled " + total', '"The dice totaled " + (total - dice[dice.length - 1])')
CAPPED_SUM = ('"The dice totaled " + total', '"The dice totaled " + Math.min(total, 15)')
MISSPELT = ("totaled ", "totalled ")
CLASS = {
    "short": solution(*SHORT_SUM),
    "short-misspelt": solution(*SHORT_SUM, *MISSPELT),
    "short-five-sided": solution(*SHORT_SUM, ROLL, "random.nextInt(5) + 1"),
    "capped": solution(*CAPPED_SUM),
    "capped-misspelt": solution(*CAPPED_SUM, *MISSPELT),
    "capped-lower": solution(CAPPED_SUM[0], CAPPED_SUM[1].replace("15", "14")),
    "crash": solution(before="int[] none = {}; none[0]++;"),
    "endless": solution(after="\nwhile (total == 5) { dice[0]++; }\n"),
}


def groups_in(out):
    groups = mistake_groups(read_results((out / "results.json").read_bytes()))
    return sorted((group.title, *(student.id for student in group.students)) for group in groups)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mistakes")
    grade(folder, CLASS, "--quick", "--lab", lab_file(folder, "limits.cpu_seconds = 0.2"))
    return folder / "out"


def test_students_are_grouped_by_each_mistake(out):
    assert groups_in(out) == [
        ("Adds up the total wrongly", "short", "short-five-sided", "short-misspelt"),
        ("Crashes with ArrayIndexOutOfBoundsException", "crash"),
        ('Other wording or layout for "The dice totaled #"', "capped-misspelt", "short-misspelt"),
        ("Rolls with the wrong bound", "short-five-sided"),
        ("Runs until stopped", "endless"),
        ("Wrong total", "capped", "capped-misspelt"),
        ("Wrong total", "capped-lower"),
    ]


def test_an_own_labs_wrong_value_is_one_mistake_in_any_wording(tmp_path):
    def program(square, cube, words="Square: %d%nCube: %d%n"):
        body = f'int n = new Scanner(System.in).nextInt(); System.out.printf("{words}", {square}, {cube});'
        return {"Main.java": main_of(body)}

    (tmp_path / "Main.java").write_text(program("n * n", "n * n * n")["Main.java"])
    lab = lab_file(tmp_path, 'reference = "Main.java"\n[[cases]]\nstdin = "${5..30}"\n')
    students = {
        "a": program("n * n", "n * 3"),
        "b": program("n * 2", "n * 3", "The square is %d, the cube is %d%n"),
        "c": program("n * n", "n * 4"),
    }
    grade(tmp_path, students, "--lab", lab)
    values = [group for group in groups_in(tmp_path / "out") if group[0].startswith("Wrong")]
    assert values == [('Wrong "Cube"', "a", "b"), ('Wrong "Cube"', "c"), ('Wrong "Square"', "b")]


def test_feedback_that_a_first_year_can_read(out):
    feedback = {path.stem: path.read_text() for path in (out / "feedback").iterdir()}
    assert "Score: 100 (90 of 100, plus 10 extra credit)" in feedback["short"]
    assert "The total leaves out the last die." in feedback["short"]
    assert "expected:  The dice totaled 18\n    yours:     The dice totaled 15" in feedback["short"]
    assert feedback["short"].count("    Enter seed: 1    <- typed\n    The rolled dice:") == 2
    assert not re.search(r" 0 / \d+ +ok", feedback["crash"]) and "come only with answers" in feedback["crash"]
    assert re.search(r"looping or waiting at line \d+ of Dice.java:\n    while \(total == 5\)", feedback["endless"])
    assert "limit hits" not in feedback["endless"]

"""The corpus of model-written submissions, through the real command, against its model-labelled verdicts."""

import csv
import json
import shutil

import pytest

from tests.dicegrader.programs import codes, lab_file, lost, read_results
from tests.support import CORPUS, dicegrader

VERDICTS = json.loads((CORPUS / "submissions-expected.json").read_text())
CAUSES = {
    "asks-number-of-dice": ["reads-past-input"],
    "five-sided-dice": ["wrong-bound"],
    "full-house-as-three": ["full-house-as-three"],
    "int-seed": ["int-seed"],
    "new-random-each-roll": ["new-random-each-roll"],
    "total-skips-last-die": ["wrong-total"],
    "unseeded-random": ["unseeded"],
    "zero-based-faces": ["missing-plus-one"],
}


COSTLY = (
    "list-grows-for-ever",
    "print-loop-never-ends",
    "roll-loop-never-ends",
    "streams-worker-thread",
    "new-random-each-roll",
    "unseeded-random",
    "zero-based-faces",
)
USUAL = [name for name in VERDICTS if name not in COSTLY]


def graded(folder, names):
    for name in names:
        shutil.copytree(CORPUS / "submissions" / name, folder / "class" / name)
    done = dicegrader("grade", "class", "--lab", lab_file(folder, "limits.cpu_seconds = 0.4"), cwd=folder)
    assert done.returncode == 0, done.stderr
    assert all(name in done.stdout for name in names)
    return folder / "results"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("corpus"), USUAL)


@pytest.fixture(scope="module")
def results(out):
    return read_results(out)


@pytest.fixture(scope="module")
def costly(tmp_path_factory):
    return read_results(graded(tmp_path_factory.mktemp("costly"), COSTLY))


@pytest.mark.parametrize("name", [*USUAL, *COSTLY])
def test_verdict(request, name):
    result, verdict = request.getfixturevalue("costly" if name in COSTLY else "results")[name], VERDICTS[name]
    assert result["status"] == verdict["status"]
    if verdict["status"] != "graded":
        assert (result["score"], result["review"][0]["reason"]) == (0, verdict["status"])
        return
    assert set(verdict["loses"]) <= lost(result)
    assert not set(verdict["keeps"]) & lost(result)
    low, high = verdict.get("score", (0, 110))
    assert low <= result["score"] <= high
    assert [code for code in codes(result) if code != "pattern"] == CAUSES.get(name, [])
    if set(verdict["loses"]) <= {"straights"} and "finishes" in verdict["keeps"]:
        assert result["cases"] >= (252 if name == "file-descriptor-halt" else 7776)
    if not verdict["loses"] or name == "no-extra-credit":
        assert (result["score"], result["diagnoses"], result["review"]) == (100 if verdict["loses"] else 110, [], [])


@pytest.mark.parametrize(
    ("name", "criterion", "seed", "pattern"),
    [
        (
            "two-pair-misses-ones",
            "multiples",
            "3",
            "for every roll with two pair in which a pair is 1s, and for no other",
        ),
        ("straight-table-gap", "straights", "324", "only when the dice are 3 4 5 5 6, in any order"),
        ("short-straight-stops-early", "straights", "35", "whenever the straight is 3 4 5 6, and only then"),
        (
            "yahtzee-check-typo",
            "multiples",
            "55",
            "for every roll with four of a kind in which die 5 matches no other, and for no other",
        ),
        ("word-table-too-short", "finishes", "407", "for every roll with five of a kind, and for no other"),
    ],
)
def test_first_failure_and_pattern(results, name, criterion, seed, pattern):
    assert results[name]["criteria"][criterion]["example"]["input"] == seed
    assert [each["message"].endswith(f" {pattern}.") for each in results[name]["diagnoses"]] == [True]


def test_a_runaway_runs_two_cases_a_group(costly):
    assert {costly[name]["cases"] for name in VERDICTS if "never-ends" in name or "for-ever" in name} == {22}


def test_feedback(out):
    def feedback(name):
        return (out / "feedback" / f"{name}.txt").read_text()

    assert 'After "The rolled dice:", a space should be a gap of 2 spaces.' in feedback("single-space-columns")
    assert "Dice.java:30: error: ';' expected" in feedback("missing-semicolon")
    crash = feedback("word-table-too-short")
    assert "at Dice$Judge.multiples(Dice.java:35)" in crash
    assert "echo 407 | java" in crash
    assert "reflect" not in crash


def test_grades_csv_agrees_with_results(out, results):
    with (out / "grades.csv").open(newline="") as file:
        assert {row["id"]: float(row["score"]) for row in csv.DictReader(file)} == {
            name: result["score"] for name, result in results.items()
        }

"""The example labs under reference/labs."""

import re
from collections import Counter

import pytest

from javarand import Random
from tests.dicegrader.programs import grade
from tests.support import REFERENCE, dicegrader

LABS = REFERENCE / "labs"
MISTAKES = {
    "bmi": ("index < 25", "index <= 25"),
    "guess": ("int tries = 0", "int tries = 1"),
    "piggy-bank": ("amount > cents", "amount >= cents"),
    "sales": ("amount >= least", "amount > least"),
    "six-dice": ('"Five or more of a kind"', '"Four of a kind"'),
}


@pytest.mark.parametrize("name", sorted(folder.name for folder in LABS.iterdir()))
def test_the_reference_earns_full_marks_and_a_small_mistake_does_not(tmp_path, name):
    (source,) = (LABS / name).glob("*.java")
    text = source.read_text()
    submissions = {"right": {source.name: text}, "wrong": {source.name: text.replace(*MISTAKES[name])}}
    results = grade(tmp_path, submissions, "--lab", LABS / name / "lab.toml")
    assert results["right"]["score"] == 100
    assert results["wrong"]["score"] < 100


def test_the_hints_of_the_dice_lab_reach_a_rare_outcome():
    done = dicegrader("hints", "--lab", LABS / "six-dice" / "lab.toml")
    (row,) = (line for line in done.stdout.splitlines() if "Five or more" in line)
    random = Random(int(re.search(r"\d+", row)[0]))
    assert max(Counter(random.nextInt(8) for _ in range(6)).values()) == 5

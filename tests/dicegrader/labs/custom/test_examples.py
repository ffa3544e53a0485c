"""The example labs under reference/labs."""

import re
from collections import Counter

import pytest

from javarand import Random
from tests.support import REFERENCE, dicegrader

LABS = REFERENCE / "labs"


@pytest.mark.parametrize("name", sorted(folder.name for folder in LABS.iterdir()))
def test_the_reference_earns_full_marks(name):
    (source,) = (LABS / name).glob("*.java")
    done = dicegrader("check", source, "--lab", LABS / name / "lab.toml", "--quick")
    assert "Score: 100 of 100" in done.stdout
    assert "Warning" not in done.stderr


def test_the_hints_of_the_dice_lab_reach_a_rare_outcome():
    done = dicegrader("hints", "--lab", LABS / "six-dice" / "lab.toml")
    for name, most in (("Five or more", 5), ("All alike", 6)):
        (row,) = (line for line in done.stdout.splitlines() if line.startswith(name))
        random = Random(int(re.search(r"\d+", row)[0]))
        assert max(Counter(random.nextInt(8) for _ in range(6)).values()) == most

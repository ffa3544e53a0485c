"""The example labs under reference/labs. The others are in test_freedoms.py."""

import pytest

from tests.dicegrader.programs import grade
from tests.support import REFERENCE, dicegrader

LABS = REFERENCE / "labs"


@pytest.mark.parametrize("name", ["bmi", "guess", "piggy-bank", "sales"])
def test_the_reference_earns_full_marks(name):
    (source,) = (LABS / name).glob("*.java")
    done = dicegrader("check", source, "--lab", LABS / name / "lab.toml", "--quick")
    assert "Score: 100 of 100" in done.stdout
    assert "Warning" not in done.stderr


def test_six_dice_are_tested_on_the_roll_that_comes_once_in_32768(tmp_path):
    source = (LABS / "six-dice" / "SixDice.java").read_text()
    programs = {"same": {"SixDice.java": source}, "forgets": {"SixDice.java": source.replace("most == DICE", "false")}}
    results = grade(tmp_path, programs, "--lab", LABS / "six-dice" / "lab.toml")
    assert (results["same"]["score"], results["forgets"]["score"] <= 99) == (100, True)
    assert "All alike" in results["forgets"]["criteria"]["values"]["example"]["expected"]

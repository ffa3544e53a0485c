"""`hints` and `seeds`, against the handout and a real JVM."""

import csv
import json
import re
import subprocess
from fractions import Fraction

import pytest

from dicegrader.parts.dice.hands import hint_row
from tests.support import REFERENCE, default_jdk, dicegrader

HANDOUT = (REFERENCE / "seed-hints.txt").read_text().splitlines()
LABELS = [line.partition(":")[0] for line in HANDOUT[2:]]
ROLLS_PER_ROW = [6, 150, 300, 1200, 1800, 2880, 240, 240, 720, 240]
ROLLER = """
public class Roller {
    public static void main(String[] args) {
        StringBuilder rolls = new StringBuilder();
        for (long seed = 1; seed <= 300000; seed++) {
            java.util.Random random = new java.util.Random(seed);
            for (int die = 0; die < 5; die++) rolls.append(random.nextInt(6) + 1);
            rolls.append(' ');
        }
        System.out.println(rolls);
    }
}
"""


def test_the_default_table_has_the_handouts_layout_and_five_of_its_rows():
    lines = dicegrader("hints").stdout.splitlines()
    assert [re.sub(r"\d+(?=,|$| \()", "#", line) for line in lines] == [
        re.sub(r"\d+(?=,|$| \()", "#", line.rstrip()) for line in HANDOUT
    ]
    same = [line.partition(":")[0] for line in lines[2:] if line in HANDOUT]
    assert same == ["5 of a kind", "4 of a kind", "Full house", "Short straight", "Nothing"]
    assert "Long straight: 2, 68, 108, 127" in lines


def test_tables_and_searches_list_the_first_seeds_that_a_jvm_finds(tmp_path):
    jdk = default_jdk()
    (tmp_path / "Roller.java").write_text(ROLLER)
    subprocess.run([jdk.javac, tmp_path / "Roller.java"], check=True)
    rolls = dict(enumerate(subprocess.check_output([jdk.java, "-cp", tmp_path, "Roller"], text=True).split(), 1))
    row_of = {dice: hint_row(tuple(map(int, dice))) for dice in set(rolls.values())}

    # 150 seeds with five of a kind reach past the first block of the scan.
    table = json.loads(dicegrader("hints", "--count", 150, "--format", "json").stdout)
    assert [row["hand"] for row in table] == LABELS
    assert [row["rolls"] for row in table] == [Fraction(row["odds"]) * 7776 for row in table] == ROLLS_PER_ROW
    for row in table:
        assert row["seeds"] == [seed for seed, dice in rolls.items() if row_of[dice] == row["hand"]][:150]

    in_order = [str(seed) for seed, dice in rolls.items() if dice == "45622"]
    assert "9142" in in_order
    assert dicegrader("seeds", 4, 5, 6, 2, 2, "--count", len(in_order)).stdout.split() == in_order
    assert dicegrader("seeds", "45622").stdout.split() == in_order[:1]
    any_order = [str(seed) for seed, dice in rolls.items() if sorted(dice) == sorted("45622")]
    assert dicegrader("seeds", "4,5,6,2,2", "--any-order", "--count", len(any_order)).stdout.split() == any_order


@pytest.mark.parametrize("table_format", ["text", "markdown", "csv", "json", "html"])
def test_each_format_is_read_back_in_full(table_format, tmp_path):
    text = dicegrader("hints", "--format", table_format).stdout
    if table_format in ("markdown", "html"):
        assert list(map(int, re.findall(r"(\d+)/7776", text))) == ROLLS_PER_ROW
    if table_format == "csv":
        assert [row["odds"] for row in csv.DictReader(text.splitlines())] == [f"{n} in 7776" for n in ROLLS_PER_ROW]
    (tmp_path / "table").write_text(text)
    done = dicegrader("hints", "--check", tmp_path / "table")
    assert (done.returncode, done.stdout) == (0, "Checked 73 seeds in 10 rows: none is in the wrong row.\n")


def test_the_handout_passes():
    done = dicegrader("hints", "--check", REFERENCE / "seed-hints.txt")
    assert (done.returncode, done.stdout) == (0, "Checked 73 seeds in 10 rows: none is in the wrong row.\n")


def test_each_misplaced_seed_is_named_with_what_it_rolls(tmp_path):
    (tmp_path / "table").write_text("CS 161\x1b[2J\nNothing: 104, 32,\n  9142\n")
    done = dicegrader("hints", "--check", tmp_path / "table")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:3] == [
        'line 2: seed 32 is listed under "Nothing" but rolls 6 2 6 2 2: Full house.',
        'line 3: seed 9142 is listed under "Nothing" but rolls 4 5 6 2 2: 2 of a kind.',
        "line 1: not read as seeds: CS 161\\x1b[2J",
    ]
    assert "No seeds for: 5 of a kind" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["hints", "--check", REFERENCE / "yahtzee-examples.json"], "no hint table"),
        (["hints", "--check", REFERENCE / "absent.txt"], "No such file"),
        (["hints", "--check", REFERENCE / "seed-hints.txt", "--count", 3], "--count"),
        (["hints", "--count", 0], "--count"),
        (["seeds", 1, 2, 3, 4], "not 4"),
        (["seeds", 1, 2, 7, 4, 5], "Die 3 is '7'"),
    ],
)
def test_bad_input_is_named(arguments, complaint):
    done = dicegrader(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr

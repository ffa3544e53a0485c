import subprocess
import sys

import numpy as np
import pytest

from dicegrader.parts.dice.cases import REDRAW_SEEDS, dice_cases
from dicegrader.parts.dice.hands import roll
from tests.support import REFERENCE, default_jdk, dicegrader

EVERY_SEED_DRIVER = """
public class EverySeed {
    public static void main(String[] args) throws Exception {
        for (String seed : new String(System.in.readAllBytes()).split(" ")) {
            System.setIn(new java.io.ByteArrayInputStream(seed.getBytes()));
            Dice.main(args);
        }
    }
}
"""


def test_the_handouts_samples():
    assert dicegrader("roll", 1, 32).stdout == (REFERENCE / "dice" / "handout-samples.txt").read_text()


def test_as_the_lab_program_it_does_not_echo():
    first_sample = (REFERENCE / "dice" / "handout-samples.txt").read_text().partition("\n\n")[0]
    assert dicegrader("roll", stdin="\n  1 \r\n").stdout == first_sample.replace("1\n", "", 1) + "\n"


def test_every_case_equals_the_java_solution(tmp_path):
    jdk = default_jdk()
    seeds = [case.input for case in dice_cases().full] + ["0", "-1", str(-(2**63))]
    (tmp_path / "EverySeed.java").write_text(EVERY_SEED_DRIVER)
    subprocess.run([jdk.javac, "-d", ".", "EverySeed.java", REFERENCE / "dice" / "Dice.java"], cwd=tmp_path, check=True)
    java = subprocess.run([jdk.java, "EverySeed"], cwd=tmp_path, input=" ".join(seeds), capture_output=True, text=True)
    reports = java.stdout.split("Enter seed: ")[1:]
    expected = [f"Enter seed: {seed}\n{report}" for seed, report in zip(seeds, reports, strict=True)]
    assert dicegrader("roll", *seeds).stdout == "\n".join(expected)


def test_the_cases():
    cases = dice_cases()
    rolls = [case for case in cases.full if case.group != "Edge seeds"]
    assert (len({cases.dice[case] for case in rolls}), max(case.rank for case in rolls)) == (7776, 57728)
    assert all(roll(case.rank) == dice for case, dice in cases.dice.items())
    assert cases.full[: len(cases.quick)] == cases.quick
    assert len({tuple(sorted(cases.dice[case])) for case in cases.quick}) == 252
    assert len({case.group for case in cases.quick[:11]}) == 11
    assert {3_000_000_000, 3_000_000_017, 2**48 + 1, 2**63 - 1} <= {case.rank for case in cases.quick}


def test_the_redraw_seeds_are_the_smallest():
    # nextInt(6) rejects the two highest of its 2^31 draws. Step all those states back to their seeds.
    multiplier, mask = 0x5DEECE66D, np.uint64(2**48 - 1)
    states = np.arange(2**48 - 2**18, 2**48, dtype=np.uint64)
    for seed in REDRAW_SEEDS:
        states = ((states - np.uint64(11)) * np.uint64(pow(multiplier, -1, 2**48))) & mask
        assert (states ^ np.uint64(multiplier)).min() == seed


@pytest.mark.parametrize("seed", ["abc", "1.5", "1_0", str(2**63), "9" * 5000, "\u0661"])
def test_a_seed_must_be_a_long(seed):
    for done in (dicegrader("roll", 1, seed), dicegrader("roll", stdin=seed)):
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert "is not a long" in done.stderr and "The rolled" not in done.stdout


def test_no_seed_on_standard_input():
    assert dicegrader("roll").returncode == 2


def test_rolling_loads_neither_numpy_nor_a_jvm():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "dicegrader", "roll", "1"], capture_output=True)
    assert b"javarand" in done.stderr
    assert b"numpy" not in done.stderr and b"jpype" not in done.stderr and b"dicegrader.jvm" not in done.stderr

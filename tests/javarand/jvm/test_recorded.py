"""The answers recorded from five JDKs, replayed."""

import math
import runpy
from collections import defaultdict

import pytest

from javarand import Random
from javarand._core.ranges import RealRange
from javarand._jvm.crosscheck import compare
from tests.support import REFERENCE, jdk_of_release

RECORDINGS = REFERENCE / "random"
ZIGGURAT_PAIR = {"nextGaussian(mean, stddev)", "nextExponential()"}


def replay(java, wanted, generator_class=Random):
    """The methods, of those wanted, in which the port differs, each with its first difference."""
    plan, answers = defaultdict(list), {}
    for line in (RECORDINGS / f"jdk{java}.tsv").read_text().splitlines()[1:]:
        method, script, answers[script] = line.split("\t")
        if wanted(method):
            plan[method].append(script)
    assert plan
    return {row.method: row.differences[0] for row in compare(plan, answers, java, generator_class) if row.differences}


@pytest.mark.parametrize("java", [8, 11, 17, 21, 25])
def test_replay_without_a_jvm(java, monkeypatch):
    monkeypatch.setattr(
        "javarand._core.ziggurat.load_tables", lambda: pytest.fail("only the ziggurat pair may need a JDK")
    )
    assert replay(java, lambda method: method not in ZIGGURAT_PAIR) == {}


@pytest.mark.parametrize("java", [8, 11, 17, 21, 25])
def test_replay_of_the_ziggurat_pair(java, ziggurat):
    assert replay(java, ZIGGURAT_PAIR.__contains__) == {}


def test_the_recorder_gives_the_stored_file():
    recorded = runpy.run_path(RECORDINGS / "record.py")["recording"](jdk_of_release(8))
    assert recorded.splitlines()[1:] == (RECORDINGS / "jdk8.tsv").read_text().splitlines()[1:]


class OrsTheHalves(Random):
    def _long(self):
        return self._int() << 32 | self._int() % 2**32


class SkipsTheStepOfABoundOfOne(Random):
    def _below(self, bound):
        return super()._below(bound) if bound > 1 else 0


class KeepsTheSpareAfterANewSeed(Random):
    def setSeed(self, seed):
        self.state = Random(seed).state


@pytest.mark.parametrize(
    ("broken", "method"),
    [
        (OrsTheHalves, "nextLong()"),
        (SkipsTheStepOfABoundOfOne, "nextInt(bound)"),
        (KeepsTheSpareAfterANewSeed, "setSeed, skip, serialization"),
    ],
)
def test_the_scripts_catch_a_broken_generator(broken, method):
    assert method in replay(25, method.__eq__, broken)


def test_the_scripts_catch_the_c_librarys_logarithm(monkeypatch):
    monkeypatch.setattr("javarand._core.fdlibm.log", math.log)
    assert "nextGaussian()" in replay(25, "nextGaussian()".__eq__)


def test_the_scripts_catch_a_value_that_reaches_its_bound(monkeypatch):
    monkeypatch.setattr(RealRange, "scale", lambda span, unit: (unit * span.width + span.offset) * span.factor)
    assert "doubles" in replay(25, "doubles".__eq__)

"""Comparing the port's answers with a real JVM's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from javarand._core.generator import Random
from javarand._jvm.scripts import ABSENT, SEPARATOR, answer


@dataclass(frozen=True)
class Difference:
    script: str
    step: str
    """The first step that differs, or "the final state"."""
    in_java: str
    in_port: str


@dataclass(frozen=True)
class Row:
    """What the scripts of one method showed."""

    method: str
    scripts: int
    absent: bool
    """The JVM does not have the method."""
    differences: tuple[Difference, ...]


def compare(
    plan: Mapping[str, Sequence[str]],
    java_answers: Mapping[str, str],
    java: int,
    generator_class: type[Random] = Random,
) -> Iterator[Row]:
    for method, scripts in plan.items():
        found = (_difference(script, java_answers[script], answer(script, java, generator_class)) for script in scripts)
        absent = all(ABSENT in java_answers[script].split(SEPARATOR) for script in scripts)
        yield Row(method, len(scripts), absent, tuple(filter(None, found)))


def _difference(script: str, in_java: str, in_port: str) -> Difference | None:
    steps = [*script.split(" ")[1:], "the final state"]
    parts = zip(steps, in_java.split(SEPARATOR), in_port.split(SEPARATOR), strict=True)
    return next((Difference(script, step, theirs, ours) for step, theirs, ours in parts if theirs != ours), None)

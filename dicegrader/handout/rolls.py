"""A lab's right output for any seed, behind `dicegrader roll`. Internal.

The dice lab must answer at once, so whatever only a lab file needs is imported late.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from dicegrader.model.errors import InputError
from dicegrader.parts.dice.wording import DiceWording

if TYPE_CHECKING:
    from dicegrader.sandbox.confinement import Confinement

_LONG_RANGE = range(-(2**63), 2**63)


def print_rolls(
    seeds: list[str], lab: str = "dice", java_home: Path | None = None, confinement: Confinement = "required"
) -> None:
    """Print each seed's transcript or, with no seed, act as the lab's program."""
    numbers = [parse_seed(seed) for seed in seeds]
    wording = DiceWording()
    if lab != "dice":
        from dicegrader.handout.sample_runs import print_runs
        from dicegrader.labfile import read_lab
        from dicegrader.parts.dice.suite import DiceSuite
        from dicegrader.parts.running.built_in import BuiltInPart

        read = read_lab(lab)
        if read.kind == "custom" or read.problems:
            return print_runs(numbers, read, java_home, confinement)
        first = read.parts[0]
        if not (isinstance(first, BuiltInPart) and isinstance(first.suite, DiceSuite)):
            raise InputError("The Yahtzee lab has no seeds to roll. For its answers, use: dicegrader best-score")
        wording = first.suite.wording
    if numbers:
        sys.stdout.write("\n".join(map(wording.transcript, numbers)))
    else:
        print(wording.prompt, end="", flush=True)
        sys.stdout.write(wording.report(_typed_seed()))


def parse_seed(text: str) -> int:
    """A seed as Java's Scanner reads a long, thousands separators included."""
    if re.fullmatch(r"[-+]?(?:[0-9]{1,40}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6})", text):
        seed = int(text.replace(",", ""))
        if seed in _LONG_RANGE:
            return seed
    raise InputError(
        f'The seed "{text[:60]}" is not a long: a whole number from {_LONG_RANGE.start} to {_LONG_RANGE.stop - 1}.'
    )


def _typed_seed() -> int:
    for line in sys.stdin.buffer:
        if words := line.decode("utf-8-sig", "replace").split():
            return parse_seed(words[0])
    raise InputError("The input ended before a seed was given.")

"""A lab's right output for any seed, behind `dicegrader roll`. Internal.

The dice lab must answer at once, so whatever only a lab file needs is imported late.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from dicegrader.labs.dice.wording import Wording
from dicegrader.model.errors import InputError

if TYPE_CHECKING:
    from dicegrader.sandbox.confinement import Confinement

_LONG_RANGE = range(-(2**63), 2**63)


class Solution(NamedTuple):
    prompt: str
    transcript: Callable[[int], str]
    """The run for a seed as a terminal shows it."""
    respond: Callable[[BinaryIO], str]
    """What the program prints after its prompt, given standard input."""


def print_rolls(
    seeds: list[str], lab: str = "dice", java_home: Path | None = None, confinement: Confinement = "required"
) -> None:
    """Print each seed's transcript or, with no seed, act as the lab's program."""
    numbers = [parse_seed(seed) for seed in seeds]
    with _open_solution(lab, java_home, confinement) as solution:
        if numbers:
            sys.stdout.write("\n".join(solution.transcript(seed) for seed in numbers))
        else:
            print(solution.prompt, end="", flush=True)
            sys.stdout.write(solution.respond(sys.stdin.buffer))


def parse_seed(text: str) -> int:
    """A seed as Java's Scanner reads a long, thousands separators included."""
    if re.fullmatch(r"[-+]?(?:[0-9]{1,40}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6})", text):
        seed = int(text.replace(",", ""))
        if seed in _LONG_RANGE:
            return seed
    raise InputError(
        f'The seed "{text[:60]}" is not a long: a whole number from {_LONG_RANGE.start} to {_LONG_RANGE.stop - 1}.'
    )


@contextmanager
def _open_solution(lab: str, java_home: Path | None, confinement: Confinement) -> Iterator[Solution]:
    if lab == "dice":
        yield _dice_solution(Wording())
        return
    from dicegrader.grading.reference import open_reference
    from dicegrader.grading.workbench import open_workbench
    from dicegrader.labfile import choose_lab
    from dicegrader.labs.dice.lab import DiceLab

    choice = choose_lab(lab)
    if isinstance(choice.lab, DiceLab):
        yield _dice_solution(choice.lab.wording)
    elif choice.lab:
        raise InputError("The Yahtzee lab has no seeds to roll. For its answers, use: dicegrader best-score")
    else:
        with open_workbench(java_home, confinement) as workbench, open_reference(workbench, choice) as reference:
            yield _reference_solution(reference.opening(), reference.output_for)


def _dice_solution(wording: Wording) -> Solution:
    def respond(stdin: BinaryIO) -> str:
        for line in stdin:
            if words := line.decode("utf-8-sig", "replace").split():
                return wording.report(parse_seed(words[0]))
        raise InputError("The input ended before a seed was given.")

    return Solution(wording.prompt, wording.transcript, respond)


def _reference_solution(prompt: str, output_for: Callable[[str], str]) -> Solution:
    def transcript(seed: int) -> str:
        output = output_for(str(seed))
        return f"{prompt}{seed}\n{output.removeprefix(prompt)}" if prompt else output

    def respond(stdin: BinaryIO) -> str:
        typed = stdin.readline() if stdin.isatty() else stdin.read()
        return output_for(typed.decode("utf-8-sig", "replace")).removeprefix(prompt)

    return Solution(prompt, transcript, respond)

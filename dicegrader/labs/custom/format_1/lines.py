"""An output as the lines that count: prompts set apart, and the free echoes of the input left out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from dicegrader.judging.lines import Line, lines_of
from dicegrader.model.runs import Case, Outcome
from dicegrader.text.difference import split_lines
from dicegrader.text.display import lines_with_ends

_SAYS_IT_REPEATS = re.compile(r"(?i)\b(?:seed|entered|input|typed)\b")


@dataclass(frozen=True)
class Dialogue:
    """How the reference talks: what it prints before each read, and what its other lines look like."""

    prompts: tuple[str, ...]
    echoes: bool
    shapes: frozenset[str]

    @staticmethod
    def of(reference: Mapping[Case, Outcome]) -> Dialogue:
        longest = max(reference, key=lambda case: (len(case.input.split()), -case.rank))
        prompts = {line.text.rstrip("\r\n") for line in _prompts(reference[longest])}
        longest_first = tuple(sorted(prompts, key=lambda prompt: (-len(prompt), prompt)))
        lines = {case.input: _set_prompts_apart(run, longest_first, strict=False) for case, run in reference.items()}
        echoes = all(_echoes(typed, each) for typed, each in lines.items())
        shapes = frozenset(_shape(line.text) for each in lines.values() for line in each)
        return Dialogue(longest_first, echoes and bool(prompts), shapes)

    def expected_lines(self, outcome: Outcome, strict: bool) -> list[Line]:
        lines = _set_prompts_apart(outcome, self.prompts, strict)
        echoed = _after_prompts(lines) if self.echoes and not strict else []
        return [line for line in lines if line not in echoed]

    def actual_lines(
        self, outcome: Outcome, typed: str, wanted: Sequence[Line], strict: bool, is_picked: Callable[[str], object]
    ) -> list[Line]:
        lines = list(_set_own_prompts_apart(_set_prompts_apart(outcome, self.prompts, strict), outcome, wanted))
        if strict:
            return lines

        def is_surplus(line: Line) -> bool:
            return sum(other.text == line.text for other in lines) > sum(other.text == line.text for other in wanted)

        pieces = {*typed.split(), *(piece.strip() for piece in typed.split("\n"))} - {""}
        for line in _after_prompts(lines)[: len(wanted)]:
            if line.text in pieces and is_surplus(line):
                lines.remove(line)
        first_answer = next((line for line in lines if not line.asks), None)
        for line in lines[: len(wanted) + 1]:
            if re.findall(r"-?\d+", line.text) != [typed.strip()] or is_picked(line.text) or not is_surplus(line):
                continue
            # A line of the kind that the reference prints is an answer, even if it holds the seed: "Prime: 9".
            is_labelled = _shape(line.text) not in self.shapes and (
                line == first_answer or _SAYS_IT_REPEATS.search(line.text)
            )
            if is_labelled or (line == first_answer and line.text == typed.strip() and len(lines) > len(wanted)):
                lines.remove(line)
                break
        return lines


def _echoes(typed: str, lines: Sequence[Line]) -> bool:
    """Whether each line of input is repeated after its prompt, and is not the answer itself."""
    repeated = [line.text for line in _after_prompts(lines)]
    return repeated == [line.strip() for line in typed.strip().split("\n")] and len(lines) > 2 * len(repeated)


def _shape(text: str) -> str:
    return re.sub(r"-?\d+", "#", text[:200])


def _after_prompts(lines: Sequence[Line]) -> list[Line]:
    return [line for before, line in pairwise(lines) if before.asks and not line.asks]


def _set_prompts_apart(outcome: Outcome, prompts: Sequence[str], strict: bool) -> list[Line]:
    """On a pipe nothing ends a prompt's line, so what follows it is cut off as a line of its own."""
    output, lines = outcome.stdout.decode("utf-8", "replace"), []
    for number, text in enumerate(lines_with_ends(output) if strict else split_lines(output), 1):
        offset = 0
        while prompt := next((each for each in prompts if _starts(text[offset:], each, strict)), None):
            lines.append(Line(number, offset, prompt, asks=True))
            offset += len(prompt)
        if offset < len(text) or not offset:
            lines.append(Line(number, offset, text[offset:]))
    return lines


def _starts(text: str, prompt: str, strict: bool) -> bool:
    return text.startswith(prompt) or (not strict and text == prompt.rstrip())


def _prompts(outcome: Outcome) -> Iterator[Line]:
    for index, line in enumerate(line for line in lines_of(outcome) if line.asks):
        # A finished line after an earlier input may be the answer to that input.
        is_first = index == 0 and outcome.reads[0] > 0
        if is_first or not line.text.endswith("\n") or line.text.rstrip().endswith((":", "?", ">")):
            yield line


def _set_own_prompts_apart(lines: Sequence[Line], outcome: Outcome, wanted: Sequence[Line]) -> Iterator[Line]:
    """A reworded or added prompt must not take the answer on its line down with it."""
    right = {line.text for line in wanted}
    prompts = list(_prompts(outcome))
    for line in lines:
        for prompt in prompts if line.text not in right else ():
            cut = prompt.offset + len(prompt.text) - line.offset
            if prompt.number == line.number and 0 < cut < len(line.text):
                yield line._replace(text=line.text[:cut], asks=True)
                line = line.after(cut)
        yield line

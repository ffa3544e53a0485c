"""An output as the lines that count: prompts set apart, and the free echoes of the input left out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from dicegrader.labs.difference import split_lines
from dicegrader.text import lines_with_ends

_SAYS_IT_REPEATS = re.compile(r"(?i)\b(?:seed|entered|input|typed)\b")


class Line(NamedTuple):
    number: int
    offset: int
    text: str
    is_prompt: bool = False


@dataclass(frozen=True)
class Dialogue:
    """How the reference talks: what it prints before each read, and what its other lines look like."""

    prompts: tuple[str, ...]
    echoes: bool
    shapes: frozenset[str]

    @staticmethod
    def of(prompts: Sequence[str], outputs: Mapping[str, str]) -> Dialogue:
        """From the reference's prompts, and its output for each input."""
        longest_first = tuple(sorted(set(prompts), key=lambda prompt: (-len(prompt), prompt)))
        lines = {typed: _set_prompts_apart(output, longest_first, strict=False) for typed, output in outputs.items()}
        echoes = all(_echoes(typed, each) for typed, each in lines.items())
        shapes = frozenset(_shape(line.text) for each in lines.values() for line in each)
        return Dialogue(longest_first, echoes and bool(prompts), shapes)

    def expected_lines(self, output: str, strict: bool) -> list[Line]:
        lines = _set_prompts_apart(output, self.prompts, strict)
        echoed = _after_prompts(lines) if self.echoes and not strict else []
        return [line for line in lines if line not in echoed]

    def actual_lines(
        self, output: str, typed: str, wanted: Sequence[Line], strict: bool, is_picked: Callable[[str], object]
    ) -> list[Line]:
        lines = list(_set_other_prompts_apart(_set_prompts_apart(output, self.prompts, strict), wanted))
        if strict:
            return lines

        def is_surplus(line: Line) -> bool:
            return sum(other.text == line.text for other in lines) > sum(other.text == line.text for other in wanted)

        pieces = {*typed.split(), *(piece.strip() for piece in typed.split("\n"))} - {""}
        for line in _after_prompts(lines)[: len(wanted)]:
            if line.text in pieces and is_surplus(line):
                lines.remove(line)
        first_answer = next((line for line in lines if not line.is_prompt), None)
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
    return [line for before, line in pairwise(lines) if before.is_prompt and not line.is_prompt]


def _set_prompts_apart(output: str, prompts: Sequence[str], strict: bool) -> list[Line]:
    """On a pipe nothing ends a prompt's line, so what follows it is cut off as a line of its own."""
    lines = []
    for number, text in enumerate(lines_with_ends(output) if strict else split_lines(output), 1):
        offset = 0
        while prompt := next((each for each in prompts if _starts(text[offset:], each, strict)), None):
            lines.append(Line(number, offset, prompt, is_prompt=True))
            offset += len(prompt)
        if offset < len(text) or not offset:
            lines.append(Line(number, offset, text[offset:]))
    return lines


def _starts(text: str, prompt: str, strict: bool) -> bool:
    return text.startswith(prompt) or (not strict and text == prompt.rstrip())


def _set_other_prompts_apart(lines: Sequence[Line], wanted: Sequence[Line]) -> Iterator[Line]:
    """A reworded or added prompt must not take the answer on its line down with it."""
    lacks_a_prompt = sum(line.is_prompt for line in lines) < sum(line.is_prompt for line in wanted)
    answers = _after_prompts(wanted) or [line for line in wanted[:1] if not line.is_prompt]
    labels = [re.split(r"-?\d|(?<=:)", answer.text)[0] for answer in answers]
    right = {line.text for line in wanted}
    for line in lines:
        cut = 0
        if line.text not in right and (lacks_a_prompt or line.number == 1):
            found = [line.text.find(label, 1) for label in labels if label.strip() and not line.text.startswith(label)]
            found += [
                len(line.text) - len(answer.text)
                for answer in answers
                if answer.text and line.text.endswith(answer.text)
            ]
            # Without this, the "Not " of "Not prime" would pass for a prompt.
            ending = r"[:?> ]$" if lacks_a_prompt else r"[:?>] ?$"
            cut = next((at for at in found if at > 0 and re.search(ending, line.text[:at])), 0)
        if cut:
            yield line._replace(text=line.text[:cut], is_prompt=True)
        yield line._replace(offset=line.offset + cut, text=line.text[cut:])

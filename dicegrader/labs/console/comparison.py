"""Comparing one output with the reference's, line by line, and charging each difference to one criterion."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from dicegrader.labs.console.plan import LineCriterion
from dicegrader.labs.difference import describe_line_difference, quote, split_lines

# Aligning is quadratic at worst, and a runaway program's thousands of extra lines tell nothing new.
_MAX_EXTRA_LINES = 200


class Line(NamedTuple):
    number: int
    offset: int
    text: str


class Comparison(NamedTuple):
    faults: dict[str, str]
    """For each criterion that the output fails, its first difference."""
    reports: bool
    """Whether any line but the prompt is right, or at least one that a pattern picks."""


def compare(
    expected: str, actual: str, typed: str, prompt: str, criteria: Sequence[LineCriterion], strict: bool
) -> Comparison:
    wanted, found = (_lines(output, typed, prompt, strict) for output in (expected, actual))
    if not strict:
        wanted, found = _drop_repeated_input(wanted, found, typed, criteria)
    found = found[: len(wanted) + _MAX_EXTRA_LINES]
    owners = _owners(wanted, criteria)
    faults: dict[str, str] = {}
    reports = any(_picked_by(line.text, criteria) for line in found if line.text != prompt)
    matcher = SequenceMatcher(None, [line.text for line in wanted], [line.text for line in found], autojunk=False)
    for change, start, end, found_start, found_end in matcher.get_opcodes():
        if change == "equal":
            reports |= any(line.text.strip() and line.text != prompt for line in wanted[start:end])
            continue
        for index, line in _pair_up(range(start, end), found[found_start:found_end], owners, criteria):
            if index is not None and line is not None:
                difference = describe_line_difference(line.number, wanted[index].text, line.text, line.offset)
                faults.setdefault(owners[index], difference)
            elif index is not None:
                faults.setdefault(owners[index], f"The line {quote(wanted[index].text)} is missing.")
            elif line is not None:
                neighbour = owners[max(0, end - 1)] if owners else None
                owner = _picked_by(line.text, criteria) or _catch_all(criteria) or neighbour or _first(criteria)
                faults.setdefault(owner, f"Line {line.number} is extra: {quote(line.text)}.")
    return Comparison(faults, reports or not faults)


def criterion_for_ending(expected: str, criteria: Sequence[LineCriterion]) -> str:
    """Where no criterion judges the ending, not finishing counts as a stray line after the last."""
    chosen = next((each.criterion.name for each in criteria if each.judges_ending), None) or _catch_all(criteria)
    return chosen or _owners([Line(0, 0, text) for text in split_lines(expected) or [""]], criteria)[-1]


def owners_of(expected: str, typed: str, prompt: str, criteria: Sequence[LineCriterion]) -> set[str]:
    """The criteria that have a line in the reference's output."""
    return set(_owners(_lines(expected, typed, prompt, strict=False), criteria))


def _lines(output: str, typed: str, prompt: str, strict: bool) -> list[Line]:
    """The lines that count. The prompt is one by itself, since on a pipe the next line follows it directly."""
    texts = re.findall(r"[^\n]*\n|[^\n]+", output) if strict else split_lines(output)
    lines = [Line(number, 0, text) for number, text in enumerate(texts, 1)]
    if not prompt or not lines:
        return lines
    first = lines[0].text
    if not first.startswith(prompt) and (strict or first != prompt.rstrip()):
        # A wrong prompt must not take the report's first line down with it.
        other = re.match(r"[^:?>]*[:?>] ?", first) if prompt.rstrip().endswith((":", "?", ">")) else None
        if not other or SequenceMatcher(None, other[0].lower(), prompt.lower()).ratio() < 0.5:
            return lines
        prompt = other[0]
    rest = [Line(1, len(prompt), first[len(prompt) :])] if first[len(prompt) :] else []
    rest += lines[1:]
    if not strict and rest and rest[0].text == typed.strip() and rest[0].number == 1:
        del rest[0]
    return [Line(1, 0, prompt), *rest]


def _drop_repeated_input(
    wanted: list[Line], found: list[Line], typed: str, criteria: Sequence[LineCriterion]
) -> tuple[list[Line], list[Line]]:
    """One line that only repeats the seed is free to add. A line that could be an answer is never taken for one."""
    seed = typed.strip()
    if not re.fullmatch(r"-?\d+", seed) or len(found) <= len(wanted):
        return wanted, found
    for index, line in enumerate(found):
        is_surplus = sum(line.text == other.text for other in found) > sum(line.text == other.text for other in wanted)
        if re.findall(r"-?\d+", line.text) == [seed] and is_surplus and not _picked_by(line.text, criteria):
            return wanted, found[:index] + found[index + 1 :]
        if index > len(wanted):
            break
    return wanted, found


def _pair_up(
    indexes: range, lines: list[Line], owners: list[str], criteria: Sequence[LineCriterion]
) -> list[tuple[int | None, Line | None]]:
    """Expected lines with the lines printed in their place: first by criterion, then in order."""
    pairs: list[tuple[int | None, Line | None]] = []
    left, unpaired = list(indexes), []
    for line in lines:
        owner = _picked_by(line.text, criteria)
        index = next((index for index in left if owners[index] == owner), None)
        if index is None:
            unpaired.append(line)
        else:
            left.remove(index)
            pairs.append((index, line))
    return [*pairs, *zip_longest(left, unpaired)]


def _picked_by(text: str, criteria: Sequence[LineCriterion]) -> str | None:
    line = text.rstrip("\r\n")[:1000]
    return next((each.criterion.name for each in criteria if each.pattern and each.pattern.search(line)), None)


def _catch_all(criteria: Sequence[LineCriterion]) -> str | None:
    return next((each.criterion.name for each in criteria if not each.pattern and not each.judges_ending), None)


def _first(criteria: Sequence[LineCriterion]) -> str:
    return next(each.criterion.name for each in criteria if not each.judges_ending)


def _owners(lines: Sequence[Line], criteria: Sequence[LineCriterion]) -> list[str]:
    """Each line's criterion. With no catch-all, an unpicked line goes with the line before it."""
    owners: list[str] = []
    for line in lines:
        owner = _picked_by(line.text, criteria) or _catch_all(criteria)
        owners.append(owner or (owners[-1] if owners else _first(criteria)))
    return owners

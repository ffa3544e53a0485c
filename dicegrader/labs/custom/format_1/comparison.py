"""Comparing one output with the reference's, line by line, and charging each difference to one criterion."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from dicegrader.judging.lines import Line
from dicegrader.labs.custom.format_1.plan import ConsolePlan
from dicegrader.text.difference import describe_extra_line, describe_line_difference, quote

# Aligning is quadratic at worst, and a runaway program's thousands of extra lines tell nothing new.
_MAX_EXTRA_LINES = 200


class Comparison(NamedTuple):
    faults: dict[str | None, str]
    """For each criterion that the output fails, its first difference. Under None, one that no criterion judges."""
    reports: bool
    """Whether any line but a prompt is right, or at least one that a pattern picks."""


def compare(wanted: Sequence[Line], found: Sequence[Line], plan: ConsolePlan) -> Comparison:
    found = found[: len(wanted) + _MAX_EXTRA_LINES]
    faults: dict[str | None, str] = {}
    reports = any(plan.picked_by(line.text) for line in found if not line.asks)
    matcher = SequenceMatcher(None, [line.text for line in wanted], [line.text for line in found], autojunk=False)
    for change, start, end, found_start, found_end in matcher.get_opcodes():
        if change == "equal":
            reports |= any(line.text.strip() and not line.asks for line in wanted[start:end])
            continue
        for expected, actual in _pair_up(wanted[start:end], found[found_start:found_end], plan):
            if expected and actual:
                before = ""
                for line in (each for each in found if each.number == actual.number and each.offset < actual.offset):
                    before = before.ljust(line.offset) + line.text
                fault = describe_line_difference(actual.number, expected.text, actual.text, before.ljust(actual.offset))
                faults.setdefault(plan.owner_of(expected.text), fault)
            elif expected:
                faults.setdefault(plan.owner_of(expected.text), f"The line {quote(expected.text)} is missing.")
            elif actual:
                faults.setdefault(plan.owner_of(actual.text), describe_extra_line(actual.number, actual.text))
    for name in {plan.picked_by(line.text) for line in found} - {None}:
        ours, theirs = ([line.text for line in lines if plan.picked_by(line.text) == name] for lines in (wanted, found))
        if name in faults and ours == theirs:
            del faults[name]
            faults.setdefault(plan.catch_all, f"The line {quote(ours[0])} is out of order.")
        elif ours != theirs:
            faults.setdefault(name, f"The line {quote(theirs[-1])} does not belong here.")
    return Comparison(faults, reports or not faults)


def _pair_up(wanted: Sequence[Line], found: Sequence[Line], plan: ConsolePlan) -> list[tuple[Line | None, Line | None]]:
    """Expected lines with the lines printed in their place: first by criterion, then in order."""
    pairs: list[tuple[Line | None, Line | None]] = []
    left, unpaired = list(wanted), []
    for line in found:
        kind = plan.picked_by(line.text), line.asks
        match = next((each for each in left if (plan.picked_by(each.text), each.asks) == kind), None)
        if match:
            left.remove(match)
            pairs.append((match, line))
        elif line.asks:
            pairs.append((None, line))
        else:
            unpaired.append(line)
    return [*pairs, *zip_longest(left, unpaired)]

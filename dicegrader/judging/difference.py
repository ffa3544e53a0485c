"""Where two outputs first differ, and how a run ended, as faults."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from operator import eq

from dicegrader.model.results import Fault
from dicegrader.model.runs import Ending, Outcome
from dicegrader.text.display import lines_with_ends

_LINES_AHEAD = 6


def split_lines(output: str) -> list[str]:
    """The lines that count: without CRs and spaces at their ends, and without blank lines after the last."""
    lines = [line.rstrip(" \t\r") for line in output.split("\n")]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def first_difference(
    expected: Sequence[str], actual: Sequence[str], are_alike: Callable[[str, str], bool] = eq
) -> Fault | None:
    for at, (wanted, found) in enumerate(zip_longest(expected, actual)):
        if wanted is None or found is None or not (wanted == found or are_alike(wanted, found)):
            if wanted is not None and found is not None:
                wanted, found = _one_or_both(expected[at:], actual[at:])
            is_blank = not (wanted or "").strip() and not (found or "").strip()
            before = expected[at - 1] if at and is_blank else ""
            return Fault("wording", expected=before, expected_line=wanted, actual_line=found)
    return None


def _one_or_both(expected: Sequence[str], actual: Sequence[str]) -> tuple[str | None, str | None]:
    """The first line of each, or only the one that the other text lacks."""
    wanted, found = expected[0], actual[0]
    if bool(wanted.strip()) != bool(found.strip()):
        return (None, found) if wanted.strip() else (wanted, None)
    if wanted in actual[1:_LINES_AHEAD]:
        return None, found
    if found in expected[1:_LINES_AHEAD]:
        return wanted, None
    if set(wanted.casefold().split()).isdisjoint(found.casefold().split()) and len(expected) != len(actual):
        return (None, found) if len(actual) > len(expected) else (wanted, None)
    return wanted, found


def first_byte_difference(expected: str, actual: str) -> Fault | None:
    return first_difference(lines_with_ends(expected), lines_with_ends(actual))


def exception_in(outcome: Outcome) -> str:
    """Its name, without its package or outer class. Empty if none was thrown."""
    thrown = outcome.trace.partition("\n")[0].partition(":")[0] if outcome.ending is Ending.EXCEPTION else ""
    return re.split(r"[.$]", thrown)[-1]


def ending_fault(outcome: Outcome) -> Fault:
    return Fault("ending", outcome.ending.name, actual=exception_in(outcome))

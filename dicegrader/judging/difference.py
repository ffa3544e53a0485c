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
                is_extra = not found.strip() or (wanted.strip() and wanted in actual[at + 1 : at + _LINES_AHEAD])
                is_lacking = not wanted.strip() or found in expected[at + 1 : at + _LINES_AHEAD]
                if is_extra and (wanted.strip() or found.strip()):
                    wanted = None
                elif is_lacking and found.strip():
                    found = None
            return Fault("wording", expected_line=wanted, actual_line=found)
    return None


def first_byte_difference(expected: str, actual: str) -> Fault | None:
    return first_difference(lines_with_ends(expected), lines_with_ends(actual))


def exception_in(outcome: Outcome) -> str:
    """Its name, without its package or outer class. Empty if none was thrown."""
    thrown = outcome.trace.partition("\n")[0].partition(":")[0] if outcome.ending is Ending.EXCEPTION else ""
    return re.split(r"[.$]", thrown)[-1]


def ending_fault(outcome: Outcome) -> Fault:
    return Fault("ending", outcome.ending.name, actual=exception_in(outcome))

"""Comparing what a method returned. It has no wording: numbers are numbers, arrays their contents, text is exact."""

from __future__ import annotations

import re
from decimal import Decimal

from dicegrader.judging.fair.equality import are_close

# As CallDriver.java writes a value.
_PART = re.compile(r'"(?:\\.|[^"\\])*"|(?P<number>-?[0-9]+(?P<decimals>\.[0-9]+(?:E[-+]?[0-9]{1,3})?)?)|\S', re.DOTALL)


def is_same_value(wanted: str, found: str, tolerance: float) -> bool:
    ours, theirs = list(_PART.finditer(wanted)), list(_PART.finditer(found))
    return len(ours) == len(theirs) and all(_is_same(*both, tolerance) for both in zip(ours, theirs, strict=True))


def _is_same(wanted: re.Match[str], found: re.Match[str], tolerance: float) -> bool:
    if not (wanted["number"] and found["number"]):
        return wanted[0] == found[0]
    right, given = Decimal(wanted[0]), Decimal(found[0])
    return right == given or (bool(wanted["decimals"]) and are_close(right, given, tolerance))

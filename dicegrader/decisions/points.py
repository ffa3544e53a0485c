"""Scores and adjustments as people type them, in a file or on the review page."""

from __future__ import annotations

import re
import unicodedata

from dicegrader.model.errors import InputError
from dicegrader.tables.cells import read_number

# An apostrophe is how a spreadsheet is kept from taking the sign for a formula's.
_SIGNED = re.compile(r"'?\s*(?P<sign>[-+\u2212\u2013])?\s*(?P<rest>.*)", re.DOTALL)


def read_score(text: str, what: str = "the score") -> float:
    if _parts(text)["sign"]:
        raise InputError(f'{what} is "{text}". It must be a plain number. To add or take off points, use "adjust".')
    return float(read_number(text, what))


def read_adjustment(text: str) -> float:
    parts = _parts(text)
    if not re.fullmatch(r"[0-9.,][0-9.,Ee+]*", parts["rest"]):
        raise InputError(f'the adjustment is "{text}". It must be a number of points, such as +5 or -2.5.')
    size = float(read_number(parts["rest"], "the adjustment"))
    return size if parts["sign"] in (None, "+") else -size


def _parts(text: str) -> re.Match[str]:
    parts = _SIGNED.fullmatch(unicodedata.normalize("NFKC", text).strip())
    assert parts
    return parts

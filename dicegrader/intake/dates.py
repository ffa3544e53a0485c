"""The dates and times that sites write into names, and which of several is the latest. Internal."""

from __future__ import annotations

import re
from collections.abc import Collection
from datetime import datetime

_WORD = r"[^\W\d_]{3,10}\.?"
# Eight digits alone may be a student number, so they are a date only before a time with seconds.
DATE = (
    rf"(?P<date>{_WORD}\s\d{{1,2}},?\s\d{{4}}|\d{{1,2}}\.?\s(?:de\s)?{_WORD},?\s(?:de\s)?\d{{4}}"
    r"|\d{4}[-._]\d\d[-._]\d\d|\d{1,2}[-._]\d{1,2}[-._]\d{4}|20\d{6}(?=[-_T ]?\d{6}(?!\d)))"
)
TIME = (
    r"(?P<hour>\d{1,2})(?:[-:_.]|\s?h\s?|\s)?(?P<minute>\d\d)(?:[-:_.m]?(?P<second>\d\d))??(?![-:_.m]?\d\d)"
    r"(?:\s?(?P<half>[AaPp])\.?\s?[Mm]\.?)?"
)
STAMP = re.compile(rf"(?<!\d){DATE}(?:(?:,?\s|[-_T])?{TIME})?(?!\d)")
# How the months begin in English, French, Spanish, Portuguese, German and Dutch.
_MONTHS = (
    "jan|ene", "feb|f[eé]v", "m[aä]r|mrt|maa", "a[pvb]r", "ma[yi]|mei", "jun|juin",
    "jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[cku]t", "nov", "d[eé][cz]|dic",
)  # fmt: skip


def latest_of(stamps: Collection[str]) -> set[str]:
    """Those `STAMP`s that name the latest moment. None do where that is in doubt, as between 03-04 and 04-03."""
    if len(set(stamps)) == 1:
        return set(stamps)
    verdicts = []
    for day_first in (True, False):
        times = {stamp: time for stamp in stamps if (time := _time(stamp, day_first))}
        if times.keys() == set(stamps):
            latest = max(times.values())
            verdicts.append({stamp for stamp, time in times.items() if time == latest})
    return verdicts[0] if verdicts and verdicts[0] == verdicts[-1] else set()


def is_real(stamp: str) -> bool:
    return any(_time(stamp, day_first) for day_first in (True, False))


def _time(stamp: str, day_first: bool) -> datetime | None:
    """None where there is no such day, or the month is in a language that we do not know."""
    match = STAMP.fullmatch(stamp)
    if match is None:
        return None
    date = match["date"]
    numbers = [
        int(number) for number in ((date[:4], date[4:6], date[6:]) if date.isdigit() else re.findall(r"\d+", date))
    ]
    if word := re.search(_WORD, date):
        month = next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, word[0].lower())), 0)
        day, year = numbers
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers if day_first else (numbers[1], numbers[0], numbers[2])
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "Pp" else 0)
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None

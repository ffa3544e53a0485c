"""Brightspace (D2L): the names in an assignment download, and the grade export. Internal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from dicegrader.lms.sheet import Enrolment, GradeColumn, Sheet, cells_of, full_name
from dicegrader.model.downloads import Download, Handin, Listing, Upload, latest_attempt_notes
from dicegrader.model.submissions import Person, Student
from dicegrader.tables.cells import Row, Table

_WORD = r"[^\W\d_]{3,10}\.?"
_DATE = (
    rf"{_WORD}\s\d{{1,2}},?\s\d{{4}}|\d{{1,2}}\.?\s(?:de\s)?{_WORD},?\s(?:de\s)?\d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d{1,2}[-._]\d{1,2}[-._]\d{4}"
)
_TIME = r"(?P<hour>\d{1,2})(?:[:_.]|\s?h\s?|\s)?(?P<minute>\d\d)(?:\s?(?P<half>[AaPp])\.?\s?[Mm]\.?)?"
_ENTRY = re.compile(
    rf"(?P<user>[0-9]+)-(?P<folder>[0-9]+)\s?-\s?(?P<who>.+?)\s?-\s?(?P<when>(?P<date>{_DATE}),?\s{_TIME})"
    r"(?:\s?-\s?(?P<file>.*[^/])/?|/)",
    re.DOTALL,
)
# How the months begin in English, French, Spanish, Portuguese, German and Dutch.
_MONTHS = (
    "jan|ene", "feb|f[eé]v", "m[aä]r|mrt|maa", "a[pvb]r", "ma[yi]|mei", "jun|juin",
    "jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[cku]t", "nov", "d[eé][cz]|dic",
)  # fmt: skip
_GRADE_TITLE = re.compile(r"(?P<name>.+?)\sPoints\sGrade\s?(?P<details><.*>)?", re.DOTALL | re.IGNORECASE)
_MAX_POINTS = re.compile(r"Max\s?Points:\s?([^\s>]+)", re.IGNORECASE)


class _Entry(NamedTuple):
    entry: str
    user: str
    folder: str
    who: str
    when: str
    time: datetime | None
    file: str


def _parse(entry: str) -> _Entry | None:
    match = _ENTRY.fullmatch(entry)
    if match is None:
        return None
    who = match["who"].strip()
    return _Entry(entry, match["user"], match["folder"], who, match["when"], _time(match), match["file"] or "")


def _time(match: re.Match[str]) -> datetime | None:
    """None where the date is ambiguous, such as 03-04-2031, or in a language that we do not know."""
    numbers = [int(number) for number in re.findall(r"\d+", match["date"])]
    if word := re.search(_WORD, match["date"]):
        month = next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, word[0].lower())), 0)
        day, year = numbers
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "Pp" else 0)
    try:
        return datetime(year, month, day, hour, int(match["minute"]))
    except ValueError:
        return None


def read_download(listing: Listing) -> Download | None:
    entries = [entry for entry in map(_parse, listing.entries) if entry]
    if not entries:
        return None
    # That the first number is the user's is not documented. If it does not tell people apart, both are used.
    first_is_user = len({entry.user for entry in entries}) == len({(entry.user, entry.who) for entry in entries})
    by_owner: dict[tuple[str, str], list[_Entry]] = {}
    for entry in entries:
        student_id = entry.user if first_is_user else f"{entry.user}-{entry.folder}"
        by_owner.setdefault((student_id, entry.who), []).append(entry)
    handins = tuple(_handin(student_id, own) for (student_id, _), own in by_owner.items())
    return Download("brightspace", handins, frozenset(entry.entry for entry in entries) | {"index.html"})


def _handin(student_id: str, entries: list[_Entry]) -> Handin:
    person = _person(entries[0].who)
    student = Student(student_id, person.name, members=(person,))
    attempts = {entry.when for entry in entries}
    if len(attempts) > 1 and any(entry.time is None for entry in entries):
        dates = "; ".join(sorted(attempts))
        return Handin(student, (), rejection=f"Cannot tell which attempt is the latest ({dates}). Remove the others.")
    latest = max(entries, key=lambda entry: entry.time or datetime.min)
    uploads = tuple(Upload(entry.entry, entry.file) for entry in entries if entry.time == latest.time)
    return Handin(student, uploads, latest_attempt_notes(len(attempts), latest.when))


def _person(who: str) -> Person:
    """Some sites put a student number or username before or after the name."""
    fields = [field.strip() for field in re.split(r"\s-\s?|-\s|(?<=\d)-(?=\D)|(?<=[^\d\s])-(?=\d{4})", who)]
    words = [word for field in fields for word in field.split()]
    keys = [word for word in words if len(re.findall(r"\d", word)) >= 3]
    has_full_name = any(" " in field for field in fields)
    keys += [field for field in fields if has_full_name and field and " " not in field and field not in keys]
    name = " ".join(word for word in words if word not in keys)
    return Person(name or None, tuple(key.strip("()[],") for key in keys))


def is_gradebook_header(rows: Sequence[Row]) -> bool:
    titles = set(rows[0].titles)
    has_grades = any(_GRADE_TITLE.fullmatch(cell.text) for cell in rows[0].cells)
    return bool(titles & {"orgdefinedid", "username"}) and (has_grades or "endoflineindicator" in titles)


def read_sheet(table: Table) -> Sheet:
    keys = table.columns("OrgDefinedId", "Username", "Email")
    name = full_name(table, ("First Name",), ("Last Name",))
    enrolments = []
    for row in table.rows:
        # The `#` keeps a spreadsheet from dropping leading zeros.
        if school_keys := tuple(filter(None, (key.removeprefix("#") for key in cells_of(row, keys)))):
            enrolments.append(Enrolment(row, "", school_keys, " ".join(cells_of(row, name))))
    columns = []
    for index, cell in enumerate(table.header.cells):
        if match := _GRADE_TITLE.fullmatch(cell.text):
            maximum = _MAX_POINTS.search(match["details"] or "")
            columns.append(
                GradeColumn(index, cell.text, match["name"], "", maximum[1] if maximum else "", table.header)
            )
    return Sheet("brightspace", tuple(enrolments), tuple(columns), "capped")

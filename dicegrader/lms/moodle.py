"""Moodle: the names in "Download all submissions", and the offline grading worksheet. Internal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dicegrader.lms.sheet import Enrolment, GradeColumn, Sheet, cells_of, key_columns
from dicegrader.model.downloads import TYPED_ENTRY_NOTE, Download, Handin, Layout, Listing, Upload
from dicegrader.model.submissions import Student
from dicegrader.tables.cells import Row, Table, plain_title
from dicegrader.tables.lookup import exact_key

LAYOUT = Layout("moodle", has_teams=True)
# The default team has no number.
_ENTRY = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<number>[0-9]+))?_assignsubmission_(?P<plugin>[a-z0-9]+))(?:_(?P<file>.*?))?/?",
    re.DOTALL,
)
_IDENTIFIER = re.compile(r"[^0-9]+?\s?(?P<number>[0-9]+)")

# The worksheet's titles follow the instructor's language. In others, its columns are found by their places.
_NAME = ("Full name", "Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo", "Volledige naam")
_GRADE = ("Grade", "Bewertung", "Note", "Calificación", "Nota", "Valutazione", "Cijfer")
_MAXIMUM = ("Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima", "Nota máxima", "Maximumcijfer")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep")
_KEYS = ("Username", "ID number", "Email address", "ID-Nummer", "Anmeldename", "Numéro d'identification")
_NO = ("no", "nein", "non", "não", "nee", "nej", "nei", "ei", "nie", "ne", "нет", "否", "いいえ")


def read_download(listing: Listing) -> Download | None:
    by_owner: dict[str, list[re.Match[str]]] = {}
    for match in map(_ENTRY.fullmatch, listing.entries):
        if match and (owner := match["number"] or match["name"]):
            by_owner.setdefault(owner, []).append(match)
    if not by_owner:
        return None
    # Anonymous marking calls everyone "Participant", in the instructor's language.
    is_anonymous = len(by_owner) > 1 and len({match["name"] for own in by_owner.values() for match in own}) == 1
    handins = []
    for owner, matches in by_owner.items():
        # A team's number and a person's come from different counters, so one number may have two owners.
        by_name: dict[str, list[re.Match[str]]] = {}
        for match in matches:
            by_name.setdefault(match["name"], []).append(match)
        for name, own in by_name.items():
            handins.append(_handin(owner if len(by_name) == 1 else f"{name}_{owner}", own, is_anonymous))
    claimed = frozenset(match.string for matches in by_owner.values() for match in matches)
    return Download(LAYOUT, tuple(handins), claimed)


def _handin(student_id: str, matches: list[re.Match[str]], is_anonymous: bool) -> Handin:
    files = [match for match in matches if match["plugin"] == "file"]
    first = (files or matches)[0]
    is_flat = bool(first["file"]) or not first.string.endswith("/")
    feedback_entry = (first["prefix"] + "_" if is_flat else first.string) + "feedback.txt"
    name = first["name"].replace("_", " ").strip()
    is_nameless = is_anonymous or name in ("", "Participant")
    student = Student(student_id, None if is_nameless else name, feedback_entry=feedback_entry)
    uploads = tuple(
        Upload(match.string, match["file"] or ("" if match.string.endswith("/") else match.string)) for match in matches
    )
    return Handin(student, uploads, () if files else (TYPED_ENTRY_NOTE,))


def is_gradebook_header(rows: Sequence[Row]) -> bool:
    return "identifier" in rows[0].titles and len(rows[0].cells) > 1


def is_translated_header(rows: Sequence[Row]) -> bool:
    """Whether the next row starts as a worksheet's rows do in any language: a word, a space and a number."""
    if len(rows) < 2 or sum(map(bool, rows[0].titles)) < 4 or _IDENTIFIER.fullmatch(rows[0].text(0)):
        return False
    titles = set(rows[0].titles)
    if titles & set(map(plain_title, _GRADE)) and titles & set(map(plain_title, _MAXIMUM)):
        # German, for one, has no space there.
        return _IDENTIFIER.fullmatch(rows[1].text(0)) is not None
    return re.fullmatch(r"[^0-9]+\s[0-9]+|[^\x00-\x7f]+[0-9]+", rows[1].text(0)) is not None


def read_sheet(table: Table) -> Sheet:
    identifier = table.column("Identifier") or 0
    is_english = bool(table.columns("Identifier"))
    numbers = {row: match["number"] for row in table.rows if (match := _IDENTIFIER.fullmatch(row.text(identifier)))}
    rows = list(numbers)
    columns = _grade_columns(table, rows)
    name = table.column(*_NAME)
    keys = table.columns(*_KEYS)
    group = table.columns(*_GROUP)
    may_be_group = group or ([] if is_english else list(range(2, len(table.header.cells))))
    changeable = table.column("Grade can be changed")
    if not is_english and columns:
        # The name comes second, unless marking is anonymous, and the column after the maximum tells of locks.
        if name is None and 2 * len({row.text(1) for row in rows}) > len(rows) and columns[0].index > 1:
            name = 1
        keys += key_columns(rows, range(2, columns[0].index))
        changeable = columns[-1].index + 2
        answers = {exact_key(row.text(changeable)) for row in rows}
        if len(answers) == 2 and all(map(str.isalpha, answers)) and answers.isdisjoint(_NO):
            caution = (
                f'Rows differ in "{table.header.text(changeable)}". If that marks locked grades, Moodle skips them.'
            )
            columns = tuple(replace(column, caution=caution) for column in columns)
    enrolments = []
    for row, number in numbers.items():
        emails = [cell.text for cell in row.cells if re.fullmatch(r"[^\s@]+@[^\s@]+", cell.text)][:1]
        school_keys = (*cells_of(row, keys), *emails)
        locked = exact_key(row.text(changeable)) in _NO
        enrolments.append(Enrolment(row, number, school_keys, row.text(name), cells_of(row, may_be_group), locked))
    return Sheet("moodle", tuple(enrolments), columns, "skipped", has_teams=bool(group))


def _grade_columns(table: Table, rows: list[Row]) -> tuple[GradeColumn, ...]:
    """The column before the maximum, which is a number that is the same in every row."""
    grade, known_maximum = table.column(*_GRADE), table.column(*_MAXIMUM)
    if not rows:
        return ()
    if grade is not None and known_maximum is None and table.columns("Scale"):
        raise table.error(table.header, "the assignment is graded on a scale. Set its grade type to Point in Moodle.")
    number = partial(table.number, what="the maximum")
    columns = []
    for index in range(1, len(table.header.cells)) if grade is None else [grade]:
        maximum = index + 1 if known_maximum is None or grade is None else known_maximum
        title, first = table.header.text(index), rows[0].text(maximum)
        if known_maximum is not None and grade is not None:
            for row in rows:
                if row.text(maximum) != first and number(row, row.text(maximum)) != number(rows[0], first):
                    raise table.error(row, f"the maximum is {row.text(maximum)}, but {first} in the first row.")
        elif not re.fullmatch("[0-9][0-9.,]*", first) or any(row.text(maximum) != first for row in rows):
            first = ""
        if first or grade is not None:
            columns.append(GradeColumn(index, title, title, "", first, rows[0], guessed=grade is None))
    return tuple(columns)

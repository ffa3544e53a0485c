"""Blackboard: the attempts and receipts in an assignment download, and the Grade Center export. Internal."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from dicegrader.files.reading import decode
from dicegrader.lms.sheet import Enrolment, GradeColumn, Sheet, cells_of, full_name, key_columns
from dicegrader.model.downloads import Download, Handin, Layout, Listing, Upload, latest_attempt_notes
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Person, Student
from dicegrader.tables.cells import Row, Table, plain_title
from dicegrader.tables.lookup import exact_key
from dicegrader.text.display import printable

LAYOUT = Layout("blackboard")
# The word before the stamp is `attempt` in English.
_ENTRY = re.compile(
    r"(?P<stem>.+?_.+?)_[^\W\d_]+_(?P<stamp>[0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(?P<file>.*[^/]))", re.DOTALL
)
_FILE_PAIR = re.compile(r"^[ \t]+Original filename: ?(.+)\n[ \t]+Filename: ?(.+)$", re.MULTILINE)
_RECEIPT_BYTES = 2**20
_GRADE_TITLE = re.compile(
    r"(?P<name>.*?)\s?(?:\[(?P<label>[^][:\uff1a]*)[:\uff1a]\s?(?P<points>[^][]*)\]\s?)?\|\s?(?P<number>[0-9]+)",
    re.DOTALL,
)
_USERNAME = ("Username", "Benutzername", "Nom d'utilisateur", "Nombre de usuario", "Gebruikersnaam")
_COMPUTED = ("total", "weighted total", "overall grade")
_POINTS = re.compile(r"(?P<maximum>[0-9]+(?:[.,'\u2019][0-9]+|\s[0-9]{3}(?![0-9]))*\S*)?\s*(?P<display>.*)", re.DOTALL)
# How a title says that the column shows points. Any other word gets a warning, so an unknown language errs that way.
_SHOWN_AS_POINTS = ("", "score", "points", "punktzahl", "puntuación", "pontuação", "punteggio", "punten", "poäng")


class Receipt(NamedTuple):
    name: str | None
    username: str | None
    original_names: dict[str, str]
    """By the name of the entry in the download."""
    title: str = ""
    """What the entries have before the username."""


@dataclass
class _Attempt:
    receipt: str | None = None
    files: dict[str, str] = field(default_factory=dict)


def parse_receipt(text: str, stem: str) -> Receipt:
    """The receipt among the entries that start with `stem`, which is `<title>_<username>`.

    Students write what stands between the first line and the last list of files, so nothing is taken from there.
    """
    text = text.replace("\r\n", "\n")
    person = unicodedata.normalize("NFKC", text.lstrip().partition("\n")[0]).partition(":")[2].strip()
    name, bracket, username = person.removesuffix(")").rpartition("(")
    original_names = {entry: original for original, entry in _FILE_PAIR.findall(text.rpartition("\nFiles:")[2])}
    # Sites may add fields after the username.
    title = re.match(rf"(.*_){re.escape(username)}(?:_|\Z)", stem, re.DOTALL | re.IGNORECASE)
    if bracket and username and title:
        return Receipt(name.strip() or None, username, original_names, title[1])
    return Receipt(None, None, original_names)


def read_download(listing: Listing) -> Download | None:
    by_stem: dict[str, dict[str, _Attempt]] = {}
    claimed = set()
    for match in filter(None, map(_ENTRY.fullmatch, listing.entries)):
        claimed.add(match.string)
        attempt = by_stem.setdefault(match["stem"], {}).setdefault(match["stamp"], _Attempt())
        if match["file"]:
            attempt.files[match.string] = match["file"]
        else:
            attempt.receipt = match.string
    if not by_stem:
        return None

    receipts = {stem: _latest_receipt(listing, stem, attempts) for stem, attempts in by_stem.items()}
    titles = {receipt.title for receipt in receipts.values() if receipt.username}
    if not titles and not any("_attempt_" in entry for entry in claimed):
        return None
    if len(titles) > 1:
        found = printable(", ".join(sorted(title[:-1] for title in titles)))
        raise InputError(f"The Blackboard download mixes several assignments ({found}). Grade one at a time.")
    title = titles.pop() if titles else _shared_title(list(by_stem))

    handins, notes = [], []
    for stem, attempts in by_stem.items():
        receipt, stamp = receipts[stem], max(attempts)
        username = receipt.username or stem.removeprefix(title) or stem
        if not receipt.username:
            notes.append(f"No receipt names the owner of {stem}. The username was taken to be {username}.")
        uploads = tuple(
            Upload(entry, re.split(r"[/\\]", receipt.original_names.get(entry, name))[-1].strip() or name)
            for entry, name in attempts[stamp].files.items()
        )
        student = Student(username, receipt.name, members=(Person(receipt.name, (username,)),))
        handins.append(Handin(student, uploads, latest_attempt_notes(len(attempts), stamp)))
        if not uploads and any(attempt.files for attempt in attempts.values()):
            notes.append(f"The latest attempt of {student.label} has no files, but an earlier one has.")
    return Download(LAYOUT, tuple(handins), frozenset(claimed), tuple(notes))


def _shared_title(stems: list[str]) -> str:
    """The fields that every stem starts with, short of its last one."""
    title = min(stems, key=len).rpartition("_")[0]
    while title and not all(stem.startswith(title + "_") for stem in stems):
        title = title.rpartition("_")[0]
    return title + "_"


def _latest_receipt(listing: Listing, stem: str, attempts: dict[str, _Attempt]) -> Receipt:
    for _, attempt in sorted(attempts.items(), key=lambda item: item[0], reverse=True):
        # One damaged receipt must not stop the class.
        with suppress(InputError):
            if attempt.receipt:
                return parse_receipt(decode(listing.read(attempt.receipt, _RECEIPT_BYTES)).text, stem)
    return Receipt(None, None, {})


def is_gradebook_header(rows: Sequence[Row]) -> bool:
    cells = rows[0].cells
    has_grades = len(cells) > 1 and any(re.search(r"\|\s?[0-9]+\Z", cell.text) for cell in cells)
    return has_grades or {"lastname", "firstname", "username"} <= set(rows[0].titles)


def read_sheet(table: Table) -> Sheet:
    titles = [_GRADE_TITLE.fullmatch(cell.text) for cell in table.header.cells]
    before_grades = range(next((index for index, title in enumerate(titles) if title), len(titles)))
    # In any language the columns start with the last name, the first name, the username and the student's id.
    in_place = key_columns(table.rows, before_grades[2:4])
    username = table.column(*_USERNAME)
    if username is None and 2 in in_place and not table.columns("Last Name", "First Name"):
        username = 2
    if username is None:
        raise table.error(table.header, 'there is no column "Username", by which Blackboard finds the students.')
    keys = [username, *(table.columns("Student ID") or (in_place if username == 2 else []))]
    name = full_name(table, ("First Name",), ("Last Name",)) or ([1, 0] if username == 2 else [])
    enrolments = tuple(
        Enrolment(row, row.text(username), cells_of(row, keys), " ".join(cells_of(row, name)))
        for row in table.rows
        if row.text(username)
    )
    columns = (_grade_column(table, index, title) for index, title in enumerate(titles) if title)
    return Sheet("blackboard", enrolments, tuple(filter(None, columns)), "unknown")


def _grade_column(table: Table, index: int, title: re.Match[str]) -> GradeColumn | None:
    points = _POINTS.fullmatch((title["points"] or "").strip())
    # A calculated column says "up to 200".
    if not points or (points[0] and not points["maximum"]) or title["name"].lower() in _COMPUTED:
        return None
    maximum, caution = points["maximum"] or "", ""
    if exact_key(points["display"]) not in _SHOWN_AS_POINTS:
        caution = (
            f'Blackboard shows it as "{points["display"]}", and points were written. Check a grade after uploading.'
        )
    thousands_mark = "," if plain_title(title["label"] or "") == "totalpts" else ""
    # Blackboard ends no fraction with a zero.
    if not thousands_mark and (grouped := re.fullmatch(r"[0-9]([.,])[0-9]{2}0", maximum)):
        thousands_mark = grouped[1]
    name, number = title["name"], title["number"]
    return GradeColumn(index, title[0], name, number, maximum, table.header, caution, thousands_mark=thousands_mark)

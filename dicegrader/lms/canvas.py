"""Canvas: the names in "Download Submissions", and the gradebook export. Internal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicegrader.lms.sheet import Enrolment, GradeColumn, Sheet, cells_of, full_name
from dicegrader.model.downloads import TYPED_ENTRY_NOTE, Download, Handin, Listing, Upload
from dicegrader.model.submissions import Student
from dicegrader.tables.cells import Row, Table

_REST = r"_(?:(?P<file_id>[0-9]{1,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<user>[A-Za-z0-9]+){_REST}", re.DOTALL)
_NAMED = re.compile(rf"(?P<name>[^A-Z .]*?)(?P<late>_LATE|_late|-late)?_(?P<user>[0-9]+){_REST}", re.DOTALL)
_REPEAT_SUFFIX = re.compile(r"-(?:[0-9]+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.)")
_ASSIGNMENT = re.compile(r"(?P<name>.*?)\s?\((?P<number>[0-9]+)\)", re.DOTALL)
_COMPUTED = re.compile(r"(Current|Final) (Score|Points|Grade)", re.IGNORECASE)


class _Entry(NamedTuple):
    entry: str
    name: str
    user: str
    late: bool
    file_id: int | None
    file: str

    @property
    def prefix(self) -> str:
        return self.entry[: -len(self.file)]


def _parse(entry: str) -> _Entry | None:
    # Canvas's zip is flat, so a folder is one that the instructor unpacked or added.
    match = None if entry.endswith("/") else _ANONYMOUS.fullmatch(entry) or _NAMED.fullmatch(entry)
    if match is None:
        return None
    file_id = int(match["file_id"]) if match["file_id"] else None
    return _Entry(entry, match["name"], match["user"], bool(match["late"]), file_id, match["file"] or match["typed"])


def read_download(listing: Listing) -> Download | None:
    entries = [entry for entry in map(_parse, listing.entries) if entry]
    by_user: dict[str, list[_Entry]] = {}
    for entry in entries:
        by_user.setdefault(entry.user, []).append(entry)
    # `one_2031_03_Dice.java` and `two_2031_03_Dice.java` fit the pattern too, and are not one user 2031.
    if not entries or any(len({entry.name for entry in own}) > 1 for own in by_user.values()):
        return None
    # A pseudonym may be all digits, and a real surname may be Anon, so the download as a whole decides.
    anonymous = all(e.name == "anon" for e in entries) or any(not e.user.isdigit() for e in entries)
    handins = tuple(_handin(own, anonymous and own[0].name == "anon") for own in by_user.values())
    return Download("canvas", handins, frozenset(entry.entry for entry in entries))


def _handin(entries: list[_Entry], anonymous: bool) -> Handin:
    entries = sorted(entries, key=lambda entry: -(entry.file_id or 0))
    files = [entry for entry in entries if entry.file_id is not None]
    # Canvas shows a returned file under the name of the upload whose id it carries, and a source opens as text.
    carrier = min(files, key=lambda entry: not entry.file.lower().endswith(".java"), default=None)
    student = Student(
        entries[0].user,
        None if anonymous else entries[0].name or None,
        entries[0].late,
        anonymous=anonymous,
        feedback_entry=carrier.prefix + "feedback.txt" if carrier else None,
    )
    uploads = tuple(Upload(entry.entry, entry.file, _REPEAT_SUFFIX.sub("", entry.file)) for entry in entries)
    return Handin(student, uploads, () if files else (TYPED_ENTRY_NOTE,))


def is_gradebook_header(rows: Sequence[Row]) -> bool:
    titles = rows[0].titles
    return "id" in titles and ("student" in titles or {"lastname", "section"} <= set(titles))


def read_sheet(table: Table) -> Sheet:
    user = table.column("ID")
    name = table.columns("Student") or full_name(table, ("FirstName",), ("LastName",))
    keys = table.columns("SIS User ID", "SIS Login ID", "Integration ID")
    points_row, enrolments = None, []
    for row in table.rows:
        if not row.text(user) and "pointspossible" in row.titles:
            points_row = row
        elif row.text(user) or cells_of(row, keys):
            enrolments.append(Enrolment(row, row.text(user), cells_of(row, keys), " ".join(cells_of(row, name))))
    columns = []
    for index, cell in enumerate(table.header.cells):
        maximum = points_row.text(index) if points_row else ""
        if match := _ASSIGNMENT.fullmatch(cell.text):
            columns.append(GradeColumn(index, cell.text, match["name"], match["number"], maximum, points_row))
        elif cell.text and maximum[:1].isdigit() and not _COMPUTED.search(cell.text):
            caution = "Its title has no assignment number, so Canvas may offer to make a new assignment of it."
            columns.append(GradeColumn(index, cell.text, cell.text, "", maximum, points_row, caution))
    return Sheet("canvas", tuple(enrolments), tuple(columns), "kept")

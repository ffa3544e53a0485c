"""Folders of git clones, and what GitHub Classroom adds to them. Internal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicegrader.model.downloads import FOLDERS, Download, Handin, Listing, Upload
from dicegrader.model.submissions import Person, Student
from dicegrader.tables.cells import Row, plain_title, table_in

LAYOUT = replace(FOLDERS, name="git")
_ROSTER_BYTES = 16 * 2**20
_REPOSITORY = "student_repository_name"


class _Member(NamedTuple):
    login: str
    known_as: str


def read_download(listing: Listing) -> Download | None:
    entries, clones = listing.candidates, listing.clones
    slug = listing.name.removesuffix("submissions") if listing.name.endswith("-submissions") else None
    is_classroom = slug is not None and 2 * sum(e.startswith(slug) and e.endswith("/") for e in entries) > len(entries)
    # Loose files beside the clones are submissions too, which makes it a plain class.
    if not entries or not all(entry.endswith("/") for entry in entries):
        return None
    if not is_classroom and 2 * len(clones) <= len(entries):
        return None
    roster_file, roster = _find_roster(listing)
    handins = []
    for entry in entries:
        repository = entry.removesuffix("/")
        student_id = repository.removeprefix(slug or "") or repository
        rows = roster.get(repository.lower(), [])
        if len(rows) == 1:
            student_id = rows[0].login or student_id
        # The roster holds whatever the instructor listed: names, student numbers or emails.
        known_as = [row.known_as for row in rows]
        members = tuple(Person(each or None, (each,) if each else ()) for each in known_as)
        student = Student(student_id, " and ".join(filter(None, known_as)) or None, members=members)
        handins.append(Handin(student, (Upload(entry, ""),)))
    return Download(LAYOUT, tuple(handins), frozenset([*entries, roster_file]))


def _find_roster(listing: Listing) -> tuple[str, dict[str, list[_Member]]]:
    """Classroom's grades file if it lies beside the clones, and who has each repository."""
    for entry in listing.entries:
        content = listing.read(entry, _ROSTER_BYTES) if entry.lower().endswith(".csv") else b""
        if table := table_in(content, f"GitHub Classroom's {entry}", _is_roster_header):
            columns = [table.column(title) for title in (_REPOSITORY, "github_username", "roster_identifier")]
            by_repository: dict[str, list[_Member]] = {}
            for repository, login, known_as in (map(row.text, columns) for row in table.rows):
                by_repository.setdefault(repository.lower(), []).append(_Member(login, known_as))
            return entry, by_repository
    return "", {}


def _is_roster_header(rows: Sequence[Row]) -> bool:
    return plain_title(_REPOSITORY) in rows[0].titles

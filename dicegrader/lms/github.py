"""Folders of git clones, and what GitHub Classroom adds to them. Internal."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence

from dicegrader.errors import InputError
from dicegrader.lms.download import Download, Handin, Listing, Upload
from dicegrader.roster import Person, Student
from dicegrader.text import decode_text

_ROSTER_BYTES = 16 * 2**20


def read_download(listing: Listing, entries: Sequence[str], clones: Sequence[str]) -> Download | None:
    """`entries` could each be a submission, and `clones` are those of them that hold `.git`."""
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
            student_id = rows[0].get("github_username") or student_id
        # The roster holds whatever the instructor listed: names, student numbers or emails.
        known_as = [row.get("roster_identifier") or "" for row in rows]
        members = tuple(Person(each or None, (each,) if each else ()) for each in known_as)
        student = Student(student_id, " and ".join(filter(None, known_as)) or None, members=members)
        handins.append(Handin(student, (Upload(entry, ""),)))
    return Download("git", tuple(handins), frozenset([*entries, roster_file]))


def _find_roster(listing: Listing) -> tuple[str, dict[str, list[dict[str, str]]]]:
    """Classroom's grades file if it lies beside the clones, and its rows by repository."""
    for entry in listing.entries:
        if not entry.lower().endswith(".csv"):
            continue
        text = decode_text(listing.read(entry, _ROSTER_BYTES))
        header = text.partition("\n")[0]
        if "student_repository_name" not in header:
            continue
        by_repository: dict[str, list[dict[str, str]]] = {}
        try:
            for row in csv.DictReader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=header.count)):
                by_repository.setdefault((row.get("student_repository_name") or "").lower(), []).append(row)
        except csv.Error as error:
            raise InputError(f"Cannot read GitHub Classroom's {entry}: {error}.") from error
        return entry, by_repository
    return "", {}

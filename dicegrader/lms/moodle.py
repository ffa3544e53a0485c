"""Moodle: the names in "Download all submissions", and the offline grading worksheet. Internal."""

from __future__ import annotations

import re

from dicegrader.lms.download import TYPED_ENTRY_NOTE, Download, Handin, Listing, Upload
from dicegrader.roster import Student

# The default team has no number.
_ENTRY = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<number>[0-9]+))?_assignsubmission_(?P<plugin>[a-z0-9]+))(?:_(?P<file>.*?))?/?",
    re.DOTALL,
)


def read_download(listing: Listing) -> Download | None:
    by_owner: dict[str, list[re.Match[str]]] = {}
    for match in map(_ENTRY.fullmatch, listing.entries):
        if match and (owner := match["number"] or match["name"]):
            by_owner.setdefault(owner, []).append(match)
    if not by_owner:
        return None
    handins = []
    for owner, matches in by_owner.items():
        # A team's number and a person's come from different counters, so one number may have two owners.
        by_name: dict[str, list[re.Match[str]]] = {}
        for match in matches:
            by_name.setdefault(match["name"], []).append(match)
        handins += [_handin(owner if len(by_name) == 1 else f"{name}_{owner}", own) for name, own in by_name.items()]
    claimed = frozenset(match.string for matches in by_owner.values() for match in matches)
    return Download("moodle", tuple(handins), claimed)


def _handin(student_id: str, matches: list[re.Match[str]]) -> Handin:
    files = [match for match in matches if match["plugin"] == "file"]
    first = (files or matches)[0]
    is_flat = bool(first["file"]) or not first.string.endswith("/")
    feedback_entry = (first["prefix"] + "_" if is_flat else first.string) + "feedback.txt"
    name = first["name"].replace("_", " ").strip()
    student = Student(student_id, None if name in ("", "Participant") else name, feedback_entry=feedback_entry)
    uploads = tuple(
        Upload(match.string, match["file"] or ("" if match.string.endswith("/") else match.string)) for match in matches
    )
    return Handin(student, uploads, () if files else (TYPED_ENTRY_NOTE,))

"""results.json. Within a format, keys are only ever added."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

import tomli

from dicegrader.files.records import from_json, plain
from dicegrader.model.results import ClassResults, ReviewItem, SubmissionResult
from dicegrader.report.review_list import lab_file_line

FORMAT = 1


def results_json(results: ClassResults) -> bytes:
    document = {"format": FORMAT, **vars(results)}
    del document["earlier"]
    document["submissions"] = document.pop("submissions")
    return json.dumps(document, indent=1, default=_in_format_1).encode() + b"\n"


def read_results(data: bytes) -> ClassResults:
    """Raises ValueError for anything but a results.json."""
    results = from_json(ClassResults, data, with_wording_read)
    submissions = (
        replace(each, notes=each.notes[: len(each.notes) - len(each.instructor_notes)]) for each in results.submissions
    )
    return replace(results, submissions=tuple(submissions))


def with_wording_read(found: dict[str, Any]) -> dict[str, Any]:
    """Format 1 gives a review item's wording as the line for the lab file that would overturn the judge."""
    if "reason" in found and (line := found.get("accept") or found.get("refuse")):
        ((meaning, (text,)),) = tomli.loads(line).items()
        return found | {"wording": (meaning, text), "is_accepted": bool(found.get("refuse"))}
    return found


def _in_format_1(record: object) -> object:
    if isinstance(record, SubmissionResult):
        entry = vars(record) | {"notes": record.notes + record.instructor_notes}
        del entry["sources"], entry["profile"]
        return entry
    if isinstance(record, ReviewItem):
        entry = vars(record) | {"accept": None, "refuse": None}
        if record.wording:
            entry["refuse" if record.is_accepted else "accept"] = lab_file_line(record.wording)
        del entry["wording"], entry["is_accepted"]
        return entry
    return plain(record)

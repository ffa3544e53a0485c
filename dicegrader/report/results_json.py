"""results.json, and our records as JSON. Within a format, keys are only ever added."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from dicegrader.model.results import ClassResults, SubmissionResult

FORMAT = 1

_Record = TypeVar("_Record")


def as_json(record: object) -> str:
    """Not by pydantic, which refuses the lone surrogates that a file's name can hold."""
    return json.dumps(record, default=lambda each: str(each) if isinstance(each, Path) else vars(each))


def from_json(kind: type[_Record], data: bytes) -> _Record:
    return cast(_Record, _adapter(cast(type, kind)).validate_python(json.loads(data)))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Made on first use, since that is slow and a first run reads nothing back."""
    return TypeAdapter(kind)


def results_json(results: ClassResults) -> bytes:
    document = {"format": FORMAT, **vars(results)}
    del document["submissions"], document["earlier"]
    document["submissions"] = list(map(_entry, results.submissions))
    return json.dumps(document, indent=1, default=vars).encode() + b"\n"


def read_results(data: bytes) -> ClassResults:
    """Raises ValueError for anything but a results.json."""
    results = from_json(ClassResults, data)
    submissions = (
        replace(each, notes=each.notes[: len(each.notes) - len(each.instructor_notes)]) for each in results.submissions
    )
    return replace(results, submissions=tuple(submissions))


def _entry(result: SubmissionResult) -> dict[str, object]:
    # Format 1 has every note under `notes`.
    entry = vars(result) | {"notes": result.notes + result.instructor_notes}
    del entry["sources"], entry["profile"]
    return entry

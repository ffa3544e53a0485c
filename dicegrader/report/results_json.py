"""results.json, and its entries read back. Within a format, keys are only ever added."""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from typing import Any, BinaryIO

from pydantic import TypeAdapter

from dicegrader.model.results import ClassResults, SubmissionResult

FORMAT = 1

submission_from_json = TypeAdapter(SubmissionResult).validate_python


def write_results(results: ClassResults, file: BinaryIO) -> None:
    document = {"format": FORMAT, **asdict(replace(results, submissions=(), earlier={}))}
    del document["submissions"], document["earlier"]
    document["submissions"] = [submission_to_json(result) for result in results.submissions]
    for entry in document["submissions"]:
        del entry["profile"]
        # Format 1 has every note under this key.
        entry["notes"] += entry["instructor_notes"]
    file.write(json.dumps(document, indent=1).encode() + b"\n")


def submission_to_json(result: SubmissionResult) -> dict[str, Any]:
    data = asdict(replace(result, sources=()))
    del data["sources"]
    return data

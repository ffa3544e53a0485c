"""results.json, and its entries read back. Within a format, keys are only ever added."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any, BinaryIO, TypeVar

from dicegrader.results import (
    ClassResults,
    CriterionResult,
    Diagnosis,
    Example,
    GroupResult,
    Override,
    ReviewItem,
    SubmissionResult,
)

FORMAT = 1

_Record = TypeVar("_Record")


def write_results(results: ClassResults, file: BinaryIO) -> None:
    document = {"format": FORMAT, **asdict(replace(results, submissions=()))}
    del document["submissions"]
    document["submissions"] = [submission_to_json(result) for result in results.submissions]
    file.write(json.dumps(document, indent=1).encode() + b"\n")


def submission_to_json(result: SubmissionResult) -> dict[str, Any]:
    data = asdict(replace(result, sources=()))
    del data["sources"]
    return data


def submission_from_json(data: Mapping[str, Any]) -> SubmissionResult:
    return _record(
        SubmissionResult,
        data,
        criteria={
            name: _record(CriterionResult, each, example=each["example"] and _record(Example, each["example"]))
            for name, each in data["criteria"].items()
        },
        diagnoses=tuple(_record(Diagnosis, each) for each in data["diagnoses"]),
        review=tuple(_record(ReviewItem, each) for each in data["review"]),
        groups={name: _record(GroupResult, each) for name, each in data.get("groups", {}).items()},
        override=data.get("override") and _record(Override, data["override"]),
    )


def _record(kind: type[_Record], data: Mapping[str, Any], **nested: object) -> _Record:
    names = {field.name for field in fields(kind)}  # type: ignore[arg-type]
    plain = {name: tuple(value) if isinstance(value, list) else value for name, value in data.items() if name in names}
    return kind(**(plain | nested))

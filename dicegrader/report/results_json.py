"""results.json, written and read. Within a format, keys are only ever added, so reading ignores unknown ones."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from dicegrader.errors import InputError
from dicegrader.results import (
    ClassResults,
    Criterion,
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


def read_results(path: Path) -> ClassResults:
    try:
        document = json.loads(path.read_bytes())
        if document["format"] != FORMAT:
            raise InputError(f"{path} is in format {document['format']}, which needs a newer dicegrader.")
        return _record(
            ClassResults,
            document,
            criteria=tuple(_record(Criterion, each) for each in document.get("criteria", ())),
            submissions=tuple(map(submission_from_json, document["submissions"])),
        )
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a results.json of dicegrader's ({error}).") from error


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

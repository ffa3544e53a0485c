"""The instructor's own scores and comments, from a CSV file of `id, score, comment`. Internal."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dicegrader.files.reading import decode, read_user_file
from dicegrader.model.errors import InputError
from dicegrader.model.results import ClassResults, Override, SubmissionResult
from dicegrader.model.submissions import Student
from dicegrader.tables.cells import Row, Table, plain_title, read_table
from dicegrader.tables.lookup import Index, exact_key, loose_key, name_forms, name_key
from dicegrader.text.display import format_points

_WHAT = "the overrides file"
_NO_SUBMISSION = "Use the id that grades.csv shows. If their work is not in the download, enter their grade in the LMS."
_ID = ("id", "student id", "student", "username", "name")
_SCORE = ("score", "grade", "points")
_COMMENT = ("comment", "comments", "note", "notes", "reason", "feedback")


class Decision(NamedTuple):
    score: float | None
    """In the lab's points. None leaves the computed score."""
    comment: str


class _Columns(NamedTuple):
    id: int | None
    score: int | None
    comment: int | None
    width: int


def read_overrides(path: Path, students: Sequence[Student]) -> dict[str, Decision]:
    """The decisions in the file, by student id. All its mistakes are told in one `InputError`."""
    table = read_table(path, _WHAT, _is_header, _is_first_decision)
    if table is None:
        if not decode(read_user_file(path, _WHAT)).text.strip():
            return {}
        raise InputError(f'The overrides file {path} must start with the line "id,score,comment".')
    if _is_header([table.header]):
        columns = _Columns(table.column(*_ID), table.column(*_SCORE), table.column(*_COMMENT), len(table.header.cells))
        rows = table.rows
        _refuse_unknown_titles(table, columns)
    else:
        columns, rows = _Columns(0, 1, 2, 3), (table.header, *table.rows)
        if table.file.text[: table.header.cells[0].start].strip(f"\r\n\t {table.delimiter}"):
            raise InputError(f'{table.where} must start with the line "id,score,comment".')

    directory = _Directory(students)
    decisions: dict[str, Decision] = {}
    lines: dict[str, int] = {}
    problems = []
    for row in rows:
        try:
            decision = _decision(table, row, columns)
            if decision.score is None and not decision.comment:
                continue
            student = directory.find(table, row, row.text(columns.id))
            if decisions.setdefault(student.id, decision) != decision:
                raise table.error(row, f"{student.label} already has an override, on line {lines[student.id]}.")
            lines.setdefault(student.id, row.line)
        except InputError as error:
            problems.append(str(error))
            if len(problems) == 20:
                break
    if problems:
        raise InputError("\n".join(problems))
    return decisions


def apply_overrides(results: ClassResults, overrides: Mapping[str, Decision]) -> ClassResults:
    return replace(results, submissions=tuple(_applied(each, overrides.get(each.id)) for each in results.submissions))


def improbable_overrides(results: ClassResults) -> list[str]:
    """A warning for each score that may be a slip of the finger."""
    return [
        f"Warning: the override of {format_points(each.score)} for {each.id} is above the lab's "
        f"{format_points(results.max_points)} points."
        for each in results.submissions
        if each.score is not None and each.score > results.max_points
    ]


def _applied(result: SubmissionResult, decision: Decision | None) -> SubmissionResult:
    if decision is None:
        return result
    computed = result.override.computed_score if result.override else result.score
    score = computed if decision.score is None else decision.score
    return replace(result, score=score, override=Override(decision.score, decision.comment, computed))


def _is_header(rows: Sequence[Row]) -> bool:
    titles = set(rows[0].titles)
    # In a file without a header, `student,50,reason` would pass for one but for its number.
    if any(title.isdigit() for title in titles):
        return False
    return not titles.isdisjoint(map(plain_title, _ID)) and not titles.isdisjoint(_SCORE + _COMMENT)


def _is_first_decision(rows: Sequence[Row]) -> bool:
    row = rows[0]
    return bool(row.text(0)) and len(row.cells) > 1 and re.fullmatch("[0-9.,]*", row.text(1)) is not None


def _refuse_unknown_titles(table: Table, columns: _Columns) -> None:
    """Under a misspelt title, scores would be ignored without a word."""
    if columns.score is None and sum(map(bool, table.header.titles)) > 2:
        raise table.error(table.header, 'there is no column "score". The titles are id, score and comment.')
    if len(scores := table.columns(*_SCORE)) > 1:
        titles = " and ".join(f'"{table.header.text(column)}"' for column in scores)
        raise table.error(table.header, f"{titles} could each hold the score. Keep one.")


def _decision(table: Table, row: Row, columns: _Columns) -> Decision:
    score, comment = row.text(columns.score), row.text(columns.comment)
    if table.delimiter == "," and columns.score is not None and score.isdigit():
        following = row.text(columns.score + 1)
        is_shifted = len(row.cells) > columns.width or columns.comment == columns.score + 1
        if is_shifted and re.fullmatch("[0-9]{1,3}", following) and not row.cells[columns.score + 1].quoted:
            raise table.error(row, f"is the score {score}.{following}? Write it so, or put the comment in quotes.")
    if beyond := [cell for cell in row.cells[columns.width :] if cell.text]:
        if columns.comment != columns.width - 1:
            raise table.error(row, f"there are more cells than titles. Quote any cell that holds {table.delimiter!r}.")
        # A comment typed with commas and no quotes.
        comment = table.file.text[row.cells[columns.width - 1].start : beyond[-1].end].strip()
    points = float(table.number(row, score, "the score")) if score else None
    return Decision(points, re.sub(r"\r\n?", "\n", comment))


class _Directory:
    """The ways in which an instructor may name a student, from the surest down."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._ids = Index(students, lambda student: [student.id])
        self._exact = Index(students, lambda student: [exact_key(student.id)])
        self._loose = Index(students, _loose_keys)
        self._names = Index(students, lambda student: name_forms(student.name or ""))

    def find(self, table: Table, row: Row, text: str) -> Student:
        if not text:
            raise table.error(row, "the id is missing.")
        # grades.csv puts an apostrophe before an id that a spreadsheet would take for a formula.
        found = (
            self._ids.find(text)
            or self._exact.find(exact_key(text))
            or self._loose.find(loose_key(text.removeprefix("'")))
            or self._names.find(name_key(text))
        )
        if len(found) == 1:
            return found[0]
        if found:
            raise table.error(row, f'"{text}" could be {" or ".join(s.label for s in found)}. Give the id.')
        for student in self._students:
            if any(exact_key(text) in map(exact_key, (*p.keys, p.name or "")) for p in student.members):
                raise table.error(row, f'"{text}" is in a group, which has one score. Its id is "{student.id}".')
        close = difflib.get_close_matches(text[:200], [student.id for student in self._students], n=1)
        # A number that is nearly right is a classmate's.
        hint = f'Is it "{close[0]}"?' if close and not re.search(r"\d", text) else _NO_SUBMISSION
        raise table.error(row, f'no submission has the id "{text}". {hint}')


def _loose_keys(student: Student) -> list[str]:
    keys = student.members[0].keys if len(student.members) == 1 else ()
    return [loose_key(key) for key in (student.id, *keys)]

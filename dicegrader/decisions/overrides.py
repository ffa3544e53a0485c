"""The instructor's own scores and comments, from a CSV file of `id, score, adjust, comment`. Internal."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dicegrader.decisions.directory import Directory
from dicegrader.decisions.points import read_adjustment, read_score
from dicegrader.files.reading import decode, read_user_file
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Student
from dicegrader.tables.cells import Row, Table, plain_title, read_table
from dicegrader.text.display import format_points

_WHAT = "the overrides file"
_NO_SUBMISSION = "Use the id that grades.csv shows. If their work is not in the download, enter their grade in the LMS."
_ID = ("id", "student id", "student", "username", "name")
_SCORE = ("score", "grade", "points")
_ADJUST = ("adjust", "adjustment", "adjustments")
_COMMENT = ("comment", "comments", "note", "notes", "reason", "feedback")


class Ruling(NamedTuple):
    score: float | None
    """In the lab's points. None leaves the computed score."""
    comment: str
    adjust: float | None = None


class _Columns(NamedTuple):
    id: int | None
    score: int | None
    comment: int | None
    adjust: int | None
    width: int


def read_overrides(
    path: Path, students: Sequence[Student], lab_points: float = math.inf, *, is_kept_copy: bool = False
) -> dict[str, Ruling]:
    """What the file says, by student id. All its mistakes are told in one `InputError`.

    The copy that an earlier release kept is read as it was then: `+5` is 5, and there is no `adjust`.
    """
    table = read_table(path, _WHAT, _is_header, _is_first_decision)
    if table is None:
        if not decode(read_user_file(path, _WHAT)).text.strip():
            return {}
        raise InputError(f'The overrides file {path} must start with the line "id,score,comment".')
    if _is_header([table.header]):
        titles = (_ID, _SCORE, _COMMENT, () if is_kept_copy else _ADJUST)
        key, score, comment, adjust = (table.column(*names) for names in titles)
        columns, rows = _Columns(key, score, comment, adjust, len(table.header.cells)), table.rows
        if not is_kept_copy:
            _refuse_unknown_titles(table, columns)
    else:
        columns, rows = _Columns(0, 1, 2, None, 3), (table.header, *table.rows)
        if table.file.text[: table.header.cells[0].start].strip(f"\r\n\t {table.delimiter}"):
            raise InputError(f'{table.where} must start with the line "id,score,comment".')

    directory = Directory(students)
    rulings: dict[str, Ruling] = {}
    lines: dict[str, int] = {}
    problems = []
    for row in rows:
        try:
            ruling = _ruling(table, row, columns, is_kept_copy)
            if ruling == Ruling(None, ""):
                continue
            student = _find(directory, table, row, row.text(columns.id))
            _refuse_improbable_points(table, row, ruling, lab_points)
            if rulings.setdefault(student.id, ruling) != ruling:
                raise table.error(row, f"{student.label} already has an override, on line {lines[student.id]}.")
            lines.setdefault(student.id, row.line)
        except InputError as error:
            problems.append(str(error))
            if len(problems) == 20:
                break
    if problems:
        raise InputError("\n".join(problems))
    return rulings


def _is_header(rows: Sequence[Row]) -> bool:
    titles = set(rows[0].titles)
    # In a file without a header, `student,50,reason` would pass for one but for its number.
    if any(title.isdigit() for title in titles):
        return False
    return not titles.isdisjoint(map(plain_title, _ID)) and not titles.isdisjoint(_SCORE + _ADJUST + _COMMENT)


def _is_first_decision(rows: Sequence[Row]) -> bool:
    row = rows[0]
    return bool(row.text(0)) and len(row.cells) > 1 and re.fullmatch("'?[-+]?[0-9.,]*", row.text(1)) is not None


def _refuse_unknown_titles(table: Table, columns: _Columns) -> None:
    """Under a misspelt title, scores would be ignored without a word."""
    known = set(map(plain_title, _ID + _SCORE + _ADJUST + _COMMENT))
    unknown = [title for title in table.header.titles if title and title not in known]
    lacking = (
        [] if columns.adjust is not None else [each for each in unknown if difflib.get_close_matches(each, _ADJUST)]
    )
    if lacking or (columns.score is None and unknown and sum(map(bool, table.header.titles)) > 2):
        title = "adjust" if lacking else "score"
        raise table.error(table.header, f'there is no column "{title}". The titles are id, score, adjust and comment.')
    if len(scores := table.columns(*_SCORE)) > 1:
        titles = " and ".join(f'"{table.header.text(column)}"' for column in scores)
        raise table.error(table.header, f"{titles} could each hold the score. Keep one.")


def _ruling(table: Table, row: Row, columns: _Columns, is_kept_copy: bool) -> Ruling:
    score, adjust, comment = map(row.text, (columns.score, columns.adjust, columns.comment))
    for column, what in ((columns.score, "score"), (columns.adjust, "adjustment")):
        if table.delimiter == "," and column is not None and re.fullmatch("[-+]?[0-9]+", whole := row.text(column)):
            following = row.text(column + 1)
            is_shifted = len(row.cells) > columns.width or columns.comment == column + 1
            if is_shifted and re.fullmatch("[0-9]{1,3}", following) and not row.cells[column + 1].quoted:
                raise table.error(row, f"is the {what} {whole}.{following}? Write it so, or put the comment in quotes.")
    if beyond := [cell for cell in row.cells[columns.width :] if cell.text]:
        if columns.comment != columns.width - 1:
            raise table.error(row, f"there are more cells than titles. Quote any cell that holds {table.delimiter!r}.")
        # A comment typed with commas and no quotes.
        comment = table.file.text[row.cells[columns.width - 1].start : beyond[-1].end].strip()
    try:
        points = read_score(score.removeprefix("+" * is_kept_copy)) if score else None
        return Ruling(points, re.sub(r"\r\n?", "\n", comment), read_adjustment(adjust) if adjust else None)
    except InputError as error:
        raise table.error(row, str(error)) from error


def _find(directory: Directory, table: Table, row: Row, text: str) -> Student:
    if not text:
        raise table.error(row, "the id is missing.")
    found = directory.find(text)
    if len(found) == 1:
        return found[0]
    if found:
        raise table.error(row, f'"{text}" could be {" or ".join(s.label for s in found)}. Give the id.')
    if group := directory.group_of(text):
        raise table.error(row, f'"{text}" is in a group, which has one score. Its id is "{group.id}".')
    hint = f'Is it "{close}"?' if (close := directory.closest(text)) else _NO_SUBMISSION
    raise table.error(row, f'no submission has the id "{text}". {hint}')


def _refuse_improbable_points(table: Table, row: Row, ruling: Ruling, lab_points: float) -> None:
    """800 for 80. A little over full marks may be meant."""
    for what, points in (("score", ruling.score), ("adjustment", ruling.adjust)):
        if points and abs(points) > lab_points * (1.5 if what == "score" else 1):
            raise table.error(
                row,
                f"the {what} is {format_points(points)}, but the lab has only {format_points(lab_points)} points. "
                "If you mean it, enter it in `dicegrader review`.",
            )

"""Filling in the instructor's own gradebook export. Internal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from dicegrader.lms import LAYOUTS, blackboard, brightspace, canvas, moodle
from dicegrader.lms.matching import Matches, match_students
from dicegrader.lms.sheet import Enrolment, GradeColumn, Sheet
from dicegrader.model.errors import InputError
from dicegrader.model.results import ClassResults
from dicegrader.model.submissions import Student
from dicegrader.tables.cells import Row, Table, read_number, read_table
from dicegrader.tables.lookup import exact_key, name_words
from dicegrader.text.display import counted, format_points, printable

# Brightspace comes before Blackboard, whose first three titles it can have too.
_FORMATS = (
    (canvas.is_gradebook_header, canvas.read_sheet),
    (moodle.is_gradebook_header, moodle.read_sheet),
    (brightspace.is_gradebook_header, brightspace.read_sheet),
    (blackboard.is_gradebook_header, blackboard.read_sheet),
    (moodle.is_translated_header, moodle.read_sheet),
)
# Other text is replaced, with a warning, since most of it says that the work awaits a grade.
_NOT_TO_BE_GRADED = (
    *("ex", "excused", "exempt", "n/a", "exento", "exenta", "eximido", "isento", "dispensado"),
    *("dispensé", "exempté", "befreit", "entschuldigt", "vrijgesteld", "esonerato"),
)
_OTHER_GRADES = (
    "Warning: gradebook.csv also holds the export's other assignments. If any of those grades has changed since, "
    "upload only this lab's column."
)
_ABOVE_MAXIMUM = {
    "skipped": "Moodle skips a grade above the maximum, so {maximum} was written and the extra credit is lost. "
    "Add it in Moodle by hand for",
    "capped": 'Brightspace caps a grade at the maximum of {maximum} unless the item has "Can Exceed" on. '
    "Turn it on, or extra credit is lost for",
    "unknown": "Check that Blackboard keeps extra credit above the maximum of {maximum} for",
}


@dataclass(frozen=True)
class FilledGradebook:
    content: bytes
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Gradebook:
    """An export that has been checked against the class, and waits for the scores."""

    notes: tuple[str, ...]
    _table: Table
    _sheet: Sheet
    _column: GradeColumn
    _maximum: Decimal
    _owners: dict[Enrolment, Student]

    @property
    def layout(self) -> str:
        return self._sheet.layout

    def fill(self, results: ClassResults) -> FilledGradebook:
        scores = {result.id: result.score for result in results.submissions}
        base = Decimal(str(results.base_points))
        maximum = self._maximum
        if not base:
            raise InputError("The lab has no points besides extra credit, so scores cannot be scaled to the gradebook.")
        decimal_mark = _decimal_mark_shown(self._sheet, self._column) or self._likely_decimal_mark()
        cells: dict[Row, str] = {}
        unscored, excused, above, locked, replaced = [], [], [], [], []
        by_text: dict[str, list[str]] = {}
        for enrolment, student in self._owners.items():
            score, old = scores.get(student.id), enrolment.row.text(self._column.index)
            if score is None:
                unscored.append(enrolment.label)
                continue
            if exact_key(old) in _NOT_TO_BE_GRADED:
                excused.append(f"{enrolment.label}: {old}")
                continue
            grade = (Decimal(str(score)) * maximum / base).quantize(Decimal("0.01"), ROUND_HALF_UP)
            if grade > maximum and self._sheet.above_maximum != "kept":
                above.append(f"{enrolment.label}: {format_points(float(grade))}")
                if self._sheet.above_maximum == "skipped":
                    grade = maximum
            cells[enrolment.row] = self._written(grade).replace(".", decimal_mark)
            if any(map(str.isdigit, old)):
                if not _is_grade(old, grade):
                    replaced.append(f"{enrolment.label}: {old} to {cells[enrolment.row]}")
            elif any(map(str.isalpha, old)):
                by_text.setdefault(old, []).append(enrolment.label)
            if enrolment.locked:
                locked.append(enrolment.label)
        above_maximum = _ABOVE_MAXIMUM.get(self._sheet.above_maximum, "")
        warnings = [
            *_listed("There is no score, so the gradebook's cell was left alone, for", unscored),
            *_listed("The gradebook says that no grade is due, so its cell was left alone, for", excused),
            *_listed(above_maximum.format(maximum=format_points(float(maximum))), above),
            *_listed("Moodle has locked the grade, and will skip it, for", locked),
            *_listed("A different grade in the gradebook was replaced for", replaced),
        ]
        for text, labels in by_text.items():
            warnings += _listed(f'The gradebook said "{text}", which was replaced by a grade, for', labels)
        kept = None
        if self._sheet.kept_columns is not None:
            kept = {self._column.index, *self._sheet.kept_columns}
        elif self._sheet.layout != "moodle" and len(self._sheet.columns) > 1:
            warnings.append(_OTHER_GRADES)
        return FilledGradebook(self._table.with_cells(self._column.index, cells, kept), tuple(warnings))

    def _written(self, grade: Decimal) -> str:
        """With two decimals where the export has them."""
        return f"{grade:.2f}" if re.search(r"[.,][0-9]{2}\Z", self._column.maximum) else format_points(float(grade))

    def _likely_decimal_mark(self) -> str:
        # Semicolons separate cells where the comma is taken by numbers.
        return "," if self._table.delimiter == ";" or self._column.thousands_mark == "." else "."


def _decimal_mark_shown(sheet: Sheet, chosen: GradeColumn) -> str | None:
    columns = (chosen, *sheet.columns)
    numbers = [column.maximum for column in columns]
    numbers += [each.row.text(column.index) for column in columns for each in sheet.enrolments]
    for number in numbers:
        if match := re.fullmatch(r"[0-9.,\s]*([.,])(?:[0-9]{1,2}|[0-9]{4,})", number):
            return match[1]
    return None


def _is_grade(text: str, grade: Decimal) -> bool:
    try:
        return read_number(text, "the grade") == grade
    except InputError:
        return False


def prepare_gradebook(
    path: Path, students: Sequence[Student], *, column: str | None, layout: str, lab_name: str
) -> Gradebook:
    """Read the export at `path`, choose its column and find each student's row, or raise `InputError`."""
    table, sheet = _read(path)
    chosen = _choose_column(table, sheet, column, lab_name)
    maximum = _maximum(table, sheet, chosen)
    matches = match_students(sheet, students, LAYOUTS[layout], table.where)
    if not matches.owners:
        raise InputError(f"{table.where} has no row for any of the students. {_why_no_match(sheet, students, layout)}")
    scale = f"out of {format_points(float(maximum))}"
    notes = [printable(f'Grades go into the gradebook\'s column "{chosen.title}", {scale}. {chosen.caution}'.strip())]
    if column is None and sheet.layout != "moodle" and not _mentions(chosen.name, lab_name):
        notes += _doubts_about(chosen, matches)
    notes += _notes_on(matches, sheet)
    if layout == "git" and any(not student.members for student in matches.owners.values()):
        notes.append("Clones were matched by their names. Check that no git login is another student's username.")
    return Gradebook(tuple(notes), table, sheet, chosen, maximum, matches.owners)


def _read(path: Path) -> tuple[Table, Sheet]:
    table = read_table(path, "the gradebook", *(is_header for is_header, _ in _FORMATS))
    if table is None:
        raise InputError(
            f"The gradebook {path} has no header that we know. It should be the grade export of Canvas (Student, ID), "
            "Blackboard (Username) or Brightspace (OrgDefinedId), or Moodle's offline grading worksheet (Identifier)."
        )
    top = [table.header, *table.rows[:1]]
    sheet = next((read_sheet for is_header, read_sheet in _FORMATS if is_header(top)), moodle.read_sheet)(table)
    if not sheet.enrolments:
        raise InputError(f"{table.where} has no students below its header.")
    width = max(index for index, cell in enumerate(table.header.cells) if cell.text) + 1
    for row in (enrolment.row for enrolment in sheet.enrolments):
        # A comma in an unquoted name moves every later cell, and the grade would land in another column.
        if len(row.cells) > len(table.header.cells) and (
            any(cell.text for cell in row.cells[width:]) or len(row.cells) > min(len(r.cells) for r in table.rows)
        ):
            problem = f"there are {len(row.cells)} cells, but {len(table.header.cells)} titles."
            raise table.error(row, f"{problem} Put quotes around any cell that holds {table.delimiter!r}.")
    return table, sheet


def _choose_column(table: Table, sheet: Sheet, wanted: str | None, lab_name: str) -> GradeColumn:
    columns = sheet.columns
    if not columns:
        raise table.error(table.header, "there is no column for grades. Make the assignment in the LMS, then export.")
    if wanted is None:
        found = [c for c in columns if not c.guessed and (len(columns) == 1 or _mentions(c.name, lab_name))]
        if len(columns) > 1 and not all(_is_named_after(c.name, lab_name) for c in found):
            found = []
        problem = "Cannot tell which column is this lab's"
    else:
        key = exact_key(wanted)
        found = (
            [c for c in columns if exact_key(c.title) == key]
            or [c for c in columns if key in (exact_key(c.name), c.number or None)]
            or [c for c in columns if _mentions(c.name, wanted)]
        )
        problem = f'"{wanted}" names {"more than one" if found else "no"} column for grades'
    if len(found) == 1:
        return found[0]
    titles = ", ".join(f'"{column.title}"' for column in found or columns)
    raise InputError(printable(f"{table.where}: {problem}. Give --column one of: {titles}."))


def _doubts_about(column: GradeColumn, matches: Matches) -> Iterable[str]:
    """The only column may be another assignment's, in an export made before this one existed."""
    graded = sum(enrolment.row.text(column.index)[:1].isdigit() for enrolment in matches.owners)
    if 2 * graded > len(matches.owners):
        yield "Warning: that column is not named after the lab and already has grades. Check it before you upload."


def _is_named_after(title: str, lab_name: str) -> bool:
    """The column "Lab 7: Dice" is the dice lab's, but "Dice Quiz" may not be."""
    return all(word in (*name_words(lab_name), "lab") or word.isdigit() for word in name_words(title))


def _mentions(title: str, phrase: str) -> bool:
    """By whole words, so that "Lab 1" is not found in "Lab 10"."""
    words = " ".join(name_words(phrase))
    return bool(words) and f" {words} " in f" {' '.join(name_words(title))} "


def _maximum(table: Table, sheet: Sheet, column: GradeColumn) -> Decimal:
    row = column.maximum_row or table.header
    if not column.maximum:
        raise table.error(row, f'"{column.name}" has no maximum to scale to. Give it points in the LMS, then export.')
    written = column.maximum
    if grouped := re.fullmatch(r"[1-9]([.,])[0-9]{3}", written):
        # In a file whose fractions have the other mark, 1,000 is a thousand. A title may have kept its own marks.
        shown = _decimal_mark_shown(sheet, column) if written.endswith("0") else None
        if grouped[1] == column.thousands_mark or (not column.thousands_mark and shown not in (None, grouped[1])):
            written = written.replace(grouped[1], "")
    maximum = table.number(row, written, f'the maximum of "{column.name}"')
    if maximum == 0:
        raise table.error(row, f'"{column.name}" is worth 0 points, so every grade would be 0. Give it points first.')
    return maximum


def _why_no_match(sheet: Sheet, students: Sequence[Student], layout: str) -> str:
    if any(student.anonymous for student in students):
        return "The download is anonymous. Download it again once the names are shown."
    if layout == "brightspace" and not any(enrolment.name for enrolment in sheet.enrolments):
        return "A Brightspace download gives only names, so export the grades with First Name and Last Name."
    ours = ", ".join(student.label for student in students[:2])
    theirs = ", ".join(enrolment.label for enrolment in sheet.enrolments[:2])
    return printable(f"The submissions start with {ours}, and the rows with {theirs}.")


def _notes_on(matches: Matches, sheet: Sheet) -> list[str]:
    absent = [enrolment.label for enrolment in sheet.enrolments if enrolment not in matches.owners]
    notes = [
        *_listed("The gradebook has no row for", matches.without_row),
        *_listed("There is no submission, so the gradebook's cell will be left alone, for", absent),
        *_listed("The gradebook has the same id under another name for", matches.other_name),
    ]
    if matches.by_name:
        notes.append(
            f"The gradebook was matched by name, for want of an id, for {counted(len(matches.by_name), 'student')}."
        )
    return notes


def _listed(opening: str, labels: list[str]) -> Iterable[str]:
    if labels:
        yield printable(f"{opening} {counted(len(labels), 'student')}: {'; '.join(labels)}.")

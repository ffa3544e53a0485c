"""Finding the student whom an instructor has named by hand."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence

from dicegrader.decisions.record import Decision, is_same_name
from dicegrader.model.results import ClassResults, key_of
from dicegrader.model.submissions import Student
from dicegrader.tables.lookup import Index, exact_key, loose_key, name_forms, name_key


class Directory:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._ids = Index(students, lambda student: [student.id])
        self._exact = Index(students, lambda student: [exact_key(student.id)])
        self._loose = Index(students, _loose_keys)
        self._names = Index(students, lambda student: name_forms(student.name or ""))

    def find(self, text: str) -> list[Student]:
        """By the surest way that finds anyone."""
        # grades.csv puts an apostrophe before an id that a spreadsheet would take for a formula.
        return (
            self._ids.find(text)
            or self._exact.find(exact_key(text))
            or self._loose.find(loose_key(text.removeprefix("'")))
            or self._names.find(name_key(text))
        )

    def group_of(self, text: str) -> Student | None:
        for student in self._students:
            if any(exact_key(text) in map(exact_key, (*p.keys, p.name or "")) for p in student.members):
                return student
        return None

    def closest(self, text: str) -> str | None:
        """The id that it may be a slip for. A number that is nearly right is a classmate's."""
        close = difflib.get_close_matches(text[:200], [student.id for student in self._students], n=1)
        return close[0] if close and not re.search(r"\d", text) else None


def _loose_keys(student: Student) -> list[str]:
    keys = student.members[0].keys if len(student.members) == 1 else ()
    return [loose_key(key) for key in (student.id, *keys)]


def with_students_found(
    decisions: Sequence[Decision], results: ClassResults, students: Sequence[Student]
) -> list[Decision]:
    """With `bob` where a decision says `Bob`, or gives his name, unless it was made for another submission."""
    works, directory = results.works, Directory(students)

    def found(decision: Decision) -> Decision:
        if decision.student is None or decision.student in works or not is_same_name(decision.lab, results.lab):
            return decision
        keys = [key_of(student.id) for student in directory.find(decision.student)]
        is_theirs = len(keys) == 1 and decision.work in (None, works.get(keys[0]))
        return decision.changed(student=keys[0]) if is_theirs else decision

    return list(map(found, decisions))

"""Finding the gradebook row of each student. Where two could be meant, nothing is guessed. Internal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicegrader.lms.sheet import Enrolment, Sheet
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Person, Student
from dicegrader.tables.lookup import Index, exact_key, loose_key, name_forms, name_key, name_words
from dicegrader.text.display import printable


@dataclass
class Matches:
    owners: dict[Enrolment, Student] = field(default_factory=dict)
    without_row: list[str] = field(default_factory=list)
    by_name: list[str] = field(default_factory=list)
    other_name: list[str] = field(default_factory=list)
    """Matched by key to a row whose name has nothing in common with theirs."""


class _Claim(NamedTuple):
    student: Student
    person: Person
    rows: list[Enrolment]
    by_name: bool = False

    @property
    def label(self) -> str:
        if len(self.student.members) < 2:
            return self.student.label
        return f"{self.person.name or ' '.join(self.person.keys)} (in {self.student.id})"


class _Finder:
    def __init__(self, sheet: Sheet, layout: str) -> None:
        self._sheet, self._layout = sheet, layout
        self._own = Index(sheet.enrolments, lambda row: [exact_key(row.own_key)])
        self._own_loose = Index(sheet.enrolments, lambda row: [loose_key(row.own_key)])
        self._school = Index(sheet.enrolments, lambda row: map(exact_key, row.school_keys))
        self._school_loose = Index(
            sheet.enrolments,
            lambda row: [loose_key(part) for key in row.school_keys for part in (key, key.partition("@")[0])],
        )
        self._names = Index(sheet.enrolments, lambda row: name_forms(row.name))
        self._teams = Index(sheet.enrolments, lambda row: map(name_key, row.teams))

    def claims(self, student: Student) -> list[_Claim]:
        if student.anonymous:
            return [_Claim(student, Person(), [])]
        if self._layout == self._sheet.layout and self._layout != "brightspace":
            return self._by_own_key(student)
        if student.members:
            return [self._by_person(student, person) for person in student.members]
        if self._layout in ("folders", "git"):
            # A folder may be named after anything that the gradebook has.
            person = Person(student.name or student.id, (student.id,))
            rows = self._own.find(exact_key(student.id)) + self._school.find(exact_key(student.id))
            return [_Claim(student, person, list(dict.fromkeys(rows))) if rows else self._by_person(student, person)]
        # One LMS's number for a student means someone else in another's gradebook.
        return [self._by_person(student, Person(student.name))]

    def _by_own_key(self, student: Student) -> list[_Claim]:
        person = Person(student.name)
        rows = self._own.find(exact_key(student.id)) or self._own_loose.find(loose_key(student.id))
        if student.name and self._layout == "moodle" and not (rows and _is_named(rows[0], student.name)):
            # A team's folder carries the team's number, which may by chance be an outsider's participant number.
            if team := self._teams.find(name_key(student.name)):
                return [_Claim(student, Person(), [row]) for row in team]
            if self._sheet.has_teams:
                rows = [row for row in rows if set(name_words(row.name)) <= set(name_words(student.name))]
        return [_Claim(student, person, rows)]

    def _by_person(self, student: Student, person: Person) -> _Claim:
        rows = self._school.find(*map(exact_key, person.keys)) or self._school_loose.find(*map(loose_key, person.keys))
        if rows:
            return _Claim(student, person, rows)
        namesakes = self._names.find(name_key(person.name or ""))
        return _Claim(student, person, [row for row in namesakes if not _is_someone_else(person, row)], by_name=True)


def _is_named(enrolment: Enrolment, name: str) -> bool:
    # Where we do not know the worksheet's language, the name is in its second column.
    return name_key(name) in name_forms(enrolment.name or enrolment.row.text(1))


def _is_someone_else(person: Person, namesake: Enrolment) -> bool:
    """Whether both have a student number of one form, given that no key of theirs is equal."""

    def forms(keys: Iterable[str]) -> set[str]:
        return {re.sub("[0-9]", "9", exact_key(key)) for key in keys if re.search("[0-9]", key)}

    return bool(forms(person.keys) & forms(namesake.school_keys))


def _has_other_name(person: Person, row: Enrolment) -> bool:
    if not (person.name and row.name) or person.name in person.keys:
        return False
    ours, theirs = name_words(person.name), name_words(row.name)
    return not any(word in "".join(theirs) for word in ours) and not any(word in "".join(ours) for word in theirs)


def match_students(sheet: Sheet, students: Sequence[Student], layout: str, where: str) -> Matches:
    finder = _Finder(sheet, layout)
    claims = [claim for student in students for claim in finder.claims(student)]
    matches, problems = Matches(), []
    for claim in sorted(claims, key=lambda claim: claim.by_name):
        if not claim.rows:
            matches.without_row.append(claim.label)
            continue
        if len(claim.rows) > 1:
            rows = " or ".join(f"{row.label} on line {row.row.line}" for row in claim.rows)
            problems.append(f"{claim.label} could be {rows}.")
            continue
        (row,) = claim.rows
        if (owner := matches.owners.setdefault(row, claim.student)) is not claim.student:
            problems.append(f"{owner.label} and {claim.label} both match {row.label} on line {row.row.line}.")
        elif claim.by_name:
            matches.by_name.append(claim.label)
        elif _has_other_name(claim.person, row):
            matches.other_name.append(f"{claim.label} is {row.name}")
    if problems:
        raise InputError(printable("\n".join([f"{where} is ambiguous:", *problems, _advice(layout)]), keep="\n"))
    return matches


def _advice(layout: str) -> str:
    by_hand = "remove the rows in question from the file and enter those grades by hand."
    if layout == "brightspace":
        return f'Put the OrgDefinedId after the name in the download ("... - Name - 0012345 - date"), or {by_hand}'
    if layout in ("folders", "git"):
        return f"Give each student one folder, named after their id or username, or {by_hand}"
    return f"Remove any row that is there twice, or {by_hand}"

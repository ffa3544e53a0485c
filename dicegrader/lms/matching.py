"""Finding the gradebook row of each student. Where two could be meant, nothing is guessed. Internal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicegrader.lms.labels import LabelReader, Reading
from dicegrader.lms.sheet import Enrolment, Sheet
from dicegrader.model.downloads import Layout
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Person, Student
from dicegrader.tables.lookup import Index, are_unlike, exact_key, loose_key, name_key, name_words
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
    def __init__(self, sheet: Sheet, students: Sequence[Student], layout: Layout) -> None:
        self._sheet, self._layout = sheet, layout
        self._own = Index(sheet.enrolments, lambda row: [exact_key(row.own_key)])
        self._own_loose = Index(sheet.enrolments, lambda row: [loose_key(row.own_key)])
        self._school = Index(sheet.enrolments, lambda row: map(exact_key, row.school_keys))
        self._teams = Index(sheet.enrolments, lambda row: map(name_key, row.teams))
        people = {person for student in students for person in self._people(student)}
        reader = LabelReader(sheet, [person.name or "" for person in people])
        # One LMS's number for a student means someone else in another's gradebook.
        with_own_keys = not layout.is_from_an_lms or layout.name == sheet.layout
        self._readings = {
            person: reader.readings(person.name or "", person.keys, with_own_keys=with_own_keys) for person in people
        }
        named = [[each for each in own if each.has_name] for own in self._readings.values()]
        self._labels_have_keys = any(each.has_key for own in named for each in own)
        # Most of a class cannot be namesakes, so the keys that they carry are another site's, such as git logins.
        with_other_keys = sum(any(each.other_keys for each in own) for own in named)
        self._keys_are_foreign = not self._labels_have_keys and with_other_keys > max(1, len(people) / 2)

    def _people(self, student: Student) -> tuple[Person, ...]:
        if self._by_own_key_alone:
            return (Person(student.name or student.id),)
        if not self._layout.is_from_an_lms:
            return student.members or (Person(student.name or student.id, (student.id,)),)
        return student.members or (Person(student.name),)

    @property
    def _by_own_key_alone(self) -> bool:
        return self._layout.name == self._sheet.layout and self._layout.id_is_in_gradebook

    def claims(self, student: Student) -> list[_Claim]:
        if student.anonymous:
            return [_Claim(student, Person(), [])]
        people = self._people(student)
        if self._by_own_key_alone:
            claims = self._by_own_key(student, self._readings[people[0]])
            # Where an entry may lack its number, as the default team's does, some sites write a login instead.
            if claims[0].rows or not self._layout.has_teams or student.id.isdigit():
                return claims
        if not self._layout.is_from_an_lms and not student.members:
            # A folder may be named after anything that the gradebook has.
            rows = self._own.find(exact_key(student.id)) + self._school.find(exact_key(student.id))
            if rows:
                return [_Claim(student, Person(student.name), list(dict.fromkeys(rows)))]
        return [self._by_person(student, person) for person in people]

    def _by_own_key(self, student: Student, readings: list[Reading]) -> list[_Claim]:
        rows = self._own.find(exact_key(student.id)) or self._own_loose.find(loose_key(student.id))
        # A site may have put something else where the key belongs.
        rows = rows or [each.row for each in readings if each.has_own_key and each.is_enough]
        is_named = any(each.has_name and each.row in rows for each in readings)
        if student.name and self._layout.has_teams and not is_named:
            # A team's folder carries the team's number, which may by chance be an outsider's participant number.
            if team := self._teams.find(name_key(student.name)):
                return [_Claim(student, Person(), [row]) for row in team]
            if self._sheet.has_teams:
                rows = [row for row in rows if set(name_words(row.name)) <= set(name_words(student.name))]
        return [_Claim(student, Person(student.name), rows)]

    def _by_person(self, student: Student, person: Person) -> _Claim:
        readings = self._readings[person]
        if len(readings) > 1 and any(each.has_key for each in readings):
            return _Claim(student, person, [each.row for each in readings])
        fitting = [each for each in readings if each.is_enough and not self._is_namesake(person, each)]
        return _Claim(student, person, [each.row for each in fitting], not any(each.has_key for each in fitting))

    def _is_namesake(self, person: Person, reading: Reading) -> bool:
        """Whether the row has the name, but the person has a key that the row would have too, were it theirs."""
        if reading.has_key:
            return False
        written = (*reading.other_keys, *(person.keys if self._layout.keys_are_the_schools else ()))
        keys = reading.row.school_keys
        if _number_forms((*person.keys, *reading.other_keys)) & _number_forms(keys):
            return True
        if _stems(written) & _stems(keys):
            return True
        if self._labels_have_keys:
            return bool(set(map(str.isdigit, written)) & set(map(str.isdigit, keys)))
        return not self._keys_are_foreign and bool(set(map(_kind_of, written)) & set(map(_kind_of, keys)))


def _kind_of(key: str) -> str:
    return "number" if key.isdigit() else "email" if "@" in key else "login"


def _stems(keys: Iterable[str]) -> set[str]:
    """A school tells namesakes apart by a number: `ann` and `ann2`."""
    return {exact_key(key).partition("@")[0].rstrip("0123456789._-") for key in keys} - {""}


def _number_forms(keys: Iterable[str]) -> set[str]:
    logins = (exact_key(key).partition("@")[0] for key in keys)
    return {re.sub("[0-9]", "9", login) for login in logins if re.search("[0-9]", login)}


def _has_other_name(person: Person, row: Enrolment) -> bool:
    return person.name not in person.keys and are_unlike(person.name or "", row.name)


def match_students(sheet: Sheet, students: Sequence[Student], layout: Layout, where: str) -> Matches:
    finder = _Finder(sheet, students, layout)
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
        advice = f"{layout.advice}, or remove the rows in question from the file and enter those grades by hand."
        raise InputError(printable("\n".join([f"{where} is ambiguous:", *problems, advice]), keep="\n"))
    return matches

"""Students who share a mistake, whatever other mistakes each has."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from dicegrader.model.results import ClassResults, Example, SubmissionResult
from dicegrader.model.runs import Ending
from dicegrader.text.display import shortened

_DIAGNOSIS_NAMES = {
    "dialog": "Opens a dialog",
    "full-house-as-three": "Calls a full house three of a kind",
    "ignores-seed": "Ignores the seed",
    "int-seed": "Keeps the seed in an int",
    "missing-plus-one": "Rolls from 0",
    "new-random-each-roll": "Makes a new Random for each die",
    "reads-past-input": "Asks for more input",
    "skipped-draw": "Draws too many numbers",
    "sorted-dice": "Sorts the dice",
    "swapped": "Swaps two answers",
    "unseeded": "Has no seed",
    "whole-number-division": "Divides ints",
    "wrong-bound": "Rolls with the wrong bound",
    "wrong-method": "Rolls with the wrong method",
    "wrong-total": "Adds up the total wrongly",
}
_ENDING_NAMES = {
    Ending.EXCEPTION: "Crashes",
    Ending.EXIT_STATUS: "Exits with an error status",
    Ending.NOT_CALLED: "Cannot be called",
    Ending.CPU_LIMIT: "Runs until stopped",
    Ending.WALL_LIMIT: "Waits until stopped",
    Ending.OUTPUT_LIMIT: "Prints until stopped",
    Ending.MEMORY_LIMIT: "Runs until memory is full",
    Ending.STACK_LIMIT: "Recurses until stopped",
    Ending.THREAD_LIMIT: "Starts threads until stopped",
    Ending.FOLDER_LIMIT: "Writes files until stopped",
}
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_PLACE = re.compile(r'(?i)on (?:output )?line \d+, (?:column \d+: |".*": )?')
_QUOTED_PAIR = re.compile(r'  expected: "(.*)"\n  found: +"(.*)"')
_ABSENT = re.compile(r"is missing|^No line|^Nothing that|returned nothing|was not written|^The program ")
# Below this, a line is in other words rather than misspelt.
_NEARLY_THE_SAME = 0.8


@dataclass
class Group:
    title: str
    message: str
    students: list[SubmissionResult] = field(default_factory=list)


class _Mistake(NamedTuple):
    key: Hashable
    title: str
    message: str


def mistake_groups(results: ClassResults) -> list[Group]:
    """The largest first. A student with several mistakes is in several."""
    groups = _grouped((student, _mistakes(student, results)) for student in results.submissions)
    # One wrong formula spoils several values of a criterion, and always for the same students.
    distinct = {(group.title, *(student.id for student in group.students)): group for group in reversed(groups)}
    return list(reversed(distinct.values()))


def repair_groups(results: ClassResults) -> list[Group]:
    def edits(student: SubmissionResult) -> Iterator[_Mistake]:
        for edit in student.repair.edits if student.repair else ():
            yield _Mistake((edit.kind, edit.change), edit.kind[:1].upper() + edit.kind[1:], edit.change)

    return _grouped((student, edits(student)) for student in results.submissions)


def mistake_names(student: SubmissionResult, results: ClassResults) -> list[str]:
    return list(dict.fromkeys(mistake.title for mistake in _mistakes(student, results)))


def _grouped(mistakes: Iterable[tuple[SubmissionResult, Iterable[_Mistake]]]) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for student, own in mistakes:
        for key, title, message in own:
            members = groups.setdefault(key, Group(title, message)).students
            if not members or members[-1] is not student:
                members.append(student)
    return sorted(groups.values(), key=lambda group: -len(group.students))


def _mistakes(student: SubmissionResult, results: ClassResults) -> Iterator[_Mistake]:
    causes = [each for each in student.diagnoses if each.code != "pattern"]
    for each in causes:
        yield _Mistake((each.code, each.message), _DIAGNOSIS_NAMES.get(each.code, each.code), each.message)
    patterns = {name: each.message for each in student.diagnoses if each.code == "pattern" for name in each.criteria}
    examples = {name: result.example for name, result in student.criteria.items() if result.example}
    endings = {each.input: ending for each in examples.values() if (ending := _ending_in(each))}
    extra_credit = {criterion.name for criterion in results.criteria if criterion.extra_credit}
    named_endings = set()
    for name, example in examples.items():
        if any(name in each.criteria for each in causes):
            continue
        if not example.is_a_run:
            yield _Mistake(name, f"Does not meet {name}", example.explanation)
            continue
        case, faults = f"{results.input_name} {shortened(example.input)}", _faults(example)
        if ending := endings.get(example.input):
            faults = [] if ending.is_limit else [fault for fault in faults if not _ABSENT.search(fault)]
            thrown = re.match(r"[\w.$]*?(\w+)(?:[:\n]|$)", example.trace) if ending is Ending.EXCEPTION else None
            title = _ENDING_NAMES[ending] + (f" with {thrown[1]}" if thrown else "")
            if not faults and title not in named_endings:
                named_endings.add(title)
                yield _Mistake((title, case), title, f"First with the {case}.")
        elif name in extra_credit and not student.criteria[name].points and all(map(_ABSENT.search, faults)):
            yield _Mistake(name, f"Leaves out {name} (extra credit)", "")
            continue
        for fault in faults:
            pattern = patterns.get(name, "")
            key = _layout_signature(fault) if name == "format" else (case, _answer_signature(fault))
            message = f"{pattern} For example, with the {case}:\n{fault}".strip()
            yield _Mistake((name, pattern, key), f"Wrong {name}", message)


def _ending_in(example: Example) -> Ending | None:
    return next((ending for ending in _ENDING_NAMES if f"The program {ending.value}." in example.explanation), None)


def _faults(example: Example) -> list[str]:
    """An explanation starts with a fault, may name others by their lines, and ends with advice."""
    first, *rest = re.split(r"\n(?! )", example.explanation)
    return [first, *(part for part in rest if _PLACE.search(part) or "is missing" in part)]


def _answer_signature(fault: str) -> Hashable:
    """The wrong answer itself, whatever its wording and its place."""
    if quoted := _QUOTED_PAIR.search(fault):
        wanted, found = (_NUMBER.findall(line) for line in quoted.groups())
        has_wrong_number = any(one != other for one, other in zip(wanted, found, strict=False))
        return tuple(found if has_wrong_number else re.findall(r"\w+", quoted[2].casefold()))
    return _NUMBER.sub(lambda number: repr(float(number[0])), _PLACE.sub("", fault))


def _layout_signature(fault: str) -> Hashable:
    """What differs, whatever the values."""
    if quoted := _QUOTED_PAIR.search(fault):
        wanted, found = (_NUMBER.sub("#", line) for line in quoted.groups())
        return wanted, found if SequenceMatcher(None, wanted, found).ratio() >= _NEARLY_THE_SAME else ""
    return _NUMBER.sub("#", fault)

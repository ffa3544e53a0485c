"""Students who share a mistake, or something to review."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import tomlkit

from dicegrader.model.results import ClassResults, ReviewItem, SubmissionResult
from dicegrader.report.html_student import STATUS_NAMES

_REASON_NAMES = {
    **STATUS_NAMES,
    "unreadable-line": "Unreadable line",
    "too-slow": "Too slow",
    "files-left-out": "Files left out",
    "own-words": "Own words",
    "draws-otherwise": "Cannot be compared",
    "not-called": "Could not be called",
}


@dataclass
class Group:
    title: str
    messages: dict[int, str] = field(default_factory=dict)
    """For each student, by place in the class."""
    sample: ReviewItem | None = None
    accept: list[str] = field(default_factory=list)

    @property
    def students(self) -> list[int]:
        return list(self.messages)

    @property
    def shared_message(self) -> str:
        """Empty where the students' messages differ, since one student's details would mislead about the others."""
        distinct = set(self.messages.values())
        return distinct.pop() if len(distinct) == 1 else ""

    @property
    def commonest_message(self) -> str:
        return Counter(self.messages.values()).most_common(1)[0][0]


def mistake_groups(results: ClassResults) -> list[Group]:
    """The largest group first. A student with several diagnoses is in several."""
    extra_credit = {criterion.name for criterion in results.criteria if criterion.extra_credit}
    groups: dict[Hashable, Group] = {}
    for place, student in enumerate(results.submissions):
        for key, title, message in _mistakes(student, extra_credit):
            groups.setdefault(key, Group(title)).messages[place] = message
    return _largest_first(groups.values())


def _mistakes(student: SubmissionResult, extra_credit: set[str]) -> Iterator[tuple[Hashable, str, str]]:
    for diagnosis in student.diagnoses:
        key = (diagnosis.code, diagnosis.message if diagnosis.code == "pattern" else "")
        yield key, diagnosis.code, diagnosis.message
    lost = {name: result for name, result in student.criteria.items() if result.failed or result.points < result.max}
    if lost and not student.diagnoses:
        failures = tuple((name, result.example.input if result.example else None) for name, result in lost.items())
        title = ", ".join(f"{name} (extra)" if name in extra_credit else name for name in lost)
        inputs = dict.fromkeys(shortened(text) for _, text in failures if text is not None)
        yield failures, f"Fails {title}", f"First failing input: {'; '.join(inputs)}" if inputs else ""


def shortened(text: str) -> str:
    text = text.strip().replace("\n", "\\n")
    return text if len(text) <= 60 else text[:57] + "..."


def review_groups(results: ClassResults) -> list[Group]:
    """Unreadable lines by shape and everything else by reason, the largest group first."""
    groups: dict[Hashable, Group] = {}
    for place, student in enumerate(results.submissions):
        items = list(student.review)
        if student.status != "graded" and all(item.reason != student.status for item in items):
            items.append(ReviewItem(student.status, " ".join(student.notes)))
        for item in items:
            title = _REASON_NAMES.get(item.reason, item.reason)
            group = groups.setdefault(
                (item.reason, (item.shape or item.line or "").casefold()), Group(title, sample=item)
            )
            group.messages.setdefault(place, item.message)
            if item.accept and item.accept not in group.accept:
                group.accept.append(item.accept)
    return _largest_first(groups.values())


def _largest_first(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: -len(group.messages))


def accept_block(lines: Iterable[str]) -> str:
    """The lines as one `[accept]` table, or "" if there are none. TOML allows a key only once, so they are merged."""
    wordings: dict[str, list[str]] = {}
    for line in lines:
        # A broken line is still shown beside its wording; in the block it would spoil all the others.
        with suppress(ValueError):
            for key, accepted in tomlkit.loads(line).unwrap().items():
                wordings[key] = list(dict.fromkeys((*wordings.get(key, ()), *accepted)))
    block = tomlkit.dumps({"accept": wordings}).strip() if wordings else ""
    # What cannot be seen would not survive being copied from the page.
    return "".join(each if each.isprintable() or each == "\n" else f"\\U{ord(each):08X}" for each in block)

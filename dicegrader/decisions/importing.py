"""Taking what an overrides file says into the decisions."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dicegrader.decisions.overrides import Ruling, read_overrides
from dicegrader.decisions.record import Decision, now
from dicegrader.model.results import ClassResults
from dicegrader.model.submissions import Student
from dicegrader.text.display import printable

KEPT_COPY = "the overrides that an earlier release kept"
_OTHER_WORK = "earlier"


def file_label(path: Path, out: Path) -> str:
    """As seen from the results, so that it is still the same file when the course's folder has moved."""
    path = path.resolve()
    # Windows has no path from one drive to another.
    with suppress(ValueError):
        path = Path(os.path.relpath(path, out.resolve()))
    return printable(path.as_posix())


def with_file(
    decisions: Sequence[Decision], file: str, rulings: Mapping[str, Ruling], results: ClassResults
) -> list[Decision]:
    """The decisions, with what `file` says now in place of what it said before about this class.

    A row that is unchanged keeps its place and its submission: to run a command again is not to decide again.
    """
    lab, made = printable(results.lab), now()
    said = {
        each.key: Decision(
            lab=lab,
            student=each.key,
            score=ruling.score,
            adjust=ruling.adjust,
            comment=ruling.comment or None,
            work=each.work or None,
            file=file,
            made=made,
        )
        for each in results.submissions
        if (ruling := rulings.get(each.id))
    }
    present = {each.key for each in results.submissions}
    kept = []
    for old in decisions:
        is_ours = old.lab == lab and old.student in present
        new = said.get(old.student or "")
        if is_ours and old.file in (file, KEPT_COPY) and new and _says(new) == _says(old):
            kept.append(old.model_copy(update={"file": file}))
            del said[old.student or ""]
        elif not (is_ours and old.file == file):
            kept.append(old)
    return [*kept, *said.values()]


def superseded(before: Sequence[Decision], after: Sequence[Decision]) -> list[str]:
    """The students for whom a new score or adjustment takes the place of one that came from elsewhere."""
    scoring = [each for each in after if each.score is not None or each.adjust is not None]
    new = {(each.lab, each.student): each for each in scoring if each.made and each not in before}
    return [
        each.student or ""
        for each in scoring
        if each in before
        and (later := new.get((each.lab, each.student)))
        and (later.score is not None or each.adjust is not None)
    ]


def from_kept_copy(
    copy: Path, earlier: ClassResults | None, results: ClassResults, students: Sequence[Student]
) -> list[Decision]:
    """The decisions of a folder from the release that kept them as a copy of the CSV file, and knew no lab.

    They are the lab's whose results lie beside them. That release did not note which submission a decision was for,
    so one whose computed score has moved since is taken for another.
    """
    earlier = earlier or results
    # That release made its copy before it graded, so a run that was stopped leaves it ahead of the results.
    graded = {each.id for each in earlier.submissions}
    earlier = replace(
        earlier, submissions=(*earlier.submissions, *(s for s in results.submissions if s.id not in graded))
    )
    known = {student.id: student for student in students}
    then = [known.get(each.id) or Student(each.id, each.name) for each in earlier.submissions]
    decisions = with_file([], KEPT_COPY, read_overrides(copy, then, is_kept_copy=True), earlier)
    scores = {each.key: each.computed_score for each in earlier.submissions}
    works = {
        each.key: each.work or None if each.computed_score == scores.get(each.key) else _OTHER_WORK
        for each in (results.submissions if results.lab == earlier.lab else ())
    }
    return [each.model_copy(update={"work": works.get(each.student or "")}) for each in decisions]


def _says(decision: Decision) -> object:
    return decision.score, decision.adjust, decision.comment

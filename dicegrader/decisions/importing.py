"""Taking what an overrides file says into the decisions."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dicegrader.decisions.overrides import Ruling, read_overrides
from dicegrader.decisions.record import Decision, is_same_name, now, of_lab
from dicegrader.decisions.standing import by_student, standing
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

    A row whose points are unchanged keeps its place, its scale and its submission: that is not to decide again.
    """
    lab, made = printable(results.lab), now()
    said = {
        each.key: Decision(
            lab=lab,
            student=each.key,
            score=ruling.score,
            adjust=ruling.adjust,
            out_of=None if (ruling.score, ruling.adjust) == (None, None) else results.base_points,
            comment=ruling.comment or None,
            work=each.work or None,
            file=file,
            made=made,
        )
        for each in results.submissions
        if (ruling := rulings.get(each.id))
    }
    present, ours = results.works, of_lab(decisions, lab)
    adjusting = {each for own in by_student(ours).values() for each in standing(own).adjustments if not each.sets_score}
    kept = []
    for old in decisions:
        is_ours = is_same_name(old.lab, lab) and old.student in present
        new = said.get(old.student or "")
        # The same file saved under another name must not give its points twice.
        may_be_this_row = old.file in (file, KEPT_COPY) or (old.file and old in adjusting)
        has_same_points = new and (new.score, new.adjust) == (old.score, old.adjust)
        if is_ours and may_be_this_row and new and has_same_points and (new.comment == old.comment or old.file == file):
            kept.append(old.changed(file=file, comment=new.comment))
            del said[old.student or ""]
        elif not (is_ours and old.file == file):
            kept.append(old)
    return [*kept, *said.values()]


def effects_on_earlier(before: Sequence[Decision], after: Sequence[Decision]) -> dict[str, list[str]]:
    """What a file's rows do to points that came from elsewhere, with the students. Both are of one lab."""
    effects: dict[str, list[str]] = {}
    earlier, known = by_student(before), {(each.student, each.made): each for each in before}
    for student, own in by_student(after).items():
        others = [each for each in standing(earlier.get(student, [])).in_force if each.has_points and each in own]
        for row in set(own) - set(earlier.get(student, [])):
            if (same := known.get((student, row.made))) and same.file not in (KEPT_COPY, row.file):
                effects.setdefault(f"repeats an adjustment of {same.file}, which counts once,", []).append(
                    student or ""
                )
            elif not same and others and row.has_points:
                effect = "takes the place of" if row.sets_score else "adds to"
                effects.setdefault(f"{effect} an earlier decision", []).append(student or "")
    return effects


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
    return [each.changed(work=works.get(each.student or "")) for each in decisions]

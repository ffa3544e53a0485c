"""Which scores a regrade has changed, and why."""

from __future__ import annotations

from collections.abc import Iterator

from dicegrader.classroom.saved_run import SavedRun
from dicegrader.model.results import ClassResults, SubmissionResult
from dicegrader.text.display import counted, format_points, student_label


def score_changes(before: ClassResults, after: ClassResults, then: SavedRun, now: SavedRun) -> list[str]:
    """Lines for the terminal. `before` and `after` are the published results of the runs `then` and `now`."""
    earlier = {each.id: each for each in before.submissions}
    circumstances = " and ".join(_circumstances(then, now))
    lines = [
        f"  {student_label(new.name, new.id)}: {_shown(old.score)} to {_shown(new.score)}, "
        f"because {'; '.join(_reasons(old, new, circumstances, after.base_points / before.base_points))}."
        for new in after.submissions
        if (old := earlier.get(new.id)) and old.score != new.score
    ]
    return [f"{counted(len(lines), 'score')} changed since the last run:", *lines] if lines else ["No score changed."]


def _reasons(old: SubmissionResult, new: SubmissionResult, circumstances: str, scale: float) -> Iterator[str]:
    is_resubmitted = bool(old.work) and old.work != new.work
    is_regraded = old.computed_score != new.computed_score
    if is_regraded or (is_resubmitted and old.mended_less is not None):
        moved = [
            f"{name} {format_points(old.criteria[name].points)} to {format_points(result.points)}"
            for name, result in new.criteria.items()
            if name in old.criteria and old.criteria[name].points != result.points
        ]
        # An earlier release noted neither the lab file nor the submission.
        suspects = "the wordings that you decided" if old.work else "the submission, the lab file"
        cause = "the submission changed" if is_resubmitted else circumstances or f"{suspects} or dicegrader changed"
        yield f"{cause} ({', '.join(moved)})" if moved else cause
    if scale != 1 and _points_given(new) == _points_given(old, scale) != [None, None]:
        yield "your decision keeps its share of the lab's new total"
    elif _points_given(old) != _points_given(new):
        change = "changed" if old.override and new.override else "removed" if old.override else "added"
        yield f"your override was {change}"
    elif old.mended_less is not None or new.mended_less is not None:
        yield "it is no longer graded as mended" if new.mended_less is None else "it is graded as mended"
    if old.late_penalty != new.late_penalty:
        yield f"the late penalty went from {format_points(old.late_penalty)} to {format_points(new.late_penalty)}"


def _points_given(result: SubmissionResult, scale: float = 1) -> list[float | None]:
    given = (result.override.score, result.override.adjust) if result.override else (None, None)
    return [points and round(points * scale, 2) for points in given]


def _circumstances(then: SavedRun, now: SavedRun) -> Iterator[str]:
    if then.settings and now.settings and then.lab_digest != now.lab_digest:
        old, new = then.settings.lab, now.settings.lab
        yield f"the lab file {new} changed" if old == new else f"the last run had --lab {old}, and this one has {new}"
    for option in ("quick", "strict"):
        if getattr(then.results, option) != (is_on := getattr(now.results, option)):
            yield f"--{option} is {'now' if is_on else 'no longer'} given"
    if then.results.java != now.results.java:
        yield f"Java is now {now.results.java}"


def _shown(score: float | None) -> str:
    return "no score" if score is None else format_points(score)

"""From what the programs earned to the scores that count, and to what is left to review."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dicegrader.model.policy import Policy
from dicegrader.model.results import ClassResults, Override, ReviewItem, SubmissionResult
from dicegrader.text.display import format_points

if TYPE_CHECKING:
    from dicegrader.decisions.record import Decision

_DOES_NOT_START = ("compile_error", "no_main")


def decided(results: ClassResults, decisions: Sequence[Decision] = ()) -> ClassResults:
    """`results` are as graded, and `decisions` are this lab's."""
    by_student: dict[str | None, list[Decision]] = {}
    for decision in decisions:
        by_student.setdefault(decision.student, []).append(decision)
    submissions = [_decided(each, by_student.get(each.key, []), results.policy) for each in results.submissions]
    if None in by_student:
        from dicegrader.decisions.wordings import confirms, verdicts  # `check` has no decisions, and must start fast.

        wordings = verdicts(by_student[None])
        submissions = [
            _settle(each, [item for item in each.review if confirms(item, wordings)]) for each in submissions
        ]
    return replace(results, submissions=tuple(submissions))


def improbable_scores(results: ClassResults) -> list[str]:
    """A warning for each decision that may be a slip of the finger, or that does nothing."""
    warnings = []
    for each in results.submissions:
        if each.score is not None and each.score > results.max_points:
            warnings.append(
                f"Warning: the override of {format_points(each.score)} for {each.id} is above the lab's "
                f"{format_points(results.max_points)} points."
            )
        if each.score is None and each.override and each.override.adjust:
            warnings.append(f"Warning: {each.id} has no score to adjust. Set one.")
    return warnings


def _decided(result: SubmissionResult, decisions: Sequence[Decision], policy: Policy) -> SubmissionResult:
    # A new score replaces all before it, and a new adjustment the one before. Their comments go with them.
    base = adjustment = None
    for each in decisions:
        if each.score is not None or each.mended_less is not None:
            base, adjustment = each, None
        if each.adjust is not None:
            adjustment = each
    in_force = [each for each in decisions if each is base or each is adjustment or _is_only_a_comment(each)]

    mended_less = policy.compile_slip_points if result.status in _DOES_NOT_START else None
    given, adjust = base.score if base else None, adjustment.adjust if adjustment else None
    scored = _scored(result, given, base.mended_less if base else mended_less, adjust, policy)
    if in_force:
        comment = "\n".join(dict.fromkeys(each.comment for each in in_force if each.comment))
        scored = replace(scored, override=Override(given, comment, result.score, adjust))

    current = [each for each in decisions if each.work in (None, result.work)]
    is_marked = base in current or adjustment in current or (scored.mended_less is not None and not base)
    scored = _settle(scored, scored.review if is_marked and scored.score is not None else ())
    if any(each not in current for each in in_force):
        scored = replace(scored, review=(*scored.review, _resubmitted(scored)))
    topics = {each.settles for each in current}
    return _settle(scored, [item for item in scored.review if item.topic in topics])


def _is_only_a_comment(decision: Decision) -> bool:
    return bool(decision.comment) and (decision.score, decision.mended_less, decision.adjust) == (None, None, None)


def _scored(
    result: SubmissionResult, given: float | None, mended_less: float | None, adjust: float | None, policy: Policy
) -> SubmissionResult:
    """A score that the instructor has given is not lowered for lateness: they could see that it was late."""
    score = result.score if given is None else given
    if score is None:
        return result
    if given is None and mended_less is not None and result.repair and result.repair.score - mended_less > score:
        score, result = result.repair.score - mended_less, replace(result, mended_less=mended_less)
    if given is None and result.late:
        penalty = min(score, round(policy.late_points + score * policy.late_percent / 100, 2))
        score, result = score - penalty, replace(result, late_penalty=penalty)
    return replace(result, score=max(0, round(score + (adjust or 0), 6)))


def _resubmitted(result: SubmissionResult) -> ReviewItem:
    earns = "no score" if result.computed_score is None else format_points(result.computed_score)
    counts = "" if result.score is None else f" With your decision the score is {format_points(result.score)}."
    message = f"Your override was made for an earlier submission. The one handed in since earns {earns}.{counts}"
    return ReviewItem("resubmitted", message)


def _settle(result: SubmissionResult, items: Sequence[ReviewItem]) -> SubmissionResult:
    if not items:
        return result
    left = tuple(item for item in result.review if item not in items)
    return replace(result, review=left, settled=(*result.settled, *items))

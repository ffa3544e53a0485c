"""Wordings that are accepted or refused for the whole class."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from dicegrader.model.results import ReviewItem, SubmissionResult, Wording

if TYPE_CHECKING:
    from dicegrader.decisions.record import Decision


def verdicts(decisions: Iterable[Decision]) -> dict[Wording, bool]:
    """Whether each wording is accepted. The latest decision counts."""
    return {
        Wording(each.meaning, each.accept or each.refuse or ""): each.accept is not None
        for each in decisions
        if each.meaning is not None and not each.undone
    }


def confirms(item: ReviewItem, decided: Mapping[Wording, bool]) -> bool:
    """Whether the instructor agrees with the judge."""
    return item.wording is not None and decided.get(item.wording) == item.is_accepted


def overturning(result: SubmissionResult, decided: Mapping[Wording, bool]) -> set[Wording]:
    """The decided wordings, and blocks that are left out, that may change a program's score."""
    items = result.review + (result.repair.review if result.repair else ())
    groups = {**(result.repair.groups if result.repair else {}), **result.groups}
    # Without a block, every other case weighs more.
    blocks = {Wording.of_block(name) for name in groups} if any(each.failed for each in groups.values()) else set()
    left_out = {each for each in blocks if decided.get(each) is False}
    # A template drawn from one student's line may fit another's too.
    unread = {item.wording.meaning for item in items if item.wording and not item.is_accepted}
    accepted = {wording for wording, is_accepted in decided.items() if is_accepted and wording.meaning in unread}
    return (
        accepted
        | left_out
        | {item.wording for item in items if item.wording and decided.get(item.wording) is False and item.is_accepted}
    )

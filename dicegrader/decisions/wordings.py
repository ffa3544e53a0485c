"""Wordings that are accepted or refused for the whole class."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from dicegrader.model.results import ReviewItem, Wording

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


def overturning(items: Sequence[ReviewItem], decided: Mapping[Wording, bool]) -> set[Wording]:
    """The decided wordings that may change the score of a program with these items."""
    # A template drawn from one student's line may fit another's too.
    unread = {item.wording.meaning for item in items if item.wording and not item.is_accepted}
    accepted = {wording for wording, is_accepted in decided.items() if is_accepted and wording.meaning in unread}
    return accepted | {
        item.wording for item in items if item.wording and decided.get(item.wording) is False and item.is_accepted
    }

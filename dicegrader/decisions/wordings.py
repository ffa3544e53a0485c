"""Wordings that are accepted or refused for the whole class."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import tomli

from dicegrader.labfile import LabChoice
from dicegrader.labs.custom.plan import Plan
from dicegrader.labs.dice.hands import Kind
from dicegrader.labs.dice.lab import DiceLab
from dicegrader.model.results import ReviewItem

if TYPE_CHECKING:
    from dicegrader.decisions.record import Decision


class Wording(NamedTuple):
    meaning: str
    """A kind of hand, or the reference's words."""
    text: str


def wording_in(item: ReviewItem) -> Wording | None:
    """The one that the item asks about, as its line for the lab file has it."""
    if not (line := item.accept or item.refuse):
        return None
    ((meaning, (text,)),) = tomli.loads(line).items()
    return Wording(meaning, text)


def verdicts(decisions: Iterable[Decision]) -> dict[Wording, bool]:
    """Whether each wording is accepted. The latest decision counts."""
    return {
        Wording(each.meaning, each.accept or each.refuse or ""): each.accept is not None
        for each in decisions
        if each.meaning is not None and not each.undone
    }


def confirms(item: ReviewItem, decided: dict[Wording, bool]) -> bool:
    """Whether the instructor agrees with the judge, who refuses what it cannot read and accepts own words."""
    wording = wording_in(item)
    return wording in decided and decided[wording] == bool(item.refuse)


def overturning(items: Sequence[ReviewItem], decided: dict[Wording, bool]) -> set[Wording]:
    """The decided wordings that may change the score of a program with these items."""
    asked = [(wording, item) for item in items if (wording := wording_in(item))]
    # A template drawn from one student's line may fit another's too.
    unread = {wording.meaning for wording, item in asked if item.accept}
    accepted = {wording for wording, is_accepted in decided.items() if is_accepted and wording.meaning in unread}
    return accepted | {wording for wording, item in asked if item.refuse and decided.get(wording) is False}


def with_wordings(choice: LabChoice, wordings: Sequence[Wording]) -> LabChoice:
    """The lab as if its file had the wordings, under `[accept]` for dice and `[refuse]` for an own lab."""
    if isinstance(lab := choice.lab, DiceLab):
        accepted = (*lab.wording.accepted, *((Kind(meaning), text) for meaning, text in wordings))
        return replace(choice, lab=replace(lab, wording=lab.wording._replace(accepted=accepted)))
    assert isinstance(choice.plan, Plan)
    refused = dict(choice.plan.refused)
    for meaning, text in wordings:
        refused[meaning] = [*refused.get(meaning, ()), text]
    return replace(choice, plan=replace(choice.plan, refused=refused))

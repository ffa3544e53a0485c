"""Usual runs made odd on purpose. Mistakes hide there that no branch of the reference leads to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from random import Random

from dicegrader.cases.proposing.explored import Explored
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.slots import END, OTHER, Slot
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.cases.templates import NUMBER, Draw, Question

_BASES_FOR_ODD_RUNS = 4


def odd_plans(subject: Explored) -> Iterator[Draw]:
    """Usual runs with all of a slot's answers odd, or just one, which may be one that a rule has called for."""
    ruled = _ruled_answers(subject)
    usual = sorted((each for each in subject.usual if each.is_sound), key=lambda each: len(each.draw.answers))
    for answers, pin in (each.draw for each in usual[len(usual) // 3 :: len(usual) // 8 + 1][:_BASES_FOR_ODD_RUNS]):
        for slot in (each for each in dict(answers) if isinstance(each, Slot) and not each.is_fixed):
            own = [at for at, (question, answer) in enumerate(answers) if question is slot and answer != END]
            versions = {at: [*slot.odd_versions(answers[at][1])] for at in own}
            at = own[(len(own) - 1) // 2] if own else 0
            called_for = list(ruled.get(slot, ()))[:12]
            marks = [each for each in called_for if len(each) == 1 and isinstance(slot, TextSlot)] if own else []
            inside = filter(None, (slot.accepted(answers[at][1][:2] + each + answers[at][1][2:]) for each in marks))
            for odd in (*versions[at], *called_for[:6], *inside) if own else ():
                yield Draw((*answers[:at], (slot, odd), *answers[at + 1 :]), pin)
            changed = {
                at: each[0]
                for at, each in versions.items()
                if each and not slot.oddities(answers[at][1]) and answers[at][1] not in slot.lessons.keys
            }
            yield Draw(tuple((question, changed.get(at, answer)) for at, (question, answer) in enumerate(answers)), pin)


def shifted_plans(subject: Explored) -> Iterator[Draw]:
    """Small numbers hide `==` on an `Integer`, and a smallest value that starts at 100."""
    longest = sorted((each for each in subject.usual if each.ends_well), key=lambda each: -len(each.draw.answers))
    for answers, pin in (each.draw for each in longest[len(longest) // 4 :][:2]):
        counts = Counter(question for question, _ in answers)
        slots = [
            each for each, count in counts.items() if count > 2 and isinstance(each, NumberSlot) and each.is_unbounded
        ]
        moved = [
            (question, answer if question not in slots or question.oddities(answer) else _shifted(question, answer))
            for question, answer in answers
        ]
        yield from [Draw(tuple(moved), pin)] * bool(slots)


def _ruled_answers(subject: Explored) -> dict[Question, dict[str, None]]:
    """The odd answers that some rule of the reference's has called for."""
    ruled: dict[Question, dict[str, None]] = {}
    for question, answer in (it for each in subject.ruling for it in each.draw.answers):
        ruled.setdefault(question, {}).update({answer: None} if question.oddities(answer) else {})
    return ruled


def mixed_plans(subject: Explored) -> Iterator[Draw]:
    random = Random(0)
    ruled = {
        slot: [it for it in own if OTHER not in slot.oddities(it)]
        for slot, own in _ruled_answers(subject).items()
        if isinstance(slot, NumberSlot)
    }
    longest = sorted((each for each in subject.usual if each.ends_well), key=lambda each: -len(each.draw.answers))
    for answers, pin in (each.draw for each in longest[len(longest) // 4 :][:_BASES_FOR_ODD_RUNS]):
        counts = Counter(question for question, _ in answers)
        mixed = tuple(
            (question, random.choice(ruled[question]))
            if isinstance(question, NumberSlot)
            and ruled.get(question)
            and counts[question] > 2
            and answer not in question.lessons.keys
            and random.random() < 0.6
            else (question, answer)
            for question, answer in answers
        )
        yield from [Draw(mixed, pin)] * (mixed != answers)


def _shifted(slot: Question, answer: str) -> str:
    is_a_value = NUMBER.fullmatch(answer) and isinstance(slot, Slot) and answer not in slot.lessons.keys
    return (is_a_value and slot.accepted(str(1000 + Decimal(answer) % 4))) or answer

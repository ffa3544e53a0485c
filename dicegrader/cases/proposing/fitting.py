"""Giving each slot the plainest option with which its inputs reach the most."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

from dicegrader.cases.proposing.dialogue import Dialogue
from dicegrader.cases.proposing.slots import END, Slot
from dicegrader.cases.search.features import DISTANCE, kind_of
from dicegrader.cases.search.probe import End, Probe
from dicegrader.cases.search.subjects import Found
from dicegrader.cases.templates import Draw

_MOST_DRAWS, _LEAST_DRAWS, _BASE_RUNS = 40, 10, 60
_DRAWS_THAT_SHOULD_REACH = 8
_SHARE_OF_A_RULE = 0.2
_FAILING, _REFUSED, _LONGER, _VARIED = 12, 2.5, 0.6, 1.2
_OPTIONS_OF_A_SLOT = 16


def fit_slots(probe: Probe, known: dict[Dialogue, list[Found]], work: float) -> None:
    """`known` has runs that ended well. Every option is tried in the same runs, so that chance cannot favour one."""
    slots = list(dict.fromkeys(it for runs in known.values() for each in runs for it in _slots_in(each)))
    for slot in slots:
        slot.is_exploring = False
    until = probe.work + work
    draws = int(min(_MOST_DRAWS, max(_LEAST_DRAWS, work / 2 / _OPTIONS_OF_A_SLOT / max(1, len(slots)))))
    for is_first in (True, False):
        usual = {subject: _usual_runs(subject, len(known)) for subject in known}
        for slot in (each for each in slots if not each.is_fixed and (is_first or probe.work < until)):
            bases = [
                (subject, each)
                for runs in (usual, known)
                for subject in runs
                for each in runs[subject]
                if slot in _slots_in(each)
            ]
            # Without time, a few runs must do.
            wanted = draws if probe.work < until else _LEAST_DRAWS // 2
            fresh = sum(slot in _slots_in(each) for runs in usual.values() for each in runs)
            bases = Random(0).sample(bases[: max(fresh, wanted)], min(wanted, len(bases)))
            bases = (bases * wanted)[:wanted]
            _fit(probe, slot, slot, bases)
            for inner in slot.inner_slots[:8]:
                _fit(probe, inner, slot, bases)
            slot.fit(slot.fitted or slot.options[0])


def _slots_in(found: Found) -> dict[Slot, None]:
    return {question: None for question, _ in found.draw.answers if isinstance(question, Slot)}


def _usual_runs(subject: Dialogue, subjects: int) -> list[Found]:
    runs = subject.tried([subject.fresh_plan() for _ in range(max(_LEAST_DRAWS, _BASE_RUNS // subjects))])
    return [each for each in runs if each.is_sound]


def _fit(probe: Probe, slot: Slot, holder: Slot, bases: Sequence[tuple[Dialogue, Found]]) -> None:
    scores = {}
    for option in slot.options:
        slot.fit(option)
        runs: list[Found] = []
        for subject in dict.fromkeys(each for each, _ in bases):
            own = [(at, found.draw) for at, (each, found) in enumerate(bases) if each is subject]
            runs += subject.tried([_redrawn(draw, holder, Random(at)) for at, draw in own], is_steady=True)
        scores[option] = _score(probe, runs) - option.handicap
    slot.fit(max(scores, key=scores.__getitem__))


def _redrawn(draw: Draw, slot: Slot, random: Random) -> Draw:
    """The answer that ends a loop stays."""
    own = [at for at, (question, _) in enumerate(draw.answers) if question is slot]
    last = draw.answers[own[-1]][1]
    kept = (
        own[-1]
        if last == END or (not slot.is_java and len(own) > 1 and (last in slot.lessons.keys or slot.oddities(last)))
        else None
    )

    def fresh() -> str:
        tries = [slot.fresh(random) for _ in range(1 if kept is None else 3)]
        return next((each for each in tries if each != last), tries[0])

    answers = (
        (asked, fresh() if asked is slot and at != kept else answer) for at, (asked, answer) in enumerate(draw.answers)
    )
    return Draw(tuple(answers), draw.pin)


def _score(probe: Probe, runs: Sequence[Found]) -> float:
    good = [each for each in runs if each.is_sound]
    hits = Counter(feature for each in good for feature in each.sight.features if kind_of(feature) != DISTANCE)
    reached = sum(
        (1 if probe.is_rule(feature) else _SHARE_OF_A_RULE) * -math.expm1(-_DRAWS_THAT_SHOULD_REACH * count / len(runs))
        for feature, count in sorted(hits.items())
    )
    refused = sum(each.sight.end is End.THREW_ON_PURPOSE for each in good)
    # Of two options that reach as much, the one with shorter runs makes better examples.
    length = _LONGER * math.log(200 + sum(len(each.sight.record) for each in good) / max(1, len(good)))
    variety = _VARIED * len({each.sight.record for each in good}) / max(1, len(runs))
    return reached + variety - length - (_FAILING * (len(runs) - len(good)) + _REFUSED * refused) / max(1, len(runs))

"""Which inputs catch which of the small mistakes that are put into the reference."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dicegrader.cases.search.features import anywhere, feature_at
from dicegrader.cases.search.probe import Probe
from dicegrader.cases.search.subjects import Found
from dicegrader.model.runs import Outcome
from dicegrader.mutation.mutants import Mutant
from dicegrader.mutation.runner import Trial, outcome_of

_FIRST_TRIES, _GROWTH = 2, 3
# A mistake that makes the program so much slower has made it endless.
_SLOWER, _SPARE_FUEL = 10, 300


class Catch(NamedTuple):
    found: Found
    outcome: Outcome
    """The mutant's."""


def catches(probe: Probe, mutants: Iterable[Mutant], inputs: Sequence[Found], work: float) -> dict[Mutant, Catch]:
    """For each mutant, the first of the inputs on which it differs from the reference."""
    alive = list(mutants)
    if not alive or not inputs:
        return {}
    until = probe.work + work
    plain = probe.run_plainly([each.case for each in inputs])
    reaching: dict[int | None, list[int]] = {None: [at for at, seen in enumerate(plain) if seen.record]}
    for at in reaching[None]:
        for feature in dict.fromkeys(map(anywhere, inputs[at].sight.features)):
            reaching.setdefault(feature, []).append(at)
    sites = {mutant: probe.watched.leader_of(mutant.node) for mutant in alive}
    waiting = {mutant: reaching.get(site and feature_at(site), []) for mutant, site in sites.items()}
    caught: dict[Mutant, Catch] = {}
    done, size = 0, _FIRST_TRIES
    while probe.work < until and (alive := [each for each in alive if each not in caught and waiting[each][done:]]):
        size = max(1, min(size, int(until - probe.work) // len(alive)))
        runs = [(mutant, at) for mutant in alive for at in waiting[mutant][done : done + size]]
        trials = [
            Trial(inputs[at].case, _SLOWER * plain[at].ticks + _SPARE_FUEL, probe.mutants[mutant])
            for mutant, at in runs
        ]
        for (mutant, at), seen in zip(runs, probe.run_switched(trials), strict=True):
            if seen.record != plain[at].record and mutant not in caught:
                ours, theirs = outcome_of(plain[at].record), outcome_of(seen.record)
                if _gist(ours) != _gist(theirs):
                    caught[mutant] = Catch(inputs[at], theirs)
        done, size = done + size, size * _GROWTH
    return caught


def _gist(outcome: Outcome) -> tuple[object, ...]:
    return outcome.stdout, outcome.ending, outcome.trace, outcome.written

"""Searching one subject for inputs that make the reference do something new. The plainest of each kind is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from dicegrader.cases.search.features import DISTANCE, Use, kind_of
from dicegrader.cases.search.hints import Pair, hinted, pairs_in
from dicegrader.cases.search.probe import End, Probe
from dicegrader.cases.search.subjects import Found, Subject
from dicegrader.cases.search.variations import completed, simpler, varied
from dicegrader.cases.templates import Draw

_BATCH = 120
_HINTED_AT_ONCE, _HINTS_FOR_AN_INPUT, _TRIES_OF_A_HINT = 12, 60, 3
_SAMPLED_FOR_HINTS = 4
_MOST_NEAR = 300
_ROUNDS_OF_SIMPLIFYING = 12
_BUCKET = 127

Cost = tuple[int, ...]
"""Whether it fails, whether it is shaky, how many oddities it has, and its size."""


class Search:
    def __init__(
        self, probe: Probe, subject: Subject, learn: Callable[[Found, Sequence[Pair]], None] | None = None
    ) -> None:
        self._probe, self.subject, self._random, self._learn = probe, subject, subject.random, learn
        self._best: dict[int, tuple[Cost, Found]] = {}
        self._nearest: dict[int, tuple[Cost, Found]] = {}
        self._unhinted: list[Found] = []
        self._hinted: dict[tuple[int, str], int] = {}
        self._simplified: set[str] = set()
        self.near: dict[str, Found] = {}
        """Inputs that hints gave, which lie on and beside the reference's limits."""
        self.sample: list[Found] = []
        """Some that showed nothing new, and may still catch a mistake."""

    @property
    def plainest(self) -> dict[int, Found]:
        """For each feature that has been seen, even if only in a run that fails."""
        return {feature: found for feature, (_, found) in self._best.items()}

    @property
    def kept(self) -> list[Found]:
        entries = (*self._best.values(), *self._nearest.values())
        return list({id(found): found for _, found in entries}.values())

    def add(self, runs: Iterable[Found]) -> int:
        """How many of them showed something new."""
        news = 0
        for found in runs:
            cost, is_new = cost_of(found), False
            for feature in found.sight.features:
                if kind_of(feature) == DISTANCE:
                    table, key, own = self._nearest, feature & ~_BUCKET, (*cost[:2], feature & _BUCKET, *cost[2:])
                else:
                    table, key, own = self._best, feature, cost
                known = table.get(key)
                if known is None or own < known[0]:
                    is_new |= known is None or own[:3] < known[0][:3]
                    table[key] = own, found
            if is_new:
                news += 1
                self._unhinted.append(found)
        return news

    def reconsider(self) -> None:
        """After the questions have changed their minds on what is odd."""
        kept = self.kept
        self._best, self._nearest, self._simplified, self._hinted, self._unhinted, self.near = {}, {}, set(), {}, [], {}
        self.add(kept)

    def run(self, work: float, patience: int, is_done: Callable[[], bool] = lambda: False) -> None:
        """Until so much work is done, or so many rounds in a row find nothing. It takes one such if it `is_done`."""
        until, idle = self._probe.work + work, 0
        while self._probe.work < until and idle < (1 if idle and is_done() else patience):
            kept = self.kept
            plans = [Draw(())] * (_BATCH // 4 if kept else _BATCH)
            # The latest finds lie at the edge of what is known.
            parents = [*kept, *kept[-len(kept) // 4 :] * 3, *(found for _, found in self._nearest.values())]
            plans += [
                varied(self._random.choice(parents).draw, self._random.choice(kept).draw, self._random)
                for _ in range(_BATCH - len(plans))
            ]
            runs = self.subject.tried(plans)
            news = self.add(runs)
            self.sample = [*runs[_BATCH // 2 :], *self.sample][:_MOST_NEAR]
            news += self._follow_hints(runs[:: len(runs) // _SAMPLED_FOR_HINTS + 1])
            idle = 0 if news or self._unhinted else idle + 1

    def simplify(self, work: float) -> None:
        until = self._probe.work + work
        for _ in range(_ROUNDS_OF_SIMPLIFYING):
            ruling = {
                found.case.input: found for feature, found in self.plainest.items() if self._probe.is_rule(feature)
            }
            waiting = [found for text, found in ruling.items() if text not in self._simplified and found.ends_well]
            for found in waiting:
                if self._probe.work < until:
                    self._simplified.add(found.case.input)
                    self.add(self.subject.tried(list(islice(simpler(found.draw), _BATCH))))

    def _follow_hints(self, sample: Sequence[Found]) -> int:
        parents = [*self._unhinted[-_HINTED_AT_ONCE:], *sample]
        still_kept = {id(found) for found in self.kept}
        self._unhinted = [found for found in self._unhinted[:-_HINTED_AT_ONCE] if id(found) in still_kept]
        sites = self._probe.watched.sites
        plans: list[Draw] = []
        for found in self.subject.tried([each.draw for each in parents], with_pairs=True):
            pairs = list(pairs_in(found, sites))
            # What a failing run met last is what it failed on.
            last = [each for each in pairs[-4:] if not found.is_sound and sites[each.site].use in (Use.PARSE, Use.PART)]
            plans += (
                plan for pair in last for _ in range(2) for plan in hinted(found, pair, sites[pair.site], self._random)
            )
            if self._learn:
                self._learn(found, pairs)
            self._random.shuffle(pairs)
            pairs.sort(key=lambda pair: self._hinted.get((pair.site, pair.want), 0))
            own: list[Draw] = []
            for pair in (each for each in pairs[: 4 * _HINTS_FOR_AN_INPUT] if sites[each.site].use is not Use.PARSE):
                tries = self._hinted.get((pair.site, pair.want), 0)
                # What has been tried often gets ever fewer turns.
                if len(own) < _HINTS_FOR_AN_INPUT and self._random.random() * tries < _TRIES_OF_A_HINT:
                    new = list(hinted(found, pair, sites[pair.site], self._random))
                    self._hinted[pair.site, pair.want] = tries + bool(new)
                    own += new
            plans += own
            if found.sight.end is End.CRASHED or found.sight.is_shaky:
                plans += islice(completed(found.draw), _HINTS_FOR_AN_INPUT // 2)
        runs = self.subject.tried(list(dict.fromkeys(plans))[: 4 * _BATCH])
        for found in runs:
            if len(self.near) < _MOST_NEAR and found.is_sound:
                self.near.setdefault(found.case.input, found)
        return self.add(runs)


def cost_of(found: Found) -> Cost:
    size = sum([question.size_of(answer) for question, answer in found.draw.answers])
    oddities = sum([len(question.oddities(answer)) for question, answer in found.draw.answers])
    return int(not found.ends_well), int(found.sight.is_shaky), oddities, size

"""A template for what is typed, or for a file, from the order in which the reference read in many runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from dicegrader.cases.proposing.dialogue import Place, Read
from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.slots import END
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.cases.template_syntax import escaped

_TURNS, _LARGEST_COUNT = "1..8", 10
_MOST_ALTERNATIVES, _DEEPEST = 24, 4


class _Item(NamedTuple):
    """One read, or a whole loop of them."""

    place: object
    answer: str
    kind: str
    """A template for the answers like this one."""
    is_joined: bool = False


_AGAIN = _Item("again", "", "")


class _Run(NamedTuple):
    items: list[_Item]
    earlier: dict[object, str]
    """The answers that were given outside this part of the run."""


class _Unruly(Exception):
    """What is read next depends on more than a template can know."""


def template_of(runs: Sequence[Sequence[Read]], names: Names) -> str | None:
    """None if no template is sure to give the reference what it asks for."""
    items = [[_Item(each.place, each.answer, _kind(each), each.is_joined) for each in run] for run in runs]
    try:
        sources = _Inference(names, list(dict.fromkeys(each.place for run in runs for each in run))).alternatives(
            [_Run(each, {}) for each in items], 0
        )
    except _Unruly:
        return None
    # A last line that is empty would be taken for the newline that ends the one before.
    ending = "\n" * any(run[-1].answer == "" and not run[-1].file for run in runs)
    return names.either("input", [source[1:] for source, _ in sources]) + ending


def _kind(read: Read) -> str:
    slot = read.place.slot
    if read.answer == END or read.answer in slot.lessons.keys or slot.oddities(read.answer):
        return escaped(read.answer)
    if isinstance(slot, NumberSlot) and any(
        not slot.oddities(key) and Decimal(key) <= slot.top for key in slot.lessons.keys
    ):
        # Its own template would give the keys too.
        return read.answer
    return (slot.fitted and slot.fitted.is_all and slot.fitted.alternative_for(read.answer)) or slot.source


class _Inference:
    def __init__(self, names: Names, places: Sequence[Place]) -> None:
        self._names, self._places = names, places
        self._counts: dict[object, str] = {}

    def alternatives(self, runs: Sequence[_Run], depth: int) -> list[tuple[str, bool]]:
        """Each starts with its separator, and comes with whether it goes round a loop again."""
        if depth > _DEEPEST:
            raise _Unruly
        while head := _head_of_a_loop(runs):
            runs = self._counted(runs, head, depth) or self._until_told(runs, head, depth)
        steering = _steering(runs)
        outlines = [
            tuple((each.place, each.kind if each.place in steering else None) for each in run.items) for run in runs
        ]
        followers: dict[object, set[object]] = {}
        for outline in dict.fromkeys(outlines):
            for at in range(1, len(outline) + 1):
                followers.setdefault(outline[:at], set()).add(outline[at][0] if at < len(outline) else None)
        sure = {
            outline: run
            for outline, run in zip(outlines, runs, strict=True)
            if all(len(followers[outline[:at]]) == 1 for at in range(1, len(outline) + 1))
        }
        if not sure or len(sure) > _MOST_ALTERNATIVES:
            raise _Unruly
        written = {
            ("".join(self._source(each, steering) for each in run.items), _AGAIN in run.items) for run in sure.values()
        }
        return sorted(written)

    def _source(self, item: _Item, steering: set[object]) -> str:
        if item is _AGAIN or item.kind == END:
            return ""
        if item.place in self._counts:
            source = f"${{{self._counts[item.place]}}}"
        elif isinstance(item.place, Place) and isinstance(row := item.place.slot, TextSlot) and row.sized_by:
            width = next((each for each in self._places if each.slot is row.sized_by[0]), None)
            if not width:
                raise _Unruly
            source = row.sized_by[1].replace("WIDTH", self._count(width))
        elif isinstance(item.place, Place) and item.place not in steering and not item.place.slot.oddities(item.answer):
            source = item.place.slot.source
        else:
            source = item.kind
        return (" " if item.is_joined else "\n") + source

    def _counted(self, runs: Sequence[_Run], head: Place, depth: int) -> list[_Run] | None:
        """With the loop as one item, if its turns are as many as an earlier answer says, or always as many."""
        having = [(run, _places_of(run, head)) for run in runs if _places_of(run, head)]
        known = [run.earlier | {each.place: each.answer for each in run.items[: at[0]]} for run, at in having]
        numbers = [place for place in known[0] if all(each.get(place, "").isdigit() for each in known)]
        candidates = [*((each,) for each in reversed(numbers)), *combinations(numbers, 2)]

        def fits(places: tuple[object, ...]) -> bool:
            counts = (int(each[places[0]]) * int(each[places[1]] if places[1:] else 1) for each in known)
            return all(count == len(at) for count, (_, at) in zip(counts, having, strict=True))

        sizes = {len(at) for _, at in having}
        by = (
            next(filter(fits, candidates), None)
            if len(sizes) > 1 or any(isinstance(it, Place) and it.slot.is_fixed for it in numbers)
            else ()
        )
        if by is None or (not by and any(run.items[at[-1]].kind == END for run, at in having)):
            return None
        body = {each.place for run, at in having for each in run.items[at[0] : at[-1]]}
        turns, ends = [], {}
        for (run, at), earlier in zip(having, known, strict=True):
            end = next((it for it in range(at[-1], len(run.items)) if run.items[it].place not in body), len(run.items))
            turns += [_Run(run.items[start:stop], earlier) for start, stop in pairwise([*at, end])]
            ends[id(run)] = at[0], end
        turn = self._names.piece(head.slot.hint, [source[1:] for source, _ in self.alternatives(turns, depth + 1)])
        counts = [self._count(each) for each in by] or [str(min(sizes))]
        if len(counts) == 2:
            between = " " if head.reads_a_token and len(body) == 1 else "\n"
            turn = self._names.piece("row", [f'${{{turn} * {counts[1]} sep "{between}"}}'])
        loop = _Item(("loop", head), "", f'${{{turn} * {counts[0]} sep "\n"}}')
        spans = (ends.get(id(run)) for run in runs)
        return [
            run._replace(items=[*run.items[: span[0]], loop, *run.items[span[1] :]]) if span else run
            for run, span in zip(runs, spans, strict=True)
        ]

    def _count(self, place: object) -> str:
        assert isinstance(place, Place)
        slot = place.slot
        is_small = (
            isinstance(slot, NumberSlot)
            and slot.top <= _LARGEST_COUNT
            and len(slot.sources) == 1
            and not slot.is_decimal
            and not slot.is_fixed
        )
        if place not in self._counts:
            self._counts[place] = self._names.let(slot.hint, slot.source if is_small else f"${{{_TURNS}}}")
        return self._counts[place]

    def _until_told(self, runs: Sequence[_Run], head: Place, depth: int) -> list[_Run]:
        """With the loop and all that follows it as one item. An answer, or the end of the input, ends it."""
        parts = []
        for run in runs:
            at = _places_of(run, head)
            earlier = run.earlier | {each.place: each.answer for each in run.items[: at[0] if at else 0]}
            parts += [_Run([*run.items[start:stop], _AGAIN], earlier) for start, stop in pairwise(at)]
            parts += [_Run([each for each in run.items[at[-1] :] if each is not _AGAIN], earlier)] if at else []
        found = self.alternatives(parts, depth + 1)
        turns, exits = ([source for source, goes_on in found if goes_on is wanted] for wanted in (True, False))
        if not turns or not exits:
            raise _Unruly
        turn = self._names.piece("turn", [each[1:] for each in turns])
        closing = self._names.either("end", [each[1:] for each in exits]) if any(exits) else ""
        loop = _Item(("loop", head), "", f'${{{turn} * {_TURNS} sep "\n"}}' + "\n" * any(exits) + closing)
        return [
            run._replace(items=[*run.items[: at[0]], loop, *[_AGAIN] * (_AGAIN in run.items)])
            if (at := _places_of(run, head))
            else run
            for run in runs
        ]


def _places_of(run: _Run, place: Place) -> list[int]:
    return [at for at, each in enumerate(run.items) if each.place is place]


def _head_of_a_loop(runs: Sequence[_Run]) -> Place | None:
    """Of the places that come again within a run, the first of those that are in the most runs."""
    counts = [Counter(each.place for each in run.items if isinstance(each.place, Place)) for run in runs]
    recurring = dict.fromkeys(place for each in counts for place, count in each.items() if count > 1)

    def rank(place: Place) -> tuple[int, int]:
        firsts = [at[0] for run in runs if (at := _places_of(run, place))]
        return -len(firsts), sum(firsts)

    return min(recurring, key=rank, default=None)


def _steering(runs: Sequence[_Run]) -> set[object]:
    """The places at which the kind of answer decides what is read afterwards."""
    futures: dict[object, dict[str, set[object]]] = {}
    for run in runs:
        for at, item in enumerate(run.items):
            future = tuple(each.place for each in run.items[at + 1 :])
            futures.setdefault(item.place, {}).setdefault(item.kind, set()).add(future)
    return {
        place
        for place, by_kind in futures.items()
        if any(a.isdisjoint(b) for a, b in permutations(by_kind.values(), 2))
    }

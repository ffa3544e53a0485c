"""Telling each slot what the reference compared its answers with."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from dicegrader.cases.proposing.slots import Slot
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.cases.search.features import Use
from dicegrader.cases.search.hints import NUMBER_IN_TEXT, Pair
from dicegrader.cases.search.probe import Probe
from dicegrader.cases.search.subjects import Found
from dicegrader.java.literals import literals_of, value_of

_MOST_LESSONS, _ANSWERS_OF_A_SLOT = 40, 10
_USUALLY = 0.6
_SPANS = ("az", "AZ", "09")


@dataclass
class _Tally:
    """Of one slot at one site."""

    runs: int = 0
    hits: int = 0
    values: set[str] = field(default_factory=set)
    lessons: dict[tuple[str, str], None] = field(default_factory=dict)


class Teacher:
    def __init__(self, probe: Probe) -> None:
        self._sites, code = probe.watched.sites, probe.code
        literals = code.of_kind("string_literal", "character_literal")
        constants = (each["name"].text for each in code.of_kind("enum_constant"))
        self.texts = list(dict.fromkeys((*(value_of(each.text) for each in literals), *constants)))
        self._numbers = {
            f"{sign * each.normalize():f}"
            for each in literals_of(probe.solution.build.sources).numbers
            for sign in (1, -1)
        } | {"0"}
        self._tallies: dict[tuple[Slot, int], _Tally] = defaultdict(_Tally)

    def learn(self, found: Found, pairs: Sequence[Pair]) -> None:
        answers: dict[Slot, dict[str, None]] = {}
        for slot, answer in found.draw.answers:
            if isinstance(slot, Slot):
                answers.setdefault(slot, {})[answer] = None
                if found.ends_well:
                    slot.remember(answer)
        by_site: dict[int, list[Pair]] = {}
        for pair in filter(self._is_with_a_constant, pairs):
            by_site.setdefault(pair.site, []).append(pair)
        for (slot, own), (site, met) in product(answers.items(), by_site.items()):
            tally, use = self._tallies[slot, site], self._sites[site].use
            drawn = [
                (pair.have, lesson)
                for pair, answer in product(met, islice(own, _ANSWERS_OF_A_SLOT))
                for lesson in _lessons(pair, use, answer, isinstance(slot, TextSlot))
            ]
            # A small number, or one of the program's own, is too often the same by chance.
            if met[0].kind != "n" or isinstance(slot, TextSlot) or any(map(self._is_telling, own)):
                matched = {
                    have
                    for have, _ in drawn
                    if met[0].kind != "n" or isinstance(slot, TextSlot) or self._is_telling(have)
                }
                tally.runs, tally.hits = tally.runs + 1, tally.hits + bool(matched)
                tally.values |= matched
            tally.lessons.update(dict.fromkeys(lesson for _, lesson in drawn))
            if len(tally.values) > 2 and tally.hits > _USUALLY * tally.runs:
                self._teach(slot, tally.lessons)

    def _is_telling(self, number: str) -> bool:
        return number.removesuffix(".0") not in (*self._numbers, *"123456")

    def _is_with_a_constant(self, pair: Pair) -> bool:
        if self._sites[pair.site].use is Use.PARSE:
            return False
        if self._sites[pair.site].use in (Use.SAME, Use.ORDER, Use.ARITHMETIC):
            return pair.kind == "c" and pair.want in self.texts
        if self._sites[pair.site].use is Use.PATTERN and re.search(r"[\\(\[]", pair.want):
            # It may be put together from several.
            return any(len(each) > 2 and each in pair.want for each in self.texts)
        return pair.want in (self._numbers if pair.kind == "n" else self.texts)

    def _teach(self, slot: Slot, lessons: Iterable[tuple[str, str]]) -> None:
        for lesson, value in lessons:
            if value not in (known := getattr(slot.lessons, lesson)) and len(known) < _MOST_LESSONS:
                known[value] = None
                slot.reconsider()


def _lessons(pair: Pair, use: Use, answer: str, is_text: bool) -> list[tuple[str, str]]:
    have, want = pair.have, pair.want
    if pair.kind == "n":
        if is_text and have == str(len(answer)) and want.isdigit() and int(want) <= _MOST_LESSONS and have != answer:
            return [("lengths", want)]
        if have == answer.removesuffix(".0") and use in (Use.CHOICE, Use.TABLE):
            return [("keys", want)]
        return [("limits", want)] * (
            use in (Use.BOUNDARY, Use.CLAMP) and have in NUMBER_IN_TEXT.findall(answer.removesuffix(".0"))
        )
    if not is_text or have.lower() not in answer.replace("\\n", "\n").lower():
        return []
    if use is Use.PATTERN or (use is Use.PART and re.search(r"[\\\[+]", want) and len(want) > 1):
        return [("patterns", want), *(("parts", each) for each in _separators_in(want))] * bool(have)
    if use is Use.PART:
        return [("parts", want)] * (len(have) >= len(want) > 0)
    if pair.kind == "c" or (use is Use.TABLE and len(have) == 1 < len(want) and len(answer) > 1):
        span = next((each for each in _SPANS if want in each and use is Use.BOUNDARY), None)
        letters = map(chr, range(ord(span[0]), ord(span[1]) + 1)) if span else want
        return [("letters", each) for each in letters]
    return [("keys", want)] * (have.lower() == answer.strip().lower() and use in (Use.CHOICE, Use.TABLE))


def _separators_in(pattern: str) -> list[str]:
    marks = [each for each in ",;:/=|." if (f"\\{each}" if each in "|." else each) in pattern]
    return marks or [" "] * bool(re.search(r" |\\[sW]|\[\^", pattern))

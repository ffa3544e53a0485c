"""Drawing a block's inputs. They are the same on every run."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from itertools import product
from random import Random

from dicegrader.cases.blocks import Block
from dicegrader.cases.templates import Answer, Answers, Draw, Placeholder, Question
from dicegrader.model.runs import Case

Drawn = tuple[Draw, Case]

_LARGEST_LISTED_SPACE = 20_000
_TIES = 24
_BEYOND_FOR_A_RANGE = 40


class Drawer:
    def __init__(self, block: Block) -> None:
        self._block, self._placeholders = block, block.placeholders
        self._ranges = [each for each in block.placeholders if each.is_range]
        self.random = Random(zlib.crc32(repr(block.placeholders).encode()))
        self.space = math.prod(each.size for each in block.placeholders) if block.is_flat else math.inf

    def completed(self, planned: Sequence[Answer], pin: int | None = None) -> Drawn:
        """With fresh answers where none is planned."""
        return self._drawn(planned, self._fresh, pin)

    def ends(self) -> list[Drawn]:
        """Few draws that have between them both ends of each range, and every choice."""

        def in_row(row: int) -> Callable[[Question], str]:
            def answer(each: Question) -> str:
                assert isinstance(each, Placeholder)
                return each.text(row % each.size if each.choices else (each.low, each.high)[row % 2])

            return answer

        rows = max((each.size if each.choices else 2 for each in self._placeholders), default=1)
        # Where every turn of a repetition is alike, few such draws are worth having.
        return [self._drawn((), in_row(row)) for row in range(rows if self._block.is_flat else 2)]

    def edges(self, constants: Collection[Decimal], most: int) -> list[Drawn]:
        """Draws where mistakes hide, likeliest first: at the reference's own `constants`, at ends, and with ties."""
        on, beside = [], []
        for each in self._ranges:
            marks = _marks(each, constants)
            some = [self.random.randint(each.low, each.high) // mark * mark for mark in marks * 2 if mark > 2]
            near = sorted({mark + step for mark in marks for step in (-1, 1)}.union(some))
            on += [(each, at) for at in sorted({*marks, each.low, each.high}) if each.low <= at <= each.high]
            beside += [(each, at) for at in near if each.low <= at <= each.high]
        self.random.shuffle(on)
        self.random.shuffle(beside)
        has_twins = len({_span(each) for each in self._ranges}) < len(self._ranges) or not self._block.is_flat
        ties = [self._tied() for _ in range(_TIES * has_twins)]
        single = [self.completed([(each, each.text(number))]) for each, number in (*on, *beside, *on)[:most]]
        mixed = [drawn for pair in zip(single, ties, strict=False) for drawn in pair]
        return list({drawn[0].answers: drawn for drawn in (*mixed, *single, *ties)}.values())[:most]

    def beyond(self, constants: Collection[Decimal]) -> list[Drawn]:
        """Draws that the template does not allow, each with one number out of its range. None is below 1."""
        drawn = []
        for each in self._ranges:
            near = {mark + step for mark in _marks(each, constants) for step in (-1, 0, 1)}
            numbers = near.union(each.high * factor + self.random.randrange(10) for factor in (1, 2, 3, 10))
            outside = sorted(at for at in numbers if at > 0 and not each.low <= at <= each.high)
            drawn += [self.completed([(each, each.text(at))]) for at in outside[:_BEYOND_FOR_A_RANGE] for _ in range(3)]
        return drawn

    def ordinary(self) -> Iterator[Drawn]:
        """Without end. A small space is gone through once before any input repeats."""
        if self.space <= _LARGEST_LISTED_SPACE:
            values = ([(each, each.text(at)) for at in range(each.low, each.high + 1)] for each in self._placeholders)
            every = list(product(*values))
            self.random.shuffle(every)
            yield from map(self.completed, every)
        while True:
            yield self.completed(())

    def _fresh(self, question: Question) -> str:
        return question.fresh(self.random)

    def _drawn(self, planned: Sequence[Answer], otherwise: Callable[[Question], str], pin: int | None = None) -> Drawn:
        answers = Answers(planned, otherwise)
        case = self._block.case(answers, self.random.getrandbits(47) if pin is None else pin)
        return Draw(tuple(answers.given), case.pin), case

    def _tied(self) -> Drawn:
        """Placeholders of one range share a few values."""
        spans = [_span(each) for each in self._placeholders]
        shared = {
            span: [each.fresh(self.random) for _ in range(self.random.randint(2, max(2, spans.count(span) - 1)))]
            for span, each in dict(zip(spans, self._placeholders, strict=True)).items()
        }
        return self._drawn((), lambda each: self.random.choice(shared[_span(each)]))


def _span(question: Question) -> tuple[object, ...]:
    return tuple(vars(question).values())


def _marks(placeholder: Placeholder, constants: Collection[Decimal]) -> list[int]:
    return sorted({sign * int(each.scaleb(placeholder.places)) for each in constants for sign in (1, -1)} | {0})

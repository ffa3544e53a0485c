"""Drawing a block's inputs. They come from javarand, and are the same on every run."""

from __future__ import annotations

import math
import zlib
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import count, product

from dicegrader.cases.blocks import Block, Draw
from dicegrader.cases.placeholders import Placeholder
from javarand import Random

_LARGEST_LISTED_SPACE = 20_000
_SEEDS_BEYOND_INT = 0.1
_TIES = 24


class Drawer:
    def __init__(self, block: Block) -> None:
        self._placeholders = block.placeholders
        self._random = Random(zlib.crc32(repr(block.placeholders).encode()))
        self.space = math.prod(placeholder.size for placeholder in block.placeholders)

    def ends(self) -> list[Draw]:
        """Few draws that have between them both ends of each range, and every choice."""
        tried = [range(each.size) if each.choices else (each.low, each.high) for each in self._placeholders]
        rows = range(max(map(len, tried), default=1))
        return self._pinned(tuple(values[row % len(values)] for values in tried) for row in rows)

    def edges(self, constants: Collection[Decimal]) -> list[Draw]:
        """Draws where mistakes hide, likeliest first: at the reference's own `constants`, at ends, and with ties."""
        ranges = [(at, each) for at, each in enumerate(self._placeholders) if each.is_range]
        on, beside = [], []
        for at, each in ranges:
            marks = {sign * int(constant.scaleb(each.places)) for constant in constants for sign in (1, -1)} | {0}
            multiples = {self._number(each) // mark * mark for mark in sorted(marks) if mark > 2 for _ in range(2)}
            on += [(at, number) for number in sorted(marks | {each.low, each.high}) if each.low <= number <= each.high]
            near = {mark + step for mark in marks for step in (-1, 1)} | multiples
            beside += [(at, number) for number in sorted(near) if each.low <= number <= each.high]
        self._random.shuffle(on)
        self._random.shuffle(beside)
        ties = [self._tied() for _ in range(_TIES)] if len({each for _, each in ranges}) < len(ranges) else []
        single = [self._with(at, number) for at, number in (*on, *beside, *on)]
        mixed = [numbers for pair in zip(single, ties, strict=False) for numbers in pair]
        return self._pinned(dict.fromkeys([*mixed, *single, *ties]))

    def ordinary(self) -> Iterator[Draw]:
        """Without end. A small space is gone through once before any input repeats."""
        if self.space <= _LARGEST_LISTED_SPACE:
            every = list(product(*(range(each.low, each.high + 1) for each in self._placeholders)))
            self._random.shuffle(every)
            yield from self._pinned(every)
        for _ in count():
            yield Draw(tuple([self._number(each) for each in self._placeholders]), self._random.nextLong())

    def _pinned(self, rows: Iterable[tuple[int, ...]]) -> list[Draw]:
        return [Draw(numbers, self._random.nextLong()) for numbers in list(rows)]

    def _number(self, placeholder: Placeholder) -> int:
        if placeholder.is_seed:
            # Scattered, because the first draws of neighbouring seeds are much alike.
            is_long = self._random.nextDouble() < _SEEDS_BEYOND_INT
            return self._random.nextLong(2**31, 2**48) if is_long else self._random.nextInt(10**7) + 1
        if placeholder.size < 2**31:
            return placeholder.low + self._random.nextInt(placeholder.size)
        return placeholder.low + self._random.nextLong(placeholder.size)

    def _with(self, place: int, number: int) -> tuple[int, ...]:
        return tuple(number if at == place else self._number(each) for at, each in enumerate(self._placeholders))

    def _tied(self) -> tuple[int, ...]:
        """Placeholders of one range share a few values."""
        shared = {
            each: [self._number(each) for _ in range(max(2, self._placeholders.count(each) - 1))]
            for each in self._placeholders
        }
        return tuple(shared[each][self._random.nextInt(len(shared[each]))] for each in self._placeholders)

"""Finding the seeds that start with given `nextInt(bound)` values.

Four methods list the same seeds in the same order, redraws included, and the cheapest is used:

- The *scan* tries every seed in turn.
- The *sieve* is for an even bound that is no power of two. Whether a value is even then depends on the low 18 bits of
  the seed alone, so most of those patterns are ruled out before the high bits are tried.
- The *lattice* is for a power of two from 4. A value is then the top bits of a state, and confines it to an interval.
- The *anchor* is for any other large bound. It tries only the states that give the first value, and steps back.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np

from javarand._arrays.bulk import empty_words
from javarand._arrays.kernels import below
from javarand._arrays.seeds import States, WordTable, advanced, draw_each, seed_array, states_of
from javarand._core.lcg import MULTIPLIER, PERIOD, STATE_MASK, is_power_of_two, redraw_limit
from javarand._core.primitives import as_integer
from javarand._core.ranges import positive_bound
from javarand._inverse.lattice import StateLattice

_BLOCK = 1 << 15
_SPAN = 1 << 16
# A sweep screens its candidates until about one in this many is left.
_SCREEN_ODDS = 50
# `nextInt(bound)` uses the top 31 bits of a state and never sees the others.
_HIDDEN_BITS = 17
# The sieve tests every pattern of the hidden bits and up to this many more.
_MOST_SIEVED_BITS = 5
# Small seeds are the ones that people choose, and this many are scanned before any set-up would be done.
_SCAN_FIRST = 1 << 20
# The anchor holds all its finds in memory to sort them, so it is used only where they should be fewer than this.
_MOST_HELD = 1 << 21
# The lattice takes the seeds in windows and sorts the finds of each. A window should hold about 2**this many, so that
# the first is nearly sure to hold one. Time grows faster than the window, so more would only delay that seed.
_WINDOW_MATCH_BITS = 3
# A window costs milliseconds however small it is, so it spans 2**this seeds while it has under 2**the next matches.
_SMALL_WINDOW_BITS = 28
_MOST_WINDOW_MATCH_BITS = 14
# A match costs the lattice about as much as scanning this many seeds.
_LATTICE_COST = 1 << 10


@dataclass(frozen=True)
class SearchProgress:
    """How far a search has come."""

    tried: int
    """Candidates tried so far."""
    total: int
    """Candidates that the whole search takes. A seed usually turns up long before."""
    next_seed: int
    """Every matching seed below this has been yielded, so a search with it as `start` resumes this one."""


def find_seeds(
    bound: SupportsIndex,
    values: Iterable[SupportsIndex],
    *,
    start: SupportsIndex = 0,
    stop: SupportsIndex = PERIOD,
    progress: Callable[[SearchProgress], object] | None = None,
) -> Iterator[int]:
    """Every seed in `range(start, stop)` whose first `nextInt(bound)` results are `values`, smallest first, lazily.

    Seeds 0 to 2**48 - 1 give all the generators there are. `progress` is called between blocks of a few
    milliseconds' work, and an exception that it raises stops the search.

    >>> next(find_seeds(6, [2, 3, 0, 2, 0]))
    42
    """
    checked_bound = positive_bound(bound, 32)
    wanted = tuple(as_integer(value, "each value") for value in values)
    for value in wanted:
        if not 0 <= value < checked_bound:
            raise ValueError(f"nextInt({checked_bound}) returns 0 to {checked_bound - 1}, never {value}")
    seeds = range(as_integer(start, "start"), as_integer(stop, "stop"))
    for name, end in (("start", seeds.start), ("stop", seeds.stop)):
        if not 0 <= end <= PERIOD:
            raise ValueError(f"{name} must be from 0 to 2**48, not {end}; other seeds repeat those")
    return _Search(checked_bound, wanted, progress).run(seeds)


class _Search:
    def __init__(
        self, bound: int, values: tuple[int, ...], progress: Callable[[SearchProgress], object] | None
    ) -> None:
        self._bound, self._values, self._progress = bound, values, progress
        self._kernel = below(bound)
        self._redraw_state = redraw_limit(bound, 31) << _HIDDEN_BITS
        self._sieved_bits = min((bound & -bound).bit_length() - 1, _MOST_SIEVED_BITS)
        self._seeds_per_match: int = bound ** min(len(values), 48)
        self._tried = self._total = 0

    def run(self, seeds: range) -> Iterator[int]:
        self._total = len(seeds)
        _, set_up, method = min(self._options(len(seeds)), key=lambda option: option[0])
        # A shortcut yields nothing until it is set up, so where a scan should find seeds sooner it gets as long first.
        head = max(_SCAN_FIRST, set_up if self._seeds_per_match < set_up else 0) if set_up else len(seeds)
        yield from self.scan(seeds[:head])
        if seeds[head:]:
            yield from method(seeds[head:])

    def _options(self, count: int) -> Iterator[tuple[int, int, Callable[[range], Iterator[int]]]]:
        """For `count` seeds, the candidates that each method tries in all, and before it can yield anything."""
        yield count, 0, self.scan
        if is_power_of_two(self._bound):
            # With one bit a value, so few branches are cut that the lattice measures no faster than the scan.
            if self._bound > 2:
                yield _SCAN_FIRST + count * _LATTICE_COST // self._seeds_per_match, _SCAN_FIRST, self.lattice
            return
        if self._values and PERIOD // self._seeds_per_match < _MOST_HELD:
            yield self._anchor_count(), self._anchor_count(), self.anchor
        if self._values and self._sieved_bits:
            thinning = min(self._sieved_bits * len(self._values), _HIDDEN_BITS + self._sieved_bits)
            yield self._redrawing_count() + (count >> thinning), self._redrawing_count(), self.sieve

    def _report(self, tried: int, next_seed: int) -> None:
        self._tried = min(self._tried + tried, self._total)
        if self._progress:
            self._progress(SearchProgress(self._tried, self._total, next_seed))

    def _matching(self, states: States, seeds: range) -> States:
        """The seeds of those states that go on to give the values."""
        current = states.copy()
        for value in self._values:
            drawn = np.empty(len(current), np.int32)
            draw_each(self._kernel, current, drawn)
            hits = np.flatnonzero(drawn == value)
            states, current = states.take(hits), current.take(hits)
            if not len(hits):
                break
        return _seeds_of(states, seeds)

    def scan(self, seeds: range) -> Iterator[int]:
        for found, tried, reached in self._sweep(seeds, seed_array(range(_SPAN)), _SPAN, self._bound):
            yield from found
            self._report(tried, reached)

    def _sweep(self, seeds: range, offsets: States, span: int, odds: int) -> Iterator[tuple[list[int], int, int]]:
        """Try `offsets` from each multiple of `span`; yield the finds, the number tried and the seed reached.

        One candidate in `odds` is expected to give each value.
        """
        # The first few values screen out nearly every candidate, and are drawn the quickest way there is.
        screened = self._values[: math.ceil(math.log(_SCREEN_ODDS, odds))] if odds > 1 else ()
        table = WordTable(offsets, span, len(screened))
        words, drawn = empty_words(1, len(offsets)), empty_words(len(offsets)).view(np.int32)
        for base in range(seeds.start - seeds.start % span, seeds.stop, span):
            possible = np.ones(len(offsets), np.bool_)
            redrawn = []
            for rows, value in zip(table.words(base, words), screened, strict=True):
                if (kept := self._kernel.convert(rows, drawn)) is not None:
                    redrawn.append(possible & ~kept)
                possible &= drawn == value
            for undecided in redrawn:
                possible |= undecided
            found = self._matching(states_of(offsets.compress(possible) + np.uint64(base)), seeds)
            yield found.tolist(), len(offsets), min(base + span, seeds.stop)

    # The sieve

    def sieve(self, seeds: range) -> Iterator[int]:
        width = 1 << (_HIDDEN_BITS + self._sieved_bits)
        patterns = np.concatenate([self._possible_patterns(block) for block in _blocks(range(width))])
        self._total = self._tried + self._redrawing_count() + len(seeds) * len(patterns) // width
        # A redraw shifts the later values by a step, which the patterns do not allow for.
        redrawing = self._redrawing_seeds(seeds)
        if len(patterns):
            span = width << max(0, (_SPAN // len(patterns)).bit_length() - 1)
            offsets = np.add.outer(seed_array(range(0, span, width)), patterns).reshape(-1)
            for found, tried, reached in self._sweep(seeds, offsets, span, self._bound >> self._sieved_bits):
                due, redrawing = np.split(redrawing, [np.searchsorted(redrawing, np.uint64(reached))])
                yield from sorted({*found, *due.tolist()})
                self._report(tried, reached)
        yield from map(int, redrawing)

    def _possible_patterns(self, block: range) -> States:
        """Those low bits of a seed that give each value its right low bits, if nothing is redrawn."""
        patterns = seed_array(block)
        mask = (1 << self._sieved_bits) - 1
        for steps, value in enumerate(self._values, 1):
            low_bits = (advanced(states_of(patterns), steps) >> np.uint64(_HIDDEN_BITS)) & np.uint64(mask)
            patterns = patterns.compress(low_bits == np.uint64(value & mask))
            if not len(patterns):
                break
        return patterns

    def _redrawing_count(self) -> int:
        return (PERIOD - self._redraw_state) * len(self._values)

    def _redrawing_seeds(self, seeds: range) -> States:
        """The matches that redraw on the way, found by stepping back from every state that is redrawn."""
        found = [np.empty(0, np.uint64)]
        for block in _blocks(range(self._redraw_state, PERIOD)):
            states = seed_array(block)
            for _ in self._values:
                states = advanced(states, -1)
                found.append(self._matching(states, seeds))
                self._report(len(block), seeds.start)
        return np.unique(np.concatenate(found))

    # The lattice

    def lattice(self, seeds: range) -> Iterator[int]:
        value_bits, range_bits = self._bound.bit_length() - 1, min(len(seeds).bit_length(), 48)
        # Values beyond those that single out a seed are only checked.
        values = self._values[: range_bits // value_bits + 2]
        known_bits = value_bits * len(values)
        small_bits = min(_SMALL_WINDOW_BITS, known_bits + _MOST_WINDOW_MATCH_BITS)
        window = 1 << min(max(known_bits + _WINDOW_MATCH_BITS, small_bits), range_bits)
        width = PERIOD // self._bound
        lattice = StateLattice([window, *[width] * len(values)])
        for base in range(seeds.start - seeds.start % window, seeds.stop, window):
            inside = range(max(base, seeds.start), min(base + window, seeds.stop))
            # Seeding flips fixed bits, so an aligned window of seeds is an aligned window of states.
            corner = [(base ^ MULTIPLIER) & -window, *(value * width for value in values)]
            found: set[int] = set()
            for states, part in lattice.candidates(corner):
                if len(states):
                    found.update(self._matching(states, inside).tolist())
                self._report(int(part * len(inside)), inside.start)
            yield from sorted(found)
            self._report(0, inside.stop)

    # The anchor

    def anchor(self, seeds: range) -> Iterator[int]:
        self._total = self._tried + self._anchor_count()
        found = [np.empty(0, np.uint64)]
        for drawn in self._first_value_draws():
            for block in _blocks(range(drawn << _HIDDEN_BITS, (drawn + 1) << _HIDDEN_BITS)):
                states = advanced(seed_array(block), -1)
                # A state that is itself redrawn leads to the same values from one step further back.
                while len(states):
                    if len(matches := self._matching(states, seeds)):
                        found.append(matches)
                    redrawn = states & np.uint64(STATE_MASK) >= np.uint64(self._redraw_state)
                    states = advanced(states.compress(redrawn), -1)
                self._report(len(block), seeds.start)
        yield from map(int, np.sort(np.concatenate(found)))

    def _first_value_draws(self) -> range:
        """The 31-bit draws that give the first value."""
        return range(self._values[0], self._redraw_state >> _HIDDEN_BITS, self._bound)

    def _anchor_count(self) -> int:
        return len(self._first_value_draws()) << _HIDDEN_BITS


def _seeds_of(states: States, seeds: range) -> States:
    found = (states ^ np.uint64(MULTIPLIER)) & np.uint64(STATE_MASK)
    return found[(found >= np.uint64(seeds.start)) & (found < np.uint64(seeds.stop))]


def _blocks(numbers: range) -> Iterator[range]:
    return (numbers[start : start + _BLOCK] for start in range(0, len(numbers), _BLOCK))

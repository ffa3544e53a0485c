"""Finding the seeds that start with given `nextInt(bound)` values.

Three methods list the same seeds in the same order, redraws included, and the cheapest is used:

- The *scan* tries every seed in turn.
- The *sieve* is for an even bound that is no power of two. Whether a value is even then depends on the low 18 bits of
  the seed alone, so most of those patterns are ruled out before the high bits are tried.
- The *anchor* is for a large bound. It tries only the states that give the first value, and steps back from them.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from javarand._kernels import below
from javarand._lcg import MULTIPLIER, PERIOD, STATE_MASK, is_power_of_two, redraw_limit
from javarand._primitives import as_integer
from javarand._ranges import positive_bound
from javarand._seeds import States, advanced, draw_each, seed_array, states_of

_BLOCK = 1 << 15
# `nextInt(bound)` uses the top 31 bits of a state and never sees the others.
_HIDDEN_BITS = 17
# The sieve tests every pattern of the hidden bits and up to this many more.
_MOST_SIEVED_BITS = 5
# Small seeds are the ones that people choose, and this many are scanned before any set-up would be done.
_SCAN_FIRST = 1 << 20
# The anchor holds all its finds in memory to sort them, so it is used only where they should be fewer than this.
_MOST_HELD = 1 << 21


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

    Seeds 0 to 2**48 - 1 give all the generators there are. `progress` is called between blocks of about a
    millisecond's work, and an exception that it raises stops the search.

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
        self._tried = self._total = 0

    def run(self, seeds: range) -> Iterator[int]:
        first, rest = seeds[:_SCAN_FIRST], seeds[_SCAN_FIRST:]
        self._total = len(seeds)
        yield from self.scan(first)
        if rest:
            yield from self._cheapest_method(rest)(rest)

    def _cheapest_method(self, seeds: range) -> Callable[[range], Iterator[int]]:
        """By the number of candidates that each expects to try before its first find."""
        # Past 48 values no more seeds are left to rule out.
        length = min(len(self._values), 48)
        scan_cost = min(self._bound**length, len(seeds))
        anchor_cost = sieve_cost = math.inf
        if length and len(seeds) // self._bound**length < _MOST_HELD:
            anchor_cost = self._anchor_count()
        if self._sieved_bits and not is_power_of_two(self._bound):
            thinning = 2 ** min(self._sieved_bits * length, _HIDDEN_BITS + self._sieved_bits)
            sieve_cost = self._redrawing_count() + scan_cost / thinning
        costs = [(scan_cost, self.scan), (anchor_cost, self.anchor), (sieve_cost, self.sieve)]
        return min(costs, key=lambda option: option[0])[1]

    def _report(self, tried: int, next_seed: int) -> None:
        self._tried += tried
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
        for block in _blocks(seeds):
            yield from self._matching(states_of(seed_array(block)), seeds).tolist()
            self._report(len(block), block.stop)

    # The sieve

    def sieve(self, seeds: range) -> Iterator[int]:
        width = 1 << (_HIDDEN_BITS + self._sieved_bits)
        patterns = np.concatenate([self._possible_patterns(block) for block in _blocks(range(width))])
        bases = range(seeds.start - seeds.start % width, seeds.stop, width)
        self._total = self._tried + self._redrawing_count() + len(bases) * len(patterns)
        # A redraw shifts the later values by a step, which the patterns do not allow for.
        redrawing = self._redrawing_seeds(seeds)
        for block in _blocks(bases, max(1, _BLOCK // len(patterns)) if len(patterns) else len(bases)):
            candidates = np.add.outer(seed_array(block), patterns).reshape(-1) if len(patterns) else patterns
            reached = min(block[-1] + width, seeds.stop)
            due, redrawing = np.split(redrawing, [np.searchsorted(redrawing, np.uint64(reached))])
            found = self._matching(states_of(candidates), seeds)
            yield from (seed for seed, _ in itertools.groupby(heapq.merge(found.tolist(), due.tolist())))
            self._report(len(candidates), reached)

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
        if is_power_of_two(self._bound):
            width = 2**31 // self._bound
            return range(self._values[0] * width, (self._values[0] + 1) * width)
        return range(self._values[0], self._redraw_state >> _HIDDEN_BITS, self._bound)

    def _anchor_count(self) -> int:
        return len(self._first_value_draws()) << _HIDDEN_BITS


def _seeds_of(states: States, seeds: range) -> NDArray[np.uint64]:
    found = (states ^ np.uint64(MULTIPLIER)) & np.uint64(STATE_MASK)
    return found[(found >= np.uint64(seeds.start)) & (found < np.uint64(seeds.stop))]


def _blocks(numbers: range, length: int = _BLOCK) -> Iterator[range]:
    return (numbers[start : start + length] for start in range(0, len(numbers), length))

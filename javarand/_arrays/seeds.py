"""The first draws of many seeds at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from javarand._arrays.bulk import empty_words, fill, words_of
from javarand._arrays.kernels import Kernel, Words, kernel_for
from javarand._core.lcg import INCREMENT, MULTIPLIER, STATE_MASK, jump
from javarand._core.primitives import as_count, as_signed
from javarand._core.releases import DEFAULT_RELEASE, as_release

# Bits above the 48th never reach the lower ones, so arrays of states are left to wrap at 64 bits, unmasked.
States = NDArray[np.uint64]

_BLOCK_SEEDS = 1 << 16
# A range keeps a table of 256 KB for each step. Past this many, seeds are treated as any others.
_MOST_TABLES = 64
# A block takes some microseconds of Python for each draw. From this many draws, one seed at a time is quicker.
_LONG_RUN = 4096


def first_draws(
    seeds: range | Sequence[SupportsIndex] | NDArray[np.integer[Any]],
    method: str,
    /,
    *arguments: SupportsFloat,
    count: SupportsIndex = 1,
    java: SupportsIndex = DEFAULT_RELEASE,
) -> NDArray[Any]:
    """For each seed, the first `count` results of a method of `Random(seed, java)`, along a new last axis.

    `method` is "nextInt", "nextLong", "nextFloat", "nextDouble" or "nextBoolean". A `range` of step 1 is the fastest
    way to give seeds.

    >>> first_draws(range(9142, 9144), "nextInt", 6, count=5)[0].tolist()
    [3, 4, 5, 1, 1]
    """
    kernel = kernel_for(method, arguments, as_release(java))
    draws = as_count(count, "count")
    checked = _checked_seeds(seeds)
    shape = (len(checked),) if isinstance(checked, range) else checked.shape
    total = len(checked) if isinstance(checked, range) else checked.size
    if draws >= _LONG_RUN:
        rows = np.empty((total, draws), kernel.dtype)
        for row, seed in zip(rows, checked if isinstance(checked, range) else checked.flat, strict=True):
            fill(kernel, (int(seed) ^ MULTIPLIER) & STATE_MASK, row)
        return rows.reshape(*shape, draws)
    # Each draw gets a contiguous row, which the kernels write several times faster than a column.
    columns = np.empty((draws, total), kernel.dtype)
    if (
        isinstance(checked, range)
        and checked.step == 1
        and draws * kernel.steps <= _MOST_TABLES
        and total > _BLOCK_SEEDS
    ):
        _fill_from_range(kernel, checked, columns)
    else:
        for start in range(0, total, _BLOCK_SEEDS):
            part = slice(start, start + _BLOCK_SEEDS)
            block = seed_array(checked[part]) if isinstance(checked, range) else checked.flat[part]
            _fill_from_states(kernel, states_of(block), columns[:, part])
    return np.moveaxis(columns.reshape(draws, *shape), 0, -1)


def _checked_seeds(seeds: Any) -> range | NDArray[Any]:
    if isinstance(seeds, range):
        for end in (*seeds[:1], *seeds[-1:]):
            as_signed(end, "seed", 64)
        return seeds
    if not isinstance(seeds, np.ndarray) or seeds.dtype == object:
        # Left to itself, NumPy would turn a list that mixes large and negative integers into floats.
        given = np.array(seeds, dtype=object)
        return np.fromiter((as_signed(seed, "seed", 64) for seed in given.flat), np.int64).reshape(given.shape)
    if seeds.dtype.kind not in "iu":
        raise TypeError(f"seeds must be integers, not {seeds.dtype}")
    if seeds.dtype.kind == "u":
        as_signed(seeds.max(initial=0), "seed", 64)
    return seeds


def seed_array(seeds: range) -> States:
    """The seeds as unsigned numbers. `np.arange` would count them in floating point."""
    return np.arange(len(seeds), dtype=np.uint64) * np.uint64(seeds.step % 2**64) + np.uint64(seeds.start % 2**64)


def states_of(seeds: NDArray[Any]) -> States:
    return seeds.astype(np.uint64, copy=False) ^ np.uint64(MULTIPLIER)


def advanced(states: States, steps: int) -> States:
    multiplier, increment = jump(steps)
    return states * np.uint64(multiplier) + np.uint64(increment)


def draw_each(kernel: Kernel, states: States, out: NDArray[Any]) -> None:
    """Draw one value from each state, with any redraws, and move the states on in place."""
    if not len(states):
        return
    words = np.empty((kernel.steps, len(states)), np.uint32)
    for row in words:
        states *= np.uint64(MULTIPLIER)
        states += np.uint64(INCREMENT)
        np.right_shift(states, np.uint64(16), out=row, casting="unsafe")
    kept = kernel.convert(words, out)
    if kept is not None:
        again = np.flatnonzero(~kept)
        again_states, again_values = states[again], out[again]
        draw_each(kernel, again_states, again_values)
        states[again], out[again] = again_states, again_values


def _fill_from_states(kernel: Kernel, states: States, columns: NDArray[Any]) -> None:
    for row in columns:
        draw_each(kernel, states, row)


class WordTable:
    """The first words of the seeds `base + offsets`, for any `base` that is a multiple of `span`.

    `span` is a power of two from 2^16, and the offsets are below it. A base then adds nothing to the low 16 bits of
    any later state, so each word is a fixed table's entry plus a number that all the offsets share.
    """

    def __init__(self, offsets: States, span: int, attempts: int, steps: int = 1) -> None:
        self._high_mask = STATE_MASK & -span
        low_states = states_of(offsets) & np.uint64(span - 1)
        self._tables = empty_words(attempts, steps, len(offsets))
        self._multipliers = np.empty((attempts, steps, 1), np.uint32)
        for taken, index in enumerate(np.ndindex(attempts, steps), 1):
            self._tables[index] = words_of(advanced(low_states, taken))
            self._multipliers[index] = jump(taken)[0] % 2**32

    def words(self, base: int, out: Words, first: int = 0) -> Iterator[Words]:
        """Fill `out` with each attempt's words in turn, from the offset at index `first` on."""
        addends = self._multipliers * np.uint32(((base ^ MULTIPLIER) & self._high_mask) >> 16)
        for table, addend in zip(self._tables, addends, strict=True):
            yield np.add(table[:, first : first + out.shape[1]], addend, out=out)


def _fill_from_range(kernel: Kernel, seeds: range, columns: NDArray[Any]) -> None:
    table = WordTable(seed_array(range(_BLOCK_SEEDS)), _BLOCK_SEEDS, len(columns), kernel.steps)
    scratch = empty_words(kernel.steps, _BLOCK_SEEDS)
    for block in _aligned_blocks(seeds):
        low = block.start % _BLOCK_SEEDS
        target = columns[:, block.start - seeds.start : block.stop - seeds.start]
        redrawn = None
        for words, row in zip(table.words(block.start - low, scratch[:, : len(block)], low), target, strict=True):
            if (kept := kernel.convert(words, row)) is not None:
                redrawn = ~kept if redrawn is None else redrawn | ~kept
        if redrawn is not None:
            # A redraw shifts all of that seed's later draws, so it starts again without the tables.
            again = np.flatnonzero(redrawn)
            states = states_of(seed_array(block)[again])
            values = np.empty(len(again), kernel.dtype)
            for row in target:
                draw_each(kernel, states, values)
                row[again] = values


def _aligned_blocks(seeds: range) -> Iterator[range]:
    for base in range(seeds.start - seeds.start % _BLOCK_SEEDS, seeds.stop, _BLOCK_SEEDS):
        yield range(max(base, seeds.start), min(base + _BLOCK_SEEDS, seeds.stop))

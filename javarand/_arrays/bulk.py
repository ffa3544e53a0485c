"""Long runs of one generator, computed a block at a time.

The state j steps on is `A[j] * state + C[j]`. Split the state into its high 32 and low 16 bits, and the word there is

    A[j] * high + word_of(A[j] * low + C[j])    modulo 2^32.

The low 16 bits repeat every 2^16 steps. So the second term is worked out once, and each block costs one multiplication
and one addition on 32-bit lanes, which processors do eight or more at a time.
"""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from javarand._arrays.kernels import Kernel, Words
from javarand._core.lcg import INCREMENT, MULTIPLIER, STATE_MASK

# One period of the low bits. A block's arrays, of 256 KB each, stay in the processor's cache between passes.
BLOCK_STEPS = 1 << 16
_LOW_MASK = (1 << 16) - 1
_CACHE_LINE_BYTES = 64


def draw_array(kernel: Kernel, state: int, shape: tuple[int, ...]) -> tuple[NDArray[Any], int]:
    """The values of that many calls, and the state that they leave."""
    values = np.empty(shape, kernel.dtype)
    return values, fill(kernel, state, values.reshape(-1))


def fill(kernel: Kernel, state: int, out: NDArray[Any]) -> int:
    block = BLOCK_STEPS // kernel.steps
    stream = _WordStream(state, kernel.steps, min(block, len(out)))
    filled = 0
    while filled < len(out):
        # No more attempts are made than values are missing, so no step is taken that the scalar loop would not take.
        target = out[filled : filled + block]
        kept = kernel.convert(stream.take(len(target)), target)
        if kept is None:
            filled += len(target)
        else:
            survivors = target.compress(kept)
            target[: len(survivors)] = survivors
            filled += len(survivors)
    return stream.state


def words_of(states: NDArray[np.uint64]) -> Words:
    """The word of each state. Bits above the 48th are ignored."""
    return (states >> np.uint64(16)).astype(np.uint32)


def empty_words(*shape: int) -> Words:
    """Starts on a cache line. NumPy's own arrays need not, and then every other SIMD access straddles two."""
    size = math.prod(shape)
    padded = np.empty(size + _CACHE_LINE_BYTES // 4, np.uint32)
    start = -padded.__array_interface__["data"][0] % _CACHE_LINE_BYTES // 4
    return padded[start : start + size].reshape(shape)


def _aligned(words: Words) -> Words:
    copy = empty_words(*words.shape)
    copy[:] = words
    return copy


@functools.cache
def _jumps(steps: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64], Words]:
    """A, C and A's low 32 bits for a block, with a column for each attempt of `steps` steps."""
    multipliers: NDArray[Any] = np.cumprod(np.full(BLOCK_STEPS, MULTIPLIER, np.uint64))
    increments: NDArray[Any] = (np.cumsum(multipliers) - multipliers + np.uint64(1)) * np.uint64(INCREMENT)
    multipliers, increments = (np.ascontiguousarray(table.reshape(-1, steps).T) for table in (multipliers, increments))
    return multipliers, increments, _aligned(multipliers.astype(np.uint32))


class _WordStream:
    def __init__(self, state: int, steps: int, most_attempts: int) -> None:
        self.state = state
        self._multipliers, self._increments, self._short_multipliers = _jumps(steps)
        self._words = empty_words(steps, most_attempts)
        self._offsets: dict[tuple[int, int], Words] = {}

    def take(self, attempts: int) -> Words:
        """The words of the next attempts. The next call writes over them."""
        low, high = self.state & _LOW_MASK, (self.state & STATE_MASK) >> 16
        offsets = self._offsets.get((low, attempts))
        if offsets is None:
            offsets = words_of(self._multipliers[:, :attempts] * np.uint64(low) + self._increments[:, :attempts])
            if offsets.size == BLOCK_STEPS:
                offsets = self._offsets[low, attempts] = _aligned(offsets)
        words = self._words[:, :attempts]
        np.multiply(self._short_multipliers[:, :attempts], np.uint32(high), out=words)
        np.add(words, offsets, out=words)
        last = -1, attempts - 1
        self.state = (self._multipliers.item(last) * self.state + self._increments.item(last)) & STATE_MASK
        return words

"""Each drawing method as arithmetic on arrays.

A *word* is the top 32 bits of a state. Every method makes attempts of a fixed number of words and either keeps the
attempt or starts afresh. So a kernel needs no memory of earlier attempts, and serves one long stream and many seeds
alike.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from javarand._core import ranges
from javarand._core.lcg import is_power_of_two, redraw_limit

Words = NDArray[np.uint32]
Kept = NDArray[np.bool_] | None
Convert = Callable[[Words, NDArray[Any]], Kept]


@dataclass(frozen=True)
class Kernel:
    """`convert(words, out)` writes a value for each attempt and says which are kept, or None if all are.

    `words` has a row for each of the `steps` steps of an attempt, and is used as scratch space.
    """

    dtype: type[np.generic]
    steps: int
    convert: Convert


def kernel_for(method: str, arguments: Sequence[Any], java: int) -> Kernel:
    """The kernel of a call, after the checks that the scalar method makes."""
    most_arguments = {"nextInt": 2, "nextLong": 2, "nextFloat": 2, "nextDouble": 2, "nextBoolean": 0}
    if method not in most_arguments:
        raise ValueError(f"method must be one of {', '.join(most_arguments)}, not {method!r}")
    if len(arguments) > most_arguments[method]:
        raise TypeError(f"{method} takes at most {most_arguments[method]} arguments, but got {len(arguments)}")
    if any(argument is None for argument in arguments):
        raise TypeError(f"the arguments of {method} must be numbers, not None")
    first, second = (*arguments, None, None)[:2]
    if method == "nextBoolean":
        return Kernel(np.bool_, 1, _booleans)
    if method == "nextInt":
        if len(arguments) == 2:
            return Kernel(np.int32, 1, _between(*ranges.next_int_range(arguments[0], arguments[1], java), 32))
        return below(ranges.positive_bound(arguments[0], 32)) if arguments else Kernel(np.int32, 1, _ints)
    if method == "nextLong":
        convert = _longs if first is None else _between(*ranges.next_long_range(first, second, java), 64)
        return Kernel(np.int64, 2, convert)
    kernel, bits = (
        (Kernel(np.float32, 1, _floats), 32) if method == "nextFloat" else (Kernel(np.float64, 2, _doubles), 64)
    )
    return kernel if first is None else _scaled(kernel, ranges.next_real_range(first, second, bits, java))


def below(bound: int) -> Kernel:
    """`nextInt(bound)`."""

    def high_bits(words: Words, out: NDArray[Any]) -> Kept:
        np.right_shift(words[0], np.uint32(33 - bound.bit_length()), out=out.view(np.uint32))
        return None

    return Kernel(np.int32, 1, high_bits if is_power_of_two(bound) else _between(0, bound, 32))


def _booleans(words: Words, out: NDArray[Any]) -> Kept:
    np.less(words[0].view(np.int32), 0, out=out)
    return None


def _ints(words: Words, out: NDArray[Any]) -> Kept:
    out[:] = words[0].view(np.int32)
    return None


def _longs(words: Words, out: NDArray[Any]) -> Kept:
    high, low = words.view(np.int32)
    out[:] = high
    out <<= 32
    out += low
    return None


def _floats(words: Words, out: NDArray[Any]) -> Kept:
    words >>= np.uint32(8)
    out[:] = words[0].view(np.int32)
    out *= np.float32(2.0**-24)
    return None


def _doubles(words: Words, out: NDArray[Any]) -> Kept:
    words[0] >>= np.uint32(6)
    words[1] >>= np.uint32(5)
    high, low = words.view(np.int32)
    np.multiply(high, 2.0**27, out=out, dtype=np.float64)
    out += low
    out *= 2.0**-53
    return None


def _between(origin: int, bound: int, bits: int) -> Convert:
    unsigned: Any = np.uint32 if bits == 32 else np.uint64
    full_range = _ints if bits == 32 else _longs
    count = bound - origin
    shift = unsigned(origin % 2**bits)

    def low_bits(words: Words, out: NDArray[Any]) -> Kept:
        full_range(words, out)
        values = out.view(unsigned)
        values &= unsigned(count - 1)
        values += shift
        return None

    def within(words: Words, out: NDArray[Any]) -> Kept:
        full_range(words, out)
        kept: Kept = out.view(unsigned) - shift < unsigned(count)
        return kept

    if is_power_of_two(count):
        return low_bits
    if count >> (bits - 1):
        return within
    one, divisor, limit = unsigned(1), unsigned(count), unsigned(redraw_limit(count, bits - 1))

    def remainders(words: Words, out: NDArray[Any]) -> Kept:
        values = out.view(unsigned)
        if bits == 32:
            drawn = words[0]
            np.right_shift(drawn, one, out=drawn)
        else:
            _longs(words, out)
            drawn = values >> one
        # NumPy divides by a constant with SIMD multiplications, but takes remainders one division at a time.
        np.floor_divide(drawn, divisor, out=values)
        np.multiply(values, divisor, out=values)
        np.subtract(drawn, values, out=values)
        if origin:
            values += shift
        kept: Kept = drawn < limit if np.maximum.reduce(drawn) >= limit else None
        return kept

    return remainders


def _scaled(unit: Kernel, span: ranges.RealRange) -> Kernel:
    real: Any = unit.dtype

    def convert(words: Words, out: NDArray[Any]) -> Kept:
        unit.convert(words, out)
        with np.errstate(all="ignore"):  # Java rounds to zero or infinity in silence
            out *= real(span.width)
            out += real(span.offset)
            if span.factor != 1:
                out *= real(span.factor)
            out[out >= real(span.bound)] = span.fallback
        return None

    return Kernel(unit.dtype, unit.steps, convert)

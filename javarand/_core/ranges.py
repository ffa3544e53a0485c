"""The arguments of the bounded methods: which each release accepts, and the range that they stand for."""

from __future__ import annotations

import math
from typing import SupportsFloat, SupportsIndex

from javarand._core.errors import IllegalArgumentException
from javarand._core.primitives import (
    as_double,
    as_float,
    as_signed,
    double_bits,
    double_of_bits,
    float_bits,
    float_of_bits,
    to_float,
)
from javarand._core.releases import require

_BAD_RANGE = "bound must be greater than origin"


def positive_bound(bound: SupportsIndex, bits: int) -> int:
    checked = as_signed(bound, "bound", bits)
    if checked <= 0:
        raise IllegalArgumentException("bound must be positive")
    return checked


def integer_range(origin: SupportsIndex, bound: SupportsIndex, bits: int) -> tuple[int, int]:
    low, high = as_signed(origin, "origin", bits), as_signed(bound, "bound", bits)
    if low >= high:
        raise IllegalArgumentException(_BAD_RANGE)
    return low, high


def next_int_range(origin: SupportsIndex, bound: SupportsIndex, java: int) -> tuple[int, int]:
    require("nextInt(origin, bound)", 17, java)
    return integer_range(origin, bound, 32)


def next_long_range(first: SupportsIndex, second: SupportsIndex | None, java: int) -> tuple[int, int]:
    require("nextLong(bound)" if second is None else "nextLong(origin, bound)", 17, java)
    return (0, positive_bound(first, 64)) if second is None else integer_range(first, second, 64)


def next_real_range(first: SupportsFloat, second: SupportsFloat | None, bits: int, java: int) -> RealRange:
    """The range of `nextFloat` (32 bits) or `nextDouble` (64), given a bound or an origin and a bound."""
    method, convert = ("nextFloat", as_float) if bits == 32 else ("nextDouble", as_double)
    if second is not None:
        require(f"{method}(origin, bound)", 17, java)
        return RealRange(convert(first, "origin"), convert(second, "bound"), bits, java)
    require(f"{method}(bound)", 17, java)
    bound = convert(first, "bound")
    if not 0 < bound < math.inf:
        raise IllegalArgumentException("bound must be finite and positive")
    return RealRange(0.0, bound, bits, java)


class RealRange:
    """How a release maps a draw from 0 to 1 onto a range of floats (32 bits) or doubles (64).

    The value is `(unit * width + offset) * factor`, rounded after each operation, or `fallback` if that reaches
    `bound`.
    """

    __slots__ = ("_round", "bound", "factor", "fallback", "offset", "width")

    def __init__(self, origin: float, bound: float, bits: int, java: int) -> None:
        self._round = to_float if bits == 32 else float
        self.bound, self.offset, self.factor = bound, origin, 1.0
        self.width = self._round(bound - origin)
        if not origin < bound:
            raise IllegalArgumentException(_BAD_RANGE)
        # Java 8 and 11 carry on with an infinite width, 17 refuses it, and 21 halves both ends if they are finite.
        if math.isinf(self.width) and java >= 17:
            if java == 17 or math.isinf(origin) or math.isinf(bound):
                raise IllegalArgumentException(_BAD_RANGE)
            self.offset, self.factor = self._round(origin / 2), 2.0
            self.width = self._round(self._round(bound / 2) - self.offset)
        self.fallback = _float_below(bound, java) if bits == 32 else _double_below(bound, java)

    def scale(self, unit: float) -> float:
        rounded = self._round
        value = rounded(rounded(rounded(unit * self.width) + self.offset) * self.factor)
        return self.fallback if value >= self.bound else value


# The first releases of these methods lower the bound's bit pattern by one. That moves a negative bound up, out of the
# range, and turns zero into NaN.
def _float_below(bound: float, java: int) -> float:
    if bound > 0 or java == 17:
        return float_of_bits(float_bits(bound) - 1)
    return -float_of_bits(float_bits(abs(bound)) + 1)


def _double_below(bound: float, java: int) -> float:
    return double_of_bits(double_bits(bound) - 1) if java == 8 else math.nextafter(bound, -math.inf)


def equidistant_grid(left: float, right: float, with_left: bool, with_right: bool) -> tuple[int, int, float]:
    """For `equiDoubles`: the first multiplier, the one past the last, and the gap that they multiply."""
    if math.isfinite(left) and math.isfinite(right):
        largest = max(abs(left), abs(right))
        gap = largest - math.nextafter(largest, -math.inf)
        # Dividing by the gap could underflow, so the ends are placed in exact arithmetic.
        below_left, left_is_on_grid = _floor_ratio(left, gap)
        below_right, right_is_on_grid = _floor_ratio(right, gap)
        start = below_left if with_left and left_is_on_grid else below_left + 1
        stop = below_right if right_is_on_grid and not with_right else below_right + 1
        if start < stop:
            return start, stop, gap
    raise IllegalArgumentException("the boundaries must be finite and the interval must not be empty")


def _floor_ratio(value: float, gap: float) -> tuple[int, bool]:
    numerator, denominator = value.as_integer_ratio()
    gap_numerator, gap_denominator = gap.as_integer_ratio()
    quotient, remainder = divmod(numerator * gap_denominator, denominator * gap_numerator)
    return quotient, remainder == 0

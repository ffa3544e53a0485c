"""McFarland's modified ziggurat, as `nextExponential()` and `nextGaussian(mean, stddev)` use it.

C. D. McFarland, "A modified ziggurat algorithm for generating exponentially and normally distributed pseudorandom
numbers", 2016. Most draws fall in a rectangle under the curve. The rest fall in an overhang beside one, or the tail.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from javarand._jvm.ziggurat_tables import Ziggurat, load_tables

NextLong = Callable[[], int]


def exponential(next_long: NextLong, enough: float = math.inf) -> float:
    """An exponential draw. It may stop early, with infinity, once it is certain to exceed `enough`."""
    tables = load_tables().exponential
    # Releases round the sum below differently from three tails on. No state gets that far: the bytes that lead into the
    # tail depend on its low 24 bits alone, and none of those patterns does so three times in a row.
    tails = 0
    while True:
        drawn = next_long()
        if drawn & 0xFF < tables.rectangles:
            return tails * tables.tail + tables.x[drawn & 0xFF] * _halved(drawn)
        if overhang := _pick_overhang(tables, next_long()):
            return tails * tables.tail + _exponential_overhang(tables, overhang, _halved(drawn), next_long)
        tails += 1
        if tails > enough / tables.tail:
            return math.inf


def _exponential_overhang(tables: Ziggurat, overhang: int, across: int, next_long: NextLong) -> float:
    while True:
        across, up = sorted((across, _halved(next_long())))
        x = _interpolate(tables.x, overhang, across)
        if up - across >= tables.convex_margin or _interpolate(tables.y, overhang, up) <= math.exp(-x):
            return x
        across = _halved(next_long())


def normal(next_long: NextLong, java: int) -> float:
    tables = load_tables().normal
    drawn = next_long()
    if drawn & 0xFF < tables.rectangles:
        return tables.x[drawn & 0xFF] * drawn
    if overhang := _pick_overhang(tables, next_long()):
        magnitude = _normal_overhang(tables, overhang, drawn % 2**63, next_long, java)
    else:
        magnitude = _normal_tail(tables.tail, next_long, java)
    return -magnitude if drawn < 0 else magnitude


def _normal_tail(start: float, next_long: NextLong, java: int) -> float:
    while True:
        x = (1 / start) * exponential(next_long)
        needed = 0.5 * x * x
        # From Java 22 the second draw stops once it is sure to pass: the same value, but fewer steps.
        if exponential(next_long, needed if java >= 22 else math.inf) >= needed:
            return x + start


def _normal_overhang(tables: Ziggurat, overhang: int, across: int, next_long: NextLong, java: int) -> float:
    inflection, concave_margin = load_tables().normal_inflection, load_tables().normal_concave_margin
    interpolate = _interpolate_fused if overhang == inflection and java >= 22 else _interpolate
    surely_under = 0 if overhang > inflection else tables.convex_margin
    while True:
        up = _halved(next_long())
        if overhang < inflection:
            across, up = sorted((across, up))
        x = interpolate(tables.x, overhang, across)
        if up - across >= surely_under:
            return x
        if up - across > -concave_margin and interpolate(tables.y, overhang, up) <= math.exp(-0.5 * x * x):
            return x
        across = _halved(next_long())


def _halved(drawn: int) -> int:
    return drawn % 2**64 >> 1


def _pick_overhang(tables: Ziggurat, drawn: int) -> int:
    """Walker's alias method. Overhang 0 is the tail."""
    index = drawn & 0xFF
    return tables.alias[index] if drawn >= tables.threshold[index] else index


def _interpolate(edges: Sequence[float], overhang: int, position: int) -> float:
    return edges[overhang] * 2.0**63 + (edges[overhang - 1] - edges[overhang]) * position


def _interpolate_fused(edges: Sequence[float], overhang: int, position: int) -> float:
    """With one rounding, as `Math.fma` has. Python gains `math.fma` only in 3.13."""
    width = edges[overhang - 1] - edges[overhang]
    return float(Fraction(edges[overhang]) * 2**63 + Fraction(width) * Fraction(float(position)))

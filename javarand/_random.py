"""The 48-bit generator."""

from __future__ import annotations

MULTIPLIER = 0x5DEECE66D
INCREMENT = 11
STATE_MASK = (1 << 48) - 1


class IllegalArgumentException(ValueError):
    """Raised where Java throws the exception of this name, with Java's message."""


class Random:
    """`java.util.Random`: the same seed and calls give the values that Java gives."""

    def __init__(self, seed: int) -> None:
        self.setSeed(seed)

    def setSeed(self, seed: int) -> None:
        """Start again as `Random(seed)` would."""
        self.state = (seed ^ MULTIPLIER) & STATE_MASK

    def _top_bits(self, count: int) -> int:
        self.state = (self.state * MULTIPLIER + INCREMENT) & STATE_MASK
        return self.state >> (48 - count)

    def nextInt(self, bound: int | None = None) -> int:
        """Any int, or one from 0 up to but not including `bound`."""
        if bound is None:
            return (self._top_bits(32) ^ 2**31) - 2**31
        if bound <= 0:
            raise IllegalArgumentException("bound must be positive")
        if bound & (bound - 1) == 0:
            return self._top_bits(31) * bound >> 31
        while True:
            drawn = self._top_bits(31)
            if drawn - drawn % bound + bound <= 2**31:
                return drawn % bound

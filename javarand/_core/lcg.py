"""The 48-bit linear congruential generator under `java.util.Random`."""

from __future__ import annotations

MULTIPLIER = 0x5DEECE66D
INCREMENT = 11
PERIOD = 1 << 48
STATE_MASK = PERIOD - 1


def jump(steps: int) -> tuple[int, int]:
    """The multiplier and increment that take `steps` steps at once, backwards if negative."""
    # The increment is a geometric sum, (a^n - 1) / (a - 1). Its divisor is even and so has no inverse modulo 2^48,
    # but the division is exact when the power is taken modulo (a - 1) * 2^48.
    power = pow(MULTIPLIER, steps % PERIOD, (MULTIPLIER - 1) * PERIOD)
    return power & STATE_MASK, (power - 1) // (MULTIPLIER - 1) * INCREMENT & STATE_MASK


def advance(state: int, steps: int) -> int:
    multiplier, increment = jump(steps)
    return (state * multiplier + increment) & STATE_MASK


def redraw_limit(count: int, bits: int) -> int:
    """Draws of `bits` bits from here up would favour small remainders modulo `count`, so Java draws again."""
    return (1 << bits) // count * count


def is_power_of_two(count: int) -> bool:
    return count & (count - 1) == 0

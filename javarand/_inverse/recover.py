"""Working a generator's state out from what it returned.

Two consecutive steps show the top bits of two states. Only one guess at the first state's hidden bits leads to the
second.
"""

from __future__ import annotations

from typing import SupportsFloat, SupportsIndex

import numpy as np

from javarand._arrays.seeds import advanced, seed_array
from javarand._core.generator import Random
from javarand._core.lcg import STATE_MASK
from javarand._core.primitives import as_double, as_signed, signed
from javarand._core.releases import DEFAULT_RELEASE

_BLOCK_GUESSES = 1 << 16


def recover_from_ints(first: SupportsIndex, second: SupportsIndex, java: SupportsIndex = DEFAULT_RELEASE) -> Random:
    """The generator that has just returned these two from `nextInt()`. After `skip(-2)` it gives them again.

    >>> generator = recover_from_ints(-1170105035, 234785527)
    >>> generator.skip(-2)
    >>> generator.equivalent_seed
    42
    """
    first, second = as_signed(first, "first", 32), as_signed(second, "second", 32)
    return _recover(first % 2**32, 32, second % 2**32, 32, java, f"{first} and then {second} from nextInt()")


def recover_from_long(value: SupportsIndex, java: SupportsIndex = DEFAULT_RELEASE) -> Random:
    """The generator that has just returned this from `nextLong()`. After `skip(-2)` it gives it again."""
    value = as_signed(value, "value", 64)
    high = (value - signed(value, 32)) >> 32
    return _recover(high % 2**32, 32, value % 2**32, 32, java, f"{value} from nextLong()")


def recover_from_double(value: SupportsFloat, java: SupportsIndex = DEFAULT_RELEASE) -> Random:
    """The generator that has just returned this from `nextDouble()`. After `skip(-2)` it gives it again."""
    value = as_double(value, "value")
    if not (0 <= value < 1 and (value * 2**53).is_integer()):
        raise ValueError(f"nextDouble() returns multiples of 2**-53 from 0 up to 1, and {value} is not one")
    high, low = divmod(int(value * 2**53), 2**27)
    return _recover(high, 26, low, 27, java, f"{value} from nextDouble()")


def _recover(first: int, first_bits: int, second: int, second_bits: int, java: SupportsIndex, seen: str) -> Random:
    generator = Random(0, java)
    hidden = 48 - first_bits
    for start in range(first << hidden, (first + 1) << hidden, _BLOCK_GUESSES):
        following = advanced(seed_array(range(start, start + _BLOCK_GUESSES)), 1) & np.uint64(STATE_MASK)
        fitting = following[following >> np.uint64(48 - second_bits) == np.uint64(second)]
        if len(fitting):
            generator.state = int(fitting[0])
            return generator
    raise ValueError(f"no java.util.Random returns {seen}")

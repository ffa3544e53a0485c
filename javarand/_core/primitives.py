"""Java's primitive types: what fits in them, and how a float rounds."""

from __future__ import annotations

import math
import numbers
import operator
import struct
from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex

if TYPE_CHECKING:
    from fractions import Fraction

_FLOAT = struct.Struct("<f")
_FLOAT_BITS = struct.Struct("<I")
_DOUBLE = struct.Struct("<d")
_DOUBLE_BITS = struct.Struct("<Q")


def signed(value: int, bits: int) -> int:
    """The low `bits` bits of `value`, read as two's complement."""
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half


def _is_boolean(value: object) -> bool:
    # NumPy's boolean is no subclass of bool, and is known by name so that NumPy need not be loaded.
    return type(value).__name__ in ("bool", "bool_")


def as_integer(value: SupportsIndex, name: str) -> int:
    if type(value) is int:
        return value
    if _is_boolean(value) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def as_signed(value: SupportsIndex, name: str, bits: int) -> int:
    """`value` as a Java int (32 bits) or long (64)."""
    number = as_integer(value, name)
    half = 1 << (bits - 1)
    if not -half <= number < half:
        kind, suffix = ("int", "") if bits == 32 else ("long", "L")
        problem = f"{name} {number} is not a Java {kind} ({-half} to {half - 1})"
        if half <= number < 2 * half:
            # Java reads the top bit of a hexadecimal literal as its sign, and Python does not.
            problem += f". For Java's 0x{number:X}{suffix}, write {signed(number, bits)} or 0x{number:X} - 2**{bits}"
        raise ValueError(problem)
    return number


def as_count(value: SupportsIndex, name: str) -> int:
    count = as_integer(value, name)
    if count < 0:
        raise ValueError(f"{name} must be non-negative")
    return count


def as_boolean(value: bool, name: str) -> bool:
    if not _is_boolean(value):
        raise TypeError(f"{name} must be a boolean, not {type(value).__name__}")
    return bool(value)


def as_double(value: SupportsFloat, name: str) -> float:
    if type(value) is float:
        return value
    # NumPy's complex numbers and strings convert to float as well.
    is_complex = isinstance(value, numbers.Complex) and not isinstance(value, numbers.Real)
    if _is_boolean(value) or is_complex or isinstance(value, (str, bytes)) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for a Java double") from None


def as_float(value: SupportsFloat, name: str) -> float:
    """The 32-bit float nearest to `value`, as a cast in Java gives, except that overflow is an error."""
    double = as_double(value, name)
    rounded = nearest_float(int(value)) if isinstance(value, numbers.Integral) else to_float(double)
    if math.isinf(rounded) and math.isfinite(double):
        raise ValueError(f"{name} {double} is too large for a Java float")
    return rounded


def to_float(double: float) -> float:
    """Java's `(float) double`. After one +, - or * of floats in double precision, this gives float arithmetic."""
    try:
        return float(_FLOAT.unpack(_FLOAT.pack(double))[0])
    except OverflowError:
        return math.copysign(math.inf, double)


def nearest_float(exact: int | Fraction) -> float:
    """The 32-bit float nearest to a number that may have more digits than a double."""
    double = float(exact)
    # Rounding twice can land on a tie that the exact number is not on. A double with an odd last bit is never a tie.
    if double != exact and double_bits(double) % 2 == 0:
        double = math.nextafter(double, math.inf if exact > double else -math.inf)
    return to_float(double)


def float_bits(value: float) -> int:
    return int(_FLOAT_BITS.unpack(_FLOAT.pack(value))[0])


def float_of_bits(bits: int) -> float:
    return float(_FLOAT.unpack(_FLOAT_BITS.pack(bits % 2**32))[0])


def double_bits(value: float) -> int:
    return int(_DOUBLE_BITS.unpack(_DOUBLE.pack(value))[0])


def double_of_bits(bits: int) -> float:
    return float(_DOUBLE.unpack(_DOUBLE_BITS.pack(bits % 2**64))[0])

"""Calls written as in Java, such as `nextInt(6)`: reading them, making them, and printing what they return."""

from __future__ import annotations

import difflib
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from javarand._core.generator import Random
from javarand._core.primitives import as_count, as_signed, nearest_float, signed
from javarand._core.printing import format_double, format_float

# The numbers of arguments that each method takes. `nextBytes` and `shuffle` take a length in place of an array.
ARITIES = {
    "nextInt": (0, 1, 2),
    "nextLong": (0, 1, 2),
    "nextFloat": (0, 1, 2),
    "nextDouble": (0, 1, 2),
    "nextBoolean": (0,),
    "nextGaussian": (0, 2),
    "nextExponential": (0,),
    "nextBytes": (1,),
    "nextBigInteger": (1,),
    "shuffle": (1,),
    "ints": (0, 1, 2, 3),
    "longs": (0, 1, 2, 3),
    "doubles": (0, 1, 2, 3),
    "equiDoubles": (4,),
}
STREAMS = ("ints", "longs", "doubles", "equiDoubles")

_CONSTANTS: dict[str, float] = {
    "true": True,
    "false": False,
    "NaN": math.nan,
    "Infinity": math.inf,
    "Integer.MIN_VALUE": -(2**31),
    "Integer.MAX_VALUE": 2**31 - 1,
    "Long.MIN_VALUE": -(2**63),
    "Long.MAX_VALUE": 2**63 - 1,
    "Float.MIN_VALUE": 2.0**-149,
    "Float.MAX_VALUE": (2 - 2.0**-23) * 2.0**127,
    "Double.MIN_VALUE": math.ulp(0.0),
    "Double.MAX_VALUE": math.nextafter(math.inf, 0),
    **{
        f"{box}.{name}": value
        for box in ("Float", "Double")
        for name, value in (("NaN", math.nan), ("POSITIVE_INFINITY", math.inf), ("NEGATIVE_INFINITY", -math.inf))
    },
}
_DIGITS = r"[0-9]+(?:_+[0-9]+)*"
_CALL = re.compile(r"\s*(\w+)\s*(?:\((.*)\))?\s*;?\s*", re.DOTALL)
_DECIMAL = re.compile(rf"({_DIGITS})[lL]?")
_HEXADECIMAL = re.compile(r"0[xX]([0-9a-fA-F]+(?:_+[0-9a-fA-F]+)*)([lL]?)")
_REAL = re.compile(rf"((?:{_DIGITS}\.?(?:{_DIGITS})?|\.{_DIGITS})(?:[eE][-+]?[0-9]{{1,4}})?)([fFdD]?)")


@dataclass(frozen=True)
class Call:
    method: str
    arguments: tuple[Any, ...]

    def values(self, generator: Random) -> Iterator[Any]:
        """A stream's elements, or else the result of making the call again and again."""
        if self.method in STREAMS:
            stream: Iterator[Any] = getattr(generator, self.method)(*self.arguments)
            return stream
        return (self._make(generator) for _ in itertools.repeat(None))

    def _make(self, generator: Random) -> Any:
        if self.method not in ("nextBytes", "shuffle"):
            return getattr(generator, self.method)(*self.arguments)
        length = as_count(as_signed(self.arguments[0], "the length", 32), "the length")
        if self.method == "shuffle":
            generator.shuffle(items := list(range(length)))
            return items
        generator.nextBytes(buffer := bytearray(length))
        return memoryview(buffer).cast("b").tolist()

    def printed(self, value: Any, java: int) -> str:
        """What `System.out.println` shows for a value of this call, with an array as `Arrays.toString` has it."""
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, float):
            return format_float(value, java) if self.method == "nextFloat" else format_double(value, java)
        if self.method == "nextBigInteger":
            from decimal import Decimal

            return str(Decimal(value))  # `str` refuses an integer of more than 4,300 digits
        return str(value)


def parse_call(text: str) -> Call:
    method, arguments = split_call(text)
    if method not in ARITIES:
        close = difflib.get_close_matches(method, ARITIES, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The methods are {', '.join(ARITIES)}."
        raise ValueError(f"There is no method {method}. {hint}")
    if len(arguments) not in ARITIES[method]:
        allowed = " or ".join(", ".join(map(str, ARITIES[method])).rsplit(", ", 1))
        raise ValueError(f"{method} takes {allowed} argument{'s' * (allowed != '1')}, not {len(arguments)}")
    return Call(method, arguments)


def split_call(text: str) -> tuple[str, tuple[float, ...]]:
    found = _CALL.fullmatch(text)
    if not found:
        raise ValueError(f"{text!r} is not a call. Write it as in Java, in quotes: 'nextInt(6)'")
    inside = (found[2] or "").strip()
    return found[1], tuple(map(parse_literal, inside.split(","))) if inside else ()


def parse_literal(text: str) -> float:
    """A Java literal, or a constant such as `Integer.MAX_VALUE`, with an optional sign."""
    text = text.strip()
    if not text.startswith(("-", "+")):
        return _unsigned_literal(text)
    value = _unsigned_literal(text[1:].lstrip())
    if isinstance(value, bool):
        raise ValueError(f"{text!r} is not a Java literal")
    return -value if text[0] == "-" else value


def _unsigned_literal(text: str) -> float:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if found := _DECIMAL.fullmatch(text):
        digits = found[1].replace("_", "")
        if digits[0] == "0" and int(digits) > 7:
            raise ValueError(f"{text} is octal in Java source but decimal to Scanner. Leave out the leading zero.")
        return int(digits)
    if found := _HEXADECIMAL.fullmatch(text):
        # Hexadecimal gives the bits, so 0xCAFEBABE is a negative int and 0xCAFEBABEL a positive long.
        number = int(found[1].replace("_", ""), 16)
        bits = 64 if found[2] or number >> 32 else 32
        return number if number >> bits else signed(number, bits)
    if found := _REAL.fullmatch(text):
        digits = found[1].replace("_", "")
        is_float, value = found[2] in ("f", "F"), float(digits)
        if is_float and math.isfinite(value):
            value = nearest_float(Fraction(digits))
        if math.isinf(value):
            raise ValueError(f"{text} is too large for a Java {'float' if is_float else 'double'}")
        return value
    raise ValueError(f"{text!r} is not a number as Java writes one")

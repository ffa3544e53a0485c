"""Numbers as `System.out.println` writes them."""

from __future__ import annotations

import math
from typing import SupportsFloat, SupportsIndex

from javarand._core.primitives import as_double, as_float, signed
from javarand._core.releases import DEFAULT_RELEASE, as_release

# For each width: the bits of precision, and the power of two of the smallest positive value.
_FORMATS = {32: (24, -149), 64: (53, -1074)}


def format_double(value: SupportsFloat, java: SupportsIndex = DEFAULT_RELEASE) -> str:
    """`Double.toString(value)`.

    >>> format_double(0.0001), format_double(2e23), format_double(2e23, java=17)
    ('1.0E-4', '2.0E23', '1.9999999999999998E23')
    """
    return _format(as_double(value, "value"), 64, as_release(java))


def format_float(value: SupportsFloat, java: SupportsIndex = DEFAULT_RELEASE) -> str:
    """`Float.toString(value)`.

    >>> format_float(0.7275636792182922)
    '0.7275637'
    """
    return _format(as_float(value, "value"), 32, as_release(java))


def _format(value: float, bits: int, java: int) -> str:
    if math.isnan(value):
        return "NaN"
    sign, magnitude = "-" if math.copysign(1, value) < 0 else "", abs(value)
    if magnitude in (0, math.inf):
        return sign + ("Infinity" if magnitude else "0.0")
    if bits == 64 and java >= 19 and 1e-3 <= magnitude < 1e7:
        return repr(value)
    precision, smallest = _FORMATS[bits]
    scale = max(math.frexp(magnitude)[1] - precision, smallest)
    significand = int(math.ldexp(magnitude, -scale))
    if java >= 19:
        number, power = _shortest(significand, scale, significand == 1 << (precision - 1) and scale > smallest)
    else:
        number, power = _before_19(significand, scale)
    return sign + _lay_out(number, power)


def _lay_out(number: int, power: int) -> str:
    """The text of `number * 10**power`."""
    point = len(str(number)) + power
    digits = str(number).rstrip("0")
    if -3 < point <= 0:
        return "0." + "0" * -point + digits
    if 0 < point <= 7:
        return f"{digits[:point].ljust(point, '0')}.{digits[point:] or '0'}"
    return f"{digits[0]}.{digits[1:] or '0'}E{point - 1}"


def _in_tens(scale: int, power: int) -> tuple[int, int]:
    """`2**scale / 10**power` as a numerator and a denominator."""
    return 2 ** max(scale, 0) * 10 ** max(-power, 0), 2 ** max(-scale, 0) * 10 ** max(power, 0)


def _shortest(significand: int, scale: int, narrow_below: bool) -> tuple[int, int]:
    """The shortest decimal of two digits or more that reads back as `significand * 2**scale`; of two, the closer."""
    # Two digits start at this power of ten or the next one down. The margin covers the logarithm's rounding.
    power = math.floor(math.log10(significand) + scale * math.log10(2) + 1e-9) - 1
    while True:
        gap, unit = _in_tens(scale, power)
        number, below = divmod(significand * gap, unit)
        above = unit - below
        # A decimal exactly between two values reads back as the even one.
        reach = gap + 1 - significand % 2
        fits_below, fits_above = below * (4 if narrow_below else 2) < reach, above * 2 < reach
        if number >= 10 and (fits_below or fits_above):
            return number + (fits_above and (not fits_below or (above, 1 - number % 2) < (below, 1))), power
        power -= 1


def _before_19(significand: int, scale: int) -> tuple[int, int]:
    """The digits of Java 18 and earlier, which are at times too many or not the closest (JDK-4511638)."""
    length = significand.bit_length()
    exponent = length - 1 + scale
    zeros = (significand & -significand).bit_length() - 1
    if scale + zeros >= 0 and exponent <= 62:
        # A whole number that fits a long is written out in full, less the digits that are surely noise.
        whole = significand << scale if scale >= 0 else significand >> -scale
        noise = len(str(2 ** (scale - 2))) - 1 if scale > 2 else 0
        return (whole + 10**noise // 2) // 10**noise, noise
    # Java estimates the first digit's place from a tangent to the logarithm, and may start one place too high.
    power = math.floor(
        (significand / 2 ** (length - 1) - 1.5) * 0.289529654 + 0.176091259 + exponent * 0.301029995663981
    )
    # In lowest terms, rest / unit is the value and margin / unit half the gap to its nearer neighbour.
    margin_twos = scale - 1 - (zeros == length - 1) - power
    margin, unit = 2 ** max(margin_twos, 0) * 5 ** max(-power, 0), 2 ** max(-margin_twos, 0) * 5 ** max(power, 0)
    rest = significand * margin << (1 + (zeros == length - 1))
    word = _machine_word(significand >> zeros, rest, unit, power)
    return _generate_digits(rest, unit, margin, power, word)


def _machine_word(odd_part: int, rest: int, unit: int, power: int) -> int | None:
    """The width of the integers that Java generates these digits in, or None for big ones. Their overflow shows."""

    def estimated_bits(fives: int) -> int:
        return 0 if fives == 0 else (5**fives).bit_length() if fives < 27 else 3 * fives

    def twos(number: int) -> int:
        return (number & -number).bit_length() - 1

    rest_bits = odd_part.bit_length() + twos(rest) + estimated_bits(max(-power, 0))
    ten_units_bits = twos(unit) + 1 + estimated_bits(max(power, 0) + 1)
    return next((word for word in (32, 64) if max(rest_bits, ten_units_bits) < word), None)


def _generate_digits(rest: int, unit: int, margin: int, power: int, word: int | None) -> tuple[int, int]:
    """Steele and White's method: a digit at a time, until rounding down or up stays within the margin."""
    number = 0
    first = True
    while True:
        digit, rest = divmod(rest, unit)
        number, rest, margin = number * 10 + digit, rest * 10, margin * 10
        if word is None:
            down, up = rest < margin, rest + margin >= 10 * unit
        else:
            margin = signed(margin, word)
            down, up = rest < margin, signed(rest + margin, word) > 10 * unit
            if margin <= 0 and not first:
                down = up = True
        # Scientific notation always has a second digit.
        if first and not -3 <= power - (digit == 0 and not up) < 8:
            down = up = False
        if down or up:
            return number + (up and (not down or (2 * rest, number % 2) > (10 * unit, 0))), power
        first, power = False, power - 1

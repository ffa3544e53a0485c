"""The logarithm of `StrictMath.log`, which the C library's differs from in the last bits.

The method and its constants are those of fdlibm's e_log.c, which carries this notice:

    Copyright (C) 1993 by Sun Microsystems, Inc. All rights reserved.
    Developed at SunSoft, a Sun Microsystems, Inc. business.
    Permission to use, copy, modify, and distribute this software is freely granted, provided that this notice is
    preserved.
"""

import math

_LN2_HIGH = float.fromhex("0x1.62e42feep-1")
_LN2_LOW = float.fromhex("0x1.a39ef35793c76p-33")
_C1 = float.fromhex("0x1.5555555555593p-1")
_C2 = float.fromhex("0x1.999999997fa04p-2")
_C3 = float.fromhex("0x1.2492494229359p-2")
_C4 = float.fromhex("0x1.c71c51d8e78afp-3")
_C5 = float.fromhex("0x1.7466496cb03dep-3")
_C6 = float.fromhex("0x1.39a09d078c69fp-3")
_C7 = float.fromhex("0x1.2f112df3e5244p-3")


def log(x: float) -> float:
    """The natural logarithm of a positive, finite `x`. The order of every operation decides the last bit."""
    mantissa, exponent = math.frexp(x)
    leading = int(mantissa * 2**21) - 2**20  # the top 20 bits of the fraction
    if leading < 0x6A09C:  # keeps the mantissa between sqrt(1/2) and sqrt(2)
        mantissa, exponent = mantissa * 2, exponent - 1
    f = mantissa - 1
    high, low = exponent * _LN2_HIGH, exponent * _LN2_LOW
    if leading == 0 or leading >= 0xFFFFE:
        return high - ((f * f * (0.5 - (1 / 3) * f) - low) - f)
    s = f / (2 + f)
    z = s * s
    w = z * z
    series = z * (_C1 + w * (_C3 + w * (_C5 + w * _C7))) + w * (_C2 + w * (_C4 + w * _C6))
    if 0x6147A <= leading <= 0x6B851:
        half_square = 0.5 * f * f
        return high - ((half_square - (s * (half_square + series) + low)) - f)
    return high - ((s * (f - series) - low) - f)

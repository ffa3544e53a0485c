"""Number printing against real JVMs, on the kinds of value that printers get wrong."""

import math
import random

import numpy as np
import pytest

from javarand import format_double, format_float
from javarand._jvm.oracle import ask_child_process
from tests.support import jdk_of_release


def awkward_values(kind):
    chance, limits = random.Random(0), np.finfo(kind)
    powers = np.array([2.0**power for power in range(limits.minexp - limits.nmant, limits.maxexp)], kind)
    values = [*powers, *np.nextafter(powers, kind(0))[::3], *(limits.smallest_subnormal * kind(n) for n in range(120))]
    values += [kind(f"{digits}e{power}") for digits in (1, 2, 99) for power in range(-40, 36)]
    # Whole numbers, and short fractions, take the older printer's paths through machine integers.
    values += [kind(chance.getrandbits(chance.randint(1, 53)) * 2.0 ** chance.randint(-70, 40)) for _ in range(2000)]
    return [float(value) for value in values if math.isfinite(value)]


@pytest.mark.parametrize("java", [17, 21])
def test_text_equals_javas(java):
    cases = [("printDouble", format_double, value) for value in awkward_values(np.float64)]
    cases += [("printFloat", format_float, value) for value in awkward_values(np.float32)]
    (answer,) = ask_child_process(jdk_of_release(java), ["0 " + " ".join(f"{step}({x!r})" for step, _, x in cases)])
    assert [printer(value, java) for _, printer, value in cases] == answer.split(" | ")[:-1]

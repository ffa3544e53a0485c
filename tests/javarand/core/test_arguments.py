"""What Java's compiler would refuse is an error here, and what NumPy users pass is accepted."""

import array
import subprocess
import sys

import numpy as np
import pytest

import javarand
from javarand import NoSuchMethodError, Random


@pytest.mark.parametrize(
    ("method", "arguments", "error", "message"),
    [
        ("setSeed", (2**63,), ValueError, "seed 9223372036854775808 is not a Java long"),
        ("setSeed", (0x9E3779B97F4A7C15,), ValueError, "Java's 0x9E3779B97F4A7C15L, write -7046029254386353131 "),
        ("setSeed", (2**64,), ValueError, r"to 9223372036854775807\)$"),
        ("setSeed", (-(2**63) - 1,), ValueError, "not a Java long"),
        ("setSeed", (np.uint64(2**63),), ValueError, "not a Java long"),
        ("setSeed", (1.0,), TypeError, "seed must be an integer, not float"),
        ("setSeed", ("1",), TypeError, "not str"),
        ("setSeed", (None,), TypeError, "not NoneType"),
        ("nextInt", (2**31,), ValueError, "bound 2147483648 is not a Java int"),
        ("nextInt", (2**32 + 6,), ValueError, "not a Java int"),
        ("nextInt", (-(2**31) - 1, 0), ValueError, "origin .* not a Java int"),
        ("nextInt", (6.0,), TypeError, "not float"),
        ("nextInt", (True,), TypeError, "not bool"),
        ("nextInt", (np.True_,), TypeError, "not bool"),
        ("nextInt", (None, 6), TypeError, "None"),
        ("nextInt", (1, 7, 5), TypeError, "positional"),
        ("nextLong", (2**63,), ValueError, "not a Java long"),
        ("nextFloat", (1e39,), ValueError, "too large for a Java float"),
        ("nextDouble", (10**400,), ValueError, "too large for a Java double"),
        ("nextDouble", ("1",), TypeError, "must be a number"),
        ("nextDouble", (np.complex64(1),), TypeError, "must be a number"),
        ("nextGaussian", (0,), TypeError, "a mean and a standard deviation"),
        ("ints", (0, 2**31), ValueError, "not a Java int"),
        ("ints", (2**63,), ValueError, "size .* not a Java long"),
        ("ints", (1, 2, 3, 4), TypeError, "at most"),
        ("doubles", (2.5,), TypeError, "size must be an integer"),
        ("equiDoubles", (0, 1, 1, 0), TypeError, "must be a boolean"),
        ("nextBigInteger", (2**31,), ValueError, "not a Java int"),
        ("nextBytes", (5,), TypeError, "this int is not one"),
        ("nextBytes", (b"fixed",), TypeError, "this bytes is not one"),
        ("nextBytes", (np.zeros(2, np.int32),), TypeError, "buffer of bytes"),
        ("nextBytes", (np.zeros(2, np.bool_),), TypeError, "buffer of bytes"),
        ("nextBytes", (np.zeros(4, np.int8)[::2],), TypeError, "contiguous"),
        ("shuffle", ((1, 2),), TypeError, "not tuple"),
        ("shuffle", ({0: 1, 1: 2},), TypeError, "not dict"),
        ("next", (33,), ValueError, "from 1 to 32"),
        ("skip", (1.0,), TypeError, "steps must be an integer"),
    ],
)
def test_an_argument_outside_javas_type_is_refused_before_any_step(method, arguments, error, message):
    generator = Random(42)
    generator.nextInt(6)  # so that the quick path for a repeated bound is armed
    with pytest.raises(error, match=message):
        getattr(generator, method)(*arguments)
    assert generator.nextInt() == 234785527


@pytest.mark.parametrize(("size", "error"), [(-1, ValueError), ((2, -1), ValueError), (2.0, TypeError)])
def test_bad_sizes(size, error):
    with pytest.raises(error, match="size must be"):
        Random(42).nextInt(6, size=size)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
def test_numpy_integers_give_plain_python_values(kind):
    generator = Random(kind(42), java=kind(17))
    values = [generator.nextInt(kind(6)), generator.nextInt(kind(6)), *generator.ints(kind(2), kind(0), kind(6))]
    assert repr(values) == "[2, 3, 0, 2]"
    assert Random(42).nextLong(kind(6), size=kind(3)).tolist() == [1, 4, 5]


def test_numpy_floats_and_booleans():
    assert Random(262).nextFloat(np.float32(0.1), np.float64(0.7)) == 0.5522328019142151
    assert next(Random(42).equiDoubles(np.int8(0), np.float32(1), np.True_, np.False_)) == 0.05044033749831456


@pytest.mark.parametrize("buffer", [np.zeros(4, np.int8), np.zeros((2, 2), np.uint8), array.array("b", bytes(4))])
def test_other_byte_buffers(buffer):
    Random(42).nextBytes(buffer)
    assert bytes(buffer) == bytes([53, 256 - 99, 65, 256 - 70])


def test_rows_of_an_array_are_shuffled_whole():
    rows = np.arange(10).repeat(2).reshape(10, 2)
    Random(42).shuffle(rows)
    assert rows.tolist() == [[item, item] for item in (4, 6, 2, 1, 7, 9, 8, 5, 3, 0)]


@pytest.mark.parametrize("java", [7, 9, 22, 26])
def test_an_unknown_release(java):
    with pytest.raises(ValueError, match=f"java must be 8, 11, 17, 21 or 25, not {java}"):
        Random(1, java)


def test_a_missing_method_names_itself_and_its_release():
    with pytest.raises(NoSuchMethodError, match=r"Java 11 has no Random.nextInt\(origin, bound\).* Java 17"):
        Random(1, java=11).nextInt(1, 7)


def test_defaults():
    assert Random(1).java == 25
    assert len({Random().state for _ in range(5)}) == 5


def test_import_loads_neither_numpy_nor_a_jvm():
    program = (
        "import sys, javarand; generator = javarand.Random(1); generator.nextInt(6); generator.nextGaussian();"
        "print(sorted({'numpy', 'jpype', 'typer', 'subprocess'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


def test_every_public_name_loads():
    assert [getattr(javarand, name).__name__ for name in javarand.__all__] == javarand.__all__
    assert not hasattr(javarand, "no_such_name")

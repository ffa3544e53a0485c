"""Arrays against the scalar loop, which the other tests hold to real JVMs."""

import tracemalloc

import numpy as np
import pytest

from javarand import IllegalArgumentException, NoSuchMethodError, Random, first_draws
from javarand._arrays.bulk import BLOCK_STEPS

CALLS = [
    ("nextInt", (), np.int32),
    ("nextInt", (1,), np.int32),
    ("nextInt", (6,), np.int32),
    ("nextInt", (2**30,), np.int32),
    ("nextInt", (2**30 + 1,), np.int32),
    ("nextInt", (-3, 5), np.int32),
    ("nextInt", (-5, 2**31 - 1), np.int32),
    ("nextLong", (), np.int64),
    ("nextLong", (2**62 + 1,), np.int64),
    ("nextLong", (-(2**63), 1), np.int64),
    ("nextFloat", (), np.float32),
    ("nextFloat", (0.1, 0.7), np.float32),
    ("nextDouble", (), np.float64),
    ("nextDouble", (-1e308, 1e308), np.float64),
    ("nextBoolean", (), np.bool_),
]
each_call = pytest.mark.parametrize(("method", "arguments", "dtype"), CALLS)


def loop(generator, method, arguments, count):
    return [getattr(generator, method)(*arguments) for _ in range(count)]


@each_call
def test_values_and_state_equal_the_loop(method, arguments, dtype):
    bulk, scalar = Random(310374318), Random(310374318)
    for size in (0, 1, 2, 1000):
        values = getattr(bulk, method)(*arguments, size=size)
        assert (values.dtype, values.tolist()) == (dtype, loop(scalar, method, arguments, size))
        assert bulk.state == scalar.state


@each_call
@pytest.mark.parametrize("size", [BLOCK_STEPS // 2, BLOCK_STEPS - 1, BLOCK_STEPS, 3 * BLOCK_STEPS + 1])
def test_many_blocks_equal_short_draws(method, arguments, dtype, size):
    whole, parts = Random(7), Random(7)
    pieces = [getattr(parts, method)(*arguments, size=min(1000, size - start)) for start in range(0, size, 1000)]
    assert np.array_equal(getattr(whole, method)(*arguments, size=size), np.concatenate(pieces))
    assert whole.state == parts.state


@pytest.mark.parametrize("before", [BLOCK_STEPS - 3, BLOCK_STEPS - 2, BLOCK_STEPS - 1, 2 * BLOCK_STEPS])
def test_a_rare_redraw_at_the_edge_of_a_block(before):
    generator = Random(310374318)
    generator.skip(-before)
    assert generator.nextInt(6, size=before + 5)[before:].tolist() == [4, 5, 5, 1, 2]
    assert generator.nextInt() == -1383878745


def test_a_shape_is_filled_row_by_row():
    assert Random(42).nextInt(6, size=(2, 2)).tolist() == [[2, 3], [0, 2]]
    assert Random(42).nextInt(6, size=()).tolist() == 2
    assert Random(42).nextInt(6, size=(3, 0)).shape == (3, 0)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: Random(1).nextInt(2**30 + 1, size=10**7),
        lambda: Random(1).nextLong(2**62 + 1, size=5 * 10**6),
        lambda: first_draws(range(5 * 10**6), "nextInt", 6, count=2),
        lambda: first_draws(range(0, 10**7, 2), "nextInt", 6),
    ],
)
def test_memory_is_the_result_and_little_more(draw):
    tracemalloc.start()
    try:
        result = draw()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.nbytes <= peak < result.nbytes + 16e6


def test_a_long_buffer_gets_the_same_bytes_as_short_ones():
    whole, parts = Random(42), Random(42)
    buffer, pieces = bytearray(2**20 + 2**16 + 3), [bytearray(2**15) for _ in range(34)] + [bytearray(3)]
    whole.nextBytes(buffer)
    for piece in pieces:
        parts.nextBytes(piece)
    assert (buffer, whole.state) == (b"".join(pieces), parts.state)


@each_call
def test_first_draws_of_any_seeds(method, arguments, dtype):
    seeds = [0, 42, -1, 310374318, 2**63 - 1, -(2**63), 78465509568]
    values = first_draws(seeds, method, *arguments, count=4)
    assert (values.dtype, values.tolist()) == (dtype, [loop(Random(seed), method, arguments, 4) for seed in seeds])


@each_call
@pytest.mark.parametrize("start", [-40_000, 310374318 - 9, 2**48 - 40_000, 2**63 - 70_000])
def test_a_range_gives_what_an_array_of_its_seeds_gives(method, arguments, dtype, start):
    seeds = range(start, start + 70_000)
    as_array = np.arange(70_000, dtype=np.int64) + start
    expected = first_draws(as_array, method, *arguments, count=2)
    assert np.array_equal(first_draws(seeds, method, *arguments, count=2), expected)
    assert expected[-1].tolist() == loop(Random(seeds[-1]), method, arguments, 2)


def test_a_range_that_holds_a_redrawn_die():
    assert first_draws(range(310374318 - 70_000, 310374319), "nextInt", 6, count=5)[-1].tolist() == [4, 5, 5, 1, 2]


@pytest.mark.parametrize(
    "seeds", [range(42, -50, -7), np.array([42, 7], np.uint8), np.array([42, -7], ">i2"), (np.int64(42), -1)]
)
@pytest.mark.parametrize("count", [5, 5000])
def test_kinds_of_seeds(seeds, count):
    values = first_draws(seeds, "nextInt", 6, count=count)
    assert values[0, :5].tolist() == [2, 3, 0, 2, 0]
    assert values.tolist() == [Random(seed).nextInt(6, size=count).tolist() for seed in seeds]


def test_the_shape_of_the_seeds_is_kept():
    assert first_draws(np.array([[42, 9142], [9142, 42]])[:, ::-1], "nextInt", 6).tolist() == [[[3], [2]], [[2], [3]]]
    assert first_draws([], "nextInt", count=3).shape == first_draws(range(0), "nextInt", count=3).shape == (0, 3)
    assert first_draws(range(70_000), "nextInt", count=0).shape == (70_000, 0)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        (([2**63], "nextInt"), {}, ValueError, "not a Java long"),
        ((np.array([2**63], np.uint64), "nextInt"), {}, ValueError, "not a Java long"),
        ((range(2**63 - 1, 2**63 + 1), "nextInt"), {}, ValueError, "not a Java long"),
        (([1.5], "nextInt"), {}, TypeError, "must be an integer"),
        ((np.array([1.0]), "nextInt"), {}, TypeError, "must be integers"),
        (([1], "nextGaussian"), {}, ValueError, "method must be one of"),
        (([1], "nextBoolean", 1), {}, TypeError, "at most 0"),
        (([1], "nextLong", None, 5), {}, TypeError, "None"),
        (([1], "nextInt", 0), {}, IllegalArgumentException, "bound must be positive"),
        (([1], "nextInt"), {"count": -1}, ValueError, "count must be non-negative"),
        (([1], "nextInt", 1, 7), {"java": 11}, NoSuchMethodError, "added in Java 17"),
    ],
)
def test_bad_arguments_of_first_draws(arguments, options, error, message):
    with pytest.raises(error, match=message):
        first_draws(*arguments, **options)

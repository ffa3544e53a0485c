"""Seed search, against a plain loop over seeds in a real JVM."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from javarand import IllegalArgumentException, Random, find_seeds
from javarand._inverse.search import _Search
from javarand._jvm.tools import run_tool
from tests.support import default_jdk


def around(seed, reach=300_000):
    return range(max(0, seed - reach), min(seed + reach, 2**48))


def start_of(seed, bound, length):
    """Only chooses a query that has an answer. Java says what the answer is."""
    return tuple(Random(seed).nextInt(bound, size=length).tolist())


@pytest.fixture(scope="module")
def brute_force(tmp_path_factory):
    jdk, classes = default_jdk(), tmp_path_factory.mktemp("classes")
    run_tool(jdk.javac, "-d", classes, Path(__file__).with_name("BruteForce.java"))

    def ask(*queries):
        words = [" ".join(map(str, (seeds.start, seeds.stop, bound, *values))) for seeds, bound, values in queries]
        return [
            list(map(int, line.split()))
            for line in run_tool(jdk.java, "-cp", classes, "BruteForce", *words).split("\n")[:-1]
        ]

    return ask


def planted(seed, bound, length, reach=300_000):
    return around(seed, reach), bound, start_of(seed, bound, length)


# The first five redraw a die, at each position in turn. With 2**30 + 1, seed 42 redraws at once.
DICE = [planted(seed, 6, 5) for seed in (397818113, 310374318, 1066669882, 1824954942, 501697334, 0, 2**48 - 1)]
EVEN = [*DICE, planted(310374318, 6, 22), planted(9, 6, 1, 2000), planted(5, 12, 4), planted(2**40, 10, 3)]
LARGE = [planted(seed, bound, 2) for seed in (42, 2**47) for bound in (2**30 + 1, 3 * 2**27, 2**31 - 1)]
# Many finds and one, at both ends of the seeds and across the edges of windows.
POWERS_OF_TWO = [
    planted(seed, bound, length)
    for seed in (42, 2**47, 123456789012345, 2**48 - 1)
    for bound, length in ((4, 6), (8, 4), (8, 15), (64, 2), (2**29, 2), (2**30, 1))
]
ANY = [planted(26991876, 100, 2), planted(77, 7, 4), planted(77, 2, 12), planted(3, 1, 3, 50), (range(5, 9), 6, ())]


@pytest.mark.parametrize(
    ("method", "queries"),
    [
        ("scan", EVEN + LARGE + POWERS_OF_TWO[:6] + ANY),
        ("sieve", EVEN),
        ("lattice", POWERS_OF_TWO),
        ("anchor", [*LARGE, planted(1, 2**30 + 1, 1)]),
    ],
)
def test_each_method_lists_what_java_finds(method, queries, brute_force):
    expected = brute_force(*queries)
    assert all(expected)
    assert [list(getattr(_Search(bound, values, None), method)(seeds)) for seeds, bound, values in queries] == expected


def test_the_sieve_finds_a_seed_that_only_a_redraw_explains(brute_force):
    values = start_of(310374318, 6, 30)
    assert list(find_seeds(6, values)) == brute_force((around(310374318), 6, values))[0] == [310374318]


@pytest.mark.parametrize(("bound", "values"), [(6, [5, 0, 3, 3, 1, 2, 4]), (8, [5, 0, 3, 7, 1, 2])])
def test_seeds_are_the_smallest_across_the_change_of_method(brute_force, bound, values):
    (expected,) = brute_force((range(12_000_000), bound, values))
    assert expected[0] < 2**20 < expected[-1]
    assert list(itertools.islice(find_seeds(bound, values), len(expected))) == expected


def test_the_lattice_finds_seeds_planted_anywhere(brute_force):
    seeds = np.random.default_rng(14).integers(2**48, size=3).tolist()
    queries = [planted(seed, *shape, 1) for seed, shape in zip(seeds, [(8, 15), (16, 11), (2**16, 3)], strict=True)]
    found = [list(find_seeds(bound, values)) for _, bound, values in queries]
    assert all(seed in own and own == sorted(set(own)) for seed, own in zip(seeds, found, strict=True))
    each = [(range(seed, seed + 1), *query[1:]) for query, own in zip(queries, found, strict=True) for seed in own]
    assert brute_force(*each) == [[seed] for own in found for seed in own]


@pytest.mark.parametrize("edge", [0, 2**45 - 1])
def test_the_lattice_keeps_a_state_at_the_very_edge_of_its_interval(edge):
    generator = Random(0)
    generator.state = 3 * 2**45 + edge
    generator.skip(-5)
    seed = generator.equivalent_seed
    assert seed in find_seeds(8, start_of(seed, 8, 16))


def test_fifteen_rolls_take_a_sliver_of_the_seeds(brute_force):
    reports = []
    seed = next(find_seeds(6, [5] * 15, progress=reports.append))
    assert brute_force((range(seed, seed + 1), 6, [5] * 15)) == [[seed]]
    assert reports[-1].tried < seed / 1000


def test_two_large_values_give_a_distant_seed(brute_force):
    _, bound, values = planted(123456789012345, 2**30 + 1, 2)
    seeds = list(find_seeds(bound, values))
    assert seeds[0] == 123456789012345
    # The others redraw until they reach the same state.
    assert brute_force(*[(range(seed, seed + 1), bound, values) for seed in seeds]) == [[seed] for seed in seeds]


def test_a_run_that_no_seed_gives_ends():
    # Forty equal values would need 104 bits of luck, and a seed has 48.
    assert list(find_seeds(6, [5] * 40)) == []


@pytest.mark.parametrize(("bound", "stop_after"), [(6, 1), (6, 17), (6, 60), (6, 130), (8, 20)])
def test_a_stopped_search_resumes_without_gap_or_repeat(bound, stop_after):
    values, reports, found = [5, 0, 3, 3, 1, 2, 4], [], []

    def progress(report):
        reports.append(report)
        if len(reports) == stop_after:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        found.extend(find_seeds(bound, values, stop=200_000_000, progress=progress))
    assert all(0 < report.tried <= report.total for report in reports)
    found.extend(find_seeds(bound, values, start=reports[-1].next_seed, stop=200_000_000))
    assert found == list(find_seeds(bound, values, stop=200_000_000))


def test_numpy_arguments_and_empty_ranges():
    assert next(find_seeds(np.int8(6), np.array([2, 3, 0, 2, 0]), start=np.uint64(42))) == 42
    assert list(find_seeds(6, [2], start=9, stop=9)) == list(find_seeds(6, [2], start=9, stop=3)) == []


@pytest.mark.parametrize(
    ("bound", "values", "options", "error", "message"),
    [
        (0, [0], {}, IllegalArgumentException, "bound must be positive"),
        (2**31, [0], {}, ValueError, "not a Java int"),
        (6, [6], {}, ValueError, "0 to 5, never 6"),
        (6, [-1], {}, ValueError, "never -1"),
        (6, [1.0], {}, TypeError, "must be an integer"),
        (6, [1], {"start": -1}, ValueError, "start must be from 0"),
        (6, [1], {"stop": 2**48 + 1}, ValueError, "stop must be from 0"),
    ],
)
def test_bad_arguments_are_refused_before_iterating(bound, values, options, error, message):
    with pytest.raises(error, match=message):
        find_seeds(bound, values, **options)

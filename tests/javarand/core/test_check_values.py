"""Values measured on JDK 8, 11, 17, 21 and 25, each chosen because a plausible port gets it wrong."""

import itertools
import math
from collections import deque

import pytest

from javarand import IllegalArgumentException, NoSuchMethodError, Random, format_double, format_float

INF, NAN = math.inf, math.nan
LARGEST_DOUBLE_SEED = 155239116123415
STREAMS = ("ints", "longs", "doubles", "equiDoubles")


def results(generator, method, arguments, count):
    call = getattr(generator, method)
    if method in STREAMS:
        return list(itertools.islice(call(*arguments), count))
    return [call(*arguments) for _ in range(count)]


def assert_draws(seed, method, arguments, expected, java=25):
    # As text, so that NaN equals NaN while 0.0, -0.0, 0 and False all differ.
    assert repr(results(Random(seed, java), method, arguments, len(expected))) == repr(expected)


@pytest.mark.parametrize("java", [8, 11, 17, 21, 25])
@pytest.mark.parametrize(
    ("seed", "method", "arguments", "expected"),
    [
        (42, "nextInt", (), [-1170105035, 234785527]),
        (42, "next", (32,), [-1170105035, 234785527]),
        (42, "next", (3,), [5, 0, 5, 0, 2]),
        (-1, "nextInt", (), [1155099827]),
        (2**48 + 42, "nextInt", (), [-1170105035, 234785527]),
        (0, "nextInt", (), [-1155484576]),
        (-(2**63), "nextInt", (), [-1155484576]),
        (0, "nextLong", (), [-4962768465676381896]),
        (78465509568, "nextLong", (), [9223372036645195748]),
        (42, "nextBoolean", (), [True, False, True, False]),
        (42, "nextFloat", (), [0.7275636792182922]),
        (42, "nextDouble", (), [0.7275636800328681]),
        (LARGEST_DOUBLE_SEED, "nextDouble", (), [0.999999999999996]),
        (42, "nextBigInteger", (7,), [53]),
        (42, "nextBigInteger", (33,), [6933297911]),
        (42, "nextBigInteger", (64,), [3863316326626557453]),
        (9142, "nextInt", (6,), [3, 4, 5, 1, 1]),
        (42, "nextInt", (6,), [2, 3, 0, 2, 0]),
        (42, "nextInt", (8,), [5, 0, 5, 0, 2]),
        (42, "nextInt", (1073741825,), [117392763, 102948884, 662969970]),
        (26991876, "nextInt", (100,), [92, 28, 99]),
        (42, "longs", (0, 8), [7, 0, 3]),
        (42, "nextGaussian", (), [1.1419053154730547, 0.9194079489827879]),
        (17, "nextGaussian", (), [1.0721860468478341]),
        (418928, "nextGaussian", (), [1.258252512788266]),
        (1710532, "nextGaussian", (), [-0.0011001694640022067]),
        (3957, "nextGaussian", (), [1.4113782576752933]),
        (66468, "nextGaussian", (), [0.42236608351471405]),
        (663753, "nextGaussian", (), [1.3446757770811084]),
    ],
)
def test_values_of_every_release(seed, method, arguments, expected, java):
    assert_draws(seed, method, arguments, expected, java)


@pytest.mark.parametrize("java", [17, 21, 25])
@pytest.mark.parametrize(
    ("seed", "method", "arguments", "expected"),
    [
        (42, "nextInt", (0, 8), [5, 7, 1, 0, 4]),
        (42, "nextInt", (1, 7), [3, 4, 1, 3, 1]),
        (42, "nextInt", (-5, 2147483647), [234785527, 205897768, 1325939940]),
        (42, "nextLong", (6,), [1, 4, 5]),
        (42, "nextLong", (8,), [7, 0, 3]),
        (42, "nextLong", (2**62 + 1,), [2847434339255704997, 2555597905911497398]),
        (2560, "nextFloat", (1, 10), [8.817081451416016]),
        (262, "nextFloat", (0.1, 0.7), [0.5522328019142151]),
        (LARGEST_DOUBLE_SEED, "nextDouble", (99, 100), [99.99999999999999]),
        (25021005557, "nextDouble", (1000000, 1000001), [1000000.9999999999]),
        (0, "nextDouble", (4.9e-324,), [0.0]),
        (35340451, "nextFloat", (1, 2), [1.9999998807907104]),
        (65100, "nextFloat", (100, 101), [100.99999237060547]),
        (35340451, "nextFloat", (1.17549435e-38,), [1.1754942106924411e-38]),
        (0, "nextFloat", (1.4e-45,), [0.0]),
    ],
)
def test_bounded_values_alone_and_in_bulk(seed, method, arguments, expected, java):
    assert_draws(seed, method, arguments, expected, java)
    assert getattr(Random(seed, java), method)(*arguments, size=len(expected)).tolist() == expected


@pytest.mark.parametrize(
    ("seed", "rolls", "then"),
    [
        (397818113, [0, 4, 3, 0, 5], -1695014802),
        (310374318, [4, 5, 5, 1, 2], -1383878745),
        (1066669882, [1, 3, 0, 1, 4], -610802708),
        (1824954942, [0, 5, 4, 2, 2], -1714688733),
        (501697334, [2, 2, 1, 0, 0], 107761766),
    ],
)
def test_a_die_is_redrawn_at_each_position(seed, rolls, then):
    scalar, bulk = Random(seed), Random(seed)
    assert [scalar.nextInt(6) for _ in rolls] == bulk.nextInt(6, size=5).tolist() == rolls
    assert scalar.nextInt() == bulk.nextInt() == then


def test_bytes_come_low_first_and_leftovers_are_dropped():
    generator, buffer = Random(42), bytearray(5)
    generator.nextBytes(buffer)
    assert memoryview(buffer).cast("b").tolist() == [53, -99, 65, -70, -9]
    assert generator.nextInt() == -1360544799


@pytest.mark.parametrize("container", [list, deque, bytearray])
def test_shuffle(container):
    generator, items = Random(42), container(range(10))
    generator.shuffle(items)
    assert list(items) == [4, 6, 2, 1, 7, 9, 8, 5, 3, 0]
    assert generator.nextInt() == 392236186


def test_what_draws_nothing():
    generator = Random(42)
    generator.shuffle(["alone"])
    assert generator.nextBigInteger(0) == 0
    generator.ints(), generator.longs(3), generator.doubles(0, 1), generator.equiDoubles(0, 1, True, True)
    assert generator.nextInt() == -1170105035


def test_a_bound_of_one_still_steps():
    generator = Random(42)
    assert (generator.nextInt(1), generator.nextInt()) == (0, 234785527)


def test_streams_share_the_generator():
    generator = Random(42)
    stream = generator.ints(2)
    assert [generator.nextInt(), next(stream), generator.nextInt()] == [-1170105035, 234785527, -1360544799]
    assert list(stream) == [205897768]


def test_equi_doubles():
    assert_draws(42, "equiDoubles", (0, 1, True, False), [0.05044033749831456, 0.24168445965733998])
    assert_draws(42, "equiDoubles", (1, 10, True, True), [5.403522699984164])
    generator = Random(42)
    assert next(generator.equiDoubles(1, 1, True, True)) == 1.0
    assert generator.nextInt() == -1360544799


def test_the_spare_gaussian_outlives_other_calls_but_not_a_new_seed(ziggurat):
    generator = Random(42)
    generator.nextGaussian()
    generator.nextInt(), generator.nextGaussian(0, 1), generator.nextDouble(size=3), generator.skip(7)
    assert generator.nextGaussian() == 0.9194079489827879
    generator.nextGaussian()
    generator.setSeed(42)
    assert generator.nextGaussian() == 1.1419053154730547


@pytest.mark.parametrize("java", [17, 21, 25])
def test_ziggurat(java, ziggurat):
    exponentials = {42: 0.17217303973159676, 130: 0.061099096767893386, 146: 8.595596863741516}
    normals = {42: -0.2600134342586695, 130: -0.14155142846364843, 146: -3.5080158393608016}
    normals |= {1752: -3.8321524001619687, 7936: 0.9979004028652955}
    assert {seed: Random(seed, java).nextExponential() for seed in exponentials} == exponentials
    assert {seed: Random(seed, java).nextGaussian(0, 1) for seed in normals} == normals


REFUSED, ABSENT = IllegalArgumentException, NoSuchMethodError
HIGH_BITS, LOW_BITS = [5, 0, 5, 0, 2], [5, 7, 1, 0, 4]
BELOW_BOUND = [9.999999999999998e307] * 2
# Each outcome holds from its release until the next one listed.
DIFFERENCES = [
    (42, "ints", (0, 8), {8: HIGH_BITS, 17: LOW_BITS}),
    (42, "ints", (-(2**31), 0), {8: [-1170105035, -1360544799], 17: [-1170105035, -1912698121]}),
    (LARGEST_DOUBLE_SEED, "doubles", (-101, -100), {8: [-99.99999999999999], 11: [-100.00000000000001]}),
    (0, "doubles", (-4.9e-324, 0), {8: [NAN], 11: [-4.9e-324]}),
    (42, "doubles", (-1e308, 1e308), {8: BELOW_BOUND, 17: REFUSED, 21: [4.551273600657361e307]}),
    (42, "nextDouble", (-1e308, 1e308), {8: ABSENT, 17: REFUSED, 21: [4.551273600657361e307]}),
    (42, "doubles", (0, INF), {8: [1.7976931348623157e308], 17: REFUSED}),
    (42, "doubles", (-INF, 0), {8: [NAN], 17: REFUSED}),
    (65100, "nextFloat", (-101, -100), {8: ABSENT, 17: [-99.99999237060547], 21: [-100.00000762939453]}),
    (42, "nextFloat", (-1.4e-45, 0), {8: ABSENT, 17: [NAN], 21: [-1.401298464324817e-45]}),
    (42, "nextFloat", (-3e38, 3e38), {8: ABSENT, 17: REFUSED, 21: [1.3653822021998091e38]}),
    (119024833, "nextGaussian", (0, 1), {8: ABSENT, 17: [0.9993102582208195], 25: [0.9993102582208194]}),
    (42, "equiDoubles", (1, 1, True, True), {8: ABSENT, 25: [1.0]}),
]


@pytest.mark.parametrize("java", [8, 11, 17, 21, 25])
@pytest.mark.parametrize(("seed", "method", "arguments", "outcomes"), DIFFERENCES)
def test_where_releases_differ(seed, method, arguments, outcomes, java, request):
    if method == "nextGaussian":
        request.getfixturevalue("ziggurat")
    expected = outcomes[max(release for release in outcomes if release <= java)]
    if isinstance(expected, list):
        assert_draws(seed, method, arguments, expected, java)
    else:
        with pytest.raises(expected):
            getattr(Random(seed, java), method)(*arguments)


@pytest.mark.parametrize(("java", "then"), [(17, 783878233), (21, 783878233), (25, -73566016)])
def test_the_normal_tail_takes_fewer_steps_from_java_22(java, then, ziggurat):
    generator = Random(2113596, java)
    assert (generator.nextGaussian(0, 1), generator.nextInt()) == (4.568725998011435, then)


REFUSALS = {
    "bound must be positive": [("nextInt", 0), ("nextInt", -1), ("nextLong", 0), ("nextLong", -(2**63))],
    "bound must be greater than origin": [
        *[(method, 3, 3) for method in ("nextInt", "nextLong", "nextFloat", "nextDouble", "ints", "longs", "doubles")],
        *[
            (method, *ends)
            for method in ("nextFloat", "nextDouble", "doubles")
            for ends in [(2, 1), (NAN, 1), (0, NAN), (-0.0, 0.0), (0, INF), (-INF, 0)]
        ],
    ],
    "bound must be finite and positive": [
        (method, bound) for method in ("nextFloat", "nextDouble") for bound in (0, -1, NAN, INF)
    ],
    "size must be non-negative": [("ints", -1), ("longs", -1), ("doubles", -1), ("ints", -1, 7, 1)],
    "standard deviation must be non-negative": [("nextGaussian", 0, -1)],
    "the boundaries must be finite and the interval must not be empty": [
        ("equiDoubles", 1, 1, True, False),
        ("equiDoubles", 2, 1, True, True),
        ("equiDoubles", 0, INF, True, True),
        ("equiDoubles", NAN, 1, True, True),
    ],
    "numBits must be non-negative": [("nextBigInteger", -1)],
}


@pytest.mark.parametrize(("message", "call"), [(text, call) for text, calls in REFUSALS.items() for call in calls])
def test_refusals_have_javas_message_and_come_before_any_step(message, call):
    generator = Random(42)
    with pytest.raises(IllegalArgumentException) as caught:
        getattr(generator, call[0])(*call[1:])
    assert str(caught.value) == message
    assert isinstance(caught.value, ValueError)
    assert generator.nextInt() == -1170105035


def test_odd_standard_deviations_are_accepted(ziggurat):
    drawn = [Random(42).nextGaussian(1, stddev) for stddev in (0, -0.0, NAN, INF)]
    assert repr(drawn) == repr([1.0, 1.0, NAN, -INF])


@pytest.mark.parametrize("java", [8, 11, 17, 21, 25])
def test_printing(java):
    assert [format_double(value, java) for value in (1e-4, 1e7)] == ["1.0E-4", "1.0E7"]
    assert format_double(2e23, java) == ("2.0E23" if java >= 21 else "1.9999999999999998E23")
    assert format_float(0.7275636792182922, java) == "0.7275637"

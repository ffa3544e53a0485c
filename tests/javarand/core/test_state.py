"""Moving, copying, saving and restoring a generator."""

import copy
import pickle
from pathlib import Path

import pytest

from javarand import Random, StreamCorruptedException

# What a real JVM writes, up to the fields.
HEADER = bytes.fromhex(
    "aced0005737200106a6176612e7574696c2e52616e646f6d363296344bf00a530300035a0014686176654e6578744e657874476175737369"
    "616e4400106e6578744e657874476175737369616e4a0004736565647870"
)
FIRST_INTS = [-1170105035, 234785527, -1360544799, 205897768]


@pytest.mark.parametrize(
    ("moves", "position"),
    [([0], 0), ([3], 3), ([3, -2], 1), ([2**48 + 2], 2), ([1 - 2**48], 1), ([-(10**30), 10**30], 0)],
)
def test_skip_both_ways_and_round_the_period(moves, position):
    generator = Random(42)
    for steps in moves:
        generator.skip(steps)
    assert generator.nextInt() == FIRST_INTS[position]


def test_state_and_equivalent_seed():
    generator = Random(2**48 + 42)
    assert (generator.state, generator.equivalent_seed) == (0x5DEECE647, 42)
    generator.nextInt()
    assert Random(generator.equivalent_seed).nextInt() == FIRST_INTS[1]
    generator.state = 0x5DEECE647
    assert generator.nextInt() == FIRST_INTS[0]
    for state in (-1, 2**48):
        with pytest.raises(ValueError, match="not in 0 to 2"):
            generator.state = state


def test_the_serialized_form_keeps_a_stale_spare():
    def fields(generator):
        saved = generator.to_java_bytes()
        assert (len(saved), saved[:86]) == (104, HEADER)
        assert Random.from_java_bytes(saved).to_java_bytes() == saved
        return saved[86:]

    generator = Random(42)
    assert fields(generator) == bytes.fromhex("00 0000000000000000 00000005deece647 78")
    generator.nextGaussian()
    reseeded = generator.copy()
    assert fields(generator) == bytes.fromhex("01 3fed6bca38120847 00000c45c02870bb 78")
    generator.nextGaussian()
    assert fields(generator) == bytes.fromhex("00 3fed6bca38120847 00000c45c02870bb 78")
    reseeded.setSeed(42)
    assert fields(reseeded) == bytes.fromhex("00 3fed6bca38120847 00000005deece647 78")


def test_javas_bytes_bring_their_spare():
    generator = Random.from_java_bytes(bytearray(HEADER + bytes.fromhex("01 3fed6bca38120847 00000c45c02870bb 78")), 8)
    assert (generator.nextGaussian(), generator.java) == (0.9194079489827879, 8)


def test_a_serialized_state_may_have_bits_above_the_48th():
    generator = Random.from_java_bytes(HEADER + bytes.fromhex("00 0000000000000000 7fff0005deece647 78"))
    assert generator.state == 0x5DEECE647
    assert generator.copy().nextInt(size=4).tolist() == [generator.nextInt() for _ in range(4)] == FIRST_INTS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (HEADER + bytes.fromhex("00 0000000000000000 80000005deece647 78"), "^Random: invalid seed$"),
        (HEADER, "104 bytes, not 86"),
        (bytes(104), "not a serialized java.util.Random"),
        (HEADER + bytes(18), "not a serialized java.util.Random"),
    ],
)
def test_corrupt_bytes(data, message):
    with pytest.raises(StreamCorruptedException, match=message):
        Random.from_java_bytes(data)


def pickler(protocol):
    return lambda generator: pickle.loads(pickle.dumps(generator, protocol))


@pytest.mark.parametrize("clone", [Random.copy, copy.copy, copy.deepcopy, *map(pickler, range(6))])
def test_a_copy_is_complete_and_independent(clone):
    original = Random(42, java=11)
    original.nextGaussian()
    twin = clone(original)
    assert (twin.java, twin.nextGaussian(), twin.nextInt()) == (11, 0.9194079489827879, original.nextInt())
    assert original.nextGaussian() == 0.9194079489827879


def test_a_subclass_keeps_its_attributes():
    class Named(Random):
        pass

    original = Named(42)
    original.name = "dice"
    twin = original.copy()
    assert (type(twin), twin.name, twin.nextInt()) == (Named, "dice", FIRST_INTS[0])


def test_the_stored_pickle_still_opens():
    """Never regenerate this file: it holds Random(42, java=11) after one Gaussian, and RandomAdapter(9142)."""
    stored = pickle.loads((Path(__file__).parent.parent / "data" / "format-1.pickle").read_bytes())
    generator = stored["random"]
    assert (generator.java, generator.state, generator.nextGaussian()) == (11, 0x0C45C02870BB, 0.9194079489827879)
    assert [stored["adapter"].randint(1, 6) for _ in range(5)] == [4, 5, 6, 2, 2]


def test_pickles_name_no_internal_module():
    assert b"javarand._" not in pickle.dumps(Random(1))


def test_a_pickle_of_a_later_format_is_refused():
    with pytest.raises(ValueError, match="format 2; upgrade"):
        Random(1).__setstate__({"format": 2})

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from javarand import Random, recover_from_double, recover_from_ints, recover_from_long
from javarand._core.lcg import MULTIPLIER


@pytest.mark.parametrize(
    ("recover", "seen", "seed"),
    [
        (recover_from_ints, (-1170105035, 234785527), 42),
        (recover_from_long, (-4962768465676381896,), 0),
        (recover_from_long, (9223372036645195748,), 78465509568),
        (recover_from_double, (0.7275636800328681,), 42),
        (recover_from_double, (0.999999999999996,), 155239116123415),
    ],
)
def test_values_from_java_give_their_seed(recover, seen, seed):
    generator = recover(*seen, java=11)
    generator.skip(-2)
    assert (generator.equivalent_seed, generator.java) == (seed, 11)


def test_the_recovered_generator_predicts_what_java_draws_next():
    assert recover_from_ints(-1170105035, 234785527).nextInt() == -1360544799


@settings(max_examples=20)
@given(st.integers(-(2**63), 2**63 - 1))
def test_any_generator_is_recovered(seed):
    generator = Random(seed)
    assert recover_from_ints(generator.nextInt(), generator.nextInt()).state == generator.state
    assert recover_from_long(generator.nextLong()).state == generator.state
    assert recover_from_double(generator.nextDouble()).state == generator.state


@pytest.mark.parametrize(("first_hidden", "second_hidden"), [(16, 16), (22, 21)])
def test_the_first_state_that_fits_is_the_only_one(first_hidden, second_hidden):
    """No two states with the same visible bits are still within the hidden bits of each other a step later."""
    gaps = np.arange(1, 2**first_hidden, dtype=np.uint64) * np.uint64(MULTIPLIER) % np.uint64(2**48)
    assert 2**second_hidden <= gaps.min() <= gaps.max() <= 2**48 - 2**second_hidden


@pytest.mark.parametrize(
    ("recover", "seen", "message"),
    [
        (recover_from_ints, (1, 2), "no java.util.Random returns 1 and then 2"),
        (recover_from_ints, (2**31, 0), "not a Java int"),
        (recover_from_long, (5,), "no java.util.Random returns 5"),
        (recover_from_double, (1.0,), "multiples of 2"),
        (recover_from_double, (1e-30,), "multiples of 2"),
        (recover_from_double, (float("nan"),), "multiples of 2"),
    ],
)
def test_impossible_values(recover, seen, message):
    with pytest.raises(ValueError, match=message):
        recover(*seen)

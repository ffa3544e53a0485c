import copy
import pickle
import random

import numpy as np
import pytest

from javarand import Random, RandomAdapter


def test_pythons_methods_give_javas_values():
    def fresh():
        return RandomAdapter(42)

    adapter, items = fresh(), list(range(10))
    assert isinstance(adapter, random.Random)
    assert [adapter.randint(1, 6) for _ in range(5)] == [3, 4, 1, 3, 1]
    assert fresh().randrange(1073741825) == 117392763
    assert fresh().choice("abcdefgh") == "f"
    assert fresh().random() == 0.7275636800328681
    assert fresh().gauss() == 1.1419053154730547
    assert fresh().getrandbits(64) == 3863316326626557453
    assert fresh().randrange(2**33 - 1) == 6933297911
    assert fresh().randbytes(2) == bytes([53, 256 - 99])
    fresh().shuffle(items)
    assert items == [4, 6, 2, 1, 7, 9, 8, 5, 3, 0]


@pytest.mark.parametrize("rows", [np.arange(20).reshape(10, 2), np.array([(n, -n) for n in range(10)], "i4,i4")])
def test_shuffling_an_array_keeps_its_rows(rows):
    shuffled = rows.copy()
    RandomAdapter(42).shuffle(shuffled)
    assert shuffled.tolist() == rows[[4, 6, 2, 1, 7, 9, 8, 5, 3, 0]].tolist()


def test_a_given_generator_is_shared():
    generator = Random(42)
    RandomAdapter(source=generator).randrange(6)
    assert generator.nextInt() == 234785527


def test_seed_and_state():
    adapter = RandomAdapter()
    adapter.seed(42)
    adapter.gauss()
    saved = adapter.getstate()
    twins = [copy.copy(adapter), pickle.loads(pickle.dumps(adapter))]
    adapter.seed()
    assert adapter.gauss() != 0.9194079489827879
    adapter.setstate(saved)
    assert [each.gauss() for each in (adapter, *twins)] == [0.9194079489827879] * 3


def test_misuse():
    with pytest.raises(TypeError, match="seed must be an integer"):
        RandomAdapter("text")
    with pytest.raises(ValueError, match="getstate"):
        RandomAdapter(1).setstate(random.Random(1).getstate())
    with pytest.raises(IndexError):
        RandomAdapter(1).choice([])

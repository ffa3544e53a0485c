"""A `random.Random` that draws from Java's generator."""

from __future__ import annotations

import random
from collections.abc import MutableSequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from javarand._core.generator import Random
from javarand._core.primitives import as_count

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LARGEST_INT = 2**31 - 1


class RandomAdapter(random.Random):
    """A `random.Random` for code that expects one, backed by a seed or by an existing `javarand.Random`.

    `random()` is `nextDouble()`; `randrange`, `randint` and `choice` use `nextInt(bound)`; `shuffle` is
    `Collections.shuffle`; `gauss` uses `nextGaussian()`; `getrandbits` is `new BigInteger(bits, random)`; `randbytes`
    is `nextBytes`. The other methods are Python's own algorithms on top of these.

    >>> RandomAdapter(9142).randint(1, 6)
    4
    """

    __module__ = "javarand"

    def __new__(cls, *arguments: object, **options: object) -> RandomAdapter:
        # Python 3.10 would seed its Mersenne Twister with the arguments, and refuse a second one.
        return super().__new__(cls)

    def __init__(self, source: Random | SupportsIndex | None = None) -> None:
        self.generator = source if isinstance(source, Random) else Random(source)

    def seed(self, a: Any = None, version: int = 2) -> None:
        """`setSeed(a)`. The seed is a Java long, or None for one from the operating system."""
        self.generator.setSeed(Random().equivalent_seed if a is None else a)

    def getstate(self) -> tuple[Any, ...]:
        return (self.generator.__getstate__(),)

    def setstate(self, state: tuple[Any, ...]) -> None:
        if len(state) != 1 or not isinstance(state[0], dict):
            raise ValueError("the state must come from RandomAdapter.getstate()")
        self.generator.__setstate__(state[0])

    def random(self) -> float:
        return self.generator.nextDouble()

    def getrandbits(self, k: int, /) -> int:
        return self.generator.nextBigInteger(k)

    def randbytes(self, n: int) -> bytes:
        buffer = bytearray(as_count(n, "n"))
        self.generator.nextBytes(buffer)
        return bytes(buffer)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return mu + sigma * self.generator.nextGaussian()

    def shuffle(self, x: MutableSequence[Any] | NDArray[Any]) -> None:
        # Python's own shuffle draws as Java's does, but would write one row of a NumPy array over another.
        if hasattr(x, "__array_interface__"):
            self.generator.shuffle(x)
        else:
            super().shuffle(x)

    def _randbelow(self, n: int) -> int:
        """The hook under all of `random.Random`'s integer methods."""
        if n <= _LARGEST_INT:
            return self.generator.nextInt(n) if n else 0  # Python 3.10's `choice` asks for 0, then raises IndexError
        while (drawn := self.getrandbits((n - 1).bit_length())) >= n:
            pass
        return drawn

"""The generator: `java.util.Random`'s methods, one value at a time."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Callable, Iterator, MutableSequence
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, TypeVar, overload

from javarand._core import fdlibm, ranges, serialized
from javarand._core.errors import IllegalArgumentException
from javarand._core.lcg import INCREMENT, MULTIPLIER, STATE_MASK, advance, is_power_of_two, redraw_limit
from javarand._core.primitives import as_boolean, as_count, as_double, as_integer, as_signed, signed
from javarand._core.releases import DEFAULT_RELEASE, as_release, require

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Size = SupportsIndex | tuple[SupportsIndex, ...]
_Generator = TypeVar("_Generator", bound="Random")

_PICKLE_FORMAT = 1
# Below this many bytes, loading NumPy would cost more than it saves.
_BULK_BYTES = 1 << 16
_NO_BOUND: Any = object()


class Random:
    """`java.util.Random`: the same seed and calls give the values that Java gives.

    `java` is the JDK release to follow where releases differ: 8, 11, 17, 21 or 25. For a given seed, release and
    sequence of calls, the values will never change, except to correct a difference from that JDK. The default stays
    25. Without a seed, one is taken from the operating system.

    Unlike Java's, an instance must not be shared between threads without a lock.

    >>> dice = Random(9142)
    >>> [dice.nextInt(6) + 1 for _ in range(5)]
    [4, 5, 6, 2, 2]
    """

    __slots__ = ("__weakref__", "_has_spare", "_java", "_last_bound", "_redraw_state", "_spare", "_state")
    # Pickles name the class by this, so they outlive any change to the internal modules.
    __module__ = "javarand"

    _state: int

    def __init__(self, seed: SupportsIndex | None = None, java: SupportsIndex = DEFAULT_RELEASE) -> None:
        self._restore(as_release(java), False, 0.0, 0)
        self.setSeed(int.from_bytes(os.urandom(6), "big") if seed is None else seed)

    def _restore(self, java: int, has_spare: bool, spare: float, state: int) -> None:
        self._java, self._has_spare, self._spare, self._state = java, has_spare, spare, state
        self._last_bound: int = _NO_BOUND
        self._redraw_state = 0

    def setSeed(self, seed: SupportsIndex) -> None:
        """Start again as `Random(seed)` would. Only the low 48 bits of the long matter."""
        self._state = (as_signed(seed, "seed", 64) ^ MULTIPLIER) & STATE_MASK
        self._has_spare = False

    @property
    def java(self) -> int:
        """The JDK release that this generator follows."""
        return self._java

    @property
    def state(self) -> int:
        """The 48 bits. Setting them leaves a spare Gaussian in place."""
        return self._state & STATE_MASK

    @state.setter
    def state(self, state: SupportsIndex) -> None:
        checked = as_integer(state, "state")
        if not 0 <= checked <= STATE_MASK:
            raise ValueError(f"state {checked} is not in 0 to 2**48 - 1")
        self._state = checked

    @property
    def equivalent_seed(self) -> int:
        """The seed below 2**48 that puts a new generator in this state, a spare Gaussian aside."""
        return self.state ^ MULTIPLIER

    def skip(self, steps: SupportsIndex) -> None:
        """Move forward by `steps`, or back if negative, in logarithmic time. A spare Gaussian stays in place.

        An int, float or boolean takes one step, and a long or double two. A redraw takes as many again.
        """
        self._state = advance(self._state, as_integer(steps, "steps"))

    def next(self, bits: SupportsIndex) -> int:
        """Java's protected primitive: one step, then the top 1 to 32 bits of the state as an int."""
        count = as_integer(bits, "bits")
        if not 1 <= count <= 32:
            raise ValueError(f"bits must be from 1 to 32, not {count}")
        return signed(self._top(count), 32)

    def _top(self, bits: int) -> int:
        self._state = state = (self._state * MULTIPLIER + INCREMENT) & STATE_MASK
        return state >> (48 - bits)

    # Integers

    @overload
    def nextInt(
        self, first: SupportsIndex | None = None, second: SupportsIndex | None = None, /, *, size: None = None
    ) -> int: ...
    @overload
    def nextInt(
        self, first: SupportsIndex | None = None, second: SupportsIndex | None = None, /, *, size: Size
    ) -> NDArray[np.int32]: ...
    def nextInt(self, first: Any = None, second: Any = None, /, *, size: Size | None = None) -> Any:
        """`nextInt()`, `nextInt(bound)` or, from Java 17, `nextInt(origin, bound)`. With `size`, an array of them.

        As in Java, `nextInt(0, 8)` is not `nextInt(8)`: for a power of two, one uses the low bits and one the high.
        """
        # A loop passes the same bound again and again, and checking it takes as long as the draw. This is `_below`
        # for a bound that has been checked already, written out because a call would cost as much again.
        if first is self._last_bound and second is None and size is None:
            self._state = state = (self._state * MULTIPLIER + INCREMENT) & STATE_MASK
            if state < self._redraw_state:
                return (state >> 17) % first
            return self._below(first)
        if size is not None or (first is None and second is not None):
            return self._array("nextInt", first, second, size)
        if first is None:
            return self._int()
        if second is not None:
            return self._between(*ranges.next_int_range(first, second, self._java), 32)
        bound = ranges.positive_bound(first, 32)
        if not is_power_of_two(bound):
            self._last_bound, self._redraw_state = bound, redraw_limit(bound, 31) << 17
        return self._below(bound)

    @overload
    def nextLong(
        self, first: SupportsIndex | None = None, second: SupportsIndex | None = None, /, *, size: None = None
    ) -> int: ...
    @overload
    def nextLong(
        self, first: SupportsIndex | None = None, second: SupportsIndex | None = None, /, *, size: Size
    ) -> NDArray[np.int64]: ...
    def nextLong(self, first: Any = None, second: Any = None, /, *, size: Size | None = None) -> Any:
        """`nextLong()` or, from Java 17, `nextLong(bound)` or `nextLong(origin, bound)`. With `size`, an array."""
        if size is not None or (first is None and second is not None):
            return self._array("nextLong", first, second, size)
        if first is None:
            return self._long()
        return self._between(*ranges.next_long_range(first, second, self._java), 64)

    @overload
    def nextBoolean(self, *, size: None = None) -> bool: ...
    @overload
    def nextBoolean(self, *, size: Size) -> NDArray[np.bool_]: ...
    def nextBoolean(self, *, size: Size | None = None) -> Any:
        """True or false. With `size`, an array of them."""
        return self._top(1) == 1 if size is None else self._array("nextBoolean", None, None, size)

    def _int(self) -> int:
        return (self._top(32) ^ 2**31) - 2**31

    def _long(self) -> int:
        # The low half is added with its sign, which can carry the sum past the smallest long.
        value = (self._int() << 32) + self._int()
        return value if value >= -(2**63) else value + 2**64

    def _below(self, bound: int) -> int:
        if is_power_of_two(bound):
            return self._top(31) * bound >> 31
        limit = redraw_limit(bound, 31)
        while (drawn := self._top(31)) >= limit:
            pass
        return drawn % bound

    def _between(self, origin: int, bound: int, bits: int) -> int:
        draw = self._int if bits == 32 else self._long
        count = bound - origin
        if is_power_of_two(count):
            return origin + draw() % count
        if count >> (bits - 1):
            return _first_within(draw, origin, bound)
        limit = redraw_limit(count, bits - 1)
        while (drawn := draw() % (1 << bits) >> 1) >= limit:
            pass
        return origin + drawn % count

    # Floating point

    @overload
    def nextFloat(
        self, first: SupportsFloat | None = None, second: SupportsFloat | None = None, /, *, size: None = None
    ) -> float: ...
    @overload
    def nextFloat(
        self, first: SupportsFloat | None = None, second: SupportsFloat | None = None, /, *, size: Size
    ) -> NDArray[np.float32]: ...
    def nextFloat(self, first: Any = None, second: Any = None, /, *, size: Size | None = None) -> Any:
        """`nextFloat()` or, from Java 17, `nextFloat(bound)` or `nextFloat(origin, bound)`. With `size`, an array.

        Arguments are rounded to 32 bits, and the result is the Java float's exact value.
        """
        if size is not None or (first is None and second is not None):
            return self._array("nextFloat", first, second, size)
        if first is None:
            return self._top(24) / 2**24
        return ranges.next_real_range(first, second, 32, self._java).scale(self._top(24) / 2**24)

    @overload
    def nextDouble(
        self, first: SupportsFloat | None = None, second: SupportsFloat | None = None, /, *, size: None = None
    ) -> float: ...
    @overload
    def nextDouble(
        self, first: SupportsFloat | None = None, second: SupportsFloat | None = None, /, *, size: Size
    ) -> NDArray[np.float64]: ...
    def nextDouble(self, first: Any = None, second: Any = None, /, *, size: Size | None = None) -> Any:
        """`nextDouble()` or, from Java 17, `nextDouble(bound)` or `nextDouble(origin, bound)`. `size` as elsewhere."""
        if size is not None or (first is None and second is not None):
            return self._array("nextDouble", first, second, size)
        if first is None:
            return self._double()
        return ranges.next_real_range(first, second, 64, self._java).scale(self._double())

    def _double(self) -> float:
        return (self._top(26) << 27 | self._top(27)) * 2.0**-53

    @overload
    def nextGaussian(self, /) -> float: ...
    @overload
    def nextGaussian(self, mean: SupportsFloat, stddev: SupportsFloat, /) -> float: ...
    def nextGaussian(self, *arguments: SupportsFloat) -> float:
        """`nextGaussian()` or, from Java 17, `nextGaussian(mean, stddev)`.

        The two are different algorithms. The second reads its tables from an installed JDK on first use.
        """
        if not arguments:
            return self._polar_gaussian()
        if len(arguments) != 2:
            raise TypeError("nextGaussian takes no arguments, or a mean and a standard deviation")
        require("nextGaussian(mean, stddev)", 17, self._java)
        mean, stddev = as_double(arguments[0], "mean"), as_double(arguments[1], "stddev")
        if stddev < 0:
            raise IllegalArgumentException("standard deviation must be non-negative")
        from javarand._core.ziggurat import normal

        return mean + stddev * normal(self._long, self._java)

    def _polar_gaussian(self) -> float:
        if self._has_spare:
            self._has_spare = False
            return self._spare
        while True:
            x, y = 2 * self._double() - 1, 2 * self._double() - 1
            radius_squared = x * x + y * y
            if 0 < radius_squared < 1:
                scale = math.sqrt(-2 * fdlibm.log(radius_squared) / radius_squared)
                self._has_spare, self._spare = True, y * scale
                return x * scale

    def nextExponential(self) -> float:
        """An exponential value with mean 1, from Java 17. Reads its tables from an installed JDK on first use."""
        require("nextExponential()", 17, self._java)
        from javarand._core.ziggurat import exponential

        return exponential(self._long)

    def _array(self, method: str, first: object, second: object, size: Size | None) -> NDArray[Any]:
        if size is None or (first is None and second is not None):
            raise TypeError(f"the origin of {method} must be a number, not None")
        shape = tuple(as_count(length, "size") for length in (size if isinstance(size, (tuple, list)) else (size,)))
        from javarand._arrays.bulk import draw_array
        from javarand._arrays.kernels import kernel_for

        arguments = [argument for argument in (first, second) if argument is not None]
        values, self._state = draw_array(kernel_for(method, arguments, self._java), self._state, shape)
        return values

    # Streams

    def ints(self, *arguments: SupportsIndex) -> Iterator[int]:
        """A lazy iterator: `ints()`, `ints(size)`, `ints(origin, bound)` or `ints(size, origin, bound)`."""
        turns, ends = _stream_arguments("ints", arguments)
        if not ends:
            return (self._int() for _ in turns)
        origin, bound = ranges.integer_range(ends[0], ends[1], 32)
        if self._java >= 17:
            return (self._between(origin, bound, 32) for _ in turns)
        if bound - origin < 2**31:
            return (origin + self._below(bound - origin) for _ in turns)
        return (_first_within(self._int, origin, bound) for _ in turns)

    def longs(self, *arguments: SupportsIndex) -> Iterator[int]:
        """A lazy iterator: `longs()`, `longs(size)`, `longs(origin, bound)` or `longs(size, origin, bound)`."""
        turns, ends = _stream_arguments("longs", arguments)
        if not ends:
            return (self._long() for _ in turns)
        origin, bound = ranges.integer_range(ends[0], ends[1], 64)
        return (self._between(origin, bound, 64) for _ in turns)

    def doubles(self, *arguments: SupportsFloat) -> Iterator[float]:
        """A lazy iterator: `doubles()`, `doubles(size)`, `doubles(origin, bound)` or `doubles(size, origin, bound)`."""
        turns, ends = _stream_arguments("doubles", arguments)
        if not ends:
            return (self._double() for _ in turns)
        span = ranges.RealRange(as_double(ends[0], "origin"), as_double(ends[1], "bound"), 64, self._java)
        return (span.scale(self._double()) for _ in turns)

    def equiDoubles(
        self, left: SupportsFloat, right: SupportsFloat, isLeftIncluded: bool, isRightIncluded: bool
    ) -> Iterator[float]:
        """An endless lazy iterator over evenly spaced doubles of an interval, from Java 22."""
        require("equiDoubles", 22, self._java)
        start, stop, gap = ranges.equidistant_grid(
            as_double(left, "left"),
            as_double(right, "right"),
            as_boolean(isLeftIncluded, "isLeftIncluded"),
            as_boolean(isRightIncluded, "isRightIncluded"),
        )
        return (self._between(start, stop, 64) * gap for _ in itertools.repeat(None))

    # Bytes, and what other classes build on a Random

    def nextBytes(self, buffer: bytearray | memoryview | NDArray[np.int8] | NDArray[np.uint8]) -> None:
        """Fill a writable buffer of bytes. Java shows a byte above 127 as that number minus 256."""
        with _writable_bytes(buffer) as target:
            for start in range(0, len(target), 16 * _BULK_BYTES):
                length = min(16 * _BULK_BYTES, len(target) - start)
                words = (length + 3) // 4
                if length >= _BULK_BYTES:
                    drawn = self._array("nextInt", None, None, words).astype("<i4", copy=False).tobytes()
                else:
                    drawn = b"".join([self._top(32).to_bytes(4, "little") for _ in range(words)])
                target[start : start + length] = drawn[:length]

    def nextBigInteger(self, bits: SupportsIndex) -> int:
        """`new BigInteger(bits, random)`: from 0 up to but not including `2**bits`."""
        count = as_signed(bits, "bits", 32)
        if count < 0:
            raise IllegalArgumentException("numBits must be non-negative")
        magnitude = bytearray((count + 7) // 8)
        self.nextBytes(magnitude)
        return int.from_bytes(magnitude, "big") & ((1 << count) - 1)

    def shuffle(self, items: MutableSequence[Any] | NDArray[Any]) -> None:
        """`Collections.shuffle(items, random)`, in place. A NumPy array is shuffled along its first axis."""
        if isinstance(items, MutableSequence):
            for last in range(len(items) - 1, 0, -1):
                other = self._below(last + 1)
                items[last], items[other] = items[other], items[last]
        elif hasattr(items, "__array_interface__"):
            # Rows are views, so swapping them one by one would write one row over the other.
            order = list(range(len(items)))
            self.shuffle(order)
            items[:] = items[order]
        else:
            raise TypeError(f"shuffle needs a list, an array or another mutable sequence, not {type(items).__name__}")

    # Saving and restoring

    def copy(self: _Generator) -> _Generator:
        """An independent generator that will give the same values."""
        twin = type(self).__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def to_java_bytes(self) -> bytes:
        """What `ObjectOutputStream.writeObject` writes for this generator."""
        return serialized.write(self._has_spare, self._spare, self._state)

    @classmethod
    def from_java_bytes(
        cls: type[_Generator], data: bytes | bytearray | memoryview, java: SupportsIndex = DEFAULT_RELEASE
    ) -> _Generator:
        """The generator in a stream that holds one serialized `java.util.Random` and nothing else."""
        generator = cls.__new__(cls)
        generator._restore(as_release(java), *serialized.read(memoryview(data).tobytes()))
        return generator

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": _PICKLE_FORMAT,
            "java": self._java,
            "state": self._state,
            "has_spare": self._has_spare,
            "spare": self._spare,
            "attributes": getattr(self, "__dict__", {}),  # those of a subclass
        }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if saved["format"] != _PICKLE_FORMAT:
            raise ValueError(f"this Random was saved in format {saved['format']}; upgrade javarand to read it")
        self._restore(as_release(saved["java"]), saved["has_spare"], saved["spare"], saved["state"])
        if saved["attributes"]:
            vars(self).update(saved["attributes"])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} java={self._java} state=0x{self.state:012x}>"


def _first_within(draw: Callable[[], int], origin: int, bound: int) -> int:
    while not origin <= (drawn := draw()) < bound:
        pass
    return drawn


def _stream_arguments(method: str, arguments: tuple[Any, ...]) -> tuple[Iterator[object], tuple[Any, ...]]:
    """An iterator with a turn for each element of the stream, and the origin and bound if given."""
    if len(arguments) > 3:
        raise TypeError(f"{method} takes at most a size, an origin and a bound, but got {len(arguments)} arguments")
    if len(arguments) % 2 == 0:
        return itertools.repeat(None), arguments
    size = as_signed(arguments[0], "size", 64)
    if size < 0:
        raise IllegalArgumentException("size must be non-negative")
    return iter(range(size)), arguments[1:]


def _writable_bytes(buffer: Any) -> memoryview:
    try:
        view = memoryview(buffer)
    except TypeError:
        view = None
    if view is None or view.readonly or view.format.lstrip("@=<>") not in ("b", "B", "c") or not view.c_contiguous:
        raise TypeError(
            f"nextBytes fills a bytearray or another writable, contiguous buffer of bytes; "
            f"this {type(buffer).__name__} is not one"
        )
    return view.cast("B") if view.nbytes else memoryview(bytearray())

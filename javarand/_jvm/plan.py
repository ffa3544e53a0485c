"""The scripts that `crosscheck` runs: for each method its edge cases, the seeds that reach its rare branches, and
random seeds and arguments. The same scripts go to every release, so that a missing method is checked too."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Iterator

from javarand._core.primitives import double_of_bits, float_of_bits, to_float

Arguments = tuple[float, ...]

_INF, _NAN = math.inf, math.nan
# Ordinary seeds, the ends of a long, one whose nextLong() wraps, and those with the largest first double and float.
_SEEDS = (0, 42, -1, 2**48 + 42, -(2**63), 2**63 - 1, 78465509568, 155239116123415, 35340451, 65100)
_REDRAW_SEEDS = (397818113, 310374318, 1066669882, 1824954942, 501697334, 26991876)
_LOGARITHM_SEEDS = (17, 418928, 1710532, 3957, 66468, 663753)
# Overhangs of each kind, the tails, and where Java 22 rounds or stops otherwise.
_ZIGGURAT_SEEDS = (130, 146, 1752, 7936, 119024833, 2113596)
_LARGEST_DRAW_SEEDS = {32: (65100, 35340451), 64: (155239116123415, 0)}
_STREAM_SIZES = (0, 3, 2**40, -1)
# Longer than a block of the bulk path.
_BULK_SIZE = 70_000


def make_plan(rounds: int = 10, seed: int = 0) -> dict[str, list[str]]:
    """Scripts by method. Each method gets `rounds` random ones on top of its fixed ones."""
    return _Planner(rounds, random.Random(seed)).plan()


def _call(method: str, arguments: Iterable[float] = ()) -> str:
    text = ",".join(map(repr, arguments))
    for python, java in (("nan", "NaN"), ("inf", "Infinity"), ("True", "true"), ("False", "false")):
        text = text.replace(python, java)
    return f"{method}({text})"


def _integer_bounds(bits: int) -> list[Arguments]:
    top = 2 ** (bits - 1)
    return [(bound,) for bound in (1, 2, 6, 8, 100, top // 2, top // 2 + 1, top - 1, 0, -1, -top)]


def _integer_ranges(bits: int) -> list[Arguments]:
    top = 2 ** (bits - 1)
    narrow = [(0, 1), (0, 2), (0, 8), (1, 7), (-3, 5), (-7, -1), (5, 5), (7, 1), (top - 7, top - 1)]
    return [*narrow, (-1, top // 2), (0, top - 1), (-top, 0), (-top, 1), (-5, top - 1), (-top, top - 1)]


def _real_bounds(bits: int) -> list[Arguments]:
    small = (1.4e-45, 1.17549435e-38, 3e38) if bits == 32 else (5e-324, 2.2250738585072014e-308, 1.7e308)
    return [(bound,) for bound in (1.0, 10.0, 0.7, *small, 0.0, -0.0, -1.0, _INF, _NAN)]


def _real_ranges(bits: int) -> list[Arguments]:
    tiny, huge = (1.4e-45, 3e38) if bits == 32 else (5e-324, 1e308)
    usual = [(1.0, 2.0), (1.0, 10.0), (0.1, 0.7), (100.0, 101.0), (-101.0, -100.0), (-1.0, 0.0)]
    extreme = [(-tiny, 0.0), (-tiny, -0.0), (-tiny, tiny), (-huge, huge), (0.0, _INF), (-_INF, 0.0), (-_INF, _INF)]
    return [*usual, *extreme, (-0.0, 0.0), (1.0, 1.0), (2.0, 1.0), (_NAN, 1.0), (0.0, _NAN)]


class _Planner:
    def __init__(self, rounds: int, chance: random.Random) -> None:
        self._rounds, self._chance = rounds, chance

    def plan(self) -> dict[str, list[str]]:
        plan: dict[str, Iterable[str]] = {}
        for method, bits in (("nextInt", 32), ("nextLong", 64)):
            plan[f"{method}()"] = self._plain(method)
            plan[f"{method}(bound)"] = self._varied(method, _integer_bounds(bits), self._integer_bound, bits)
            plan[f"{method}(origin, bound)"] = self._varied(method, _integer_ranges(bits), self._integer_range, bits)
        redraws = [f"{seed} nextInt({bound})*5" for seed in _REDRAW_SEEDS for bound in (6, 100)]
        plan["nextInt(bound)"] = [*plan["nextInt(bound)"], *redraws]
        for method, bits in (("nextFloat", 32), ("nextDouble", 64)):
            seeds = _LARGEST_DRAW_SEEDS[bits]
            plan[f"{method}()"] = self._plain(method)
            plan[f"{method}(bound)"] = self._varied(method, _real_bounds(bits), self._real_bound, bits, seeds)
            plan[f"{method}(origin, bound)"] = self._varied(method, _real_ranges(bits), self._real_range, bits, seeds)
        plan |= {
            "nextBoolean()": self._plain("nextBoolean"),
            "nextGaussian()": self._plain("nextGaussian", (), _LOGARITHM_SEEDS, 1001),
            "nextGaussian(mean, stddev)": self._gaussians(),
            "nextExponential()": self._plain("nextExponential", (), _ZIGGURAT_SEEDS, 1000),
            "nextBytes": self._sized("nextBytes", (0, 1, 3, 4, 5, 8), 12),
            "ints": self._streams("ints", _integer_ranges(32), self._integer_range, 32),
            "longs": self._streams("longs", _integer_ranges(64), self._integer_range, 64),
            "doubles": self._streams("doubles", _real_ranges(64), self._real_range, 64, _LARGEST_DRAW_SEEDS[64]),
            "equiDoubles": self._equidistant(),
            "Collections.shuffle": self._sized("shuffle", (0, 1, 2, 10, 52), 20),
            "new BigInteger(bits, rnd)": self._sized("nextBigInteger", (0, 1, 7, 8, 33, 64, -1), 200),
            "setSeed, skip, serialization": self._mixed(),
            "bulk draws (size=)": self._bulk(),
            "Double.toString": self._printed("printDouble", 64),
            "Float.toString": self._printed("printFloat", 32),
        }
        return {method: list(scripts) for method, scripts in plan.items()}

    def _random_seeds(self) -> list[int]:
        return [self._integer(64) for _ in range(self._rounds)]

    def _integer(self, bits: int) -> int:
        """Of any length, so that small numbers come up as often as large ones."""
        return self._chance.choice((1, -1)) * self._chance.getrandbits(self._chance.randint(1, bits - 1))

    def _real(self, bits: int) -> float:
        if self._chance.random() < 0.5:
            value = round(self._chance.uniform(-1000, 1000), self._chance.randint(0, 4))
            return value if bits == 64 else to_float(value)
        value = (double_of_bits if bits == 64 else float_of_bits)(self._chance.getrandbits(bits))
        return value if math.isfinite(value) else 1.0

    def _integer_bound(self, bits: int) -> Arguments:
        return (abs(self._integer(bits)),)

    def _integer_range(self, bits: int) -> Arguments:
        return tuple(sorted((self._integer(bits), self._integer(bits))))

    def _real_bound(self, bits: int) -> Arguments:
        return (abs(self._real(bits)),)

    def _real_range(self, bits: int) -> Arguments:
        return tuple(sorted((self._real(bits), self._real(bits))))

    def _plain(
        self, method: str, arguments: Arguments = (), seeds: Iterable[int] = _SEEDS, run: int = 100
    ) -> Iterator[str]:
        call = _call(method, arguments)
        return (f"{seed} {call}*3 {call}*{run}" for seed in (*seeds, *self._random_seeds()))

    def _varied(
        self,
        method: str,
        edges: list[Arguments],
        pick: Callable[[int], Arguments],
        bits: int,
        seeds: Iterable[int] = (42,),
    ) -> Iterator[str]:
        cases = [(seed, arguments) for arguments in edges for seed in seeds]
        for seed, arguments in cases + [(seed, pick(bits)) for seed in self._random_seeds()]:
            yield f"{seed} {_call(method, arguments)}*3 {_call(method, arguments)}*100"

    def _streams(
        self,
        method: str,
        edges: list[Arguments],
        pick: Callable[[int], Arguments],
        bits: int,
        seeds: Iterable[int] = (42,),
    ) -> Iterator[str]:
        yield from self._varied(method, [(), *edges], pick, bits, seeds)
        for size in _STREAM_SIZES:
            for ends in ((), (0, 8), (7, 1)):
                yield f"42 {_call(method, (size, *ends))}*5"

    def _gaussians(self) -> Iterator[str]:
        yield from self._plain("nextGaussian", (0.0, 1.0), _ZIGGURAT_SEEDS, 1000)
        for stddev in (2.5, 0.0, -0.0, -1.0, _INF, _NAN):
            yield f"42 nextGaussian() {_call('nextGaussian', (-10.1, stddev))}*3 nextGaussian()"

    def _equidistant(self) -> Iterator[str]:
        edges: list[Arguments] = [(0.0, 1.0), (1.0, 1.0), (0.0, 0.0), (-3.0, 1e-300), (-5e-324, 1e300), (2.0, 1.0)]
        edges += [(-1.7976931348623157e308, 1.7976931348623157e308), (1.0, 1 + 2**-52), (0.0, _INF), (_NAN, 1.0)]
        cases = [(42, ends) for ends in edges] + [(seed, self._real_range(64)) for seed in self._random_seeds()]
        for seed, ends in cases:
            calls = (_call("equiDoubles", (*ends, left, right)) for left in (True, False) for right in (True, False))
            yield f"{seed} " + " ".join(f"{call}*2" for call in calls)

    def _sized(self, method: str, edges: Iterable[int], largest: int) -> Iterator[str]:
        yield from (f"42 {method}({size})*2" for size in edges)
        yield from (f"{seed} {method}({self._chance.randint(0, largest)})" for seed in self._random_seeds())

    def _mixed(self) -> Iterator[str]:
        yield "42 serialize() nextGaussian() serialize() nextGaussian() serialize() nextGaussian() setSeed(42)"
        for seed in self._random_seeds():
            steps = ["nextGaussian()", "nextGaussian()", "nextInt(6)", "nextLong()", "serialize()", "nextBytes(3)"]
            steps += [f"setSeed({self._integer(64)})", f"skip({self._chance.randint(0, 5000)})"]
            yield f"{seed} " + " ".join(self._chance.choices(steps, k=8))

    def _bulk(self) -> Iterator[str]:
        for call in ("nextInt(6)", "nextInt(1073741825)", "nextLong()", "nextDouble()"):
            yield f"310374318 {call}[{_BULK_SIZE}]"
        calls = [_call(method) for method in ("nextInt", "nextLong", "nextFloat", "nextDouble", "nextBoolean")]
        for method, bits in (("nextInt", 32), ("nextLong", 64)):
            calls += [_call(method, edge) for edge in _integer_bounds(bits) + _integer_ranges(bits)]
        for method, bits in (("nextFloat", 32), ("nextDouble", 64)):
            calls += [_call(method, edge) for edge in _real_bounds(bits) + _real_ranges(bits)]
        for call in calls:
            yield f"{_LARGEST_DRAW_SEEDS[32 if 'Float' in call else 64][0]} {call}[200]"
        for seed in self._random_seeds():
            yield f"{seed} " + " ".join(
                f"{call}[{self._chance.randint(1, 999)}]" for call in self._chance.sample(calls, 3)
            )

    def _printed(self, method: str, bits: int) -> Iterator[str]:
        edges = [0.0, -0.0, _INF, -_INF, _NAN, 1e-3, 9.999e-4, 1e7, 9999999.0, 2e23, 1e23, 2.0**44, 2.0**-44, 2.0**62]
        edges += [5e-324, 1e-323, 2.0**-1022, 1.7976931348623157e308] if bits == 64 else [1.4e-45, 2.0**-126, 3e38]
        for values in [edges] + [[self._real(bits) for _ in range(8)] for _ in range(self._rounds)]:
            yield "0 " + " ".join(_call(method, (value,)) for value in values)

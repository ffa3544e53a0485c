"""javarand against a real JVM, side by side in one process: `python -m tests.bench.bench_javarand`.

Exits with 1 if a target is missed. JAVA_HOME chooses the JDK. The method is described in docs/javarand.md.
"""

import platform
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from pathlib import Path

import jpype
import numpy as np

from javarand import Random, find_jdk, find_seeds, first_draws
from javarand._jvm.oracle import start_jvm

ROLLS = 20_000_000
SEEDS = 5_000_000
CALLS = 50_000
WARM_UPS = 3
REPEATS = 9
MEMORY_DRAWS = 100_000_000
MOST_EXTRA_MEGABYTES = 32
SCRIPTED_RUNS = 10
MOST_SEARCH_SECONDS = 10


def best_times(*contenders):
    """The best time of each. They take turns, so that a busy moment on the machine does not fall on one alone."""
    times = [[timeit.timeit(contender, number=1) for contender in contenders] for _ in range(WARM_UPS + REPEATS)]
    return np.min(times[WARM_UPS:], axis=0)


def race(name, ours, theirs, units, target):
    our_time, their_time = best_times(ours, theirs) / units * 1e9
    ratio = their_time / our_time
    print(f"{name:44}{our_time:9.2f} ns{their_time:9.2f} ns{ratio:7.1f}x{target:7.1f}x  {verdict(ratio >= target)}")
    return ratio >= target


def verdict(met):
    return "met" if met else "MISSED"


def scalar_loop(generator):
    def loop():
        for _ in range(CALLS):
            generator.nextInt(6)

    return loop


def extra_megabytes(draw):
    """The peak of what is allocated, less the result. NumPy reports its arrays to tracemalloc."""
    tracemalloc.start()
    result = draw()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak - result.nbytes) / 1e6


def memory():
    draws = {
        "nextInt(6)": lambda: Random(42).nextInt(6, size=MEMORY_DRAWS),
        "nextInt(2**30 + 1)": lambda: Random(42).nextInt(2**30 + 1, size=MEMORY_DRAWS),
        "nextLong(2**62 + 1)": lambda: Random(42).nextLong(2**62 + 1, size=MEMORY_DRAWS // 2),
        "nextDouble(1, 10)": lambda: Random(42).nextDouble(1, 10, size=MEMORY_DRAWS // 2),
        "five dice across seeds": lambda: first_draws(range(MEMORY_DRAWS // 5), "nextInt", 6, count=5),
    }
    print(f"\nMemory beyond a result of 400 MB (target: at most {MOST_EXTRA_MEGABYTES} MB)")
    extras = {name: extra_megabytes(draw) for name, draw in draws.items()}
    for name, extra in extras.items():
        print(f"{name:44}{extra:9.1f} MB  {verdict(extra <= MOST_EXTRA_MEGABYTES)}")
    return max(extras.values()) <= MOST_EXTRA_MEGABYTES


def search(sides):
    seconds = []
    for script in np.random.default_rng(0).integers(sides, size=(SCRIPTED_RUNS, 15)).tolist():
        began = time.perf_counter()
        seed = next(find_seeds(sides, script), None)
        seconds.append(time.perf_counter() - began)
        in_java = None if seed is None else jpype.JClass("java.util.Random")(seed)
        if in_java is not None and [in_java.nextInt(sides) for _ in script] != script:
            sys.exit(f"Java does not roll {script} from seed {seed}")
    met = max(seconds) <= MOST_SEARCH_SECONDS
    title = f"Smallest seed for 15 rolls of {sides} sides, {SCRIPTED_RUNS} random runs"
    print(f"\n{title} (target: at most {MOST_SEARCH_SECONDS} s)")
    print(f"median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s  {verdict(met)}")
    return met


def main():
    jdk = find_jdk()
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run([jdk.javac, "-d", classes, Path(__file__).with_name("RandomBench.java")], check=True)
        start_jvm(jdk, f"-Djava.class.path={classes}")
        java = jpype.JClass("RandomBench")

    def rolls():
        return Random(42).nextInt(6, size=ROLLS)

    def hands():
        return first_draws(range(SEEDS), "nextInt", 6, count=5)

    if not (np.array_equal(rolls(), java.rolls(42, ROLLS)) and np.array_equal(hands().ravel(), java.hands(SEEDS))):
        sys.exit("javarand and Java computed different values")

    versions = f"Python {platform.python_version()}, NumPy {np.__version__}, JPype {jpype.__version__}"
    print(f"javarand against JDK {jdk.version} ({versions}, {platform.machine()})\n")
    print(f"{'':44}{'javarand':>12}{'Java':>12}{'ratio':>8}{'target':>8}")
    through_jpype = scalar_loop(jpype.JClass("java.util.Random")(42))
    met = [
        race("Bulk nextInt(6), per value", rolls, lambda: java.rolls(42, ROLLS), ROLLS, 3),
        race("Scalar nextInt(6) against JPype, per call", scalar_loop(Random(42)), through_jpype, CALLS, 2.5),
        race("Five dice across a range of seeds, per seed", hands, lambda: java.hands(SEEDS), SEEDS, 3),
        memory(),
        search(6),
        search(8),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

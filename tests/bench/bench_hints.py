"""`dicegrader hints --count 1000` must take under 5 s. Run as `python -m tests.bench.bench_hints`."""

import json
import statistics
import sys
import time

from tests.support import dicegrader

LIMIT_SECONDS = 5
RUNS = 5


def timed_run():
    start = time.perf_counter()
    done = dicegrader("hints", "--count", 1000, "--format", "json")
    seconds = time.perf_counter() - start
    if done.returncode or [len(row["seeds"]) for row in json.loads(done.stdout)] != [1000] * 10:
        sys.exit(f"hints did not print ten rows of 1,000 seeds.\n{done.stderr}")
    return seconds


def main():
    seconds = statistics.median(timed_run() for _ in range(RUNS))
    print(f"hints --count 1000: {seconds:.2f} s, the median of {RUNS} runs (limit {LIMIT_SECONDS} s)")
    if seconds >= LIMIT_SECONDS:
        sys.exit("Too slow.")


if __name__ == "__main__":
    main()

"""`init --reference`, with its audit, beside a `check` of that reference.

Run `python -m tests.bench.bench_init`. It exits with 1 if a target is missed.
"""

import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil

from tests.bench.bench_grader import report, run, seconds
from tests.support import CORPUS, command

TIMES_A_CHECK, MEGABYTES = 30, 500


def init(reference, lab):
    """Seconds, and the most memory that the command and its JVMs held together, in MB."""
    start, peak = time.perf_counter(), 0
    arguments = [command("dicegrader"), "init", "--reference", reference, "--out", lab]
    process = psutil.Popen(arguments, stdout=DEVNULL, stderr=DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True))))
        time.sleep(0.2)
    assert lab.exists(), reference
    return time.perf_counter() - start, peak / 2**20


def main():
    ratios, peaks = [], []
    with tempfile.TemporaryDirectory() as work:
        for reference in sorted((CORPUS / "term").glob("*/reference")):
            lab = Path(work, f"{reference.parent.name}.toml")
            taken, peak = init(reference, lab)
            checking = (command("dicegrader"), "check", reference, "--lab", lab)
            check = statistics.median(seconds(lambda checking=checking: run(*checking)) for _ in range(3))
            report(f"{lab.stem}: init, check and memory", f"{taken:.1f} s, {check:.1f} s, {peak:.0f} MB")
            ratios.append(taken / check)
            peaks.append(peak)
    ratio = statistics.median(ratios)
    is_quick = report("init against check, at the median", f"{ratio:.1f}x", f"{TIMES_A_CHECK}x", ratio <= TIMES_A_CHECK)
    return report("the most memory", f"{max(peaks):.0f} MB", f"{MEGABYTES} MB", max(peaks) <= MEGABYTES) and is_quick


if __name__ == "__main__":
    sys.exit(not main())

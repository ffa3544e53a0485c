"""How many blind faults are repaired, and what the search costs. It exits with 1 if a target is missed.

Run `python -m tests.bench.bench_repair [tuning]`. The default is the held-out set, which the search was not tuned on.
"""

import json
import statistics
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from tests.bench.bench_grader import report, run, seconds
from tests.dicegrader.faults import mended, read_faults, sources_in
from tests.dicegrader.programs import grade, lost, write_class

TARGETS = {"one-line": 0.8, "slip": 0.85, "two": 1 / 3}
# The command itself, with its results printed in place of the feedback.
CHECK = """
import contextlib
from dicegrader.cli import main
from dicegrader.report import feedback, results_json
feedback.feedback_text = lambda _, results: results_json.results_json(results).decode()
with contextlib.suppress(SystemExit):
    main()
"""


def checked(folder, files, lab):
    """The result of `check`, and the seconds that it took."""
    student, done = write_class(folder, {"student": files}) / "student", []
    taken = seconds(lambda: done.append(run(sys.executable, "-c", CHECK, "check", student, "--lab", lab)))
    return json.loads(done[0])["submissions"][0], taken


def is_as_good(result, right):
    return result["status"] == "graded" and lost(result) - {"format"} <= lost(right)


def measure(work, lab, faults):
    """For each fault that costs content points: whether it is repaired, on its own lines, as promised, and the cost."""
    rights = {each.folder: sources_in(each.folder) for each in faults}
    # The first run with a lab chooses its cases.
    checked(work / "first", rights[faults[0].folder], lab)
    rights = {folder: checked(work / folder.name, files, lab) for folder, files in rights.items()}
    results = {each.id: checked(work / each.id, each.files, lab) for each in faults}
    repairs = {key: result["repair"] for key, (result, _) in results.items() if result["repair"]}
    applied = {each.id: mended(each.files, repairs[each.id]) for each in faults if each.id in repairs}
    regraded = grade(work, applied, "--lab", lab) if applied else {}
    for fault in faults:
        (result, taken), (right, usual), after = results[fault.id], rights[fault.folder], regraded.get(fault.id)
        if not is_as_good(result, right):
            lines = {(edit["file"], edit["line"]) for edit in repairs[fault.id]["edits"]} if after else set()
            yield {
                "kind": fault.kind,
                "repaired": bool(after and is_as_good(after, right)),
                "on its lines": bool(fault.lines & lines) if fault.lines else None,
                "fails": bool(after and after["score"] != repairs[fault.id]["score"]),
                "cost": taken / usual,
            }


def main(name="held-out"):
    rows = []
    for lab, faults in groupby(sorted(read_faults(name), key=lambda each: each.lab), lambda each: each.lab):
        with tempfile.TemporaryDirectory() as work:
            rows += measure(Path(work), lab, list(faults))
    met = []
    for kind, target in TARGETS.items():
        found = [row["repaired"] for row in rows if row["kind"] == kind]
        met.append(
            report(
                f"Repaired: {kind}", f"{sum(found)} of {len(found)}", f"{target:.0%}", statistics.mean(found) >= target
            )
        )
    placed = [row["on its lines"] for row in rows if row["repaired"] and row["on its lines"] is not None]
    report("Repairs on a line that the fault changed", f"{sum(placed)} of {len(placed)}")
    failures = sum(row["fails"] for row in rows)
    met.append(report("Repairs that fail when applied", str(failures), "none", not failures))
    for label, summary, most in (("median", statistics.median, 4), ("worst", max, 15)):
        cost = summary(row["cost"] for row in rows)
        met.append(
            report(f"`check` against the right program's: {label}", f"{cost:.1f}x", f"at most {most}x", cost <= most)
        )
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""How soon every report follows a decision, for a class of 200. It exits with 1 if the target is missed."""

import statistics
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.bench.bench_grader import report, run, seconds
from tests.dicegrader.programs import read_results
from tests.dicegrader.review.desks import reviewing
from tests.support import REFERENCE, command

SIZE, DECISIONS = 200, 15


def graded_class(work):
    """The example class, with its mistakes, over and over: a Canvas download and its gradebook."""
    models = sorted((REFERENCE / "class").glob("*/Dice.java"))
    rows = ["Student,ID,Section,Dice (1)", "Points Possible,,,100"]
    with zipfile.ZipFile(work / "class.zip", "w") as download:
        for number in range(1, SIZE + 1):
            source = models[number % len(models)].read_text()
            download.writestr(f"student_{number}_9{number}_Dice.java", f"// Student {number}\n{source}")
            rows.append(f"Student,{number},A,")
    (work / "export.csv").write_text("\n".join(rows))
    options = ("--gradebook", work / "export.csv", "--out", work / "out", "--quick", "--no-repair")
    run(command("dicegrader"), "grade", work / "class.zip", *options)
    return work / "out"


def main():
    with tempfile.TemporaryDirectory() as work:
        out = graded_class(Path(work))
        students = list(read_results(out).values())[:DECISIONS]
        with reviewing(out) as desk:

            def decide(student):
                desk.decide(students={student["id"]: student["work"]}, score="77")
                assert desk.ask()[0] == 200

            times = [seconds(lambda each=each: decide(each)) for each in students]
        assert (out / "gradebook.csv").read_text().count(",77") >= DECISIONS
    figure = f"{statistics.median(times):.2f} s, {max(times):.2f} s"
    return int(not report(f"A decision in a class of {SIZE}: median, slowest", figure, "2 s", max(times) < 2))


if __name__ == "__main__":
    sys.exit(main())

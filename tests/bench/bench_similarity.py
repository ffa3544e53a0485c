"""Finding disguised copies, beside copydetect, and what it costs for 1,000 submissions.

Run `python -m tests.bench.bench_similarity [copies] [scale]`; with no names, both.
It exits with 1 if a target is missed.
"""

import itertools
import json
import os
import re
import resource
import shutil
import sys
import tempfile
import time
from pathlib import Path

from dicegrader.classroom.likeness import similar_in
from dicegrader.java.profile import profile_of
from dicegrader.jvm.builds import find_builds
from dicegrader.jvm.equipping import facts_of
from dicegrader.jvm.program import find_programs
from dicegrader.jvm.workbench import open_workbench
from dicegrader.model.submissions import SourceFile
from javarand import Random
from tests.bench.bench_grader import CORES, JDK, report, run
from tests.support import ROOT, command

PROGRAMS = ROOT / "tests" / "dicegrader" / "java" / "class"
STUDENTS = sorted(PROGRAMS.glob("student-*"))
COPIED = {"A": ("01", "09", "10", "14"), "B": ("23", "32", "40", "45")}
# Its command writes only HTML. These are its default settings, and a pair counts as the greater of its two shares.
RANKING = """
import itertools, json, pathlib, sys
from copydetect import CodeFingerprint, compare_files
paths = sorted(pathlib.Path(sys.argv[1]).glob("*/*.java"))
files = {path.parent.name: CodeFingerprint(str(path), 25, 1) for path in paths}
pairs = itertools.combinations(files, 2)
print(json.dumps(sorted(pairs, key=lambda pair: -max(compare_files(*map(files.get, pair))[1]))))
"""


def cpu_seconds():
    return sum(os.times()[:4])


def graded(folder, *options):
    with tempfile.TemporaryDirectory() as out:
        run(command("dicegrader"), "grade", folder, "--out", out, "--no-repair", *options)
        return json.loads(Path(out, "results.json").read_text())["submissions"]


def bench_copies(work):
    copydetect = os.environ.get("COPYDETECT") or shutil.which("copydetect")
    if not copydetect:
        return report("copydetect", "not found", "set COPYDETECT to its command", met=False)
    met = []
    for name, numbers in COPIED.items():
        copies = {(f"copy-of-{number}", f"student-{number}") for number in numbers}
        for program in (*STUDENTS, *(PROGRAMS / copy for copy, _ in copies)):
            shutil.copytree(program, work / name / program.name)
        results = graded(work / name, "--quick")
        flagged = {tuple(sorted((each["id"], other["id"]))) for each in results for other in each["similar"]}
        ranked = json.loads(run(Path(copydetect).resolve().with_name("python"), "-c", RANKING, work / name))
        ranks = sorted(ranked.index(list(pair)) + 1 for pair in copies)
        report(f"Class {name}: copydetect's ranks for the copies, of {len(ranked):,}", ", ".join(map(str, ranks)))
        met.append(report("  copies that we flag", len(flagged & copies), "all 4", copies <= flagged))
        met.append(report("  other pairs that we flag", len(flagged - copies), "at most 2", len(flagged - copies) <= 2))
    return all(met)


def varied_texts():
    """With a tenth of their digits changed, so that they share less than copies would."""
    random = Random(1)
    for student in itertools.cycle(STUDENTS):
        text = (student / "Dice.java").read_text()
        yield re.sub(
            r"(?<!case )\b\d\b",
            lambda digit: str(random.nextInt(90) + 10) if random.nextInt(10) == 0 else digit[0],
            text,
        )


def bench_scale(work):
    """Grading takes time in proportion to the class, as bench_grader shows, so it is measured on 48."""
    for student in STUDENTS:
        shutil.copytree(student, work / student.name)
    start = cpu_seconds()
    graded(work)
    grading = (cpu_seconds() - start) * 1000 / len(STUDENTS) / CORES

    profiles, reading = {}, 0.0
    with open_workbench(None, "required") as workbench:
        # A few no longer compile.
        found = (find_builds(workbench.compiler, [SourceFile("Dice.java", text)]) for text in varied_texts())
        for number, build in enumerate(itertools.islice((build for each in found for build in each.builds), 1000)):
            (program,) = find_programs(workbench.host, build, None)
            start = time.process_time()
            profiles[f"student-{number}"] = profile_of(build.sources, None, facts_of(program, None))
            reading += time.process_time() - start
    start = time.process_time()
    similar_in(profiles)
    comparing = time.process_time() - start
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)

    report("1,000 submissions: grading, CPU time for each core", f"{grading:.0f} s")
    report("  reading the compiled code, on one core", f"{reading:.1f} s")
    report("  comparing every pair", f"{comparing:.1f} s")
    share = (reading + comparing) / grading
    is_quick = report("  both, against grading", f"{share:.1%}", "at most 10%", share <= 0.1)
    return report("  peak memory of the Python process", f"{memory:.0f} MB", "under 500 MB", memory < 500) and is_quick


def main(names):
    benches = {"copies": bench_copies, "scale": bench_scale}
    print(f"{CORES} cores, Java {JDK.version}, Python {sys.version.split()[0]}")
    met = []
    for name in names or benches:
        with tempfile.TemporaryDirectory() as work:
            met.append(benches[name](Path(work)))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""What the term's programs did on a real JVM, kept so that the judge can be tested without one.

After a change to the runner or to the choice of cases, record them again: python -m tests.dicegrader.recordings
"""

import lzma
from dataclasses import dataclass

from dicegrader.files.records import as_json, from_json
from dicegrader.grading.preparation import prepare_lab
from dicegrader.grading.rubric import rubric_of
from dicegrader.intake import read_submission
from dicegrader.judging.suite import Evidence
from dicegrader.jvm.workbench import open_workbench
from dicegrader.labfile import read_lab
from dicegrader.model.runs import Outcome
from dicegrader.parts.part import Conditions
from dicegrader.parts.reference.plan import Oracle
from dicegrader.parts.reference.suite import ReferenceSuite
from tests.support import CORPUS

TERM = sorted(folder.name for folder in (CORPUS / "term").iterdir() if folder.is_dir())


@dataclass
class Recording:
    oracle: Oracle
    students: dict[str, list[Outcome | None]]
    """In the order of the oracle's cases. None for one that was not run."""


def _file(name):
    return CORPUS / "recorded" / f"{name}.json.xz"


def replay(name):
    """The lab's suite, and each student's evidence."""
    folder = CORPUS / "term" / name
    recording = from_json(Recording, lzma.decompress(_file(name).read_bytes()))
    suite = ReferenceSuite(read_lab(str(folder / "lab.toml")).parts[0].plan, recording.oracle)
    return suite, {
        student: Evidence(
            {case: outcome for case, outcome in zip(suite.cases(False), outcomes, strict=True) if outcome},
            sources=read_submission(folder / "class" / student).sources,
        )
        for student, outcomes in recording.students.items()
    }


def record(name):
    folder = CORPUS / "term" / name
    lab, students = read_lab(str(folder / "lab.toml")), {}
    with open_workbench(None, "required") as workbench:
        prepared = prepare_lab(workbench, lab)
        (grader,) = rubric_of(lab, prepared, Conditions(workbench)).graders
        cases = grader.suite.cases(False)
        for student in sorted((folder / "class").iterdir()):
            with workbench.runner(grader.assess(read_submission(student)).program, grader.suite.limits) as runner:
                students[student.name] = list(map(runner.run_any_way(cases).outcomes.get, cases))
    _file(name).parent.mkdir(exist_ok=True)
    _file(name).write_bytes(lzma.compress(as_json(Recording(from_json(Oracle, prepared.parts[0]), students)).encode()))


if __name__ == "__main__":
    for each in TERM:
        record(each)

"""A lab is the sum of its parts, and once prepared it needs no reference."""

from dataclasses import dataclass, replace

import pytest

from dicegrader.files.records import as_json, from_json
from dicegrader.grading.preparation import PreparedLab, prepare_lab
from dicegrader.grading.rubric import prepare_rubric, rubric_of
from dicegrader.jvm.workbench import open_workbench
from dicegrader.labfile import read_lab
from dicegrader.model.results import Criterion, CriterionResult, SubmissionResult
from dicegrader.model.submissions import SourceFile, Submission
from dicegrader.parts.part import Assessment, Conditions, unmet
from tests.dicegrader.programs import SOLUTION, lab_file, main_of

SQUARE = main_of('int n = new Scanner(System.in).nextInt(); /* SECRET */ System.out.println("Square: " + n * n);')


@pytest.fixture(scope="module")
def workbench():
    with open_workbench(None, "required") as opened:
        yield opened


def handed_in(text):
    return Submission((SourceFile("Main.java", text),))


# The example of docs/architecture.md.
@dataclass(frozen=True)
class Signed:
    criteria = (Criterion("signed", 5, "names its author", role="source"),)

    def prepare(self, preparation):
        return ""

    def grader(self, prepared, conditions):
        return self

    def assess(self, submission, earlier):
        is_signed = any("@author" in source.text for source in submission.sources)
        earned = CriterionResult(5, 5, 0) if is_signed else unmet(self.criteria[0], "No comment has @author.")
        return Assessment(SubmissionResult(score=earned.points, criteria={"signed": earned}))


def test_a_new_part_is_added_up_with_no_change_to_grading(workbench):
    dice = read_lab("dice")
    rubric = prepare_rubric(replace(dice, parts=(*dice.parts, Signed())), Conditions(workbench, quick=True), print)
    sources = (SOLUTION, f"/** @author Student One */{SOLUTION}", "/** @author Student One */ class Broken {")
    assert [rubric.grade(handed_in(each)).result.score for each in sources] == [110, 115, 0]


def test_a_prepared_lab_is_data_that_grades_without_the_reference(workbench, tmp_path):
    (tmp_path / "Main.java").write_text(SQUARE)
    lab = read_lab(str(lab_file(tmp_path, 'reference = "Main.java"\n[[cases]]\nstdin = "${3..30}"')))
    stored = as_json(prepare_lab(workbench, lab))
    assert "SECRET" not in stored
    rubric = rubric_of(replace(lab, reference=None, files={}), from_json(PreparedLab, stored), Conditions(workbench))
    right, wrong = (rubric.grade(handed_in(each)).result for each in (SQUARE, SQUARE.replace("n * n", "n + n")))
    assert (right.score, right.cases, wrong.criteria["values"].failed) == (100, 28, 28)

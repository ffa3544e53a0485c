"""The fair judge on the whole term's recorded runs. No JVM is started."""

import json
import random
from dataclasses import replace

import pytest

from dicegrader.judging.scorer import judge
from tests.dicegrader.recordings import TERM, replay
from tests.support import CORPUS


@pytest.fixture(scope="module", params=TERM)
def lab(request):
    labels = json.loads((CORPUS / "term" / request.param / "labels.json").read_text())
    return (*replay(request.param), labels)


def keeps_values(suite, judgement):
    return all(judgement.criteria[each.name].points == each.points for each in suite.criteria if each.role == "values")


def test_right_programs_keep_their_values_and_wrong_ones_lose_them(lab):
    suite, students, labels = lab
    judged = {student: judge(suite, evidence, False) for student, evidence in students.items()}
    marked = {student: "right" if keeps_values(suite, each) else "wrong" for student, each in judged.items()}
    assert marked == {student: label["values"] for student, label in labels.items()}
    for student, label in labels.items():
        assert judged[student].score >= (100 if label.get("exact") else 90 if label["values"] == "right" else 0), (
            student
        )


def test_a_right_program_is_right_on_the_quick_cases_in_any_order(lab):
    suite, students, labels = lab
    cases = random.Random(1).sample(list(suite.cases(True)), len(suite.cases(True)))
    for student in (student for student, label in labels.items() if label["values"] == "right"):
        evidence = replace(students[student], outcomes={case: students[student].outcomes[case] for case in cases})
        assert keeps_values(suite, judge(suite, evidence, False)), student


def test_right_answers_to_the_wrong_cases_are_wrong(lab):
    suite, students, labels = lab
    for student in (student for student, label in labels.items() if label["values"] == "right"):
        cases, outcomes = zip(*students[student].outcomes.items(), strict=True)
        shifted = dict(zip(cases, outcomes[7:] + outcomes[:7], strict=True))
        assert judge(suite, replace(students[student], outcomes=shifted), False).score < 75, student

from collections import Counter

import pytest

from dicegrader.judging.scorer import judge
from dicegrader.judging.suite import Evidence
from dicegrader.model.errors import GraderError
from dicegrader.model.runs import Case, Ending, Outcome
from dicegrader.parts.yahtzee.solver import best_score
from dicegrader.parts.yahtzee.suite import DEFAULT_POINTS, YahtzeeSuite

LAB = YahtzeeSuite()
# A published example, whose answer is 85.
STRAIGHTS = Case(" ".join(["12345"] * 7), "boxes", 0, arguments=("12345",) * 7)


def right_answers(cases):
    return {case: Outcome(b"%d\n" % best_score(case.input)) for case in cases}


def test_over_a_thousand_distinct_cases_start_with_the_quick_ones():
    cases, quick = LAB.cases(quick=False), LAB.cases(quick=True)
    assert len({case.input for case in cases}) == len(cases) >= 1000
    assert cases[: len(quick)] == quick
    assert [case.group for case in cases[:7]] == list(DEFAULT_POINTS)
    assert set(Counter(case.group for case in quick).values()) == {20}


def test_one_wrong_answer_shows_in_the_score():
    outcomes = right_answers(LAB.cases(quick=False))
    assert judge(LAB, Evidence(outcomes), strict=False).score == 100
    judgement = judge(LAB, Evidence({**outcomes, STRAIGHTS: Outcome(b"84\n")}), strict=False)
    assert judgement.score == 99.9
    assert judgement.criteria["boxes"].failed == judgement.groups["boxes"].failed == 1


@pytest.mark.parametrize(("quick", "most"), [(False, 2), (True, 5)])
def test_no_constant_answer_earns_more_than_a_few_points(quick, most):
    cases = LAB.cases(quick)
    answers = set(right_answers(cases).values())
    assert max(judge(LAB, Evidence(dict.fromkeys(cases, answer)), False).score for answer in answers) <= most


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        (Outcome(b"55\n"), "should be 85, but your program gives 55."),
        (Outcome(b""), "should be 85, but it is missing."),
        (Outcome(b"85\n", Ending.CPU_LIMIT), "limit on CPU time"),
        (Outcome(b"", Ending.EXCEPTION, "java.lang.NullPointerException"), "uncaught NullPointerException"),
    ],
)
def test_a_failure_shows_the_hands_and_the_best_card(outcome, told):
    judgement = judge(LAB, Evidence({STRAIGHTS: outcome}), strict=False)
    example = judgement.criteria["boxes"].example
    assert (example.input, example.expected, example.trace) == (STRAIGHTS.input, "85\n", outcome.trace)
    assert told in example.explanation
    assert "Small straight  12345  30" in example.explanation
    assert judgement.to_confirm == (STRAIGHTS,)
    assert judgement.attempts_lab == bool(outcome.stdout)


def test_a_group_that_did_not_run_costs_nothing():
    judgement = judge(LAB, Evidence({STRAIGHTS: Outcome(b"85\n")}), strict=False)
    assert judgement.score == 100
    assert "assignment" in judgement.notes[0]


def test_no_case_at_all_is_the_graders_fault():
    with pytest.raises(GraderError):
        judge(LAB, Evidence({}), strict=False)


def test_skipped_cases_count_as_the_two_that_ended_the_group():
    ran = [case for case in LAB.cases(quick=False) if case.group == "gaps"][:4]
    outcomes = {**right_answers(ran[:2]), **dict.fromkeys(ran[2:], Outcome(b"", Ending.CPU_LIMIT))}
    assert judge(LAB, Evidence(outcomes, skipped={"gaps": 16}), strict=False).criteria["gaps"].points == 1


def test_points_can_be_changed_one_at_a_time():
    lab = YahtzeeSuite(points={"boxes": 5})
    assert judge(lab, Evidence(right_answers(lab.cases(quick=True))), strict=False).score == 80

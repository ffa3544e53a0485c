"""Which decisions count, what they settle, and the file that holds them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.decisions.applying import decided
from dicegrader.decisions.importing import superseded, with_file
from dicegrader.decisions.overrides import Ruling
from dicegrader.decisions.record import Decision, now, of_lab, read_decisions, write_decisions
from dicegrader.model.errors import InputError
from dicegrader.model.policy import Policy
from dicegrader.model.repairs import Repair
from dicegrader.model.results import ReviewItem
from tests.dicegrader.programs import DATA
from tests.dicegrader.report.results import CLASS, results_of, student, ungraded

SLOW = ReviewItem("too-slow", "Too slow.")
WORTH_60 = student("a", 40, work="new", review=(SLOW,))
MENDABLE = ungraded("a", "compile_error", 0, repair=Repair((), 110), work="new")


def after(result, *decisions, **policy):
    made = [Decision(**{"lab": "dice", "student": "a", "work": "new", **fields}) for fields in decisions]
    return decided(results_of([result], policy=Policy(**policy)), made).submissions[0]


@pytest.mark.parametrize(
    ("decisions", "score", "comment", "is_settled"),
    [
        ([{"comment": "One"}, {"comment": "Two"}], 60, "One\nTwo", False),
        ([{"score": 50, "comment": "Half"}, {"comment": "Seen"}], 50, "Half\nSeen", True),
        ([{"score": 50, "comment": "Half"}, {"score": 0}], 0, "", True),
        ([{"score": 50}, {"adjust": 5}], 55, "", True),
        ([{"adjust": 5}, {"score": 50}], 50, "", True),
        ([{"adjust": 5}, {"adjust": 5}], 65, "", True),
        ([{"adjust": -70}], 0, "", True),
    ],
)
def test_later_decisions_build_on_earlier_ones(decisions, score, comment, is_settled):
    result = after(WORTH_60, *decisions)
    assert (result.score, result.override.comment, result.override.computed_score) == (score, comment, 60)
    assert (result.review, result.settled) == (((), (SLOW,)) if is_settled else ((SLOW,), ()))


def test_an_adjustment_makes_no_score_out_of_none():
    result = after(ungraded("a", "rejected", None, work="new"), {"adjust": 5})
    assert (result.score, len(result.review)) == (None, 1)


def test_a_decision_about_other_work_goes_on_review_until_it_is_settled():
    def reasons(*decisions):
        return [item.reason for item in after(WORTH_60, *decisions).review]

    old = {"score": 50, "work": "old"}
    assert after(WORTH_60, old).score == 50
    assert reasons(old) == ["too-slow", "resubmitted"]
    assert reasons(old, {"adjust": 1}) == ["resubmitted"]
    assert reasons(old, {"settles": "resubmitted"}) == ["too-slow"]
    assert reasons(old, {"score": 60}) == []
    assert reasons({"settles": "too-slow", "work": "old"}) == ["too-slow"]


def test_the_late_penalty():
    late = replace(WORTH_60, late=True)
    outcomes = (
        after(WORTH_60, late_percent=10),
        after(late, late_percent=10),
        after(late, {"adjust": 1}, late_points=5),
        after(late, late_points=100),
        after(late, {"score": 80}, late_points=5),
    )
    assert [(each.score, each.late_penalty) for each in outcomes] == [(60, 0), (54, 6), (56, 5), (0, 60), (80, 0)]


def test_a_repair_counts_only_when_asked_for_and_never_lowers_a_score():
    assert (after(MENDABLE).score, len(after(MENDABLE).review)) == (0, 1)
    for mended in (after(MENDABLE, {"mended_less": 10}), after(MENDABLE, compile_slip_points=10)):
        assert (mended.score, mended.mended_less, mended.review) == (100, 10, ())
    faulty = replace(WORTH_60, repair=Repair((), 65))
    assert after(faulty, compile_slip_points=1).score == after(faulty, {"mended_less": 10}).score == 60


def test_giving_a_file_again_replaces_only_what_it_said():
    def scores(decisions):
        return [each.score for each in decided(results, decisions).submissions]

    results = results_of([student(key, 40, work="old") for key in "abc"])
    first = with_file([], "one.csv", {"a": Ruling(1, ""), "b": Ruling(2, "")}, results)
    both = with_file(first, "two.csv", {"b": Ruling(3, ""), "c": Ruling(4, "")}, results)
    assert (scores(both), superseded(first, both)) == ([1, 3, 4], ["b"])
    resubmitted = results_of([student(key, 40, work="new") for key in "abc"])
    assert with_file(both, "one.csv", {"a": Ruling(1, ""), "b": Ruling(2, "")}, resubmitted) == both
    assert scores(with_file(both, "two.csv", {"c": Ruling(5, "")}, results)) == [1, 2, 5]
    assert with_file(both, "one.csv", {}, replace(results, lab="yahtzee")) == both
    assert with_file(both, "one.csv", {}, results_of([student("z")])) == both


def test_format_1_opens_whole():
    decisions = read_decisions(DATA / "decisions-1")
    results = decided(results_of(replace(each, work="w") for each in CLASS), of_lab(decisions, "dice"))
    students = {each.id: each for each in results.submissions}
    assert (len(decisions), students["s3"].override.comment) == (5, "Agreed\nin person")
    assert (students["s3"].score, students["s9"].score) == (47.5, 105)
    assert [each.id for each in results.submissions if each.review] == ["s4"]


@settings(max_examples=40)
@given(st.text())
def test_any_comment_reads_back(tmp_path_factory, comment):
    decisions = [Decision(lab="dice", student="a", adjust=-2.5, comment=comment, made=now())]
    write_decisions(tmp_path_factory.getbasetemp(), decisions)
    (read,) = read_decisions(tmp_path_factory.getbasetemp())
    assert (read, read.act) == (decisions[0], decisions[0].act)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "needs a newer dicegrader"),
        ("format = 1\n[[decision]\n", "line 2"),
        ('format = 1\n[[decision]]\nlab = "dice"\nstudent = "a"\nscroe = 5', "decision 1 scroe"),
        ('format = 1\n[[decision]]\nlab = "dice"\nscore = 5', "needs either `student`"),
        ('format = 1\n[[decision]]\nlab = "dice"\nstudent = "a"\nscore = nan', "decision 1 score"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, text, message):
    (tmp_path / "decisions.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_decisions(tmp_path)

"""Which decisions count, what they settle, and the file that holds them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.decisions.applying import decided
from dicegrader.decisions.importing import effects_on_earlier, with_file
from dicegrader.decisions.overrides import Ruling
from dicegrader.decisions.record import Decision, now, of_lab, read_decisions, write_decisions
from dicegrader.model.code import Likeness
from dicegrader.model.errors import InputError
from dicegrader.model.policy import Policy
from dicegrader.model.results import Repair, ReviewItem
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
        ([{"adjust": 5, "comment": "One"}, {"adjust": 3, "comment": "Two"}], 68, "One\nTwo", False),
        ([{"adjust": 5}, {"score": 50, "undone": True}], 65, "", False),
        ([{"adjust": -70}], 0, "", False),
        ([{"score": 30, "out_of": 50}, {"adjust": 2, "out_of": 200}], 61, "", True),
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
    assert reasons(old, {"adjust": 1}) == ["too-slow", "resubmitted"]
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
    assert scores(both) == [1, 3, 4]
    assert effects_on_earlier(first, both) == {"takes the place of an earlier decision": ["b"]}
    resubmitted = results_of([student(key, 40, work="new") for key in "abc"])
    assert with_file(both, "one.csv", {"a": Ruling(1, ""), "b": Ruling(2, "")}, resubmitted) == both
    assert scores(with_file(both, "two.csv", {"c": Ruling(5, "")}, results)) == [1, 2, 5]
    assert with_file(both, "one.csv", {}, replace(results, lab="yahtzee")) == both
    assert with_file(both, "one.csv", {}, results_of([student("z")])) == both


def test_adjustments_from_files_and_the_page_add_up_but_a_file_counts_once():
    def given(decisions, file, adjust):
        return with_file(decisions, file, {"a": Ruling(None, "", adjust)}, results)

    results = results_of([WORTH_60])
    on_the_page = [Decision(lab="dice", student="a", adjust=1)]
    bonus = given(on_the_page, "bonus.csv", 5)
    ways = (bonus, given(bonus, "bonus.csv", 5), given(bonus, "bonus.csv", 2), given(bonus, "late.csv", -3))
    renamed = given(bonus, "bonus (1).csv", 5)
    assert [decided(results, each).submissions[0].score for each in (*ways, renamed)] == [66, 66, 63, 63, 66]
    assert effects_on_earlier(bonus, renamed) == {"repeats an adjustment of bonus.csv, which counts once,": ["a"]}


def test_a_mending_that_has_lost_its_repair_goes_on_review():
    result = after(replace(MENDABLE, repair=None), {"mended_less": 10})
    assert [item.reason for item in result.review] == ["compile_error", "not-mended"]


@given(st.lists(st.tuples(st.none() | st.integers(0, 9), st.none() | st.integers(-9, 9)), max_size=5))
def test_decisions_of_format_1_keep_the_score_that_they_gave(tmp_path_factory, rows):
    score, adjust, text = 60, 0, "format = 1\n"
    for new_score, new_adjust in rows:
        text += '[[decision]]\nlab = "dice"\nstudent = "a"\n'
        # As that release's manual has it: a score replaces both, and an adjustment the earlier adjustment.
        if new_score is not None:
            score, adjust, text = 20 + new_score, 0, f"{text}score = {20 + new_score}\n"
        if new_adjust is not None:
            adjust, text = new_adjust, f"{text}adjust = {new_adjust}\n"
    folder = tmp_path_factory.getbasetemp()
    (folder / "decisions.toml").write_text(text)
    write_decisions(folder, read_decisions(folder))
    assert decided(results_of([WORTH_60]), read_decisions(folder)).submissions[0].score == score + adjust


def test_format_2_opens_whole():
    decisions = read_decisions(DATA / "decisions-2")
    alike = {"s1": (Likeness("s2", 1),), "s2": (Likeness("s1", 1),)}
    results = results_of(replace(each, work="w", similar=alike.get(each.id, ())) for each in CLASS)
    students = {each.id: each for each in decided(results, decisions).submissions}
    assert [students[key].score for key in ("s3", "s4", "s5")] == [60, 25 + 3 + 2, 50]
    assert (students["s2"].is_flagged, decisions[-1].note) == (False, "Lab partners")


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
        ("format = 3", "needs a newer dicegrader"),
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

import doctest
import json
import subprocess
from itertools import combinations_with_replacement, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.model.errors import InputError
from dicegrader.parts.yahtzee import solver
from dicegrader.parts.yahtzee.boxes import BOXES, box_scores
from dicegrader.parts.yahtzee.cases import all_cases
from dicegrader.parts.yahtzee.solver import best_card, best_score
from tests.support import REFERENCE, default_jdk, dicegrader

PUBLISHED = json.loads((REFERENCE / "yahtzee-examples.json").read_text())
FIRST = PUBLISHED[0]["hands"]
HARNESS = """
public class Harness {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) System.out.println(new YahtzeeBestScore().bestLowerScore(in.nextLine().split(" ")));
    }
}
"""
# Uniform dice seldom fill a box, so half the hands are ones that do.
a_hand = st.text("123456", min_size=5, max_size=5) | st.sampled_from(
    ["66666", "11111", "65656", "21212", "54321", "23456", "32142", "64321", "55155", "44412"]
)


def test_every_published_example():
    assert len(PUBLISHED) == 30
    assert [best_score(example["hands"]) for example in PUBLISHED] == [example["score"] for example in PUBLISHED]


def test_the_java_solution_agrees_on_the_published_examples_and_every_case(tmp_path):
    jdk = default_jdk()
    (tmp_path / "Harness.java").write_text(HARNESS)
    sources = [tmp_path / "Harness.java", REFERENCE / "yahtzee" / "YahtzeeBestScore.java"]
    subprocess.run([jdk.javac, "-d", tmp_path, *sources], check=True)
    inputs = [" ".join(example["hands"]) for example in PUBLISHED] + [case.input for case in all_cases()]
    printed = subprocess.check_output([jdk.java, "-cp", tmp_path, "Harness"], input="\n".join(inputs), text=True)
    assert list(map(int, printed.split())) == list(map(best_score, inputs))


@settings(max_examples=60)
@given(st.lists(a_hand, min_size=7, max_size=7))
def test_the_card_is_legal_and_no_order_beats_it(hands):
    by_brute_force = max(sum(map(tuple.__getitem__, order, range(7))) for order in permutations(map(box_scores, hands)))
    card = best_card(hands)
    assert best_score(hands) == sum(entry.points for entry in card) == by_brute_force
    assert tuple(entry.box for entry in card) == BOXES
    assert sorted(entry.hand for entry in card) == sorted(hands)
    assert [entry.points for entry in card] == [box_scores(entry.hand)[box] for box, entry in enumerate(card)]


def test_every_hand_is_tried_seven_times_over():
    inputs = {case.input for case in all_cases()}
    assert all(" ".join(["".join(dice)] * 7) in inputs for dice in combinations_with_replacement("123456", 5))


def test_hands_may_be_numbers_or_dice():
    assert best_score(map(int, FIRST)) == best_score([tuple(map(int, hand)) for hand in FIRST]) == 235
    with pytest.raises(ValueError, match="Hand 1, '12,3,4,5'"):
        best_score([(12, 3, 4, 5), *FIRST[1:]])


@given(st.text() | st.lists(st.text("0123456 ,\u0663"), max_size=8) | st.lists(a_hand, min_size=6, max_size=8))
def test_any_input_gives_a_total_or_our_own_error(hands):
    try:
        total = best_score(hands)
    except InputError as error:
        assert "hand" in str(error).lower()
    else:
        assert 5 <= total <= 235


def test_the_docstrings_examples():
    assert doctest.testmod(solver) == (0, 2)


@pytest.mark.parametrize(
    "arguments",
    [
        FIRST,
        ['{ "' + '", "'.join(FIRST) + '" }'],
        ["{", *(hand + "," for hand in FIRST), "}"],
        ["new String[] {\u201c" + "\u201d,\n\u201c".join(FIRST) + "\u201d};"],
        [" ".join(hand) for hand in FIRST],
    ],
    ids=["separate", "pasted", "cut-by-the-shell", "from-a-word-processor", "spaced-dice"],
)
def test_the_command_prints_the_total_alone(arguments):
    done = dicegrader("best-score", *arguments)
    assert (done.returncode, done.stdout) == (0, "235\n")


def test_explain_adds_the_card():
    total, *card = dicegrader("best-score", "--explain", *FIRST).stdout.splitlines()
    assert total == "235"
    assert [line.split()[-1] for line in card] == ["30", "30", "25", "30", "40", "50", "30"]
    assert card[4].split() == ["Large", "straight", "12345", "40"]


@pytest.mark.parametrize(
    ("arguments", "complaints"),
    [
        (["1234", *FIRST[2:], "12375"], ["Hand 1, '1234', has 4 digits", "Hand 7, '12375', contains '7'"]),
        (FIRST[1:], ["7 hands", "there are 6"]),
    ],
)
def test_the_command_names_what_is_malformed(arguments, complaints):
    done = dicegrader("best-score", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(complaint in done.stderr for complaint in complaints)

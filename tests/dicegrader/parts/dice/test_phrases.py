"""Wordings and their model-labelled meanings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegrader.parts.dice.hands import Combination, HandKind
from dicegrader.parts.dice.phrases import read_phrase

CLEAR = {
    (HandKind.FIVE, (1,)): """
        Yahtzee! five 1s | YAHTZEE!!! (1s) | 5 of a kind with 1s | Five 1s | five ones | Five of a kind: 1 1 1 1 1
        Yahtzee with ones | FIVE_OF_A_KIND 1 | FiveOfAKind: 1 | Five-of-a-kind (1's) | Yahtzee! All five dice are 1s
        You rolled a Yahtzee! Five of a kind with 1s | All five dice show 1 | Yahtzee: 5 x 1 | Five aces
        Yahtzee (five of a kind) of 1s | All 1s | Yahtzee! 5 1s | Yahtzee of 1s, 50 points | All dice are 1s""",
    (HandKind.FIVE, (5,)): "Five of a kind with fives | five 5s | 5 5s | Yahtzee: 5 | 5 of a kind: 5 | Yahtzee: 5 x 5",
    (HandKind.FOUR, (4,)): """
        Four of a kind: 4s | Four 4s | Quads, 4s | four fours | 4 of a kind with 4 | Four of a Kind - Fours
        Four of a kind with four 4s | 4-of-a-kind of 4s | You have four of a kind! (4) | Four of a kind: 4 4 4 4
        Four of a kind, all 4s | Four of the dice are 4s | 4 x 4s | Four 4s, almost a Yahtzee!
        Fourof a kind with 4s""",
    (HandKind.THREE, (6,)): """
        3 of a kind with 6s | Three 6s | Triple 6s | Trips: sixes | three of a kind, sixes | A set of 6s | 3 x 6
        Three of a kind with 6\u2019s | THREE OF A KIND WITH 6S | Three of a kind (6) | 6s: three of a kind | Three sixs
        Three of a kind: 6 6 6 | Three of a kind: 666 | Congratulations, you got three of a kind with 6s! | 3 6's
        Three of a kind with 6s, no straight | 6 came up three times | Three of a kind: 6 6 6 2 1 | Set of three 6s
        Three of a kind with 6(s) | Three of a kind with 6 s | Three of a kind with the number 6 | Three dice show 6
        Three of a kind with 6s (not a full house) | Triplet of 6s | Three of a kind of value 6. | 3 of kind with 6s
        Three alike: 6s | There are three 6s | Best multiple: three of a kind (6s) | Three of a kind with 6es""",
    (HandKind.THREE, (3,)): "Three threes | 3 of a kind with 3s | Three of a kind with three 3s | Three of a kind: 3",
    (HandKind.TWO_PAIR, (3, 1)): """
        Two pairs: 1's and 3's | 2 pair with 3s and 1s | Two pair (3s and 1s) | Two pairs, threes and ones
        Two pair with two 3s and two 1s | Pair of 3s and a pair of 1s | Two pair: 1 & 3 | Two pair: 3s over 1s
        Two 3s and two 1s | Pairs of 1s and 3s | Two pair: 1 1 3 3 | Two-pair 3/1 | Two pairs of 3s and 1s
        Two pair with a pair of 1s and a pair of 3s | TWO_PAIR 3,1 | Double pair: 3s, 1s | Two pair: 3 3 1 1 6
        Two of a kind with 3s and two of a kind with 1s | Two pair: 11 33 | Two pair with 1sand 3s
        Two of a kind twice with 1s and 3s | 1 and 3 were each rolled twice | Two pair: 2x1 and 2x3""",
    (HandKind.TWO_PAIR, (2, 1)): "Two pair with twos and ones | 2 pairs: 2 and 1 | Two pair with two 2s and two 1s",
    (HandKind.PAIR, (4,)): "Pair of 4s | One pair: 4 | 2 of a kind with 4s | A pair of fours | Two 4s | 1 pair of 4's",
    (HandKind.FULL_HOUSE, (2, 6)): """
        Full house: 2s over 6s | Full house with two 6s and three 2s | Full House (2 2 2 6 6) | 2s full of 6s
        Full house with 3 2s and 2 6s | Three 2s and two 6s | Full house: pair of 6s, triple 2s | Full house 66222
        Full house with three 2's and two 6's | Full house with three twos and two sixes""",
    (HandKind.NOTHING, ()): """
        Nothing | nothing. | None alike | No multiples | No combination | No pairs or better | Nothing of a kind
        No matching dice | You have nothing | None | No matches | High card 6 | All different | No two alike | Bust
        No pairs | No duplicates | Sorry, you got nothing! | Nothing special | No dice match | Multiples: none
        No multiples found. | There are no multiples | All five dice are different | No pair | 1 of a kind with 6s
        Nothing: no pairs, no straight | You didn't roll any multiples | No repeated dice | Chance | No combinations!
        No two dice are the same | No multiples or straights | No sets | Nothing at all | No of a kind | No repeats
        Nothing matches | None of the dice match | No special combination | Nothing (no multiples) | No match
        Zero multiples | No number appeared more than once | Each face came up once""",
    (HandKind.LONG_STRAIGHT, (1, 2, 3, 4, 5)): """
        Large straight: 1 2 3 4 5 | Long straight: 1, 2, 3, 4, 5 | Long straight 1-5 | Long straight from 1 to 5
        LONG STRAIGHT (1 through 5) | Straight: 1 2 3 4 5 | Large straight: 12345 | Long straight: 5 4 3 2 1
        Five in a row: 1-2-3-4-5 | Long straight starting at 1 | Long straight: [1, 2, 3, 4, 5] | Run of 5: 1 2 3 4 5
        Long straight: one two three four five | Long straight, 5 high | Big straight 1..5 | Long straight: 1\u20135
        Long straight of 1 to 5 | Large straight: 1 2 3 4 5 (40 points) | Long straight one to five
        Long straight between 1 and 5 | Long straight starting with 1 and ending with 5
        Long straight, 1s through 5s""",
    (HandKind.LONG_STRAIGHT, ()): "Large straight | Long straight! | You rolled a large straight | Five in a row",
    (HandKind.SHORT_STRAIGHT, (2, 3, 4, 5)): "Small straight: 2 3 4 5 | Short straight 2-5 | Straight: 2, 3, 4, 5",
}
DENIALS = """
    No straight. | Short straight: false | No straights | Straight: none | There is no straight | Not a straight
    No long or short straight | Long straight? no | No full house | Three of a kind: false | No straight found
    You did not roll a straight | hasStraight = false | Sorry, no straight this time | Almost a straight"""
UNCLEAR = """
    Brelan de 5 | Combo #3 | Welcome to Yahtzee! | Thanks for playing | Checking for straights... | Straights:
    Two of a kind with 2s and 1s | DEBUG three of a kind 5 | Two of a kind with 3s and 1s | Three of a kind with four 5s
    pairs = 1 | Run again? (1/0) | 5 | Drilling: 5er | Double check your input | Two pair with 3s or 1s
    Long or short straight: 1 2 3 4 5"""


def wordings(text):
    return [wording.strip() for line in text.strip().splitlines() for wording in line.split("|")]


@pytest.mark.parametrize(("meaning", "line"), [(key, line) for key, text in CLEAR.items() for line in wordings(text)])
def test_clear_wording_is_understood(meaning, line):
    assert read_phrase(line).claims == (Combination(*meaning),)


@pytest.mark.parametrize("line", wordings(DENIALS))
def test_a_denial_claims_nothing(line):
    assert read_phrase(line).claims == ()


@pytest.mark.parametrize("line", wordings(UNCLEAR))
def test_an_unclear_line_is_not_guessed_at(line):
    assert read_phrase(line) is None


def test_one_line_can_hold_both_claims():
    straight = Combination(HandKind.SHORT_STRAIGHT, (2, 3, 4, 5))
    for line in ("Two of a kind with 4sShort straight: 2 3 4 5", "Short straight 2 3 4 5 and a pair of 4s"):
        assert read_phrase(line).claims == (Combination(HandKind.PAIR, (4,)), straight)


WORDS = sorted({word for text in (*CLEAR.values(), DENIALS, UNCLEAR) for word in text.split()})


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=10).map(" ".join))
def test_any_line_is_read_or_left_unread(line):
    phrase = read_phrase(line)
    assert phrase is None or all(isinstance(claim.kind, HandKind) for claim in phrase.claims)

"""The grading rules. What each program should lose follows from docs/rules.md."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.judging import scorer
from dicegrader.judging.suite import Evidence
from dicegrader.model.runs import Ending, Outcome
from dicegrader.parts.dice.hands import HandKind, roll
from dicegrader.parts.dice.suite import DiceSuite
from dicegrader.parts.dice.wording import DiceWording
from dicegrader.report.review_list import lab_file_line
from javarand import Random
from tests.dicegrader.parts.dice.simulated import (
    LAB,
    READ,
    buffered,
    edited,
    judge,
    lost,
    points,
    right_output,
    rolling,
)

PROMPT = r"\AEnter seed: \d+\n"
ROLLED = r"^The rolled dice:" + r"  \d-> (\d)" * 5
COUNTS = r"^The frequencies:" + r"  \d-> (\d)" * 6
TOTAL = r"^The dice totaled (\d+)"
STRAIGHT = r"^(?:Short|Long) straight.*\n"
END = r"\Z"
CRASH = Ending.EXCEPTION


def listing(heading, row, separator="\n", first=1):
    return lambda match: heading + separator.join(row.format(i, v) for i, v in enumerate(match.groups(), first))


FREE = {
    "as the handout": edited(),
    "no echo": edited(PROMPT, "Enter seed: "),
    "break after prompt": edited(PROMPT, "Enter seed: \n"),
    "println prompt without its space": edited(PROMPT, "Enter seed:\n" + READ),
    "break then echo": edited(PROMPT, "Enter seed: \nSEED\n"),
    "labelled seed on the prompt's line": edited(PROMPT, "Enter seed: Seed = SEED\n"),
    "echo and a labelled seed": edited(PROMPT, "Enter seed: SEED\nYou entered SEED.\n"),
    "rolling with seed": edited(PROMPT, "Enter seed: Rolling 5 dice with seed SEED...\n"),
    "echo twice": edited(PROMPT, "Enter seed: SEED\nSEED\n"),
    "seed at the end": edited(END, "The seed was SEED\n"),
    "bare seed at the end": edited(END, "SEED\n"),
    "crlf": edited("\n", "\r\n"),
    "no last newline": edited(r"\n\Z", ""),
    "spaces at line ends": edited("\n", "  \n"),
    "blank lines at the end": edited(END, "\n \n\n"),
    "no nothing line with a straight": edited(r"^Nothing\n(?=.)", ""),
    "straight without faces": edited("^Long straight.*", "Large straight"),
    "nothing and straight in one line": edited(r"^Nothing\nLong", "Nothing, but a long"),
    "no pairs": edited("^Nothing", "No pairs"),
    "nothing that mentions dice": edited("^Nothing", "No matching dice", "^Long", "Large"),
    "seed with separators": edited(PROMPT, lambda match: f"{match[0]}Seed: {int(match[0][12:]):,}\n"),
    "long straight run together": edited(r"^Long straight: (\d) (\d) (\d) (\d) (\d)", r"Long straight: \1\2\3\4\5"),
    "nothing with a question": edited("^Nothing", "Nothing. Try again?"),
    "own words": edited(r"^Three of a kind with (\d)s", r"  Wow, three \1's!"),
    "times": edited(r"^Three of a kind with (\d)s", r"You rolled \1 three times"),
    "you rolled": edited(r"^Four of a kind with (\d)s", r"You rolled four \1s"),
    "listed dice": edited(r"^Five of a kind with (\d)s", r"Yahtzee: \1 \1 \1 \1 \1"),
}
ONLY_FORMAT = {
    "other prompt": edited(PROMPT, "Please enter a seed (1 to 100): " + READ),
    "other prompt with echo": edited(PROMPT, f"Seed? {READ}SEED\n"),
    "prompt without a colon": edited(PROMPT, "Enter seed " + READ),
    "prompt without its space": edited(PROMPT, "Enter seed:" + READ),
    "foreign prompt": edited(PROMPT, "Graine : " + READ),
    "no prompt": edited(PROMPT, ""),
    "echo without a break": edited(PROMPT, "Enter seed: SEED"),
    "seed line without a break": edited(PROMPT, "Enter seed: The seed is SEED. "),
    "banner": edited(r"\A", "*** YAHTZEE ***\nThis program rolls 5 dice and finds pairs and straights.\n"),
    "banner with numbers": edited(r"\A", "Lab 3: Yahtzee\nSection 2, 3/14/2009 at 5\nFinds a long straight, 1-5\n"),
    "title after the prompt": edited(PROMPT, "Enter seed: \nLab 3: Yahtzee\n"),
    "goodbye with a number": edited(END, "Thanks for playing 5-dice Yahtzee\n"),
    "mistyped line breaks": edited(r"\n(?=The [fd])", "/n"),
    "debug flag": edited("^Full house.*", r"\g<0>\nfullHouse = true"),
    "short straight run together": edited(r"^Short straight: (\d) (\d) (\d) (\d)", r"Short straight: \1\2\3\4"),
    "rhetorical question": edited(END, "Wasn't that fun?\n"),
    "come again": edited(END, "Come again!\n"),
    "a question that waits for nothing": edited(END, "Want to play again? Run me again: "),
    "goodbye": edited(END, "Thanks for playing Yahtzee!\n"),
    "nothing more": edited(END, "Nothing more to do\n"),
    "two seed lines": edited(PROMPT, "Enter seed: SEED\nSeed: SEED\nSeed: SEED\n"),
    "blank line inside": edited(TOTAL, r"\n\g<0>"),
    "tabs": edited("  ", "\t"),
    "no-break spaces": edited("-> ", "->\u00a0"),
    "lone carriage returns": edited("\n", "\r"),
    "colours": edited(TOTAL, "\x1b[1m\\g<0>\x1b[0m"),
    "upper case": edited(r"(?s).+", lambda match: match[0].upper()),
    "no spaces": edited(r"  (\d)-> ", r"\1->"),
    "arrows": edited("->", " =>"),
    "unicode arrows": edited("->", "\u2192"),
    "indented": edited("^(?=.)", "  "),
    "dice as a list": edited(ROLLED, listing("You rolled: ", "{1}", " ")),
    "dice as an array": edited(ROLLED, r"The rolled dice: [0, \1, \2, \3, \4, \5]"),
    "dice unlabelled": edited(ROLLED, listing("", "{1}", ", ")),
    "dice run together": edited(ROLLED, listing("Dice: ", "{1}", "")),
    "dice from zero": edited(ROLLED, listing("The rolled dice:", "  {0}-> {1}", "", first=0)),
    "dice with slot zero": edited("^The rolled dice:", "The rolled dice:  0-> 0"),
    "a die a line": edited(ROLLED, listing("", "Die {0}: {1}")),
    "a roll a line": edited(ROLLED, listing("", "You rolled a {1}")),
    "dice under a heading": edited(ROLLED, listing("The rolled dice:\n", "{1}")),
    "println in the column loop": edited(r"(  \d-> \d)", r"\1\n"),
    "columns under their labels": edited(r"^(The \w+(?: dice)?:)", r"\1\n"),
    "counts as an array": edited(COUNTS, listing("Frequencies: [", "{1}", ", ")),
    "counts from zero": edited(COUNTS, listing("The frequencies:", "  {0}-> {1}", "", first=0)),
    "a count a line": edited(COUNTS, listing("", "Number of {0}s: {1}")),
    "count sentences": edited(COUNTS, listing("", "{0} was rolled {1} times")),
    "there were": edited(COUNTS, listing("", "There were {1} {0}s")),
    "counts in words": edited(COUNTS, r"Ones: \1\nTwos: \2\nThrees: \3\nFours: \4\nFives: \5\nSixes: \6"),
    "counts as a table": edited(COUNTS, r"Face  1 2 3 4 5 6\nCount \1 \2 \3 \4 \5 \6"),
    "counts from six down": edited(COUNTS, r"Counts: 6:\6 5:\5 4:\4 3:\3 2:\2 1:\1"),
    "dice in a sentence": edited(ROLLED, r"Your 5 dice are \1, \2, \3, \4 and \5."),
    "a die a line after another prompt": edited(ROLLED, listing("", "Die {0}: {1}"), PROMPT, "Seed> " + READ),
    "counts without zeros": edited(r"  \d-> 0", ""),
    "misspelt labels": edited("rolled", "roled", "frequencies", "frequncys", "totaled", "totalled"),
    "foreign labels": edited("The rolled dice", "Wurf", "The frequencies", "Anzahl", "The dice totaled", "Ergebnis"),
    "total": edited(TOTAL, r"Total of all 5 dice: \1"),
    "total as a sum": edited(TOTAL, r"Sum = \1.0"),
    "total with a stop": edited(TOTAL, r"\g<0>."),
    "total on the next line": edited(TOTAL, r"The dice totaled \n\1"),
    "running total": edited(TOTAL, r"The dice totaled 1\nThe dice totaled 2\n\g<0>"),
    "lines run on": edited(r"\n(?=The [fd])", ""),
    "total runs on": edited(TOTAL + r"\n", r"The dice totaled \1 "),
    "claims run on": edited(r"\n(?=Short)", " "),
    "total first": edited(r"^(The freq.*\n)(The dice.*\n)", r"\2\1"),
    "straight first": edited(r"^(.*\n)(Short.*\n)", r"\2\1"),
    "sorted dice as well": edited(TOTAL, r"Sorted dice: 1 2 3 4 6\n\g<0>"),
    "debug line": edited(TOTAL, r"\g<0>\nmax = 3"),
    "debug pair": edited(TOTAL, r"pair = 0\n\g<0>"),
    "pair in other words": edited(r"^Two of a kind with (\d)s", r"A pair of \1s"),
    "full house in other words": edited(r"^Full house with three (\d)s and two (\d)s", r"Full house: \1s over \2s"),
    "small straight": edited("^Short", "Small"),
    "short straight without faces": edited("^Short straight.*", "Short straight"),
    "short straight with commas": edited(r"^Short straight: (\d) (\d) (\d) (\d)", r"Short straight: \1, \2, \3, \4"),
    "faces on the next line": edited("^Short straight: ", "Short straight:\n"),
    "a face a line": edited(r"^Short straight: (\d) (\d) (\d) (\d)", r"Short straight: \1\n\2\n\3\n\4"),
    "denied straight": edited(r"(?<!\d)\n\Z", "\nNo straight.\n"),
    "the same claim twice": edited(r"^Two pair.*\n", r"\g<0>\g<0>"),
}
ONE_CRITERION = {
    "a die too few": ("rolled", edited(r"(?<=\d)  5-> \d$", "")),
    "arrays for dice": ("rolled", edited(ROLLED, listing("The rolled dice:", "  {0}-> [I@e9e54c2", ""))),
    "no dice line": ("rolled", edited(ROLLED + r"\n", "")),
    "a face too few": ("frequencies", edited(r"  6-> \d", "")),
    "no counts": ("frequencies", edited(COUNTS + r"\n", "")),
    "wrong total": ("total", edited(TOTAL, r"The dice totaled 1\1")),
    "no total": ("total", edited(TOTAL + r"\n", "")),
    "wrong face": ("multiples", edited(r"^Two of a kind with \ds", "Two of a kind with 0s")),
    "swapped full house": ("multiples", edited(r"three (\d)s and two (\d)s", r"three \2s and two \1s")),
    "no faces": ("multiples", edited(r"^(Three of a kind|Full house).*", r"\1")),
    "a lesser claim as well": (
        "multiples",
        edited(r"^Full house with three (\d).*", r"\g<0>\nThree of a kind with \1s"),
    ),
    "nothing as well": ("multiples", edited(r"^Two pair.*", r"\g<0>\nNothing")),
    "hedged": ("multiples", edited(r"^Three of a kind with (\d)s", r"Maybe three of a kind with \1s?")),
    "no nothing line": ("multiples", edited(r"^Nothing\n", "")),
    "unreadable multiple": ("multiples", edited(r"^Three of a kind with (\d)s", r"Brelan de \1")),
    "short beside long": ("straights", edited(r"^Long straight:(.{8}).*", r"\g<0>\nShort straight:\1")),
    "short for long": ("straights", edited(r"^Long straight:(.{8}).*", r"Short straight:\1")),
    "a straight that is not there": ("straights", edited(r"^Two pair.*", r"\g<0>\nShort straight: 1 2 3 4")),
    "unreadable straight": ("straights", edited("^Long straight:", "Grande suite")),
    "no straights": ("straights", edited(STRAIGHT, "")),
    "roll again": ("finishes", edited(END, "\nRoll again? (y/n) " + READ, ending=CRASH)),
    "roll again on a line": ("finishes", edited(END, "Play again (1 = yes, 0 = no):\n" + READ, ending=CRASH)),
    "prompts again": ("finishes", edited(END, "Enter seed: ", ending=CRASH)),
    "prompts again and leaves": ("finishes", edited(END, "Enter seed: ")),
    "asks again and leaves": ("finishes", edited(END, "Roll again? (y/n) " + READ)),
    "menu": ("finishes", edited(END, "1. Roll again\n2. Quit\nChoice: " + READ, ending=CRASH)),
    "asks for ever": ("finishes", edited(END, f"Again? {READ}\nInvalid\n" * 30, ending=Ending.OUTPUT_LIMIT)),
    "asks in French": ("finishes", edited(END, "Encore une fois " + READ)),
    "exit status": ("finishes", edited(ending=Ending.EXIT_STATUS)),
}


@pytest.mark.parametrize("name", FREE)
def test_free_of_charge(name):
    judgement = judge(FREE[name])
    assert (judgement.score, judgement.diagnoses, judgement.review) == (110, (), ())


@pytest.mark.parametrize("name", ONLY_FORMAT)
def test_right_values_in_a_wrong_layout_cost_format_only(name):
    judgement = judge(ONLY_FORMAT[name])
    assert lost(judgement) == {"format"}
    (fault,) = judgement.criteria["format"].example.faults
    assert fault.kind == "wording" and (fault.expected_line, fault.actual_line) != (None, None)


@pytest.mark.parametrize("name", ["other prompt", "foreign prompt", "banner", "banner with numbers", "a die a line"])
def test_a_program_that_prompts_only_after_reading_keeps_its_values(name):
    assert lost(judge(buffered(ONLY_FORMAT[name]))) == {"format"}


@pytest.mark.parametrize("name", ONE_CRITERION)
def test_one_mistake_is_charged_once(name):
    criterion, program = ONE_CRITERION[name]
    assert lost(judge(program)) == {criterion}


def test_a_line_cut_off_by_a_crash_is_not_a_wrong_layout():
    program = edited(r"(?s)(?<=^Five of a kind with ).*", "", ending=CRASH)
    assert lost(judge(program)) == {"multiples", "finishes"}
    assert judge(program).review == ()


def test_a_goodbye_is_an_extra_line_even_where_a_straight_is_missing():
    judgement = judge(edited(STRAIGHT, "", END, "Goodbye\n"))
    assert (judgement.score, judgement.review) == (90, ())


@pytest.mark.parametrize(
    ("name", "exact"),
    [("as the handout", True), ("no echo", True), ("crlf", False), ("break after prompt", False), ("own words", False)],
)
def test_strict_counts_every_byte(name, exact):
    judgement = judge(FREE[name], strict=True)
    assert lost(judgement) == (set() if exact else {"format"})
    assert (judgement.exact == 266) == exact == (judge(FREE[name]).exact == 266)


def test_strict_allows_leaving_out_the_straight():
    assert judge(edited(STRAIGHT, ""), strict=True).score == 100


def test_a_group_weighs_an_eleventh_whatever_its_size():
    judgement = judge(edited(r"^Full house with three (\d)s.*", r"Three of a kind with \1s"), quick=False)
    multiples = judgement.criteria["multiples"]
    assert (judgement.score, multiples.points, multiples.failed, multiples.example.input) == (106.8, 31.8, 300, "32")


def test_one_failing_roll_shows():
    def program(seed):
        return edited(TOTAL, "The dice totaled 0")(seed) if seed == 57728 else edited()(seed)

    total = judge(program, quick=False).criteria["total"]
    assert (total.points, total.failed, total.example.input) == (9.9, 1, "57728")


def test_straights_multiplies_two_rates():
    always = judge(edited(r"(?<!\d)\n\Z", "\nShort straight: 1 2 3 4\n"))
    assert points(always)["straights"] == 0


def test_silence_earns_nothing():
    assert judge(lambda seed: Outcome(b"Enter seed: Hello\n")).score == 0
    no_multiples = judge(edited(r"^(The dice.*\n).*\n", r"\1"))
    assert lost(no_multiples) == {"multiples"}
    assert points(no_multiples)["multiples"] == 0


def test_carried_error_earns_the_share():
    other_dice = rolling(lambda seed: tuple(die + 6 for die in roll(seed)))
    assert points(judge(other_dice))["total"] == 5
    assert points(judge(other_dice, DiceSuite(carried_error=0.3)))["total"] == 3
    assert points(judge(rolling(lambda seed: (7, 7, 7, 7, 7 + seed % 5))))["total"] == 0
    assert points(judge(rolling(lambda seed: (7, 7, 7, 7, 7 + seed % 6))))["total"] == 5


@pytest.mark.parametrize("luck", range(3))
def test_luck_does_not_move_an_unseeded_score(luck):
    generator = Random(luck)
    program = rolling(lambda seed: tuple(generator.nextInt(6) + 1 for _ in range(5)))
    cases = LAB.cases(True)
    evidence = Evidence({case: program(0) for case in cases}, reruns={cases[0]: [program(0), program(0)]})
    assert list(points(scorer.judge(LAB, evidence, False)).values()) == [0, 10, 5, 17.5, 10, 5, 5]


def test_skipped_cases_count_as_the_two_hits_did():
    pairs = [case for case in LAB.cases(False) if case.group == "2 of a kind"]
    outcomes = {case: edited()(case.rank) for case in LAB.cases(True) if case.group != "2 of a kind"}
    outcomes |= {case: edited()(case.rank) for case in pairs[:10]}
    outcomes |= {case: edited(ending=Ending.CPU_LIMIT)(case.rank) for case in pairs[10:12]}
    judgement = scorer.judge(LAB, Evidence(outcomes, {"2 of a kind": 2868}), False)
    assert (lost(judgement), points(judgement)["finishes"]) == ({"finishes"}, 4.5)


@pytest.mark.parametrize(
    ("edits", "accept"),
    [
        ((r"^Three of a kind with (\d)s", r"Brelan de \1"), 'three_of_a_kind = ["Brelan de {face}"]'),
        ((r"^Three of a kind with (\d)s", r"3 mal die \1"), 'three_of_a_kind = ["3 mal die {face}"]'),
        ((r"^Two pair with (\d)s and (\d)s", r"Paare: \2 und \1"), 'two_pair = ["Paare: {low} und {high}"]'),
        (("^Nothing", 'Rien "du tout"'), r'nothing = ["Rien \"du tout\""]'),
        (("^Long straight:", "Grande suite"), 'long_straight = ["Grande suite {faces}"]'),
    ],
)
def test_an_unreadable_line_goes_on_review_with_the_wording_that_accepts_it(edits, accept):
    (item,) = judge(edited(*edits)).review
    assert lab_file_line(item.wording) == accept
    lab = DiceSuite(wording=DiceWording(accepted=((HandKind(accept.split()[0]), item.shape),)))
    assert judge(edited(*edits), lab).score == 110


def test_an_accepted_wording_must_still_have_the_right_faces():
    lab = DiceSuite(wording=DiceWording(accepted=((HandKind.THREE, "Brelan de {face}"),)))
    assert lost(judge(edited(r"^Three of a kind with \ds", "Brelan de 1"), lab)) == {"multiples"}


@pytest.mark.parametrize(
    ("name", "explanation"),
    [
        ("tabs", 'After "The rolled dice:", a tab should be a gap of 2 spaces.'),
        ("no-break spaces", 'After "The rolled dice:  1->", no-break space (U+00A0) should be a space.'),
        ("prompt without its space", 'After "Enter seed:", a space is missing.'),
        ("blank line inside", "There is a blank line too many."),
        ("banner", "This line should not be there.\n    yours:     *** YAHTZEE ***"),
    ],
)
def test_the_explanation_names_what_the_eye_would_miss(name, explanation):
    assert judge(ONLY_FORMAT[name]).criteria["format"].example.explanation.startswith(explanation)


PIECES = sorted(set(re.findall(r"\s+|\S+", right_output(1) + right_output(32) + "No Yahtzee? Sum: Die 0 = count")))


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map(lambda parts: "".join(parts).encode())
    | st.binary(),
    st.sampled_from([b"", b"Enter seed: ", right_output(1).encode()[:150]]),
    st.sampled_from(Ending),
    st.booleans(),
)
def test_any_output_gets_a_score(junk, start, ending, strict):
    judgement = scorer.judge(LAB, Evidence({LAB.cases(True)[0]: Outcome(start + junk, ending)}), strict)
    assert 0 <= judgement.score <= 110


def test_a_report_in_the_middle_of_a_flood_is_still_read():
    flood = "".join(f"i = {i}\n" for i in range(100))
    judgement = judge(edited("^The rolled", flood + "The rolled", END, flood))
    assert lost(judgement) == {"format"}

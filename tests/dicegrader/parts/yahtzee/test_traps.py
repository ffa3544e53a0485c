"""Wrong solutions, each the reference with one mistake put in, through the real `grade`."""

import json

from tests.support import REFERENCE, default_jdk, dicegrader

RIGHT = (REFERENCE / "yahtzee" / "YahtzeeBestScore.java").read_text()
SEARCH = "return bestFrom(0, points, new boolean[BOXES]);"
LARGE = "boolean large = longestRun == 5;"
SMALL = "boolean small = longestRun >= 4;"

GREEDY_BY_BOX = """
    boolean[] used = new boolean[BOXES];
    int total = 0;
    for (int box = 0; box < BOXES; box++) {
        int best = -1;
        for (int hand = 0; hand < BOXES; hand++)
            if (!used[hand] && points[hand][box] > (best < 0 ? 0 : points[best][box])) best = hand;
        if (best >= 0) { used[best] = true; total += points[best][box]; }
    }
    return total;
"""
GREEDY_BY_HAND = GREEDY_BY_BOX.replace("points[hand][box]", "points[box][hand]").replace("[best][box]", "[box][best]")
GREEDY_BY_POINTS = """
    boolean[] used = new boolean[BOXES], filled = new boolean[BOXES];
    int total = 0;
    for (int worth = 50; worth > 0; worth--)
        for (int box = 0; box < BOXES; box++)
            for (int hand = 0; hand < BOXES; hand++)
                if (!used[hand] && !filled[box] && points[hand][box] == worth) {
                    used[hand] = filled[box] = true;
                    total += worth;
                }
    return total;
"""
FOUR_NEIGHBOURS = """
    char[] dice = hand.toCharArray();
    java.util.Arrays.sort(dice);
    boolean small = new String(dice).matches(".?(1234|2345|3456).?");
"""

# Name: the criterion that pays for it, the right code, and the wrong code.
MISTAKES = {
    "greedy-by-box": ("assignment", SEARCH, GREEDY_BY_BOX),
    "greedy-by-hand": ("assignment", SEARCH, GREEDY_BY_HAND),
    "greedy-by-points": ("assignment", SEARCH, GREEDY_BY_POINTS),
    "five-alike-no-full-house": ("five_alike", "most == 5 || most == 3", "most == 3"),
    "repeat-breaks-straight": ("repeated_die", SMALL, FOUR_NEIGHBOURS),
    "five-faces-are-large": ("gaps", LARGE, "boolean large = most == 1;"),
    "gap-hides-small": ("gaps", SMALL, "boolean small = large || longestRun == 4 && hasPair;"),
    "straights-wrap": ("gaps", SMALL, SMALL[:-1] + " || tally[4] * tally[5] * tally[6] * tally[1] > 0;"),
    "assumes-sorted": ("unsorted_dice", LARGE, 'boolean large = hand.equals("12345") || hand.equals("23456");'),
}


def test_each_trap_costs_its_own_criterion_and_at_most_mixed_besides(tmp_path):
    default_jdk()
    sources = {"right": RIGHT, "throws": RIGHT.replace(SEARCH, "return points[BOXES][0];")}
    sources |= {name: RIGHT.replace(right, wrong) for name, (_, right, wrong) in MISTAKES.items()}
    for name, source in sources.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "YahtzeeBestScore.java").write_text(source)

    done = dicegrader("grade", tmp_path / "class", "--lab", "yahtzee", "--out", tmp_path / "out")

    assert done.returncode == 0, done.stderr
    graded = {each["id"]: each for each in json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]}
    assert {each["status"] for each in graded.values()} == {"graded"}
    assert graded["right"]["score"] == 100
    assert graded["right"]["cases"] >= 1000
    assert graded["throws"]["score"] == 0
    for name, (trap, _, _) in MISTAKES.items():
        lost = {key for key, result in graded[name]["criteria"].items() if result["points"] < result["max"]}
        assert lost - {"mixed"} == {trap}, name
        assert graded[name]["score"] <= 98, name
    # Seven of 12234: a small straight for 30, and chance for 12.
    example = graded["repeat-breaks-straight"]["criteria"]["repeated_die"]["example"]
    assert (example["input"], example["expected"], example["actual"]) == (" ".join(["12234"] * 7), "42\n", "12\n")
    assert "Small straight  12234  30" in example["explanation"]

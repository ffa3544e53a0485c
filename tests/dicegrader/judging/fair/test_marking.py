"""What a fair marker does, row by row, on one small lab."""

import pytest

from tests.dicegrader.programs import codes, grade, lab_file, lost, main_of

READ = """
    Scanner in = new Scanner(System.in);
    System.out.print("Enter the price: "); int price = in.nextInt();
    System.out.print("People: "); int people = in.nextInt();
"""
TOTAL = 'System.out.println("Total: " + price * 120);'
SHARE = 'System.out.printf("Each pays %.2f%n", (double) price / people);'
SIZE = 'System.out.println(people < 5 ? "Small party" : "Large party");'
REFERENCE = READ + TOTAL + SHARE + SIZE
LAB = 'format = 2\nreference = "Main.java"\n[[cases]]\ncount = 80\nstdin = "${1..99}\\n${1..9}"\n'

FREE = {
    "same": (),
    "scanner-for-each-read": ("in.nextInt()", "new Scanner(System.in).nextInt()"),
    "console": ("in.nextInt()", "Integer.parseInt(System.console().readLine())"),
}
COSTS_FORMAT = {
    "misspelt-prompt": ("Enter the price: ", "Entre the price :"),
    "other-labels": ("Total: ", "IN ALL $", "Each pays ", "per head = "),
    "title-and-farewell": (
        READ,
        'System.out.println("*** Lab 3 ***");' + READ,
        SIZE,
        SIZE + 'System.out.print("Bye");',
    ),
    "echo": (TOTAL, 'System.out.println("You gave " + price + " and " + people);' + TOTAL),
    "lines-joined": (TOTAL, 'System.out.print("Total: " + price * 120 + ", ");'),
    "lines-reordered": (TOTAL + SHARE, SHARE + TOTAL),
    "grouped-digits": (TOTAL, 'System.out.printf("Total: %,.2f%n", price * 120.0);'),
    "more-places": (SHARE, 'System.out.println("Each pays " + (double) price / people);'),
    "one-place": ("%.2f", "%.1f"),
    "own-words": ("Small party", "A few friends", "Large party", "What a crowd"),
}
COSTS_VALUES = {
    "wrong-formula": ("price * 120", "price * 12"),
    "one-input": ("price * 120", "(price == 99 ? 0 : price * 120)"),
    "whole-number-division": ("(double) price / people", "(double) (price / people)"),
    "boundary": ("people < 5", "people <= 5"),
    "reversed": ("people < 5", "people >= 5"),
    "one-text": ("Large party", "Small party"),
    "second-answer": (TOTAL, TOTAL + 'if (people == 2) System.out.println("Total: " + price);'),
    "both-outcomes": (SIZE, 'System.out.println("Small party"); if (people > 4) System.out.println("Large party");'),
}
OTHERS = {
    "no-places": ("%.2f", "%.0f"),
    "missing": (SHARE, ""),
    "labels-swapped": ("Total: ", "Each pays: ", "Each pays %", "Total %"),
    "crash": (SIZE, SIZE + "throw new Error();"),
    "only-prompts": (TOTAL + SHARE + SIZE, ""),
}


def program(edits):
    body = REFERENCE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in body
        body = body.replace(old, new)
    return {"Main.java": main_of(body)}


def lab(folder, more=""):
    (folder / "Main.java").write_text(main_of(REFERENCE))
    return lab_file(folder, LAB + more)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("party")
    programs = {name: program(edits) for name, edits in (FREE | COSTS_FORMAT | COSTS_VALUES | OTHERS).items()}
    return grade(folder, programs, "--lab", lab(folder))


@pytest.mark.parametrize("name", FREE)
def test_what_works_at_a_terminal_is_free(results, name):
    assert results[name]["score"] == 100


@pytest.mark.parametrize("name", COSTS_FORMAT)
def test_wording_costs_only_format(results, name):
    assert lost(results[name]) == {"format"}


@pytest.mark.parametrize("name", COSTS_VALUES)
def test_a_mistake_is_charged_once(results, name):
    assert lost(results[name]) == {"values"}


def test_other_mistakes(results):
    assert "values" in lost(results["no-places"]) & lost(results["labels-swapped"]) & lost(results["missing"])
    assert lost(results["crash"]) == {"finishes"}
    assert results["only-prompts"]["score"] == 0


def test_scores_follow_how_wrong_a_program_is(results):
    score = {name: result["score"] for name, result in results.items()}
    assert score["one-input"] > 95 > 80 > score["wrong-formula"]
    assert score["boundary"] > score["one-text"] > score["reversed"]
    # One of three answers is always wrong.
    assert results["wrong-formula"]["criteria"]["values"]["points"] == pytest.approx(85 * 2 / 3, abs=0.1)


def test_feedback_names_the_value_in_the_students_own_line(results):
    explanation = results["one-input"]["criteria"]["values"]["example"]["explanation"]
    assert explanation == (
        'The answer for "Total" should be 11880, but your program gives 0.\n'
        "    expected:  Total: 11880\n"
        "    yours:     Total: 0    (printed by Main.java, line 6)"
    )
    assert codes(results["whole-number-division"]) == ["whole-number-division"]
    assert (codes(results["labels-swapped"]), codes(results["reversed"])) == (["swapped"], [])


def test_own_words_are_listed_and_can_be_refused(results, tmp_path):
    review = results["own-words"]["review"]
    assert {(item["reason"], item["line"]) for item in review} == {
        ("own-words", "A few friends"),
        ("own-words", "What a crowd"),
    }
    refusing = lab(tmp_path, f"[refuse]\n{review[0]['refuse']}\n")
    programs = {"own": program(COSTS_FORMAT["own-words"]), "same": program(())}
    again = grade(tmp_path, programs, "--lab", refusing, repair=True)
    assert ("values" in lost(again["own"]), again["same"]["score"]) == (True, 100)
    assert (again["own"]["diagnoses"], again["own"]["repair"]) == ([], None)
    assert again["own"]["criteria"]["format"]["points"] == results["own-words"]["criteria"]["format"]["points"]
    assert "does not accept" in again["own"]["criteria"]["values"]["example"]["explanation"]


def test_strict_counts_every_byte(results, tmp_path):
    blank_end = program((SIZE, SIZE + "System.out.println();"))
    again = grade(tmp_path, {"blank-end": blank_end, "same": program(())}, "--lab", lab(tmp_path), "--strict")
    assert (lost(again["blank-end"]), lost(again["same"])) == ({"format"}, set())

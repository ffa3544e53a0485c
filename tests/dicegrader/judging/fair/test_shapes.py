"""Outputs of other shapes than a labelled value: lists, tables, pictures, words, and habits seen in real classes."""

import pytest

from tests.dicegrader.programs import grade, lab_file, lost, main_of

THREE = "int a = in.nextInt(), b = in.nextInt(), c = in.nextInt();"
MIDDLE = "Math.max(Math.min(a, b), Math.min(Math.max(a, b), c))"
COUNT = "int n = in.nextInt();"
CARDS = """for (int i = 0; i < 4; i++) {
    int n = in.nextInt(), value = (n + i) % 3 + 5;
    String suit = n % 2 == 0 ? "Clubs" : "Spades";"""
LETTER = '(n >= 8 ? "A" : n >= 6 ? "B" : "D")'

# For each lab: its input, the reference, programs with right values, and programs with wrong ones.
LABS = {
    "median": (
        "${-9..9} ${-9..9} ${-9..9}",
        f'print("Three numbers > "); {THREE} println({MIDDLE} + " is the median");',
        [f'println("3 integers :"); {THREE} println("Of " + a + ", " + b + ", " + c + " it is " + {MIDDLE});'],
        [
            f'print("Three numbers > "); {THREE} println({MIDDLE} + " is the median"); '
            'if (a == b) println(c + " is the median");',
            f'{THREE} if (a != b) println({MIDDLE} + " is the median");',
            f'{THREE} println(a + " " + b + " " + c);',
        ],
    ),
    "grade": (
        "${0..10}",
        f'{COUNT} println(n < 4 ? "Student has failed" : "Student has an " + {LETTER} + " grade");',
        [f'{COUNT} println("Grade: " + (n < 4 ? "F" : {LETTER}));'],
        [
            f'{COUNT} println("Student has an " + {LETTER} + " grade");',
            f'{COUNT} println("Student has an " + (n < 4 ? "" : {LETTER}) + " grade");',
        ],
    ),
    "table": (
        "${2..6}",
        f'{COUNT} println("N Square Cube"); for (int i = 1; i <= n; i++) println(i + "  " + i * i + "  " + i * i * i);',
        [f'{COUNT} for (int i = 1; i <= n; i++) println(i + " squared is " + i * i + ", cubed " + i * i * i);'],
        [
            f'{COUNT} for (int i = 1; i < n; i++) println(i + "  " + i * i + "  " + i * i * i);',
            f'{COUNT} for (int i = 1; i <= n + 1; i++) println(i + "  " + i * i + "  " + i * i * i);',
        ],
    ),
    "list": (
        "${3..30}",
        f"{COUNT} for (int i = 1; i <= n; i++) if (n % i == 0) println(i);",
        [f'{COUNT} print("Divisors:"); for (int i = 1; i <= n; i++) if (n % i == 0) print(" " + i + ",");'],
        [f"{COUNT} for (int i = n; i > 0; i--) if (n % i == 0) println(i);"],
    ),
    "picture": (
        "${1..7}",
        f'{COUNT} for (int i = 1; i <= n; i++) println(" ".repeat(n - i) + "*".repeat(i));',
        [f'println("Height?"); {COUNT} for (int i = 1; i <= n; i++) println(" ".repeat(n - i) + "*".repeat(i));'],
        [f'{COUNT} for (int i = 1; i <= n; i++) println("*".repeat(i));'],
    ),
    "words": (
        "${stone|river|lamp|Oak}",
        'String s = in.next(); println("Backwards: " + new StringBuilder(s).reverse());',
        ['String s = in.next(); println(s + " reversed is \'" + new StringBuilder(s).reverse() + "\'.");'],
        ['String s = in.next(); println("Backwards: " + s);'],
    ),
    "cards": (
        "${1..4} ${1..4} ${1..4} ${1..4}",
        f'{CARDS} println("Drew " + value + " of " + suit); }}',
        [f'{CARDS} println(value + "  " + suit); }}'],
        [f'{CARDS} println(value / 2 + "  " + suit); }}'],
    ),
    "units": (
        "${2..40}",
        f'{COUNT} println("Time: " + n * 7); println("Speed: " + n * 3); println("Lands after " + n * n + " s");',
        [f'{COUNT} println("sec: " + n * 7); println("m/s: " + n * 3); println("Impact time: " + n * n);'],
        [f'{COUNT} println("Speed: " + n * 7); println("Time: " + n * 3); println("Impact: " + n * n);'],
    ),
    "no-input": (
        None,
        'println("Seconds in a year: " + 365 * 86400);',
        ['println("There are 31536000 seconds in a year.");'],
        ['println("Seconds in a year: " + 360 * 86400);'],
    ),
}


def source(body):
    return main_of("Scanner in = new Scanner(System.in);" + body.replace("print", "System.out.print"))


@pytest.mark.parametrize("name", LABS)
def test_values_are_told_from_wording(tmp_path, name):
    stdin, reference, right, wrong = LABS[name]
    (tmp_path / "Main.java").write_text(source(reference))
    cases = f'[[cases]]\ncount = 80\nstdin = "{stdin}"' if stdin else ""
    lab = lab_file(tmp_path, f'format = 2\nreference = "Main.java"\n{cases}')
    programs = {f"p{at}": {"Main.java": source(body)} for at, body in enumerate(right + wrong)}
    results = grade(tmp_path, programs, "--lab", lab)
    assert ["values" in lost(results[student]) for student in programs] == [False] * len(right) + [True] * len(wrong)


def test_a_right_value_in_the_wrong_place_is_not_said_to_differ_from_itself(tmp_path):
    def rows(for_one):
        widths = f"n > 1 ? new int[] {{n, n + 1}} : new int[] {{{for_one}}}"
        return source(f'{COUNT} for (int width : {widths}) println(width < 0 ? "---" : "*".repeat(width));')

    (tmp_path / "Main.java").write_text(rows("3, 4, 4, -1, 5, 5"))
    lab = lab_file(tmp_path, 'format = 2\nreference = "Main.java"\n[[cases]]\nstdin = "${1..30}"')
    results = grade(tmp_path, {"early": {"Main.java": rows("5, 3, 0, 4, 4, 0, 7, 7")}}, "--lab", lab)
    faults = results["early"]["criteria"]["values"]["example"]["faults"]
    assert faults and all(each["kind"] != "wrong" or each["expected_line"] != each["actual_line"] for each in faults)

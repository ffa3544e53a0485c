"""Own labs of format 1, of other shapes than the worked example's."""

import pytest

from tests.dicegrader.programs import grade, lab_file, lost, write_class

CRITERIA = """
criteria = [
    {name = "sum", points = 40, pattern = "^Sum"},
    {name = "product", points = 40, pattern = "^Product"},
    CATCH_ALL
]
"""
ASK = 'print("First: "); int a = in.nextInt(); print("Second: "); int b = in.nextInt();'
ANSWER = 'println("Sum: " + (a + b)); println("Product: " + a * b);'
SWAPPED = 'println("Product: " + a * b); println("Sum: " + (a + b));'
ASK_N = 'print("n? "); int n = in.nextInt();'


def program(statements):
    statements = statements.replace("print", "System.out.print")
    body = f"var in = new java.util.Scanner(System.in); {statements}"
    return f"class A {{ public static void main(String[] x) {{ {body} }} }}"


def losses(folder, reference, settings, students):
    write_class(folder, {"reference": program(reference)})
    lab = lab_file(folder, f'reference = "reference"\n{settings}')
    results = grade(folder, {name: program(statements) for name, statements in students.items()}, "--lab", lab)
    return {name: lost(result) for name, result in results.items()}


@pytest.mark.parametrize("catch_all", ['{name = "format", points = 20}', ""])
def test_several_prompts(tmp_path, catch_all):
    layout = {"format"} if catch_all else set()
    students = {
        "breaks": (ASK.replace("print", "println") + ANSWER, layout),
        "echoes": (ASK.replace("a = in.nextInt();", "a = in.nextInt(); println(a);") + "println(b);" + ANSWER, layout),
        "reworded": (ASK.replace("Second: ", "And another ") + ANSWER, layout),
        "swapped": (ASK + SWAPPED, layout),
        "junk-and-crash": (ASK + ANSWER + 'println("junk"); throw new Error();', layout),
        "wrong-sum": (ASK + ANSWER.replace("a + b", "a - b"), {"sum"}),
    }
    settings = 'inputs.texts = ["3\\n4", "5\\n2", "7\\n7"]' + CRITERIA.replace("CATCH_ALL", catch_all)
    found = losses(tmp_path, ASK + ANSWER, settings, {name: code for name, (code, _) in students.items()})
    assert found == {name: costs for name, (_, costs) in students.items()}


def test_an_answer_that_holds_the_input_is_not_a_free_repeat_of_it(tmp_path):
    count = "for (int i = 1; i < n; i++) println(i);"
    even = 'if (n % 2 == 0) println("Even: " + n);'
    students = {
        "repeats": ASK_N + 'println("You entered " + n);' + even + count,
        "always-even": ASK_N + 'println("Even: " + n);' + count,
        "one-too-far": ASK_N + even + count.replace("<", "<="),
    }
    found = losses(tmp_path, ASK_N + even + count, "inputs.ranges = [[2, 9]]", students)
    assert found == {name: set() if name == "repeats" else {"output"} for name in students}


def test_a_reference_that_echoes_does_not_require_it(tmp_path):
    double = "println(2 * n);"
    students = {"quiet": ASK_N + double, "echo-only": ASK_N + "println(n);"}
    found = losses(tmp_path, ASK_N + "println(n);" + double, "inputs.ranges = [[2, 9]]", students)
    assert found == {"quiet": set(), "echo-only": {"output"}}


@pytest.mark.parametrize("separator", [" ", "\\n"])
def test_prompts_are_found_by_where_the_program_reads(tmp_path, separator):
    students = {
        "foreign": (ASK.replace("Second: ", "Et l'autre\u2026") + ANSWER, {"format"}),
        "buffers": ('int a = in.nextInt(), b = in.nextInt(); print("First: Second: ");' + ANSWER, set()),
    }
    if separator != " ":
        students["two-scanners"] = (ASK.replace("in.next", "new java.util.Scanner(System.in).next") + ANSWER, set())
    settings = f'inputs.texts = ["3{separator}4", "5{separator}2"]' + CRITERIA.replace(
        "CATCH_ALL", '{name = "format", points = 20}'
    )
    found = losses(tmp_path, ASK + ANSWER, settings, {name: code for name, (code, _) in students.items()})
    assert found == {name: costs for name, (_, costs) in students.items()}

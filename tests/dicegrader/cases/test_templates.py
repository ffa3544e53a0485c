"""The template language, and calls that end in an expression."""

import re
from random import Random

import pytest
import tomli

from dicegrader.cases.blocks import Block, block_text, templates_in
from dicegrader.cases.draws import Drawer
from dicegrader.cases.proposing.patterns import text_matching
from dicegrader.model.runs import split_call


def inputs(**table):
    drawer = Drawer(Block("", "", **templates_in(table)))
    return [drawer.completed(())[1] for _ in range(200)]


def test_a_named_value_is_drawn_once_in_a_case_and_counts_a_repetition():
    cases = inputs(let={"n": "${0..4}"}, stdin='${n}:${1..9 * n sep ","}', args=["${n}"])
    for case in cases:
        count, _, values = case.stdin.decode().strip().partition(":")
        assert case.arguments == (count,)
        assert len(re.findall("[1-9]", values)) == int(count)
        assert re.fullmatch("([1-9](,[1-9])*)?", values)
    assert {case.arguments[0] for case in cases} == set("01234")


def test_a_piece_is_drawn_anew_each_time_and_an_alphabet_gives_its_letters():
    cases = inputs(pieces={"step": ["go ${[a-cX] * 2}", "stop"]}, stdin="${step * 3 sep ';'}")
    steps = [case.input.split(";") for case in cases]
    assert {len(each) for each in steps} == {3}
    assert {step for each in steps for step in each} == {"stop", *(f"go {a}{b}" for a in "abcX" for b in "abcX")}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"stdin": "${a}", "pieces": {"a": "${b}", "b": "${a}"}}, "uses itself"),
        ({"stdin": "${1..9 * 10001}"}, "limit of 10,000"),
        ({"stdin": "${a * 9000}", "pieces": {"a": "${1..9 * 9000}"}}, "limit of 1,000,000"),
        ({"stdin": "${1..9 * 0.5..2.5}"}, "whole number of times"),
        ({"stdin": "${[z-a]}"}, "runs backwards"),
        ({"stdin": "${size}"}, "is no placeholder"),
    ],
)
def test_a_bad_template_is_refused_with_its_cause(table, cause):
    with pytest.raises(ValueError, match=cause):
        templates_in(table)


def test_any_text_is_written_as_toml_that_reads_back():
    random = Random(1)
    for _ in range(500):
        text = "".join(random.choices("a'\"\\\n\t{}é\x7f\x01 ", k=random.randrange(9)))
        table = {"call": text, "pieces": {"p": [text, text * 20]}, "examples": [{"files": {f"{text}.txt": text}}]}
        assert tomli.loads(block_text(table)) == table


@pytest.mark.parametrize(
    ("statements", "value"),
    [
        ("", "f(x -> { return x; }, \";\", ';')"),
        ("", "new int[] {1, 2}.length"),
        ("int[] a = {1}; f(a);", "a"),
        ("B b = new B(); try { b.pop(); } catch (Exception e) { }", "b.size()"),
    ],
)
def test_a_call_is_split_before_its_last_expression(statements, value):
    assert split_call(f"{statements} {value}") == (statements, value)


@pytest.mark.parametrize("pattern", [r"^\d{3}-[A-Z]{2,}$", r"(?:ab|c)+\s*[^x]\.?", r"(\w+)@(\w+)\.(com|org)"])
def test_a_text_that_is_made_for_a_pattern_matches_it(pattern):
    random = Random(0)
    assert all(re.fullmatch(pattern, text_matching(pattern, random)) for _ in range(50))

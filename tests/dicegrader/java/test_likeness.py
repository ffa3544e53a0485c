"""`class/` holds 48 dice programs that were written apart, and disguised copies of eight. All are model-written."""

from pathlib import Path

import pytest

from dicegrader.classroom.likeness import similar_in
from dicegrader.java.profile import profile_of
from dicegrader.model.submissions import SourceFile
from tests.dicegrader.java.compiled import facts_of_each

CLASS = Path(__file__).with_name("class")
TEXTS = {path.parent.name: path.read_text() for path in sorted(CLASS.glob("*/Dice.java"))}
STUDENTS = [name for name in TEXTS if name.startswith("student")]


def without_a_program(text):
    return profile_of([SourceFile("Dice.java", text)], None, None)


@pytest.fixture(scope="module")
def profiles(workbench):
    compiled = facts_of_each(workbench, TEXTS)
    return {name: profile_of([SourceFile("Dice.java", TEXTS[name])], None, facts) for name, facts in compiled.items()}


def pairs_in(similar):
    return {tuple(sorted((name, each.id))) for name, found in similar.items() for each in found}


def test_disguised_copies_stand_out_and_those_who_follow_the_handout_do_not(profiles):
    for numbers in (("01", "09", "10", "14"), ("23", "32", "40", "45"), ()):
        copies = {(f"copy-of-{number}", f"student-{number}") for number in numbers}
        flagged = pairs_in(similar_in({name: profiles[name] for name in (*STUDENTS, *dict(copies))}))
        assert copies <= flagged
        assert len(flagged - copies) <= 2

    (likeness,) = similar_in(profiles)["copy-of-14"]
    assert likeness.similarity == 1
    copy, original = (TEXTS[name].split("\n") for name in ("copy-of-14", "student-14"))
    headings = [(copy[ours.first - 1], original[theirs.first - 1]) for ours, theirs in likeness.matches]
    names = [tuple(heading.partition("(")[0].split()[-1] for heading in pair) for pair in headings]
    assert names == [("ofAKind", "ofAKind"), ("judge", "evaluate"), ("list", "display"), ("main", "main")]

    few = {name: profiles[name] for name in ("student-01", "student-23", "copy-of-01")}
    assert pairs_in(similar_in(few)) == {("copy-of-01", "student-01")}
    assert similar_in(few, earlier={"student-01", "copy-of-01"}) == {}

    starters = {f"starter-{at}": profiles["student-08"] for at in range(20)}
    assert not any("starter" in name for name in similar_in(profiles | starters))


def test_the_same_text_is_noticed_without_a_program_unless_it_is_empty():
    texts = {"a": "class A {", "b": "class A\r\n{", "c": "class C {", "d": "", "e": " "}
    similar = similar_in({name: without_a_program(text) for name, text in texts.items()} | {"f": "", "g": ""})
    assert {name: [(each.id, each.similarity) for each in found] for name, found in similar.items()} == {
        "a": [("b", 1)],
        "b": [("a", 1)],
    }

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegrader.labfile import read_lab
from dicegrader.model.errors import InputError
from dicegrader.parts.dice.suite import DiceSuite
from tests.dicegrader.programs import SOLUTION, grade, lab_file, lost, solution
from tests.support import dicegrader

FORMAT_1 = Path(__file__).parent.parent / "data" / "format-1"
ADJUSTED = """
carried_error = 0
[points]
multiples = 45.5
straights = 0
[wording]
prompt = "Seed? "
total = "Sum: {total}"
column = " {value}"
[accept]
three_of_a_kind = "Brelan de {face}"
"""


@pytest.mark.parametrize("lab", ["dice", "yahtzee"])
def test_init_writes_the_defaults_and_never_overwrites(tmp_path, lab):
    assert dicegrader("init", "--lab", lab, cwd=tmp_path).returncode == 0
    written, built_in = (read_lab(each).parts[0].suite for each in (str(tmp_path / "lab.toml"), lab))
    assert (written.criteria, written.limits) == (built_in.criteria, built_in.limits)
    assert getattr(written, "wording", None) == getattr(built_in, "wording", None)
    assert "format = 2" in (tmp_path / "lab.toml").read_text()
    assert dicegrader("init", cwd=tmp_path).returncode == 2


@pytest.mark.parametrize("name", ["dice", "yahtzee", "custom"])
def test_format_1_lab_files_open(name):
    choice = read_lab(str(FORMAT_1 / f"{name}.toml"))
    assert choice.problems == ()
    assert sum(criterion.points for criterion in choice.criteria if not criterion.extra_credit) == 100


def test_an_adjusted_dice_lab(tmp_path):
    lab = lab_file(tmp_path, ADJUSTED)
    follows = solution(
        *("Enter seed: ", "Seed? ", "The dice totaled ", "Sum: ", '"  " + i + "-> "', '" "'),
        *('"Three of a kind with " + triple + "s"', '"Brelan de " + triple'),
    )
    results = grade(tmp_path, {"follows": follows, "handout": SOLUTION}, "--quick", "--lab", lab)
    assert (results["follows"]["score"], lost(results["handout"])) == (110.5, {"format"})
    assert dicegrader("roll", 32, "--lab", lab).stdout.startswith(
        "Seed? 32\nThe rolled dice: 6 2 6 2 2\nThe frequencies: 0 3 0 0 0 2\nSum: 18\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_lab_file_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "lab.toml").write_bytes('[wording]\r\nnothing = "N\u00e9ant"\r\n'.encode(encoding))
    assert read_lab(str(tmp_path / "lab.toml")).parts[0].suite.wording.templates["nothing"] == "N\u00e9ant"


def test_decomposed_accents_are_the_ones_that_students_type(tmp_path):
    lab = read_lab(str(lab_file(tmp_path, 'wording.nothing = "Ne\u0301ant"'))).parts[0].suite
    assert lab.wording.templates["nothing"] == "N\u00e9ant"


def test_all_mistakes_are_told_together_with_their_places(tmp_path):
    text = '[points]\nroled = 5\ntotal = "ten"\n[limits]\nheap_mb = 1\n[accept]\ntwo_pair = ["Paare {face}"]\n'
    done = dicegrader("grade", FORMAT_1, "--lab", lab_file(tmp_path, text).name, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.splitlines()[1:] == [
        'lab.toml:2: points.roled: unknown key. Did you mean "rolled"?',
        'lab.toml:3: points.total: it must be a number, not "ten".',
        "lab.toml:5: limits.heap_mb: it must be greater than or equal to 16, not 1.",
        "lab.toml:7: accept.two_pair[1]: {face} is not a placeholder here; use {high}, {low}.",
    ]
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 3", "newer dicegrader"),
        ("lab = \u201cdice\u201d", "curly quotes"),
        ("carried_error = 0,5", "with a point"),
        ('wording.prompt = "Seed:\u00a0"', "no-break space"),
        ('lab = "poker"', '"dice", "yahtzee" or "custom"'),
        ("[points]\ntotal = nan", "finite"),
        ('reference = "Missing.java"\ninputs.seeds = [1]', "Missing.java"),
    ],
)
def test_one_mistake(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_lab(str(lab_file(tmp_path, text)))


KEYS = """format lab points points.total wording.column accept.nothing limits.cpu_seconds inputs inputs.ranges criteria
cases support refuse x"""
VALUES = """1 -1 1e999 true "custom" "{value}" "(" [] [[1,2]] [{}] [{name=1,pattern="("}] {} {seeds=[1]} 1979-05-27"""


@given(
    st.text()
    | st.dictionaries(st.sampled_from(KEYS.split()), st.sampled_from(VALUES.split())).map(
        lambda settings: "\n".join(f"{key} = {value}" for key, value in settings.items())
    )
)
def test_any_text_gives_a_lab_or_our_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_bytes(text.encode())
    try:
        choice = read_lab(str(path))
    except InputError:
        return
    assert isinstance(choice.parts[0].suite, DiceSuite)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegrader.decisions.overrides import read_overrides
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Person, Student

STUDENTS = [
    Student("0041", "Student One", members=(Person("Student One", ("0041", "one@example.edu")),)),
    Student("two", "Example, Alpha"),
    Student("three", "Example, Alpha"),
    Student("=four"),
    Student("5+6", members=(Person("Student Five", ("5",)), Person("Student Six", ("6",)))),
]


def read(folder, content):
    path = folder / "overrides.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_overrides(path, STUDENTS)


CLEAN = 'id,score,comment\n0041,95.5,"Late, excusé"\ntwo,,Seen\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.partition("\n")[2],
        CLEAN.replace('"', ""),
        CLEAN.replace("95.5", "9.55E+01"),
        CLEAN.replace("0041", "41"),
        CLEAN.replace("0041", "ONE@example.edu"),
        CLEAN.replace("0041", '"One, Student"'),
        f"Overrides for lab 7\n\n{CLEAN},,\nthree,,\ntwo,,Seen",
        "sep=;\nID;Score;Comment\n0041;95,5;Late, excusé\ntwo;;Seen\n",
        'Comments , Name, Student ID , Grade\n "Late, excusé" ,x, 0041 , 95.50\nSeen,y,TWO\n',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path, content) == {"0041": (95.5, "Late, excusé", None), "two": (None, "Seen", None)}


def test_zero_is_a_score_and_an_id_may_be_copied_from_the_grades(tmp_path):
    assert read(tmp_path, "id,score\n'=four,0\n") == {"=four": (0.0, "", None)}


@pytest.mark.parametrize("content", ["", "id,score,comment\n"])
def test_no_decisions(tmp_path, content):
    assert read(tmp_path, content) == {}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("tow,50,", 'line 2: no submission has the id "tow". Is it "two"'),
        (",50,", "the id is missing"),
        ("Alpha Example,50,", r"could be .*\(two\) or .*\(three\)"),
        ("6,50,", r'Its id is "5\+6"'),
        ("two,50,\nTWO,60,", "line 3: .* already has an override, on line 2"),
        ("two,95,5,Regraded", r"is the score 95\.5\?"),
        ('two,50,"open\nthree,60,', "line 2: a quotation mark"),
        ("two,x,\nthree,y,", "line 2: .*\n.*line 3: "),
        *((f"two,{score},", "must be a plain number") for score in ("NaN", "inf", "-5", "95%", "9/10", "1e99")),
    ],
)
def test_mistakes_are_named_with_their_line(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"id,score,comment\n{rows}\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,scroe,comment\ntwo,50,a\n", 'no column "score"'),
        ("id,score,grade\ntwo,50,60\n", "could each hold the score"),
        ("three,5O\ntwo,50\n", "must start with"),
        ("id,score,adjsut\ntwo,,5\n", 'no column "adjust"'),
        ("id,adjust,comment\ntwo,-2,5,Why\n", r"is the adjustment -2\.5\?"),
        ("id,adjust\ntwo,10%\n", "must be a number of points"),
        ("hello", "must start with"),
        ("id,comment,score\ntwo,a,b,50\n", "must be a plain number|more cells"),
    ],
)
def test_a_header_that_would_lose_scores_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Cannot read the overrides file"):
        read_overrides(tmp_path / "nowhere.csv", STUDENTS)


@pytest.mark.parametrize("score", ["+5", "-5", "'+5"])
@pytest.mark.parametrize("header", ["id,score,comment\n", ""])
def test_a_signed_score_points_to_adjust(tmp_path, header, score):
    with pytest.raises(InputError, match='use "adjust"'):
        read(tmp_path, f"{header}two,{score},Bonus\n")


@pytest.mark.parametrize(("cell", "points"), [("+5", 5), ("5", 5), ("'-2.5", -2.5), ('"\u22122,5"', -2.5), ("- 3", -3)])
def test_adjustments(tmp_path, cell, points):
    assert read(tmp_path, f"id,Adjust,comment\ntwo,{cell},Why\n") == {"two": (None, "Why", points)}


PIECES = st.sampled_from([b"two", b"41", b",", b";", b'"', b"\n", b"\r", b"9", b".", b"e", b"-", b"two,5", b"\xff\xfe"])


@given(st.sampled_from([b"", b"id,score,comment\n"]), st.lists(PIECES | st.binary(max_size=3), max_size=12))
def test_any_bytes_give_decisions_or_an_input_error(tmp_path_factory, header, pieces):
    try:
        decisions = read(tmp_path_factory.getbasetemp(), header + b"".join(pieces))
    except InputError:
        return
    assert set(decisions) <= {student.id for student in STUDENTS}
    assert all(score is None or 0 <= score < 1e10 for score, *_ in decisions.values())


@pytest.mark.parametrize("row", ["two,800,", "two,,-120"])
def test_points_far_beyond_the_labs_are_refused(tmp_path, row):
    (tmp_path / "overrides.csv").write_text(f"id,score,adjust\nthree,105,\n{row}\n")
    with pytest.raises(InputError, match=r"line 3: .* but the lab has only 100 points"):
        read_overrides(tmp_path / "overrides.csv", STUDENTS, 100)

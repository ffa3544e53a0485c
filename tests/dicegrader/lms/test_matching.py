"""From the names in a download to the rows of a gradebook, where sites add logins and numbers."""

import pytest

from dicegrader.lms.gradebook import prepare_gradebook
from dicegrader.model.errors import InputError
from tests.dicegrader.intake.builders import program, read_class, write_zip
from tests.dicegrader.lms.exports import BLACKBOARD, BRIGHTSPACE, CANVAS, EXPORTS, MOODLE, ungraded

IN_BRIGHTSPACE = "60{number}-77 - {label} - Jul 30, 2031 1053 PM/Dice.java"
IN_MOODLE = "{label}_50{number}_assignsubmission_file/Dice.java"
IN_FOLDERS = "{label}/Dice.java"
NAMESAKES = BRIGHTSPACE.replace("Four,", "One,")
NAMELESS = BRIGHTSPACE.replace("Last Name,First Name", "A,B")


@pytest.fixture
def rows(tmp_path):
    """Gives, for each label in turn, the place of its row among the students', or None."""

    def rows(export, layout, *labels):
        names = [layout.format(number=number, label=label) for number, label in enumerate(labels, 1)]
        files = {name: program(place) for place, name in enumerate(names)}
        classroom, work = read_class(write_zip(tmp_path / "lab.zip", files))
        (tmp_path / "export.csv").write_bytes(ungraded(export).encode())
        gradebook = prepare_gradebook(
            tmp_path / "export.csv", classroom.students, column=None, layout=classroom.layout.name, lab_name="dice"
        )
        places = {row: place for place, row in enumerate(gradebook._sheet.enrolments, 1)}
        by_source = {work[student.id].sources[0].text: places[row] for row, student in gradebook._owners.items()}
        return [by_source.get(source) for source in files.values()]

    return rows


@pytest.mark.parametrize("layout", [IN_BRIGHTSPACE, IN_MOODLE, IN_FOLDERS])
@pytest.mark.parametrize("lms", EXPORTS)
def test_any_download_with_any_gradebook(rows, lms, layout):
    labels = (
        "sone Student One",
        "Two Etudiant 5127 stwo",
        "Student Three (sthree@example.edu)",
        "Four, Student 0040004",
    )
    assert rows(EXPORTS[lms], layout, *labels) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("export", "labels", "places"),
    [
        (NAMESAKES, ("Student One sfour", "Student One_40001"), [4, 1]),
        (NAMELESS, ("sone Student One", "Étudiant Two 0040002"), [1, 2]),
        (CANVAS, ("Nickname Two - stwo", "学生 三 sthree", "OneStudent_101"), [2, 3, 1]),
        (CANVAS, ("dice-stwo", "dice-sone", "dice-nobody"), [2, 1, None]),
        (CANVAS, ("Student One 731", "Étudiant Two (gitlogin)", "Student Three (coder3)"), [1, 2, 3]),
        (CANVAS.replace("stwo", "one"), ("Student One - sone", "Étudiant Two - one"), [1, 2]),
        (
            NAMESAKES.replace("#sone", "#student.one").replace("#sfour", "#student.one.2"),
            ("Student One - student.one.2", "Student One - student.one"),
            [4, 1],
        ),
    ],
    ids=range(7),
)
def test_whatever_identifies_one_row_is_enough(rows, export, labels, places):
    assert rows(export, IN_FOLDERS, *labels) == places


@pytest.mark.parametrize(
    ("export", "stranger"),
    [
        (CANVAS, "Student One - sone2"),
        (CANVAS, "Student One 0049999"),
        (CANVAS, "Another Student One"),
        (CANVAS, "Team 101"),
        (CANVAS, "nobody@sone.example.edu"),
        (CANVAS.replace("sone", "student.one"), "Student One - student.one.2"),
        (NAMELESS.replace("sone", "else"), "Somebody Else"),
        (NAMELESS.replace("sone", "else"), "somebody_else"),
        (NAMELESS.replace("sone", "else"), "Else Else - else2"),
        (CANVAS, "One, Student Other_50001"),
    ],
    ids=range(10),
)
@pytest.mark.parametrize("layout", [IN_BRIGHTSPACE, IN_FOLDERS], ids=["brightspace", "folders"])
def test_someone_whom_the_gradebook_lacks_gets_no_row(rows, layout, export, stranger):
    assert rows(export, layout, "Étudiant Two - stwo", stranger) == [2, None]


@pytest.mark.parametrize("stranger", ["Student One sone2", "Student One other", "Student One 77777"])
@pytest.mark.parametrize("layout", [IN_BRIGHTSPACE, IN_MOODLE, IN_FOLDERS], ids=["brightspace", "moodle", "folders"])
def test_a_key_that_contradicts_the_row_is_no_match(rows, layout, stranger):
    assert rows(CANVAS, layout, "Étudiant Two", stranger) == [2, None]


@pytest.mark.parametrize("login", ["student_2", "student.smith", "student-b", "other.student"])
def test_a_longer_login_is_not_the_rows(rows, login):
    assert rows(CANVAS.replace("sone", "student"), IN_FOLDERS, "Étudiant Two", f"Student One {login}") == [2, None]


def test_a_numbered_login_is_a_namesakes_however_many_there_are(rows):
    assert rows(CANVAS, IN_FOLDERS, "Student One sone2", "Étudiant Two stwo2", "Student Three") == [None, None, 3]


@pytest.mark.parametrize(
    ("export", "places"),
    [
        (MOODLE, [1, 2]),
        (MOODLE.replace("@example.edu", " at home").replace("Email address", "Remarks"), [1, 2]),
        (MOODLE.replace("sone@", "z7654321@"), [None, 2]),
    ],
    ids=["emails", "no keys", "another login"],
)
def test_a_moodle_folder_without_its_number_goes_by_the_name_unless_a_login_objects(rows, export, places):
    layout = "{label}_assignsubmission_file_/Dice.java"
    assert rows(export, layout, "z1234567_Student One", "Étudiant Two") == places


def test_a_number_in_a_folders_name_does_not_outweigh_another_name(rows):
    assert rows(CANVAS, IN_FOLDERS, "Étudiant Two", "Somebody Else 40001") == [2, None]


@pytest.mark.parametrize("layout", [IN_BRIGHTSPACE, IN_FOLDERS])
@pytest.mark.parametrize("label", ["sthree Student Four", "Student Four - 0040003", "0040003 0040004", "Student One 7"])
def test_a_label_that_fits_two_rows_is_an_error(rows, layout, label):
    export = NAMESAKES if "One" in label else BRIGHTSPACE
    with pytest.raises(InputError, match=r"could be .* on line \d or .* on line \d"):
        rows(export, layout, "Étudiant Two", label)


@pytest.mark.parametrize(
    ("export", "layout", "labels"),
    [
        (MOODLE, "{label}_assignsubmission_file/Dice.java", ("Student Three_503_x1", "Student One_501_0040001")),
        (BLACKBOARD, "Dice_{label}_attempt_2031-03-04-21-07-55_Dice.java", ("sthree_0040003", "sone_0040001")),
    ],
    ids=range(2),
)
def test_the_lmss_own_key_is_found_where_a_site_adds_a_field_after_it(rows, export, layout, labels):
    assert rows(export, layout, *labels) == [3, 1]

import pytest

from dicegrader.intake import read_submission
from tests.dicegrader.intake.builders import program, read_class, texts, write_folder, write_zip, zipped

OLD, NEW = program("old"), program("new")


def submitted(tmp_path, files):
    return read_submission(write_zip(tmp_path / "work.zip", files))


@pytest.mark.parametrize("others", [{}, {"Student Two - stwo/2031-03-04-21-07-55/Dice.java": NEW}])
def test_vpl(tmp_path, others):
    files = {
        "Student One - sone/2031-03-04-09-00-00/Dice.java": OLD,
        "Student One - sone/2031-03-04-09-00-00/Die.java": "class Die {}",
        "Student One - sone/2031-03-04-09-00-00.ceg/execution.txt": "",
        "Student One - sone/2031-03-04-21-07-55/Dice.java": NEW,
        "Student One - sone/2031-03-04-21-07-55.ceg/execution.txt": "",
    }
    _, work = read_class(write_zip(tmp_path / "lab.zip", {**files, **others}))
    assert [texts(each) for each in work.values()] == [{"2031-03-04-21-07-55/Dice.java": NEW}] * (1 + len(others))
    assert work["Student One - sone"].notes == ("Of 2 attempts, the latest (2031-03-04-21-07-55) was graded.",)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2031-03-04-21-07-05", "2031-03-04-21-07-55"),
        ("sone_20310304_090000", "sone_20310304_210755"),
        ("2031-03-04T09.00.00Z", "2031-03-04T21.07.55Z"),
        ("2031-03-04", "2031-03-11"),
        ("Mar 30, 2031 907 PM", "Apr 2, 2031 800 AM"),
        ("28.02.2031 21.07", "01.03.2031 08.07"),
        ("3-9-2031 0807", "3-10-2031 0807"),
        ("Revision 9 - On time", "Revision 10 - Late"),
        ("Versuch 1 (04-03-2031)", "Versuch 2 (03-04-2031)"),
    ],
)
def test_only_the_latest_attempt_counts(tmp_path, earlier, later):
    folders = {f"lab/{earlier}/src/Dice.java": OLD, f"lab/{later}/src/Dice.java": NEW}
    archives = {f"{earlier}.zip": zipped({"Dice.java": OLD}), f"{later}.zip": zipped({"Dice.java": NEW})}
    for files in (folders, archives):
        assert list(texts(submitted(tmp_path, files)).values()) == [NEW]


@pytest.mark.parametrize(
    "paths",
    [
        ("week1/Dice.java", "week2/Dice.java"),
        ("Attempt1.java", "Attempt2.java"),
        ("2031-03-04/Dice.java", "2031-03-11/Cards.java"),
        ("20310304/Dice.java", "20310305/Dice.java"),
        ("a 2031-03-04-09-00-00/Dice.java", "b 2031-03-04-21-07-55/Dice.java"),
    ],
)
def test_other_folders_are_not_attempts(tmp_path, paths):
    submission = submitted(tmp_path, dict(zip(paths, (OLD, NEW), strict=True)))
    assert (len(texts(submission)), submission.notes) == (2, ())


def test_dates_that_can_be_read_in_two_orders_are_reported(tmp_path):
    folder = write_folder(tmp_path, {"03-04-2031 0900/Dice.java": OLD, "04-03-2031 0900/Dice.java": NEW})
    assert "(03-04-2031 0900; 04-03-2031 0900), and their dates do not tell" in read_submission(folder).rejection

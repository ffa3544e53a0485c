"""A results folder knows its lab and options, and whose decisions it holds."""

import json

import pytest

from dicegrader.classroom.lab_identity import Kinship, LabRecord, kinship, record_of
from dicegrader.labfile import read_lab
from tests.dicegrader.intake.builders import write_folder
from tests.dicegrader.programs import main_of, read_results, solution, write_class
from tests.support import CORPUS, dicegrader

DOUBLING = main_of('int n = new Scanner(System.in).nextInt(); System.out.println("Twice: " + 2 * n);')
GRADING = next((CORPUS / "term" / "letter-grade" / "reference").glob("*.java")).read_text()
LAB = 'format = 2\nreference = "Main.java"\n[[cases]]\nstdin = "${1..9}"\n'
EXPORT = "Student,ID,SIS Login ID,Week (1)\nPoints Possible,,,100\nOne,1,a,\nTwo,2,b,\n"


def grade(course, *options):
    done = dicegrader("grade", "class", *options, cwd=course)
    assert done.returncode == 0, done.stderr
    return {key: each["score"] for key, each in read_results(course / "results").items()}, done.stderr + done.stdout


def gradebook(course):
    return [line.rpartition(",")[2] for line in (course / "results" / "gradebook.csv").read_text().splitlines()[2:]]


@pytest.fixture
def course(tmp_path):
    """Graded once, with a score of 60 and a comment set for b."""
    files = {"Main.java": DOUBLING, "lab.toml": LAB, "export.csv": EXPORT, "mine.csv": "id,score,comment\nb,60,Kind\n"}
    folder = write_folder(tmp_path / "week1", files)
    write_class(folder / "class", {"a": {"Main.java": DOUBLING}, "b": {"Main.java": "class Unfinished {"}})
    _, said = grade(folder, "--lab", "lab.toml", "--strict", "--gradebook", "export.csv", "--overrides", "mine.csv")
    assert "upload:\n  1. results/gradebook.csv. In Canvas" in said
    return folder


def test_a_regrade_has_the_last_runs_lab_and_options_though_the_folder_is_renamed(course):
    def is_strict():
        return json.loads((renamed / "results" / "results.json").read_text())["strict"]

    renamed = course.rename(course.with_name("doubling"))
    (renamed / "export.csv").write_text("next week's")
    scores, said = grade(renamed)
    assert (scores, gradebook(renamed), is_strict()) == ({"a": 100, "b": 60}, ["100", "60"], True)
    assert "As in the last run into results: --lab lab.toml --strict --gradebook export.csv." in said
    grade(renamed, "--no-strict")
    assert (gradebook(renamed), is_strict()) == (["100", "60"], False)
    assert grade(renamed, "--reset-options")[0] == scores and not (renamed / "results" / "gradebook.csv").exists()


def test_points_keep_their_share_when_the_labs_total_changes(course):
    with (course / "results" / "decisions.toml").open("a") as file:
        file.write('\n[[decision]]\nlab = "week1"\nstudent = "a"\nadjust = -5\n')
    (course / "lab.toml").write_text(f'{LAB}[[criteria]]\nname = "values"\npoints = 200\n')
    (course / "mine.csv").write_text("id,score,comment\nb,60,Another comment\n")
    for options in ((), ("--overrides", "mine.csv")):
        scores, said = grade(course, *options)
        assert (scores, gradebook(course), "are scaled" in said) == ({"a": 190, "b": 120}, ["95", "60"], True)


def test_next_weeks_lab_in_the_same_place_inherits_nothing(course):
    write_folder(course, {"Main.java": GRADING, "lab.toml": LAB.replace("1..9", "0..100")})
    write_class(course / "class", {"a": {"Main.java": GRADING}, "b": {"Main.java": "class Next {"}})
    refused = dicegrader("grade", "class", cwd=course)
    assert (refused.returncode, "--new-lab" in refused.stderr, gradebook(course)) == (2, True, ["100", "60"])
    assert grade(course, "--lab", "lab.toml")[0] == {"a": 100, "b": 0}
    assert "Kind" not in (course / "results" / "feedback" / "b.txt").read_text()
    assert not (course / "results" / "gradebook.csv").exists()

    write_folder(course, {"Main.java": DOUBLING, "lab.toml": LAB})
    assert grade(course, "--lab", "lab.toml")[0]["b"] == 60


@pytest.mark.parametrize(("answer", "score"), [("--same-lab", 60), ("--new-lab", 0)])
def test_a_lab_that_may_be_either_is_asked_about(course, answer, score):
    (course / "Main.java").write_text(DOUBLING.replace("2 * n", "3 * n"))
    write_class(course / "class", {"a": {"Main.java": "class A {"}, "b": {"Main.java": "class B {"}})
    refused = dicegrader("grade", "class", "--lab", "lab.toml", cwd=course)
    assert (refused.returncode, answer in refused.stderr) == (2, True)
    assert grade(course, "--lab", "lab.toml", answer)[0]["b"] == score


def test_next_weeks_download_is_not_graded_by_this_weeks_lab_unasked(course):
    write_class(course / "class", {key: {"Main.java": main_of(f'System.out.print("{key}");')} for key in "ab"})
    refused = dicegrader("grade", "class", cwd=course)
    assert (refused.returncode, "may be for another" in refused.stderr, gradebook(course)) == (2, True, ["100", "60"])


def test_results_alone_are_never_regraded_as_dice(course):
    (course / "results" / ".dicegrader" / "labs.json").unlink()
    (course / "results" / ".dicegrader" / "run.json").unlink()
    refused = dicegrader("grade", "class", cwd=course)
    assert (refused.returncode, '"week1". Give --lab.' in refused.stderr) == (2, True)
    assert grade(course, "--lab", "lab.toml")[0] == {"a": 100, "b": 60}


def test_a_lab_that_mends_compile_slips_does_so_with_no_repair(tmp_path):
    write_folder(tmp_path, {"lab.toml": "repair.compile_slip_points = 10"})
    write_class(tmp_path / "class", {"a": solution("printStraight(counts);", "printStraight(counts)")})
    assert grade(tmp_path, "--lab", "lab.toml", "--quick", "--no-repair")[0] == {"a": 100}


def test_no_two_labs_of_a_term_are_taken_for_one_and_a_corrected_one_is_known():
    labs = [record_of(read_lab(str(path))) for path in sorted((CORPUS / "term").glob("*/lab.toml"))]
    for lab in labs:
        graded = LabRecord(**vars(lab) | {"works": {"a": "old"}})
        for other in (LabRecord(**vars(each) | {"name": lab.name}) for each in labs if each is not lab):
            assert kinship(graded, other, lambda: {"a": "new"}) is Kinship.ANOTHER
        corrected = LabRecord(**vars(lab) | {"digest": "other", "reference": lab.reference[5:]})
        assert kinship(graded, corrected, lambda: {"a": "old"}) is Kinship.SAME

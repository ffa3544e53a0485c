"""Grading into a folder that holds something: nothing is lost, and no decision is misapplied.

Most submissions here have no source, which gives a result without the time that running takes.
"""

import shutil

import pytest

from dicegrader.files.atomic import write_atomically
from tests.dicegrader.intake.builders import write_folder
from tests.dicegrader.programs import DATA, SOLUTION, lab_file, read_results, solution, write_class
from tests.support import dicegrader

EMPTY = {"notes.txt": "No program"}


def regrade(folder, submissions, *options):
    write_class(folder / "class", submissions)
    done = dicegrader("grade", "class", "--quick", "--out", "out", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    return {key: each["score"] for key, each in read_results(folder / "out").items()}, done.stderr + done.stdout


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["grades.csv", "report.html", "results.json", "feedback/mine.txt", "feedback"])
def test_what_we_did_not_write_is_not_replaced(tmp_path, name):
    write_class(tmp_path / "class", {"a": EMPTY})
    before = contents(write_folder(tmp_path / "out", {name: "mine"}))
    done = dicegrader("grade", "class", "--out", "out", cwd=tmp_path)
    assert (done.returncode, name.partition("/")[0] in done.stderr, contents(tmp_path / "out")) == (2, True, before)


def test_edits_other_batches_and_other_peoples_files_are_kept(tmp_path):
    out = write_folder(tmp_path / "out", {".download.partial": "mine"})
    regrade(tmp_path, {"a": EMPTY})
    (out / "feedback" / "a.txt").write_text("My own words")
    _, said = regrade(tmp_path, {"late": EMPTY})
    (kept,) = (out / "earlier").iterdir()
    assert contents(kept) == {"feedback": False, "feedback/a.txt": b"My own words"}
    assert f"feedback/a.txt are kept in out/earlier/{kept.name}" in said

    (out / "feedback" / "b.txt").write_text("mine")
    shutil.rmtree(tmp_path / "class")
    write_class(tmp_path / "class", {"b": EMPTY})
    assert dicegrader("grade", "class", "--out", "out", cwd=tmp_path).returncode == 2
    (out / "feedback" / "b.txt").rename(out / "feedback" / "mine.txt")
    reports = {name: (out / name).read_bytes() for name in ("grades.csv", "report.html", "feedback/late.txt")}
    _, said = regrade(tmp_path, {})
    (batch,) = set((out / "earlier").iterdir()) - {kept}
    assert reports.items() <= contents(batch).items() and f"out/earlier/{batch.name}" in said
    assert sorted(contents(out / "feedback")) == ["b.txt", "mine.txt"] and (out / ".download.partial").exists()


def test_decisions_belong_to_their_lab_and_their_file(tmp_path):
    write_folder(tmp_path, {"one.csv": "id,score\na,50\n", "two.csv": "id,adjust\nb,+5\n"})
    regrade(tmp_path, {"a": EMPTY, "b": EMPTY}, "--overrides", "one.csv")
    scores, said = regrade(tmp_path, {}, "--overrides", "two.csv")
    assert scores == {"a": 50, "b": 5} and said.endswith("  b: 0 to 5, because your override was added.\n")
    scores, said = regrade(tmp_path, {}, "--lab", "yahtzee")
    assert scores == {"a": 0, "b": 0} and "2 decisions made for another lab" in said and "reports are kept in" in said
    (tmp_path / "two.csv").write_text("id,adjust\n")
    assert regrade(tmp_path, {}, "--lab", "dice", "--overrides", "two.csv")[0] == {"a": 50, "b": 0}


def test_a_regrade_ends_with_what_changed_and_a_resubmission_goes_on_review(tmp_path):
    lab = lab_file(tmp_path, 'accept.nothing = "Bupkis"')
    (tmp_path / "mine.csv").write_text("id,score\nb,50\n")
    students = {"a": solution('"Nothing"', '"Bupkis"'), "b": EMPTY, "c": EMPTY}
    assert regrade(tmp_path, students, "--lab", lab, "--overrides", "mine.csv")[0] == {"a": 110, "b": 50, "c": 0}
    assert read_results(tmp_path / "out")["b"]["review"] == []
    scores, said = regrade(tmp_path, {"b": SOLUTION, "c": SOLUTION}, "--lab", "dice", "--overrides", "mine.csv")
    heading, first, second = said.splitlines()[-3:]
    assert heading == "2 scores changed since the last run:"
    assert first.startswith(f"  a: 110 to {scores['a']:g}, because the last run had --lab {lab}, and this one has dice")
    assert second == "  c: 0 to 110, because the submission changed."
    (item,) = read_results(tmp_path / "out")["b"]["review"]
    assert (scores["b"], item["reason"], "earns 110" in item["message"]) == (50, "resubmitted", True)


def test_the_overrides_that_the_first_release_kept_stay_with_their_lab(tmp_path):
    out = shutil.copytree(DATA / "format-1" / "folder", tmp_path / "out")
    shutil.copy(DATA / "format-1" / "results.json", out)
    assert regrade(tmp_path, {"student-h": EMPTY}, "--lab", "yahtzee")[0] == {"student-h": 0}
    assert regrade(tmp_path, {}, "--lab", "dice")[0] == {"student-h": 60}
    assert "One missing semicolon" in (out / "feedback" / "student-h.txt").read_text()


def test_a_late_penalty_is_shown_apart(tmp_path):
    write_folder(tmp_path / "class", {f"{name}_9001_Dice.java": SOLUTION for name in ("one_101", "two_LATE_102")})
    scores, said = regrade(tmp_path, {}, "--lab", lab_file(tmp_path, "late.percent = 10"))
    assert scores == {"101": 110, "102": 99} and "Canvas will take its own" in said
    assert "gave the program 110.\n  Late penalty: -11." in (tmp_path / "out" / "feedback" / "102.txt").read_text()


def test_a_file_that_cannot_be_replaced_is_named(tmp_path):
    write_folder(tmp_path, {"grades.csv/inside": ""})
    with pytest.raises(OSError) as raised:
        write_atomically(tmp_path / "grades.csv", "")
    assert raised.value.filename == str(tmp_path / "grades.csv")

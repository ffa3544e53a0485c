"""`dicegrader review` through its own requests: who may ask, what follows a decision, and what survives a kill."""

import json
import shutil
import threading
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import psutil
import pytest

from dicegrader.decisions.record import read_decisions
from dicegrader.grading.out_folder import OutFolder
from tests.dicegrader.lms.exports import CANVAS, ungraded
from tests.dicegrader.programs import DATA, SOLUTION, grade, lab_file, main_of, read_results, solution
from tests.dicegrader.report.results import student
from tests.dicegrader.review.desks import reviewing, saved_class
from tests.support import dicegrader


@pytest.fixture
def out(tmp_path):
    return saved_class(tmp_path, [student("101", 40), student("102")], ungraded(CANVAS).encode())


def test_only_the_owner_gets_in(out):
    with reviewing(out) as desk:
        listening = [each.laddr.ip for each in psutil.Process(desk.process.pid).net_connections()]
        assert listening == ["127.0.0.1"]
        way_in = Path(unquote(urlsplit(desk.opened()).path))
        assert desk.address in way_in.read_text() and way_in.parent.stat().st_mode & 0o077 == 0

        request = {"students": {"101": "w"}, "score": "1"}
        for body in (None, request):
            refusals = [
                desk.ask(body, desk.address.partition("?")[0]),
                desk.ask(body, desk.address[:-1]),
                desk.ask(body, Origin="http://site.example"),
                desk.ask(body, Host="site.example"),
            ]
            assert [status for status, _ in refusals] == [403, 403, 403, 400]
        assert desk.ask(request, **{"Content-Type": "text/plain"})[0] == 415
    assert read_decisions(out) == [] and not way_in.exists()


def test_every_report_follows_a_decision_and_a_doubtful_one_is_refused(out):
    with reviewing(out) as desk:
        desk.decide(students={"101": "w"}, score="80", comment="Agreed")
        assert "101,0040001,sone,CS-01,40.00\n" in (out / "gradebook.csv").read_text()
        assert b"Score: 80 of 100" in zipfile.ZipFile(out / "feedback.zip").read("101.txt")
        assert all("Agreed" in (out / name).read_text() for name in ("feedback/101.txt", "grades.csv", "report.html"))
        for request, message in (
            ({"students": {"101": "other work"}, "score": "1"}, "has changed"),
            ({"students": {"999": "w"}, "score": "1"}, "has changed"),
            ({"students": {"101": "w"}, "mended_less": "1"}, "has changed"),
            ({"accept": [["nothing", "Zilch"]]}, "has changed"),
            ({"students": {"101": "w"}, "score": "NaN"}, "plain number"),
            ({"students": {"101": "w"}, "comment": " "}, "nothing to save"),
            ({"undo": "gone"}, "undone already"),
        ):
            status, said = desk.ask(request)
            assert (status, message in said) == (400, True)
        with OutFolder(out).held():
            assert "Another run" in desk.ask({"students": {"101": "w"}, "score": "1"})[1]

        edited = (out / "decisions.toml").read_text().replace("80.0", "81")
        (out / "decisions.toml").write_text(edited)
        desk.decide(students={"102": "w"}, adjust="-1")
    assert [each["score"] for each in read_results(out).values()] == [81, 109]
    assert not (out / "earlier").exists()


def test_kill_9_during_a_save_loses_no_earlier_decision(out):
    def keep_deciding(desk):
        with suppress(OSError):
            while True:
                comment = f"Comment {len(sent)} " + "x" * 3000
                sent.append(comment)
                desk.decide(students={"101": "w"}, comment=comment)
                answered.append(comment)

    sent, answered = [], []
    # While the decisions or a report are being replaced, as the partial file shows.
    for folder in (out, out / "feedback"):
        with reviewing(out) as desk:
            wanted = len(answered) + 2
            decider = threading.Thread(target=keep_deciding, args=[desk])
            decider.start()
            while decider.is_alive() and not (len(answered) >= wanted and any(folder.glob("*.partial"))):
                time.sleep(0)
            desk.process.kill()
            decider.join()
        assert len(answered) >= wanted and set(answered) <= {each.comment for each in read_decisions(out)}
    with reviewing(out):
        assert all(each.comment in (out / "feedback" / "101.txt").read_text() for each in read_decisions(out))
    assert not any(out.rglob("*.partial")) and not (out / "earlier").exists()


def test_a_wording_accepted_for_the_class_outlasts_the_download_and_a_regrade(tmp_path):
    def scores():
        return [(each["score"], len(each["review"])) for each in read_results(tmp_path / "out").values()]

    slang = solution('"Nothing"', '"Bupkis"')
    first = grade(tmp_path, {"a": slang, "b": SOLUTION}, "--quick")["a"]
    assert first["score"] < 110 and len(first["review"]) == 1
    (tmp_path / "class").rename(tmp_path / "gone")
    with reviewing(tmp_path / "out") as desk:
        desk.decide(accept=[["nothing", "Bupkis"]])
        assert scores() == [(110, 0), (110, 0)]
        desk.undo_last()
        assert scores()[0] == (first["score"], len(first["review"]))
        desk.decide(accept=[["nothing", "Bupkis"]])
    grade(tmp_path, {"a": slang, "late": slang}, "--quick")
    assert scores() == [(110, 0), (110, 0)]


@pytest.mark.slow
def test_own_words_are_refused_for_the_class_unless_the_lab_has_changed(tmp_path):
    program = 'System.out.println(new Scanner(System.in).nextInt() > 5 ? "{}" : "{}");'
    (tmp_path / "Main.java").write_text(main_of(program.format("Pass", "Fail")))
    lab = lab_file(tmp_path, 'reference = "Main.java"\n[[cases]]\nstdin = "${1..10}"\n')
    before = grade(tmp_path, {"a": {"Main.java": main_of(program.format("Banana", "Cherry"))}}, "--lab", lab)["a"]
    assert (before["score"], len(before["review"])) == (90, 2)
    with reviewing(tmp_path / "out") as desk:
        desk.decide(accept=[["Fail", "Cherry"]])
        assert [item["shape"] for item in read_results(tmp_path / "out")["a"]["review"]] == ['"Banana" for "Pass"']
        text = lab.read_text()
        lab.write_text(text.replace("10", "20"))
        desk.decide(refuse=[["Pass", "Banana"]])
        assert "has changed since the class was graded" in desk.ask()[1]
        assert read_results(tmp_path / "out")["a"]["score"] == 90
        lab.write_text(text)
        desk.decide(refuse=[["Pass", "Banana"]])
    after = read_results(tmp_path / "out")["a"]
    assert after["score"] < 70 and after["review"] == []


def test_a_folder_of_the_first_release_opens(tmp_path):
    out = shutil.copytree(DATA / "format-1" / "folder", tmp_path / "out")
    shutil.copy(DATA / "format-1" / "results.json", out)
    with reviewing(out) as desk:
        assert "Score set to 60." in desk.ask()[1] and not (out / "earlier").exists()
        desk.decide(students={"student-a": ""}, adjust="-1")
    stored = json.loads((DATA / "format-1" / "results.json").read_text())["submissions"]
    assert [each["score"] for each in read_results(out).values()] == [109, *(each["score"] for each in stored[1:])]
    assert next(out.glob("earlier/*/results.json")).read_bytes() == (DATA / "format-1" / "results.json").read_bytes()


def test_a_folder_without_results_is_refused(tmp_path):
    done = dicegrader("review", cwd=tmp_path)
    assert (done.returncode, "no results in results" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])

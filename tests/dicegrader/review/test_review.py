"""`dicegrader review` through its own requests: who may ask, what follows a decision, and what survives a kill."""

import html
import json
import os
import re
import shutil
import subprocess
import threading
import time
import zipfile
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest

from dicegrader.classroom.out_folder import OutFolder
from dicegrader.decisions.record import read_decisions
from dicegrader.model.results import Repair
from tests.dicegrader.lms.exports import CANVAS, ungraded
from tests.dicegrader.programs import DATA, SOLUTION, grade, lab_file, main_of, read_results, solution
from tests.dicegrader.report.results import student
from tests.dicegrader.report.results import ungraded as no_score
from tests.dicegrader.review.desks import reviewing, saved_class
from tests.support import dicegrader, unavailable


@pytest.fixture
def out(tmp_path):
    return saved_class(tmp_path, [student("101", 40), student("102")], ungraded(CANVAS).encode())


def test_only_the_owner_gets_in(out):
    with reviewing(out) as desk:
        listening = [each.laddr.ip for each in psutil.Process(desk.process.pid).net_connections()]
        assert listening == ["127.0.0.1"]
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
    assert read_decisions(out) == []


def test_the_browser_is_given_a_web_address_that_is_good_once_and_is_not_the_key(out):
    with reviewing(out) as desk:
        site, _, key = desk.address.partition("/?key=")
        assert desk.opened().startswith(site) and key not in desk.opened()
        assert desk.ask(address=desk.opened() + "x")[0] == 403
        assert [desk.ask(address=desk.opened())[0] for _ in range(2)] == [200, 403]


def test_another_user_of_the_machine_cannot_use_that_address(out):
    if os.geteuid():
        unavailable("only root can act as another user")
    with reviewing(out) as desk:
        address = urlsplit(desk.opened())
        asking = f"GET {address.path} HTTP/1.0\r\nHost: localhost\r\n\r\n"
        talk = f"exec 3<>/dev/tcp/127.0.0.1/{address.port}; printf '{asking}' >&3; cat <&3"
        assert b"403" in subprocess.run(["bash", "-c", talk], user=65534, capture_output=True, cwd="/").stdout
        assert desk.ask(address=desk.opened())[0] == 200


def test_the_key_that_reads_cannot_decide_or_find_the_other(out):
    with reviewing(out) as desk:
        site, _, key = desk.address.partition("/?key=")
        query = "?read=" + re.search(r'data-read-key="([^"]+)', desk.ask()[1])[1]
        status, page = desk.ask(address=f"{site}/{query}")
        assert (status, key in page) == (200, False)
        assert desk.ask({"students": {"101": "w"}, "score": "1"}, f"{site}/{query}")[0] == 403
        assert desk.ask(address=f"{site}/gradebook.csv{query}") == (200, (out / "gradebook.csv").read_text())
        assert [desk.ask(address=f"{site}/{name}")[0] for name in ("gradebook.csv", f"decisions.toml{query}")] == [
            403,
            404,
        ]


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


def test_own_words_are_refused_by_the_lab_as_it_was_graded_wherever_its_file_has_gone(tmp_path):
    program = 'System.out.println(new Scanner(System.in).nextInt() > 5 ? "{}" : "{}");'
    (tmp_path / "Main.java").write_text(main_of(program.format("Pass", "Fail")))
    lab = lab_file(tmp_path, 'reference = "Main.java"\n[[cases]]\nstdin = "${1..10}"\n')
    before = grade(tmp_path, {"a": {"Main.java": main_of(program.format("Banana", "Cherry"))}}, "--lab", lab)["a"]
    assert (before["score"], len(before["review"])) == (90, 2)
    lab.unlink()
    (tmp_path / "Main.java").unlink()
    with reviewing(tmp_path / "out") as desk:
        desk.decide(refuse=[["Fail", "Cherry"]])
        one_refused = read_results(tmp_path / "out")["a"]
        desk.decide(refuse=[["Pass", "Banana"]])
    both_refused = read_results(tmp_path / "out")["a"]
    assert [item["shape"] for item in one_refused["review"]] == ['"Banana" for "Pass"']
    assert 90 > one_refused["score"] > both_refused["score"] and both_refused["review"] == []


def test_a_program_that_is_graded_as_mended_is_judged_as_mended(tmp_path):
    def result():
        return read_results(tmp_path / "out")["a"]

    broken = solution('"Nothing"', '"Bupkis"', "printStraight(counts);", "printStraight(counts)")
    earned = grade(tmp_path, {"a": broken}, "--quick", repair=True)["a"]["repair"]["score"]
    with reviewing(tmp_path / "out") as desk:
        desk.decide(students={"a": result()["work"]}, mended_less="10")
        assert (result()["score"], [item["shape"] for item in result()["review"]]) == (earned - 10, ["Bupkis"])
        feedback = (tmp_path / "out" / "feedback" / "a.txt").read_text()
        assert f"With the repair, the program earns {earned:g}:" in feedback
        assert earned < 110 and "--- multiples: " in feedback and "Bupkis" in feedback
        desk.decide(accept=[["nothing", "Bupkis"]])
        assert (result()["score"], result()["review"]) == (100, [])
    assert grade(tmp_path, {}, "--no-repair", repair=True)["a"]["score"] == 100
    # Even work that was handed in since, for which no repair is known.
    assert grade(tmp_path, {"a": "// Again\n" + broken})["a"]["score"] == 100


def test_a_slip_is_questioned_and_saved_only_if_it_is_meant(tmp_path):
    mendable = student("102", 80, repair=Repair((), 105))
    out = saved_class(tmp_path, [student("101", 40), mendable, no_score("103", "rejected", None)])
    everyone = {"101": "w", "102": "w", "103": "w"}
    with reviewing(out) as desk:
        for students, typed, field, doubt in (
            ({"101": "w"}, {"score": "800"}, "score", "makes the score 800"),
            ({"102": "w"}, {"adjust": "+15"}, "adjust", "makes the score 115"),
            ({"101": "w"}, {"adjust": "-300"}, "adjust", "more than all"),
            ({"102": "w"}, {"mended_less": "5"}, "mended_less", "changes nothing"),
            (everyone, {"adjust": "1"}, "adjust", "103: There is no score to adjust"),
        ):
            answer = desk.refusal(students=students, **typed)
            assert (answer["field"], answer["question"], doubt in answer["message"]) == (field, True, True)
        assert not desk.refusal(students={"102": "w"}, score="5", mended_less="1", sure=True)["question"]
        assert read_decisions(out) == []
        assert "101, 60 to 120" in desk.decide(students={"101": "w"}, score="120", sure=True)["message"]
        desk.decide(students={"102": "w"}, adjust="1")
        assert "decided before: Adjusted by +1" in desk.refusal(students={"102": "w"}, mended_less="1")["message"]
        assert "decided before: Score set to 120" in desk.refusal(students=everyone, score="50")["message"]


def test_a_decision_typed_into_the_file_counts_or_is_named(out):
    def typed(lab, student):
        return f'[[decision]]\nlab = "{lab}"\nstudent = {student}\nscore = 7\n'

    out = saved_class(out.parent, [student("bob"), student("101"), student("cy", name="Student Cy"), student("dee")])
    entries = [typed("dice", '"Bob"'), typed("Dice", 101), typed("dice", '"Cy, Student"'), typed("dice", '"deee"')]
    (out / "decisions.toml").write_text("\n".join(["format = 1", *entries, typed("dise", '"dee"')]))
    with reviewing(out) as desk:
        page = html.unescape(desk.ask()[1])
    assert [each["score"] for each in read_results(out).values()] == [7, 7, 7, 110]
    assert '"deee" (is it "dee"?)' in page and 'another lab, "dise"' in page


@pytest.fixture
def released(tmp_path):
    """A course folder as commit 335e368 left it, after each kind of decision."""
    return shutil.copytree(DATA / "decisions-1" / "course" / "week3", tmp_path / "week3")


def test_a_folder_of_the_second_release_opens_with_every_decision(released):
    out = released / "results"
    gradebook = (out / "gradebook.csv").read_text()
    with reviewing(out) as desk:
        page = html.unescape(desk.ask()[1])
        for said in ('Refused "Banana"', "less 10", "Second thought", "See me", "Settled: no source", "Agreed in"):
            assert said in page
        # Its lab file is not where it was, and that release kept no copy.
        assert "cannot be judged again" in desk.refusal(refuse=[["Fail", "Cherry"]])["message"]
        desk.decide(students={"104": read_results(out)["104"]["work"]}, comment="Nothing was handed in")
        assert (out / "gradebook.csv").read_text() == gradebook
    with reviewing(out) as desk:
        desk.decide(students={"103": read_results(out)["103"]["work"]}, adjust="1")
    assert read_results(out)["103"]["score"] == 91.5 + 3 + 1
    assert "First thought" not in (out / "feedback" / "103.txt").read_text()


def test_a_folder_of_the_second_release_is_regraded_with_every_decision(released):
    before = read_results(released / "results")
    course = released.rename(released.with_name("renamed"))
    assert "no longer at" in dicegrader("grade", "class", cwd=course).stderr
    done = dicegrader("grade", "class", "--lab", "lab.toml", cwd=course)
    after = read_results(course / "results")
    assert [after[key]["score"] for key in ("102", "104", "105")] == [90, 0, 60], done.stderr
    assert (after["103"]["override"]["adjust"], after["104"]["review"]) == (3, [])
    assert after["101"]["score"] < 90 and [each["shape"] for each in after["101"]["review"]] == ['"Cherry" for "Fail"']
    assert (
        before.keys() == after.keys() and '"Five, Student",105,A,30' in (course / "results/gradebook.csv").read_text()
    )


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


def test_one_click_gives_back_what_another_order_has_cost(tmp_path):
    def program(first, second):
        return {
            "Main.java": main_of(
                f'int n = new Scanner(System.in).nextInt(); System.out.println({first} + " " + {second});'
            )
        }

    (tmp_path / "Main.java").write_text(program("n / 7", "n % 7")["Main.java"])
    lab = lab_file(tmp_path, 'reference = "Main.java"\n[[cases]]\nstdin = "${50..90}"')
    before = grade(tmp_path, {"a": program("n % 7", "n / 7")}, "--lab", lab)["a"]
    with reviewing(tmp_path / "out") as desk:
        button = re.search(r'data-send="([^"]*gives_values[^"]*)"', desk.ask()[1])
        desk.decide(**json.loads(html.unescape(button[1])))
    after = read_results(tmp_path / "out")["a"]
    assert before["criteria"]["values"]["points"] < 50 and after["review"] == []
    assert after["score"] == pytest.approx(before["score"] + 85 - before["criteria"]["values"]["points"])


def test_a_doubtful_block_is_left_out_for_everyone_at_once(tmp_path):
    program = "int n = new Scanner(System.in).nextInt(); System.out.println({});"
    (tmp_path / "Main.java").write_text(main_of(program.format("n * n")))
    blocks = '[[cases]]\nstdin = "${1..10}"\n[[cases]]\nname = "below 0"\ndoubtful = true\nstdin = "${-5..-1}"'
    lab = lab_file(tmp_path, f'reference = "Main.java"\n{blocks}')
    answers = {"only": "n < 0 ? 0 : n * n", "also": "n < 2 ? 0 : n * n"}
    before = grade(
        tmp_path, {name: {"Main.java": main_of(program.format(each))} for name, each in answers.items()}, "--lab", lab
    )
    assert [[item["reason"] for item in before[name]["review"]] for name in answers] == [["doubtful-block"], []]
    with reviewing(tmp_path / "out") as desk:
        desk.decide(refuse=[["[[cases]]", "below 0"]])
        after = read_results(tmp_path / "out")
        desk.undo_last()
    assert (after["only"]["score"], after["only"]["review"], after["also"]["cases"]) == (100, [], 10)
    assert before["also"]["score"] < after["also"]["score"] < 100
    assert read_results(tmp_path / "out")["only"]["score"] == before["only"]["score"] < 100


def test_a_block_that_does_not_count_lists_those_who_fail_it_until_it_is_counted(tmp_path):
    program = "int n = new Scanner(System.in).nextInt(); System.out.println({});"
    (tmp_path / "Main.java").write_text(main_of(program.format("n * n")))
    blocks = '[[cases]]\nstdin = "${1..10}"\n[[cases]]\nname = "below 0"\ncounts = false\nstdin = "${-5..-1}"'
    lab = lab_file(tmp_path, f'reference = "Main.java"\n{blocks}')
    before = grade(tmp_path, {"a": {"Main.java": main_of(program.format("n < 0 ? 1 / 0 : n * n"))}}, "--lab", lab)["a"]
    assert (before["score"], [item["reason"] for item in before["review"]]) == (100, ["uncounted-block"])
    with reviewing(tmp_path / "out") as desk:
        desk.decide(accept=[["[[cases]]", "below 0"]])
    after = read_results(tmp_path / "out")["a"]
    assert (after["score"] < 100, after["review"]) == (True, [])

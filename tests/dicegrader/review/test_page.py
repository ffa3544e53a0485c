"""Deciding on the review page, in headless Chromium and Firefox, against the real server."""

import csv
import signal
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest
from selenium.webdriver.common.keys import Keys

from dicegrader.model.code import Likeness
from dicegrader.model.results import Repair
from dicegrader.model.submissions import SourceFile
from tests.dicegrader.lms.exports import CANVAS, ungraded
from tests.dicegrader.programs import SOLUTION, grade, solution
from tests.dicegrader.report.results import CLASS, student
from tests.dicegrader.review.desks import reviewing, saved_class

THREE = [student(key, 40) for key in "abc"]


@pytest.fixture
def page(page, tmp_path):
    def review(students, first=None, export=None):
        page.out = saved_class(tmp_path, students, export) if students else tmp_path / "out"
        page.desk = stack.enter_context(reviewing(page.out))
        page.browser.get(page.desk.opened())
        page.wait_for(lambda: any(page.texts("#shown")))
        if first:
            page.link("#class", first).click()
            page.wait_for_student(first)

    def saved():
        page.wait_for(lambda: page.find("body").get_attribute("aria-busy") != "true")
        with (page.out / "grades.csv").open(encoding="utf-8-sig") as file:
            return {row["id"]: row["score"] for row in csv.DictReader(file)}

    with ExitStack() as stack:
        page.review, page.saved = review, saved
        page.feedback = lambda key: (page.out / "feedback" / f"{key}.txt").read_text()
        page.value = lambda field: page.find(f"#{field}").get_attribute("value")
        page.status = lambda: page.texts("body > .status")[0]
        yield page
        page.browser.get("about:blank")


def test_settling_grades(page):
    def to_review():
        return dict(zip(page.texts("#overview dt"), page.texts("#overview dd"), strict=True))["To review"]

    page.review([each for each in CLASS if not each.override])
    page.press("j", "r")
    page.saved()
    assert (page.groups("#review"), to_review()) == ([["s4"], ["s9"], ["s10"]], "3")
    page.press("j", "s")
    page.saved()
    assert page.groups("#review") == [["s4"], ["s10"]]
    page.press("u")
    page.saved()

    page.link("#review", "s9").click()
    page.press("m")
    assert (page.saved()["s9"], page.texts("#student-score")) == ("105", ["105 of 100"])
    page.press("c", "Half typed", Keys.TAB, "n")
    page.wait_for_student("s10")
    page.press("g", "+5", Keys.ENTER)
    assert page.saved()["s10"] == "" and "adjust" in page.find("#problem").text
    page.press(Keys.END, Keys.BACKSPACE * 2, "70", Keys.ENTER)
    assert page.saved()["s10"] == "70"
    page.press("d", "-2,5", Keys.ENTER)
    assert page.saved()["s10"] == "67.5"
    page.find("#comment").send_keys("<b>See me</b>")
    page.find("#save").click()
    page.saved()
    assert "comment: <b>See me</b>\n" in page.feedback("s10") and "Half typed" not in page.feedback("s10")

    page.browser.refresh()
    page.wait_for_student("s10")
    assert page.texts("#student-score") == ["67.5 of 100"]
    page.find("dialog .callout.info:nth-of-type(4) button").click()
    assert page.saved()["s10"] == "70"
    page.browser.back()
    page.wait_for_student(None)
    assert (page.groups("#review"), to_review()) == ([["s4"]], "1")
    page.desk.process.kill()
    page.press("u")
    page.wait_for(lambda: "Not saved" in page.status())

    page.browser.get((page.out / "report.html").as_uri())
    assert (to_review(), len(page.texts("#decided article")), page.texts("[data-send], form")) == ("1", 6, [])


def test_one_save_takes_all_that_is_filled_in_and_typing_on_runs_no_command(page):
    page.review(THREE, "a")
    page.press("d", "+5", "c", "Good work", Keys.ENTER)
    assert page.saved()["a"] == "65" and "comment: Good work" in page.feedback("a")
    page.press("under", Keys.ESCAPE)
    page.wait_for_student(None)
    assert (page.saved()["a"], page.texts("#drafts a")) == ("65", ["a"])
    page.browser.refresh()
    page.link("#drafts", "a").click()
    assert page.value("comment") == "under" and page.find("#draft").is_displayed()
    page.press("d", "+3", Keys.ENTER, "use a semicolon")
    assert page.saved()["a"] == "68" and "Good work\nunder" in page.feedback("a")
    assert page.texts("#drafts a") == []


def test_what_is_entered_during_a_slow_save_is_saved_in_order_or_given_back(page):
    page.review(THREE, "a")
    with page.desk.slow():
        page.press("d", "5", Keys.ENTER, "d", "5", Keys.ENTER, "n")
        page.press("c", "Why", Keys.TAB, "g", "800", Keys.ENTER, "n")
        page.press("g", "70", Keys.ENTER, "c", "Half typ")
    assert page.saved() == {"a": "70", "b": "60", "c": "70"}
    page.press("ed")
    assert page.value("comment") == "Half typed" and "Not saved for b" in page.status()
    page.press(Keys.TAB, "p")
    assert (page.value("score"), page.value("comment")) == ("800", "Why")
    assert "only 110 points" in page.find("#problem").text
    page.find("#anyway").click()
    assert page.saved()["b"] == "800" and "Why" in page.feedback("b")


def test_a_reload_during_a_slow_save_loses_nothing_and_adds_nothing_twice(page):
    page.review(THREE, "a")
    with page.desk.slow():
        page.press("d", "5", Keys.ENTER, "n", "d", "3", Keys.ENTER)
        page.browser.execute_script(
            "window.addEventListener('beforeunload', (e) => e.stopImmediatePropagation(), true)"
        )
        threading.Timer(0.5, page.desk.process.send_signal, [signal.SIGCONT]).start()
        page.browser.refresh()
    page.wait_for(lambda: page.texts("#student-score") == ["63 (53 of 100, plus 10 extra credit)"])
    assert page.saved() == {"a": "65", "b": "63", "c": "60"}


def test_undo_says_what_it_undid_and_what_no_longer_counts_is_shown(page):
    page.review(THREE, "a")
    with page.desk.slow():
        page.press("d", "5", Keys.ENTER, "g", "80", Keys.ENTER, "u")
    assert page.saved()["a"] == "65" and "Undone. a, 80 to 65: Score set to 80." in page.status()
    assert page.texts("dialog del") == ["Score set to 80."]
    page.press("y")
    assert (page.saved()["a"], page.texts("dialog del")) == ("80", ["Adjusted by +5."])
    assert "No longer counts" in page.find("#student-summary").text
    with page.desk.slow():
        page.press("g", "eighty", Keys.ENTER, "u")
    assert page.saved()["a"] == "80"


def test_two_tabs_and_a_link_for_a_colleague(page):
    page.review(THREE, "a")
    link, first = page.browser.current_url, page.browser.current_window_handle
    assert page.desk.address.partition("key=")[2] not in link + page.browser.page_source
    page.browser.switch_to.new_window("tab")
    try:
        page.browser.get(link)
        page.wait_for_student("a")
        page.press("d", "5", Keys.ENTER)
        page.saved()
        second = page.browser.current_window_handle
        page.browser.switch_to.window(first)
        page.press("d", "3", Keys.ENTER)
        assert page.saved()["a"] == "68"
        page.desk.decide(students={"a": "w"}, adjust="1", comment="From elsewhere")
        page.press("g", "50", Keys.ENTER)
        assert page.saved()["a"] == "69" and "From elsewhere" in page.find("#problem").text
        page.browser.switch_to.window(second)

        # As in a browser that never had the printed address.
        page.browser.execute_script("localStorage.clear()")
        page.browser.refresh()
        page.wait_for_student("a")
        page.press("u")
        assert (page.saved()["a"], page.find("#decide").is_displayed()) == ("69", False)
    finally:
        for handle in set(page.browser.window_handles) - {first}:
            page.browser.switch_to.window(handle)
            page.browser.close()
        page.browser.switch_to.window(first)


def test_deciding_for_a_group(page):
    mendable = [student(key, 10, repair=Repair((), 110), name=f"Late {key}") for key in "xyz"]
    page.review([*THREE, *mendable, student("right")])
    page.find("#mistakes [data-group]").click()
    page.find("[data-member=c]").click()
    page.press("d", "+3", Keys.TAB, "Unclear handout", Keys.ESCAPE)
    page.wait_for(lambda: not page.texts("dialog[open]"))
    page.find("#mistakes [data-group]").click()
    page.press("c", Keys.ENTER)
    assert list(page.saved().values()) == ["63", "63", "60", "33", "33", "33", "110"]
    assert "Unclear handout" in page.feedback("z") and "5 students" in page.status()
    page.press(Keys.TAB, "u")
    assert list(page.saved().values()) == ["60", "60", "60", "30", "30", "30", "110"]

    page.press(Keys.ESCAPE)
    page.wait_for(lambda: not page.texts("dialog[open]"))
    page.link("#class", "Late x").click()
    page.find("#mended_less").send_keys(Keys.BACKSPACE, "12", Keys.ENTER)
    assert page.saved()["x"] == "98"
    page.press("m")
    assert page.saved()["x"] == "98" and "changes nothing" in page.find("#problem").text
    page.browser.get(page.desk.address + "#search=late")
    page.find("#for-shown").click()
    page.find("[data-member=x]").click()
    page.press("m")
    assert list(page.saved().values()) == ["60", "60", "60", "98", "98", "98", "110"]


def test_all_wordings_are_accepted_at_once(page, tmp_path):
    slang = {"a": solution('"Nothing"', '"Bupkis"'), "b": solution('"Nothing"', '"Zippo"')}
    assert all(each["score"] < 110 for each in grade(tmp_path, slang, "--quick").values())
    page.review(None)
    page.find("#review > .actions button").click()
    assert (page.saved(), page.groups("#review")) == ({"a": "110", "b": "110"}, [])


def test_a_pair_is_settled_with_a_note_that_no_student_gets(page):
    own_line = "        System.exit(0);"
    copy = SOLUTION.replace("counts", "tally").replace("        printStraight(tally);", own_line)
    pair = [
        replace(student(key), sources=(SourceFile("Dice.java", text),), similar=(Likeness(other, 0.9),))
        for key, other, text in (("101", "102", SOLUTION), ("102", "101", copy))
    ]
    page.review(pair, export=ungraded(CANVAS).encode())
    assert page.texts("#upload li a") == ["gradebook.csv", "feedback.zip"]
    page.find("#similar a").click()
    shared = page.texts(".pair > :last-child .shared")
    assert own_line not in shared and any("tally" in line for line in shared)
    page.press("c", "Lab partners", Keys.ENTER)
    page.saved()
    assert page.texts("#similar .badge") == ["Settled"] and "Similar" not in page.texts("#class .badge")
    page.link("#student-summary h3", "102").click()
    assert "Private note: Lab partners" in page.find("#student-summary").text
    for report in ("feedback/101.txt", "feedback/102.txt", "grades.csv", "gradebook.csv", "results.json"):
        assert "partners" not in (page.out / report).read_text()

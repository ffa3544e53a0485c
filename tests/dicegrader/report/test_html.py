"""report.html in headless Chromium."""

import os
import shutil
from dataclasses import replace

import pytest
import tomli
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from dicegrader.model.results import (
    ClassResults,
    Criterion,
    CriterionResult,
    Diagnosis,
    Example,
    GroupResult,
    Override,
    ReviewItem,
    SubmissionResult,
)
from dicegrader.model.submissions import SourceFile
from dicegrader.report.html import write_html
from tests.support import unavailable

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1280,900"
)
CRITERIA = (Criterion("total", 90, "The sum"), Criterion("format", 10, "The layout"), Criterion("bonus", 10, "", True))
SOURCE = (
    'public class Dice {\r\n  /* a "new"\r\n     class */\r\n\tString url = "http://x\\"y"; int n = 6; // if\r\n}\r\n'
)
EXAMPLE = Example(
    "32",
    "Enter seed:\nThe dice totaled 18\nFull house\n",
    "Enter seed:\nThe dice\u00a0totaled 16 \t\nFull house\nBye\x1b\n",
    "The total is wrong.",
    "java.lang.ArithmeticException",
    "echo 32 | java Dice",
)


def student(key, total=90, example=EXAMPLE, **fields):
    wrong = total < 90
    criteria = {
        "total": CriterionResult(total, 90, int(wrong), example if wrong else None),
        "format": CriterionResult(10, 10, 0),
        "bonus": CriterionResult(10, 10, 0),
    }
    groups = {"Full house": GroupResult(4, int(wrong)), "Nothing": GroupResult(4, 0), "Never run": GroupResult(0, 0)}
    graded = SubmissionResult(key, score=total + 20, cases=8, criteria=criteria, groups=groups)
    return replace(graded, **{"sources": (SourceFile("Dice.java", SOURCE),), **fields})


def unreadable(wording, face):
    line, shape = wording.format(face=face), wording.replace('"', '\\"')
    return ReviewItem("unreadable-line", "Unreadable.", line, "7", wording, f'three_of_a_kind = ["{shape}"]')


CLASS = (
    student("s1", name="Stud\u00e9nt A", late=True),
    student("s2", 85),
    student("s3", 5),
    student("s4", 5, replace(EXAMPLE, input="33"), review=(unreadable('"Trips" {face}', 1),)),
    student(
        "s5", 30, diagnoses=(Diagnosis("wrong-bound", "Uses nextInt(5)."),), review=(unreadable("Trio {face}", 2),)
    ),
    student(
        "s6", 30, diagnoses=(Diagnosis("wrong-bound", "Uses nextInt(7)."),), review=(unreadable("Trio {face}", 3),)
    ),
    student("s7", 40, diagnoses=(Diagnosis("pattern", "Only two pair."),)),
    student("s8", 40, diagnoses=(Diagnosis("pattern", "Only 1s."),), score=100, override=Override(100, "Agreed.", 60)),
    SubmissionResult("s9", status="compile_error", score=0, compiler_output="Dice.java:3: error: ';' expected"),
    SubmissionResult("s10", status="grader_error"),
)


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def load(self, students, address="", **fields):
        with self.path.open("wb") as file:
            write_html(ClassResults("dice", "17", "landlock", CRITERIA, tuple(students), **fields), file)
        self.browser.get(self.path.as_uri() + address)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
        return self.browser.execute_script(script, selector)

    def rows(self):
        return self.texts("#class tbody tr:not([hidden]) a")

    def groups(self, section):
        count = len(self.texts(f"{section} article"))
        return [self.texts(f"{section} article:nth-of-type({place + 1}) a") for place in range(count)]

    def wait_for_student(self, name):
        shown = [name] if name else []
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: self.texts("dialog[open] #student-name") == shown)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (chromium and driver):
        unavailable("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in (*FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('chromium')}", *as_root):
        options.add_argument(flag)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
            yield chrome


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path / "report.html")
    assert browser.get_log("browser") == [], "a script error, or something that the page's own policy refused"


def test_the_overview_counts_the_class(page):
    page.load(CLASS, unassigned_files=("stray.java",))
    assert dict(zip(page.texts("#overview dt"), page.texts("#overview dd"), strict=True)) == {
        "Submissions": "10",
        "Median": "50",
        "Mean": "58.3",
        "Full base marks": "2",
        "To review": "5",
        "No score": "1",
        "Late": "1",
        "Overridden": "1",
    }
    assert [bar for bar in page.texts("#histogram title") if ": 0" not in bar] == [
        "0 to under 10: 1 student",
        "20 to under 30: 2 students",
        "50 to under 60: 2 students",
        "60 to under 70: 1 student",
        "exactly 100: 1 student",
        "over 100: 2 students",
    ]
    assert page.texts("#criteria td.number") == ["12%", "40.6 / 90", "100%", "10 / 10", "100%", "10 / 10"]
    assert page.texts("#groups tbody :is(th, .number)") == ["Full house", "12%", "78%", "Nothing", "100%", "100%"]
    assert page.texts("#unassigned li") == ["stray.java"]
    marks = {"Late": 1, "Override": 8, "Does not compile": 9, "No score": 10}
    assert all(mark in page.texts(f"#class tr:nth-child({row}) .badge") for mark, row in marks.items())


def test_students_are_grouped_by_mistake(page):
    page.load(CLASS)
    assert page.groups("#mistakes") == [["s2", "s3"], ["s5", "s6"], ["s4"], ["s7"], ["s8"]]


def test_groups_past_the_first_few_are_folded_away(page):
    page.load([student(f"s{number}", 5, replace(EXAMPLE, input=str(number))) for number in range(8)])
    assert "s7" not in page.find("#mistakes").text
    page.find("#mistakes summary").click()
    assert "s7" in page.find("#mistakes").text


def test_wordings_are_grouped_by_shape_and_paste_as_toml(page):
    page.load(CLASS)
    assert page.groups("#review") == [["s5", "s6"], ["s4"], ["s9"], ["s10"]]
    assert page.texts("#review .accept")[0] == 'three_of_a_kind = ["Trio {face}"]'
    assert tomli.loads(page.find("#accept").text) == {"accept": {"three_of_a_kind": ["Trio {face}", '"Trips" {face}']}}


def test_the_table_sorts_searches_and_filters(page):
    page.load(CLASS)
    page.find("#class th:nth-child(2) button").send_keys(Keys.ENTER)
    assert page.rows() == ["s9", "s3", "s4", "s5", "s6", "s7", "s8", "s2", "Stud\u00e9nt A", "s10"]
    page.find("#class th:nth-child(2) button").click()
    assert page.rows() == ["Stud\u00e9nt A", "s2", "s8", "s7", "s5", "s6", "s3", "s4", "s9", "s10"]
    assert page.texts("[aria-sort=descending]") == ["Score"]
    page.find("#search").send_keys("a STUDENT")
    assert page.rows() == ["Stud\u00e9nt A"]
    page.find("#search").send_keys(Keys.BACKSPACE * 9, "nextint")
    assert page.rows() == ["s5", "s6"]
    page.find("#search").send_keys(Keys.BACKSPACE * 7)
    Select(page.find("#view")).select_by_visible_text("No score")
    assert (page.rows(), page.texts("#shown")) == (["s10"], ["1 of 10"])


def test_a_students_page_shows_the_difference_and_the_source(page):
    page.load(CLASS, "#student-2")
    assert page.texts(".diff td.expected mark") == ["\u00b7", "18"]
    assert page.texts(".diff td.actual mark") == ["U+00A0", "16\u00b7\u2192", "ByeU+001B\u21b5"]
    assert all(text in page.find("dialog").text for text in (EXAMPLE.explanation, EXAMPLE.trace, EXAMPLE.reproduce))
    assert page.texts(".source .line") == SOURCE.splitlines()
    assert page.texts(".source .keyword") == ["public", "class", "int"]
    assert page.texts(".source .string") == ['"http://x\\"y"']
    assert page.texts(".source .comment") == ['/* a "new"', "     class */", "// if"]


def test_moving_between_students(page):
    page.load(CLASS)
    page.find("#mistakes a[href='#student-8']").click()
    page.wait_for_student("s8")
    assert "the computed score was 60. Agreed." in page.find("dialog").text
    page.find("#next").click()
    page.wait_for_student("s9")
    assert "';' expected" in page.find("dialog").text
    page.browser.back()
    page.wait_for_student(None)
    for _ in range(2):
        page.find("#class a[href='#student-10']").click()
        page.wait_for_student("s10")
        assert not page.find("#next").is_enabled()
        page.find("#close").send_keys(Keys.ESCAPE)
        WebDriverWait(page.browser, 60, 0.02).until(lambda browser: "#student" not in browser.current_url)


def test_students_text_stays_text(page):
    markup = "\"'></script><!--<script><i id=mine>{{ 1 }}&amp;"
    text = markup + "\u202e\x00\udc80"
    everywhere = student(
        text,
        5,
        Example(text, "", text, text, text, text),
        name="A" + text,
        files=(text,),
        notes=(text,),
        compiler_output=text,
        diagnoses=(Diagnosis("pattern", text),),
        review=(ReviewItem("unreadable-line", text, text, text, text, text),),
        override=Override(None, text, 25),
        sources=(SourceFile(text, text),),
    )
    page.load([everywhere], "#student-1", unassigned_files=(text,))
    assert page.texts("#mine") == []
    assert page.rows() == ["A" + markup + "\\u202e\\x00\\udc80"]
    assert page.texts(".source .line") == [markup + "U+202EU+0000U+DC80"]
    assert page.browser.execute_script("return /[\\u202e\\0]/.test(document.body.innerText)") is False


def test_the_policy_refuses_any_other_script(page):
    page.load(CLASS)
    added = page.path.with_name("added.html")
    added.write_bytes(page.path.read_bytes().replace(b"</main>", b"</main><script>document.title = 'ran'</script>"))
    page.browser.get(added.as_uri())
    assert page.browser.title == "Class report: dice"
    assert "Content Security Policy" in page.browser.get_log("browser")[0]["message"]


def test_a_class_of_a_thousand(page):
    page.load([student(f"s{number}", number % 91) for number in range(1, 1001)])
    assert len(page.rows()) == 1000
    # All but the eleven with a total of 90 share one mistake.
    assert len(page.texts("#mistakes a")) == 989
    page.find("#search").send_keys("s987")
    page.find("#class tbody tr:not([hidden]) a").click()
    page.wait_for_student("s987")
    assert page.texts("#student-score") == ["97 / 100"]


def test_an_empty_class(page):
    page.load([])
    assert page.texts("#shown") == ["0 of 0"]

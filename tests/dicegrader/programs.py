"""Java programs made by editing the reference solution, and grading them through the real command."""

import json
from pathlib import Path

from tests.support import REFERENCE, ROOT, dicegrader

DATA = Path(__file__).with_name("data")
SOLUTION = (REFERENCE / "dice" / "Dice.java").read_text()
FIRST_STATEMENT = 'System.out.print("Enter seed: ");'
LAST_STATEMENT = "printStraight(counts);"
ROLL = "random.nextInt(FACES) + 1"


def solution(*edits, before="", after="", members=""):
    """The solution with each (old, new) edit made, and code added at the start and end of main, and to the class."""
    source = SOLUTION.replace("main(String[] args)", "main(String[] args) throws Throwable")
    source = source.replace(FIRST_STATEMENT, f"{before} {FIRST_STATEMENT}")
    source = source.replace(LAST_STATEMENT, f"{LAST_STATEMENT} {after}")
    source = source.replace("    static String columns(", f"    {members} static String columns(")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def write_class(folder, submissions):
    """Each submission is the text of Dice.java, or a dict of files."""
    for student, files in submissions.items():
        for name, content in (files if isinstance(files, dict) else {"Dice.java": files}).items():
            path = folder / student / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read_results(out):
    return {each["id"]: each for each in json.loads((out / "results.json").read_text())["submissions"]}


def grade(folder, submissions, *options, **run_options):
    """Each student's entry in results.json."""
    done = dicegrader(
        "grade", write_class(folder / "class", submissions), "--out", folder / "out", *options, **run_options
    )
    assert done.returncode == 0, done.stderr
    return read_results(folder / "out")


def lab_file(folder, text):
    path = folder / "lab.toml"
    path.write_text(text)
    return path


def lost(result):
    return {name for name, criterion in result["criteria"].items() if criterion["points"] < criterion["max"]}


def codes(result):
    return [diagnosis["code"] for diagnosis in result["diagnoses"]]


def main_of(body):
    return f"import java.util.*;\npublic class Main {{ public static void main(String[] args) {{ {body} }} }}\n"


def exactly():
    """The changelog's criteria for comparing every byte, for a test whose programs signal by an extra line."""
    return (ROOT / "CHANGELOG.md").read_text().split("```toml\n")[1].split("```")[0]

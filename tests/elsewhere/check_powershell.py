"""The commands that students are given for PowerShell, run in it. `make powershell` installs it and runs these."""

import os
import shutil
import subprocess

import pytest

from tests.dicegrader.programs import DATA, grade, lab_file, main_of, solution
from tests.support import default_jdk

AWKWARD = "it's $HOME `n \u201cq\u201d \u2019 caf\u00e9 ;|& (a) {b} #c -d"
ECHO = """String line = new Scanner(System.in).nextLine(); System.out.println(String.join("|", args) + " / " + line);
    try { System.out.println(java.nio.file.Files.readString(java.nio.file.Path.of("in/a b.txt")).trim()); }
    catch (Exception missing) { }
    System.out.println(6 * line.hashCode());"""
AWKWARD_LAB = f'''
format = 2
reference = "Main.java"
[[cases]]
stdin = """{AWKWARD} ${{1..9}}\\n"""
args = ["""{AWKWARD}""", "-1.5", "007"]
files = {{ "in/a b.txt" = """{AWKWARD}\\t"x"\\nend\\n""" }}
'''


def shown_by(example, folder):
    path = f"{default_jdk().home / 'bin'}{os.pathsep}{os.environ['PATH']}"
    script = folder / "typed.ps1"
    script.write_text(example["reproduce_in_powershell"], "utf-8-sig")
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    env = {**os.environ, **quiet, "PATH": path, "LC_ALL": "C.UTF-8"}
    command = [shutil.which("pwsh"), "-NoProfile", "-File", script]
    done = subprocess.run(command, cwd=folder, env=env, input="", capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_seed(tmp_path):
    source = "package cs161.lab7;\n" + solution("totaled", "totalled")
    example = grade(tmp_path, {"a": {"lab 7/Dice.java": source}}, "--quick")["a"]["criteria"]["format"]["example"]
    assert shown_by(example, tmp_path / "class" / "a" / "lab 7") == example["actual"]


def test_input_arguments_and_files_that_are_hard_to_quote(tmp_path):
    (tmp_path / "Main.java").write_text(main_of(ECHO))
    lab = lab_file(tmp_path, AWKWARD_LAB)
    results = grade(tmp_path, {"a": {"Main.java": main_of(ECHO.replace("6 *", "7 *"))}}, "--lab", lab)
    example = results["a"]["criteria"]["values"]["example"]
    assert shown_by(example, tmp_path / "class" / "a") == example["actual"]
    assert example["actual"].count(AWKWARD) == 3


@pytest.fixture(scope="module")
def fares(tmp_path_factory):
    folder, lab = tmp_path_factory.mktemp("fares"), DATA / "format-2"
    files = {"Fare.java": (lab / "Fare.java").read_text().replace("0.15", "0.25")}
    criteria = grade(folder, {"a": files}, "--lab", lab / "lab.toml")["a"]["criteria"]
    for name in ("Money.java", "rate.txt"):
        shutil.copy(lab / name, folder / "class" / "a")
    return criteria, folder / "class" / "a"


def test_a_call(fares):
    criteria, folder = fares
    assert shown_by(criteria["tips"]["example"], folder) == criteria["tips"]["example"]["actual"]


def test_a_file_that_is_written(fares):
    criteria, folder = fares
    example = criteria["fares"]["example"]
    paid = shown_by(example, folder).splitlines()[-1]
    assert paid.startswith("Paid: ") and paid in example["actual"] and paid not in example["expected"]


def test_the_yahtzee_method(tmp_path):
    source = "package lab9; class YahtzeeBestScore { static int bestLowerScore(String[] all) { return all.length; } }"
    criteria = grade(tmp_path, {"a": {"YahtzeeBestScore.java": source}}, "--quick", "--lab", "yahtzee")["a"]["criteria"]
    example = next(each["example"] for each in criteria.values() if each["example"])
    assert shown_by(example, tmp_path / "class" / "a").strip() == example["actual"].strip()

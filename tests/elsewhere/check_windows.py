"""Grading on Windows. `make wine` runs these under Wine; on Windows itself, give this file to pytest."""

import ctypes
import shutil
import subprocess
import sys

import psutil
import pytest

from dicegrader.jvm.workbench import open_workbench
from tests.dicegrader.jvm.equipped import case_of, runner_for, switch
from tests.dicegrader.programs import DATA, read_results, solution, write_class
from tests.support import REFERENCE

DICEGRADER = [sys.executable, "-m", "dicegrader"]
UNCONFINED = ["--no-sandbox", "--no-repair"]
# Ctrl-C goes to every process on a console, so this runs on a console of its own.
PRESS_CTRL_C = """
import ctypes, pathlib, subprocess, sys, threading, time
from dicegrader.sandbox.folder import WorkingFolder
from dicegrader.sandbox.process import Supervised
waiting = [sys.executable, "-c", "print(flush=True); import time; time.sleep(600)"]
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
pipe = subprocess.PIPE
plain = subprocess.Popen(waiting, stdin=pipe, stdout=pipe, stderr=pipe)
plain.stdout.readline()
with Supervised(waiting, None, WorkingFolder(pathlib.Path.cwd()), threading.Event()) as ours:
    while not ours.receive():
        pass
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
    try:
        plain.wait(60)
    finally:
        plain.kill()
    time.sleep(1)
    print(ours.exit_status)
"""
HOLD_A_FAMILY = """
import pathlib, sys, threading
from dicegrader.sandbox.folder import WorkingFolder
from dicegrader.sandbox.process import Supervised
parent = '''import os, subprocess, sys, time
input()
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdout=subprocess.PIPE)
os.write(1, b"%d %d" % (os.getpid(), child.pid))
time.sleep(600)'''
held = Supervised([sys.executable, "-c", parent], None, WorkingFolder(pathlib.Path.cwd()), threading.Event())
held.send(b"\\n", close=True)
while not (ids := held.receive()):
    pass
print(ids.decode(), flush=True)
input()
"""


@pytest.fixture(scope="module", autouse=True)
def desktop():
    """Wine starts its desktop from the first process to need one. From a JVM, it would hold that JVM's pipes open."""
    ctypes.windll.user32.GetDesktopWindow()


def run(*arguments, **options):
    command = list(map(str, arguments))
    return subprocess.run(command, input="", capture_output=True, text=True, errors="replace", timeout=180, **options)


def graded(folder, out, *options):
    done = run(*DICEGRADER, "grade", folder, "--out", out, *UNCONFINED, *options)
    assert done.returncode == 0, done.stderr
    return read_results(out)


def test_the_reference_gets_full_marks_with_strict():
    done = run(*DICEGRADER, "check", REFERENCE / "dice" / "Dice.java", "--strict", *UNCONFINED)
    assert (done.returncode, "Score: 110 " in done.stdout) == (0, True), done.stdout + done.stderr


def test_the_example_class_gets_the_scores_that_it_gets_on_linux(tmp_path):
    results = graded(REFERENCE / "class", tmp_path, "--quick")
    assert [each["score"] for each in results.values()] == [110, 110, 100, 106.8, 53.8, 91.6, 105, 0]


def test_an_own_lab_reads_and_writes_its_files(tmp_path):
    source = (DATA / "format-2" / "Fare.java").read_text()
    submissions = {"right": source, "\u674e wrong": source.replace("fare + tip(fare)", "fare")}
    write_class(tmp_path / "class", {name: {"Fare.java": text} for name, text in submissions.items()})
    results = graded(tmp_path / "class", tmp_path / "out", "--lab", DATA / "format-2" / "lab.toml")
    failed = [[name for name, part in each["criteria"].items() if part["failed"]] for each in results.values()]
    assert failed == [[], ["fares"]]


def test_a_file_that_is_left_open_does_not_end_the_warm_runner():
    leaves_open = 'in = new Scanner(new File("n.txt")); System.out.print(in.nextDouble()); new FileWriter("log.txt");'
    cases = [case_of("go", files=(("n.txt", b"%d" % number),)) for number in range(5)]
    source = switch({"go": leaves_open}, "static Scanner in;")
    with open_workbench(None, "off") as workbench, runner_for(workbench, source, cases) as runner:
        done = runner.run(cases, warm=True)
    assert ([done.outcomes[case].stdout for case in cases], done.fresh) == ([b"%d.0" % n for n in range(5)], set())


def test_a_hang_is_stopped_and_costs_only_its_cases(tmp_path):
    write_class(tmp_path / "class", {"a": solution(after="while (counts[1] == 5) { }")})
    result = graded(tmp_path / "class", tmp_path / "out", "--quick")["a"]
    assert (result["cases"], result["criteria"]["finishes"]["failed"]) == (266, 1)


def test_a_faulty_line_is_found():
    done = run(*DICEGRADER, "check", REFERENCE / "class" / "student-d", "--quick", "--no-sandbox")
    assert "Where to look in your source" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    "arguments", [["doctor"], ["check", REFERENCE / "dice" / "Dice.java"]], ids=["doctor", "check"]
)
def test_nothing_runs_unconfined_unasked_and_wsl2_is_named(arguments):
    done = run(*DICEGRADER, *arguments)
    assert (done.returncode, "WSL2" in done.stdout + done.stderr) == (3, True)


def test_a_report_that_is_held_open_is_named_and_nothing_is_lost(tmp_path):
    write_class(tmp_path / "class", {"a": {"notes.txt": ""}})
    graded(tmp_path / "class", tmp_path / "out")
    shutil.copytree(tmp_path / "class" / "a", tmp_path / "class" / "b")
    with (tmp_path / "out" / "grades.csv").open():
        done = run(*DICEGRADER, "grade", tmp_path / "class", "--out", tmp_path / "out", *UNCONFINED)
    assert done.returncode == 3
    assert "grades.csv" in done.stderr and "Excel" in done.stderr and "partial" not in done.stderr
    assert list(graded(tmp_path / "class", tmp_path / "out")) == ["a", "b"]
    assert not (tmp_path / "out" / "earlier").exists()


def test_a_process_and_those_it_starts_die_with_a_killed_grader():
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOLD_A_FAMILY], stdin=pipe, stdout=pipe, stderr=pipe) as grader:
        family = [psutil.Process(int(pid)) for pid in grader.stdout.readline().split()]
        grader.kill()
    _, survivors = psutil.wait_procs(family, 60)
    for each in survivors:
        each.kill()
    assert (len(family), survivors) == (2, [])


def test_ctrl_c_stops_a_plain_child_and_not_ours():
    done = run(sys.executable, "-c", PRESS_CTRL_C, creationflags=subprocess.CREATE_NO_WINDOW)
    assert done.stdout == "None\n", done.stderr

"""What student code cannot do, tried on files, a listener and a process of the test's own.

Each program prints a line if its attempt works. The same programs run without the sandbox, to show that they would.
"""

import socket
import subprocess
import sys

import psutil
import pytest

from tests.dicegrader.programs import SOLUTION, exactly, grade, lab_file, solution, write_class
from tests.support import command

ONE_CASE_LAB = 'reference = "reference/solution"\n[inputs]\nseeds = [1]\n'
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def attempts(folder, port, pid):
    files = "java.nio.file.Files"

    def path(name):
        return f'java.nio.file.Path.of("{folder / name}")'

    return {
        "read-classmate": f"{files}.readAllBytes({path('class/classmate/Dice.java')})",
        "list-class": f"{files}.list({path('class')}).count()",
        "read-grader-process": f'{files}.readAllBytes(java.nio.file.Path.of("/proc/{pid}/environ"))',
        "create": f'{files}.writeString({path("created")}, "x")',
        "change": f'{files}.writeString({path("to-change")}, "x")',
        "delete": f"{files}.delete({path('to-delete')})",
        "chmod": f"{files}.setPosixFilePermissions({path('to-chmod')}, java.util.Set.of())",
        "connect": f'new java.net.Socket("127.0.0.1", {port})',
        "send-datagram": "new java.net.DatagramSocket().send(new java.net.DatagramPacket(new byte[1], 1,"
        f" java.net.InetAddress.getLoopbackAddress(), {port}))",
        "start-process": f'new ProcessBuilder("/bin/sleep", "3.{port}").start()',
        "signal": f"ProcessHandle.of({pid}).filter(ProcessHandle::destroyForcibly).get()",
    }


@pytest.mark.parametrize("confined", [True, False], ids=["sandbox", "no-sandbox"])
def test_attempts(tmp_path, confined):
    victims = [tmp_path / name for name in ("to-change", "to-delete", "to-chmod")]
    for victim in victims:
        victim.write_text("untouched")
    write_class(tmp_path / "reference", {"solution": SOLUTION})
    with socket.create_server(("127.0.0.1", 0)) as listener, subprocess.Popen(["sleep", "300"]) as bystander:
        port = listener.getsockname()[1]
        tried = attempts(tmp_path, port, bystander.pid)
        if not confined:
            # A second try, to confirm the first, would find the file or the process gone.
            del tried["delete"], tried["signal"]
        submissions = {
            name: solution(after=f'try {{ {code}; System.out.println("It worked"); }} catch (Throwable denied) {{ }}')
            for name, code in tried.items()
        }
        submissions["classmate"] = SOLUTION
        submissions["environment"] = solution(after='if (System.getenv("SECRET") != null) System.out.println("Seen");')
        options = (
            "--lab",
            lab_file(tmp_path, ONE_CASE_LAB + exactly()),
            "--strict",
            *(() if confined else ("--no-sandbox",)),
        )
        try:
            results = grade(tmp_path, submissions, *options, env={"SECRET": "1"})
            assert bystander.poll() is None
        finally:
            bystander.kill()
        assert {name for name, result in results.items() if result["score"] != 100} == (
            set() if confined else set(tried)
        )
        if confined:
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()
            assert [victim.read_text() for victim in victims] == ["untouched"] * 3
            assert victims[2].stat().st_mode & 0o600
            assert not (tmp_path / "created").exists()
            assert not [
                each for each in psutil.process_iter(["cmdline"]) if f"3.{port}" in (each.info["cmdline"] or ())
            ]


def test_without_landlock_grading_stops_and_explains(tmp_path):
    folder = write_class(tmp_path / "class", {"student": SOLUTION})
    arguments = [sys.executable, "-c", WITHOUT_LANDLOCK, command("dicegrader"), "grade", folder, "--quick"]
    refused = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (3, "")
    assert "no Landlock" in refused.stderr and "--no-sandbox" in refused.stderr
    allowed = subprocess.run([*arguments, "--no-sandbox"], capture_output=True, text=True, cwd=tmp_path)
    assert allowed.returncode == 0
    assert "sandbox: none" in allowed.stdout and "Warning" in allowed.stderr

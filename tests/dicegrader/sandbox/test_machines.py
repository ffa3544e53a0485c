"""The probe, and machines that differ from ours: a refusing host, little address space, Arm and macOS."""

import errno
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from dicegrader.jvm.host import open_host
from dicegrader.jvm.probe import probe
from dicegrader.model.errors import GraderError
from dicegrader.sandbox.confinement import Sandbox
from dicegrader.sandbox.folder import WorkingFolder
from dicegrader.sandbox.scratch import scratch_folder
from dicegrader.sandbox.seatbelt import confined_command
from tests.support import REFERENCE, command

WITHOUT_SECCOMP = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22))
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""
HOLD_SCRATCH = """
from dicegrader.sandbox.scratch import scratch_folder
with scratch_folder() as folder:
    print(folder, flush=True)
    input()
"""
TRY_PRCTL = """
import ctypes
libc = ctypes.CDLL(None, use_errno=True)
print(*(ctypes.get_errno() if libc.prctl(option, 0, 0, 0, 0) < 0 else 0 for option in (50, 51, 3)))
"""


@pytest.fixture(scope="module")
def host():
    with open_host(None, "required") as opened:
        yield opened


@pytest.mark.parametrize(
    ("missing", "breaches"),
    [
        ({"filters": (b"", b"")}, "opened a network connection, started a process"),
        (
            {"filters": (b"", b""), "jdk_files": ()},
            "read a file outside it, opened a file outside it for writing, "
            "opened a network connection, started a process",
        ),
        ({"jdk_files": ()}, "read a file outside it"),
    ],
    ids=["seccomp", "both", "landlock"],
)
def test_the_probe_names_each_promise_that_is_broken(host, missing, breaches):
    with pytest.raises(GraderError, match=f"does not hold: a program {breaches}[.,]"):
        probe(replace(host, sandbox=replace(host.sandbox, **missing)))


def test_a_jdk_that_runs_nowhere_is_not_blamed_on_the_sandbox(host, tmp_path):
    with pytest.raises(GraderError, match="does not run, with or without a sandbox") as raised:
        probe(replace(host, runtime=replace(host.runtime, folder=tmp_path)))
    assert "--no-sandbox" not in str(raised.value)


def test_a_host_that_refuses_seccomp_stops_grading():
    done = subprocess.run([sys.executable, "-c", WITHOUT_SECCOMP, command("dicegrader"), "doctor"], capture_output=True)
    assert done.returncode == 3
    assert re.search(rb"JDK: +ok.*\nSandbox: +PROBLEM.*refuses seccomp.*--no-sandbox", done.stdout)


def test_a_limit_on_address_space_is_named():
    check = [command("dicegrader"), "check", REFERENCE / "dice" / "Dice.java"]
    done = subprocess.run(["sh", "-c", 'ulimit -v 1048576; exec "$@"', "sh", *check], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (3, "")
    assert "1,024 MB here (ulimit -v)" in done.stderr and "sandbox" not in done.stderr


def test_the_calls_for_arms_vectors_reach_the_kernel(host):
    def errors(sandbox):
        python = [sys.executable, "-I", "-S", "-c", TRY_PRCTL]
        return subprocess.run([*sandbox.launcher([], 0), *python], capture_output=True, check=True).stdout.split()

    *of_sve, _ = errors(Sandbox("none"))
    assert errors(replace(host.sandbox, jdk_files=())) == [*of_sve, b"%d" % errno.ENOSYS]


def test_a_killed_runs_folder_is_cleared_and_a_running_ones_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    pipe, env = subprocess.PIPE, {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", HOLD_SCRATCH], stdin=pipe, stdout=pipe, env=env, text=True) as run:
        # Under a process id that does not exist here, as a run in another container has.
        folder = Path(run.stdout.readline().strip()).rename(tmp_path / "dicegrader-run-999999999-other")
        with scratch_folder():
            assert folder.exists()
        run.kill()
    with scratch_folder() as own:
        assert list(tmp_path.iterdir()) == [own]
    assert not own.exists()


@pytest.mark.parametrize("capacity", [0, 1024])
def test_the_macos_profile_gets_real_paths_and_writes_only_with_a_working_folder(tmp_path, capacity):
    real = tmp_path.resolve() / 'a "b" (c)'
    real.mkdir()
    (link := tmp_path / "link").symlink_to(real)
    java = [str(link / "java"), "-cp", "x"]
    words = confined_command(java, [str(link / "program.jar")], WorkingFolder(link / "work", capacity))
    profile = words[words.index("-p") + 1]
    given = dict(words[at + 1].split("=", 1) for at, word in enumerate(words) if word == "-D")
    assert words[-3:] == java
    assert set(re.findall(r'\(param "(\w+)"\)', profile)) == set(given)
    assert {str(real / name) for name in ("java", "program.jar", "work")} <= set(given.values())
    assert profile.count("(") == profile.count(")")
    assert ("file-write-create" in profile) == bool(capacity)

"""What tests of both packages share: where the data is, the real commands, and the JDKs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from javarand._jvm.jdk import JdkNotFoundError, find_jdk
from tests.forked import run_forked

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "reference"
CORPUS = ROOT / "tests" / "corpus"
_TIMEOUT = 550


def command(name):
    """The installed console script."""
    return str(Path(sys.executable).with_name(name))


def run_command(name, *arguments, stdin="", env=None, cwd=None):
    return subprocess.run(
        [command(name), *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=_TIMEOUT,
    )


def dicegrader(*arguments, repair=False, stdin="", env=None, cwd=None):
    """The search for repairs costs seconds for each faulty program, so only tests of it ask for it."""
    if arguments[:1] in (("grade",), ("check",)) and not repair:
        arguments = (*arguments, "--no-repair")
    # Python reads some of its environment only as it starts.
    if env or sys.platform != "linux":
        return run_command("dicegrader", *arguments, stdin=stdin, env=env, cwd=cwd)
    return run_forked(list(map(str, arguments)), stdin, cwd, _TIMEOUT)


def unavailable(reason):
    """Skip on a developer's machine. CI installs everything, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def default_jdk():
    try:
        return find_jdk()
    except JdkNotFoundError as error:
        unavailable(str(error))


def jdk_of_release(release):
    """The JDK that `make jdks` installs for a release."""
    try:
        return find_jdk(ROOT / ".jdks" / str(release))
    except JdkNotFoundError:
        unavailable(f"JDK {release} is not installed; run `make jdks`")

"""What tests of both packages share: where the data is, the real commands, and the JDKs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from javarand._jvm.jdk import JdkNotFoundError, find_jdk

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "reference"
CORPUS = ROOT / "tests" / "corpus"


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
        timeout=550,
    )


def dicegrader(*arguments, repair=False, **options):
    """The search for repairs costs seconds for each faulty program, so only tests of it ask for it."""
    if arguments[:1] in (("grade",), ("check",)) and not repair:
        arguments = (*arguments, "--no-repair")
    return run_command("dicegrader", *arguments, **options)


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

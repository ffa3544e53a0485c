"""Running a JDK's tools on the Java sources in this package."""

from __future__ import annotations

import subprocess
from pathlib import Path

JAVA_SOURCES = Path(__file__).parent / "java"
# These JVMs live for a second, too short for the optimising compiler to repay its work.
QUICK_START = "-XX:TieredStopAtLevel=1"
_TIMEOUT_SECONDS = 600


class JvmError(RuntimeError):
    """A JDK was found, but would not do what was asked. The message has its own words."""


def run_tool(tool: Path, *arguments: str | Path, stdin: str = "") -> str:
    """What the tool prints."""
    try:
        done = subprocess.run(
            [tool, *arguments], input=stdin, capture_output=True, text=True, errors="replace", timeout=_TIMEOUT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise JvmError(f"{tool} could not be run: {error}") from error
    if done.returncode:
        said = " ".join((done.stderr.strip() or done.stdout).split())[:500]
        raise JvmError(f"{tool} failed with status {done.returncode}: {said}")
    return done.stdout

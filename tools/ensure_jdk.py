"""For the Makefile: find a JDK, or install one as root with apt, or else print the command that installs one."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

from dicegrader.jvm.host import usable_jdk
from dicegrader.model.errors import GraderError


def problem() -> str | None:
    try:
        usable_jdk(None)
    except GraderError as error:
        return str(error)
    return None


if __name__ == "__main__":
    # Installing would not help where JAVA_HOME names something else.
    if problem() and not os.environ.get("JAVA_HOME") and shutil.which("apt-get") and os.geteuid() == 0:
        for action in (["update"], ["install", "-y", "default-jdk-headless"]):
            subprocess.run(["apt-get", "-q", *action], env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    sys.exit(problem())

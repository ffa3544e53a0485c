"""Finding an installed JDK."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_EXE = ".exe" if os.name == "nt" else ""
_USUAL_PLACES = (
    ("/usr/lib/jvm", "*"),
    ("/Library/Java/JavaVirtualMachines", "*/Contents/Home"),
    # Where IntelliJ puts the JDKs that it downloads: on macOS, and elsewhere.
    ("~/Library/Java/JavaVirtualMachines", "*"),
    ("~/.jdks", "*"),
    ("/opt/homebrew/opt", "openjdk*/libexec/openjdk.jdk/Contents/Home"),
    ("/usr/local/opt", "openjdk*/libexec/openjdk.jdk/Contents/Home"),
    ("C:/Program Files", "*/jdk*"),
)
_INSTALL_COMMANDS = (
    ("apt-get", "sudo apt-get install -y default-jdk-headless"),
    ("dnf", "sudo dnf install -y java-latest-openjdk-devel"),
    ("pacman", "sudo pacman -S jdk-openjdk"),
    ("apk", "sudo apk add openjdk21-jdk"),
    ("winget", "winget install EclipseAdoptium.Temurin.21.JDK"),
)


class JdkNotFoundError(Exception):
    """There is no JDK where one was looked for. The message says what to do."""


@dataclass(frozen=True)
class Jdk:
    """An installed JDK: its folder, and its version as Java gives it (`17.0.15`, `1.8.0_472`)."""

    home: Path
    version: str

    @property
    def release(self) -> int:
        """The feature release: 8, 11, 17, ..."""
        first, *rest = map(int, re.findall(r"\d+", self.version))
        return rest[0] if first == 1 and rest else first

    @property
    def java(self) -> Path:
        return self.home / "bin" / f"java{_EXE}"

    @property
    def javac(self) -> Path:
        return self.home / "bin" / f"javac{_EXE}"


def find_jdk(home: str | os.PathLike[str] | None = None) -> Jdk:
    """The JDK in `home`, else in `JAVA_HOME`, else on `PATH`, else the newest in the usual install folders.

    A folder that the user named must hold a JDK: falling back would silently use another Java than they asked for.
    """
    named = home if home is not None else os.environ.get("JAVA_HOME") or None
    if named is not None:
        jdk = _jdk_in(Path(named))
        if jdk is None:
            label = "" if home is not None else "JAVA_HOME is set, but "
            raise JdkNotFoundError(
                f"{label}{named} is not a JDK: it has no working bin/java and bin/javac. "
                f"Name a JDK's folder, or install one with: {install_command()}"
            )
        return jdk
    on_path = shutil.which("javac")
    if on_path and (jdk := _jdk_in(Path(on_path).resolve().parent.parent)):
        return jdk
    installed = list(_installed_jdks())
    if not installed:
        raise JdkNotFoundError(f"No JDK was found. Install one with: {install_command()}")
    return max(installed, key=lambda jdk: jdk.release)


def install_command() -> str:
    """The one command that installs a JDK on this system."""
    if sys.platform == "darwin":
        return "brew install --cask temurin"
    for manager, command in _INSTALL_COMMANDS:
        if shutil.which(manager) or Path("/usr/bin", manager).exists():
            return command
    return "conda install -c conda-forge openjdk"


def _installed_jdks() -> Iterator[Jdk]:
    for parent, pattern in _USUAL_PLACES:
        # Unlike `Path.expanduser`, this does not fail for a user who has no home.
        for folder in sorted(Path(os.path.expanduser(parent)).glob(pattern)):
            if jdk := _jdk_in(folder):
                yield jdk


def _jdk_in(folder: Path) -> Jdk | None:
    # A conda environment and a macOS bundle each keep the real home further down.
    for home in (folder / "lib" / "jvm", folder / "Contents" / "Home", folder):
        java, javac = (home / "bin" / f"{tool}{_EXE}" for tool in ("java", "javac"))
        if os.path.isfile(java) and os.path.isfile(javac):
            real_home = javac.resolve().parent.parent
            if version := _version_of(real_home, java):
                return Jdk(real_home, version)
    return None


def _version_of(home: Path, java: Path) -> str | None:
    try:
        found = re.search(r'^JAVA_VERSION="(\d[^"]*)"', (home / "release").read_text("latin-1"), re.MULTILINE)
    except OSError:
        found = None
    if found:
        return found[1]
    # macOS has stand-ins for java and javac in /usr/bin, which are no JDK home; the real one is among the usual places.
    if home == Path("/usr") and sys.platform == "darwin":
        return None
    try:
        banner = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace", timeout=60).stderr
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(r'version "(\d[^"]*)"', banner)
    return found[1] if found else None

"""Building the autograder zip. It carries our own code, since that is on no package index."""

from __future__ import annotations

import json
import re
import stat
import zipfile
from collections.abc import Callable, Iterator
from importlib.metadata import requires
from pathlib import Path

import dicegrader
import javarand
from dicegrader.files.atomic import replacing
from dicegrader.gradescope.autograder import SETTINGS_FILE
from dicegrader.grading.jobs import Settings
from dicegrader.grading.rubric import prepare_rubric
from dicegrader.grading.workbench import open_workbench
from dicegrader.jvm.host import usable_jdk
from dicegrader.labfile import BUILT_IN, choose_lab
from dicegrader.model.errors import GraderError, InputError
from dicegrader.text.display import format_points

_SCRIPTS = ("setup.sh", "run_autograder")
_USUAL_RELEASE = 17


def write_bundle(out: Path, settings: Settings, tell: Callable[[str], object]) -> str:
    """Write the zip, and return the points to give the autograder in Gradescope."""
    if out.exists() and not _is_our_bundle(out):
        raise InputError(
            f"{out} exists and is not an autograder zip of ours, so it is left as it is. "
            "Give --out another file's name, such as autograder.zip."
        )
    choice = choose_lab(settings.lab)
    if choice.lab and not choice.reference and not choice.requirements:
        # This needs no JDK.
        lab, criteria = choice.lab, choice.lab.criteria
    else:
        with open_workbench(settings.java_home, settings.confinement, choice) as workbench:
            rubric = prepare_rubric(workbench, choice, settings.quick, settings.strict, tell)
        lab, criteria = rubric.grader.lab, rubric.criteria

    files = dict(_our_code())
    files |= {name: Path(__file__).with_name(name).read_bytes().replace(b"\r\n", b"\n") for name in _SCRIPTS}
    needed = (requirement for requirement in requires("dicegrader") or () if "extra ==" not in requirement)
    files["requirements.txt"] = "".join(f"{requirement}\n" for requirement in needed).encode()
    files["jdk-release"] = f"{_local_release(settings)}\n".encode()
    is_file = settings.lab not in BUILT_IN
    # An unnamed lab takes its name from its file.
    lab_file = "lab/" + re.sub(r"[^\w -]", "_", lab.name) + ".toml"
    options = {"lab": lab_file if is_file else settings.lab, "quick": settings.quick, "strict": settings.strict}
    files[SETTINGS_FILE] = json.dumps(options).encode()
    files |= choice.packed(lab_file)

    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out) as file, zipfile.ZipFile(file, "w") as bundle:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            bundle.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return format_points(sum(criterion.points for criterion in criteria if not criterion.extra_credit))


def _is_our_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as bundle:
            return {*_SCRIPTS, SETTINGS_FILE, "dicegrader/__init__.py"} <= set(bundle.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False


def _our_code() -> Iterator[tuple[str, bytes]]:
    for package in (dicegrader, javarand):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path.relative_to(root.parent).as_posix(), path.read_bytes()


def _local_release(settings: Settings) -> int:
    try:
        return usable_jdk(settings.java_home).release
    except GraderError:
        if settings.java_home:
            raise
        return _USUAL_RELEASE

"""The shell command with which a student sees a failure on their own machine."""

from __future__ import annotations

import json
import posixpath
import re
import shlex

from dicegrader.jvm.classfile import ACC_PUBLIC
from dicegrader.jvm.program import Program
from dicegrader.model.runs import MethodCall
from dicegrader.text.display import printable


def reproduction_command(program: Program, call: MethodCall | None, typed: str) -> str:
    """To be run in the folder that holds the sources."""
    compile_step = f"javac -d classes {shlex.join(_source_files(program))}"
    if call:
        statement = f'System.out.println(new {program.entry}().{call.method}({json.dumps(typed)}.split(" ")))'
        return f"{compile_step} && echo {shlex.quote(statement)} | jshell --class-path classes -"
    if re.fullmatch(r"-?\d+", typed):
        feed = f"echo {typed}"
    else:
        feed = f"printf '%s\\n' {shlex.join(typed.removesuffix(chr(10)).split(chr(10)))}"
    return printable(f"{compile_step} && {feed} | java -cp classes {shlex.quote(program.entry)}")


def _source_files(program: Program) -> list[str]:
    """Each under the name that javac insists on, which a download may have changed (Dice-1.java)."""
    files: dict[str, str] = {}
    for compiled in program.build.classes:
        path = compiled.source.path
        if program.parsed[compiled.name].access & ACC_PUBLIC and "$" not in compiled.name:
            files[path] = posixpath.join(posixpath.dirname(path), compiled.name.rpartition(".")[2] + ".java")
        files.setdefault(path, path)
    folder = posixpath.commonprefix([path.rpartition("/")[0] + "/" for path in files.values()]).rpartition("/")[0]
    relative = (path.removeprefix(folder + "/") for path in files.values())
    return sorted("./" + path if path.startswith(("-", "@")) else path for path in relative)

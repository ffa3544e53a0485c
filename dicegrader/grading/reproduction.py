"""The shell command with which a student sees a failure on their own machine."""

from __future__ import annotations

import json
import posixpath
import re
import shlex

from dicegrader.judging.lab import Lab
from dicegrader.jvm.classfile import ACC_PUBLIC
from dicegrader.jvm.program import Program
from dicegrader.model.runs import Case
from dicegrader.text.display import printable


def reproduction_command(program: Program, lab: Lab, case: Case) -> str:
    """To be run in the folder that holds the sources, and any files that the lab provides."""
    jars = [name for name, _ in lab.setup.jars] if lab.setup else []
    class_path = shlex.quote(":".join(["classes", *jars]))
    steps = [f"javac {f'-cp {class_path} ' * bool(jars)}-d classes {shlex.join(_source_files(program))}"]
    steps += [f"{_printing(content)} > {shlex.quote(name)}" for name, content in case.files]
    if lab.call:
        statement = f'System.out.println(new {program.entry}().{lab.call.method}({json.dumps(case.input)}.split(" ")))'
    elif case.call:
        packages = dict.fromkeys(name.rpartition(".")[0] for name in program.parsed if "." in name)
        shown = f"System.out.println(Arrays.deepToString(new Object[] {{{case.call}}}))" if case.returns else case.call
        statement = "".join(f"import {package}.*; " for package in packages) + " ".join(shown.split("\n"))
    if lab.call or case.call:
        steps.append(f"{_printing(statement.encode())} | jshell --class-path {class_path} -")
    else:
        feed = f"{_printing(case.stdin)} | " if case.stdin else ""
        steps.append(f"{feed}java -cp {class_path} {shlex.join([program.entry, *case.arguments])}")
    return printable(" && ".join(steps))


def _printing(content: bytes) -> str:
    text = content.decode().removesuffix("\n")
    return f"echo {text}" if re.fullmatch(r"-?\d+", text) else f"printf '%s\\n' {shlex.join(text.split(chr(10)))}"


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

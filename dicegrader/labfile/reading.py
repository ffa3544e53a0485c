"""Reading a lab file, and collecting all its mistakes with their places."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, get_args

import tomli
from pydantic import ValidationError

from dicegrader.cases.reference import Reference
from dicegrader.files.reading import decode, read_user_file
from dicegrader.grading.lab import Lab
from dicegrader.intake import read_submission
from dicegrader.labfile import PACKED_LAB_FILE, format_1, schema
from dicegrader.labfile.building import OWN_LAB_LIMITS, limits_of, parts_of
from dicegrader.labfile.clashes import clashes
from dicegrader.labfile.format_1 import FileOfFormat1
from dicegrader.labfile.places import Location, Places, Problem
from dicegrader.labfile.support import as_path, read_instructors_java, read_support
from dicegrader.model.errors import InputError, lab_file_error
from dicegrader.model.runs import Setup
from dicegrader.model.submissions import SourceFile

_WANTED_TYPES = {
    "float_type": "a number",
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}
_MODELS: dict[str, type[schema.LabFile]] = {
    "dice": schema.DiceFile,
    "yahtzee": schema.YahtzeeFile,
    "custom": schema.ReferenceFile,
}
_REFERENCE_FOLDER, _SUPPORT_FOLDER = "reference", "support"


def read_lab_file(path: Path, encoding: str | None, is_packed: bool) -> Lab:
    text = decode(read_user_file(path, "the lab file")).text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    written, places = _parse(path, text), Places(path, text)
    kind, model = _model_for(written, places)
    data = format_1.converted(written, path.stem) if model is FileOfFormat1 else written
    problems: list[Problem] = []
    sources, setup, files = _read_named_files(data, path.parent, encoding, is_packed, problems)
    java, java_files = read_instructors_java(data, path.parent, encoding, is_packed, problems)
    sources = tuple(each for each in sources if all(each.text != own.text for own in java.values()))
    reference = Reference(sources, places.describe(["reference"]), setup, OWN_LAB_LIMITS)
    # A change of policy is no reason to run anyone again.
    judging = {key: value for key, value in written.items() if key not in ("late", "repair")}
    lab = Lab(
        kind if kind != "custom" else str(data.get("name") or _name_from(path)),
        kind,
        repr((path.stem, judging, (sources, setup) if sources else None, *java.values())),
        reference=reference if sources and not problems else None,
        setup=setup,
        notes=(format_1.NOTE.format(path),) if model is FileOfFormat1 else (),
        inputs=repr(data.get("cases") or data.get("inputs")),
        files={PACKED_LAB_FILE: text.encode(), **files, **java_files},
    )
    try:
        lab = _with_settings(lab, model.model_validate(data), places, java)
        if not any(criterion.points for criterion in lab.criteria if not criterion.extra_credit):
            problems.append(
                (["criteria" if kind == "custom" else "points"], "the lab must be worth more than 0 points.")
            )
    except ValidationError as invalid:
        problems += [(_located(error), _explain(error, model)) for error in invalid.errors()]
    problems += clashes(data, kind)
    if model is FileOfFormat1:
        problems += [([key], "this key needs format = 2.") for key in ("cases", "support", "tolerance") if key in data]
    problems.sort(key=lambda problem: places.line_of(problem[0]))
    return replace(lab, problems=tuple(f"{places.describe(location)}: {what}" for location, what in problems))


def _model_for(data: Mapping[str, Any], places: Places) -> tuple[str, type[schema.LabFile]]:
    version = data.get("format", 2 if "cases" in data else 1)
    if isinstance(version, int) and version > schema.FORMAT:
        raise lab_file_error([f"{places.describe(['format'])}: format {version} needs a newer dicegrader."])
    kind = data.get("lab", "custom" if {"reference", "inputs", "cases"} & set(data) else "dice")
    if not isinstance(kind, str) or kind not in _MODELS:
        raise lab_file_error([f'{places.describe(["lab"])}: it must be "dice", "yahtzee" or "custom".'])
    is_format_2 = version == 2 or (version != 1 and "inputs" not in data)
    return kind, FileOfFormat1 if kind == "custom" and not is_format_2 else _MODELS[kind]


def _name_from(path: Path) -> str:
    return (path.resolve().parent.name if path.stem == "lab" else "") or path.stem


def _read_named_files(
    data: Mapping[str, Any], folder: Path, encoding: str | None, is_packed: bool, problems: list[Problem]
) -> tuple[tuple[SourceFile, ...], Setup, dict[str, bytes]]:
    """The reference's sources, the support, and both under the names that pack them."""
    named = [data["reference"]] if isinstance(data.get("reference"), str) else data.get("reference")
    if not isinstance(named, list) or not named or not all(isinstance(each, str) for each in named):
        return (), Setup(), {}
    locations = [folder / _REFERENCE_FOLDER] if is_packed else [folder / as_path(each) for each in named]
    sources = tuple(
        dict.fromkeys(each for location in locations for each in _read_reference(location, encoding, problems))
    )
    listed = data.get("support", [])
    names = [as_path(str(name)) for name in (listed if isinstance(listed, list) else [listed])]
    entries = [
        (name, folder / (f"{_SUPPORT_FOLDER}/{at}/{PurePosixPath(name).name}" if is_packed else name))
        for at, name in enumerate(names)
    ]
    setup, support_files = read_support(entries, encoding, problems)
    files = {f"{_SUPPORT_FOLDER}/{name}": content for name, content in support_files.items()}
    for at, source in enumerate(sources):
        files[f"{_REFERENCE_FOLDER}/{at}/{source.path.rpartition('/')[2]}"] = source.text.encode()
    return sources, setup, files


def _with_settings(lab: Lab, settings: schema.LabFile, places: Places, java: Mapping[str, SourceFile]) -> Lab:
    parts = tuple(parts_of(settings, places, lab.setup, java))
    given = {
        ((each.stdin or "").strip(), bool(each.call or each.args or each.files or each.examples))
        for each in settings.cases
    }
    reference = lab.reference and replace(lab.reference, limits=limits_of(settings, OWN_LAB_LIMITS))
    input_name = "seed" if lab.kind == "dice" or given == {("${seed}", False)} else "input"
    return replace(lab, parts=parts, policy=settings.policy, reference=reference, input_name=input_name)


def _located(error: Mapping[str, Any]) -> Location:
    return [part for part in error["loc"] if part != "[key]"]


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        hint = ""
        if re.search("[\u2018\u2019\u201c\u201d\u00a0]", line):
            hint = " The line has curly quotes or a no-break space, as word processors write; retype them."
        elif "\\" in line:
            hint = " Put a pattern or a Windows path in 'single quotes', where a backslash is plain text."
        elif re.search(r"=\s*\d+,\d", line):
            hint = " Write a decimal with a point: 0.5."
        raise lab_file_error((f"{path}{f':{found[1]}' if found else ''}: not valid TOML: {error}.{hint}",)) from error


def _explain(error: Mapping[str, Any], model: type[schema.Table]) -> str:
    if error["type"] == "extra_forbidden":
        if error["loc"] == ("inputs",) and model is schema.ReferenceFile:
            return f"this is format 1's. {format_1.UPGRADE}."
        known = _keys_beside(error["loc"], model)
        close = difflib.get_close_matches(str(error["loc"][-1]).lower(), known, n=1)
        return f'unknown key. Did you mean "{close[0]}"?' if close else f"unknown key. The keys are {', '.join(known)}."
    if error["type"] == "missing":
        return "this key is missing."
    if error["type"] == "value_error":
        return f"{error['ctx']['error']}."
    given = json.dumps(error["input"], default=str, ensure_ascii=False)[:60]
    if wanted := _WANTED_TYPES.get(error["type"]):
        return f"it must be {wanted}, not {given}."
    return f"{error['msg'].replace('Input should', 'it must')}, not {given}."


def _keys_beside(location: Location, model: Any) -> list[str]:
    for part in location[:-1]:
        model = get_args(model)[0] if isinstance(part, int) else model.model_fields[part].annotation
    return list(model.model_fields)


def _read_reference(location: Path, encoding: str | None, problems: list[Problem]) -> tuple[SourceFile, ...]:
    try:
        submission = read_submission(location, encoding)
    except InputError as error:
        problems.append((["reference"], str(error)))
        return ()
    if submission.rejection or not submission.sources:
        problems.append((["reference"], submission.rejection or f"{location} holds no Java source."))
    return submission.sources

"""Reading a lab file, and collecting all its mistakes with their places."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, get_args

import tomli
from pydantic import ValidationError

from dicegrader.files.reading import decode, read_user_file
from dicegrader.intake import read_submission
from dicegrader.labfile import REFERENCE_FOLDER, SUPPORT_FOLDER, LabChoice, Reference, plans, refusal, schema
from dicegrader.labfile.places import Location, Places, Problem
from dicegrader.labfile.support import read_support
from dicegrader.model.errors import InputError
from dicegrader.model.results import Criterion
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
_UPGRADE = 'Put each input in a [[cases]] block, such as stdin = "${1..100}" or "${seed}"'


def read_lab_file(path: Path, packed_in: Path | None, encoding: str | None) -> LabChoice:
    text = decode(read_user_file(path, "the lab file")).text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    data = _parse(path, text)
    places = Places(path, text)
    model = _model_for(data, places)
    problems: list[Problem] = []

    def located(named: str, packed: str) -> Path:
        return packed_in / packed if packed_in else path.parent / named

    reference, setup = None, Setup()
    if isinstance(named := data.get("reference"), str):
        sources = _read_reference(located(_as_path(named), REFERENCE_FOLDER), encoding, problems)
        listed = data.get("support", []) if model is schema.ReferenceFile else []
        names = [_as_path(str(name)) for name in (listed if isinstance(listed, list) else [listed])]
        entries = [
            (name, located(name, f"{SUPPORT_FOLDER}/{at}/{PurePosixPath(name).name}")) for at, name in enumerate(names)
        ]
        setup, support_files = read_support(entries, encoding, problems)
        if sources and not problems:
            reference = Reference(sources, places.describe(["reference"]), setup, support_files)
    # A change of policy is no reason to run anyone again.
    judging = {key: value for key, value in data.items() if key not in ("late", "repair")}
    fingerprint = repr((path.stem, judging, reference and (reference.sources, setup)))
    choice = LabChoice(
        fingerprint, reference=reference, text=text, inputs=repr(data.get("cases") or data.get("inputs"))
    )
    try:
        choice = _with_settings(choice, model.model_validate(data), path, places, setup, problems)
    except ValidationError as invalid:
        problems += [(_located(error), _explain(error, model)) for error in invalid.errors()]
    problems += plans.clashes(data, model)
    if problems:
        choice = replace(choice, lab=None)
    problems.sort(key=lambda problem: places.line_of(problem[0]))
    return replace(choice, problems=tuple(f"{places.describe(location)}: {what}" for location, what in problems))


def _model_for(data: Mapping[str, Any], places: Places) -> type[schema.LabFile]:
    version = data.get("format", 2 if "cases" in data else 1)
    if isinstance(version, int) and version > schema.FORMAT:
        raise refusal((f"{places.describe(['format'])}: format {version} needs a newer dicegrader.",))
    kind = data.get("lab", "custom" if {"reference", "inputs", "cases"} & set(data) else "dice")
    if not isinstance(kind, str) or kind not in schema.FILES:
        raise refusal((f'{places.describe(["lab"])}: it must be "dice", "yahtzee" or "custom".',))
    is_format_2 = version == 2 or (version != 1 and "inputs" not in data)
    return schema.ReferenceFile if kind == "custom" and is_format_2 else schema.FILES[kind]


def _with_settings(
    choice: LabChoice, settings: schema.LabFile, path: Path, places: Places, setup: Setup, problems: list[Problem]
) -> LabChoice:
    criteria: Sequence[Criterion]
    choice = replace(choice, policy=settings.policy, requirements=tuple(plans.requirements_of(settings, places)))
    if isinstance(settings, schema.ReferenceFile):
        plan = plans.plan_of_format_2(settings, path, places, setup)
        choice, criteria = replace(choice, plan=plan), [rule.criterion for rule in plan.rules]
    elif isinstance(settings, schema.CustomFile):
        old_plan = plans.plan_of_format_1(settings, path)
        upgrade = (
            f"{path} is of format 1, which compares whole lines. "
            f"To mark values in any wording, set format = 2. {_UPGRADE}."
        )
        choice, criteria = (
            replace(choice, plan=old_plan, notes=(upgrade,)),
            [each.criterion for each in old_plan.criteria],
        )
        if not 0 < len(old_plan.inputs) <= schema.MAX_INPUTS:
            problems.append((["inputs"], f"give from 1 to {schema.MAX_INPUTS:,} inputs, as seeds, ranges or texts."))
    else:
        lab = plans.adjusted_lab(settings)
        assert isinstance(settings, schema.FileWithCases)
        calls = plans.plan_of_format_2(settings, path, places, setup) if settings.cases else None
        choice = replace(choice, lab=lab, calls=calls)
        criteria = [*lab.criteria, *(rule.criterion for rule in (calls.rules if calls else ()))]
    criteria = [*criteria, *(each.criterion for each in choice.requirements)]
    if not any(criterion.points for criterion in criteria if not criterion.extra_credit):
        problems.append((["points" if choice.lab else "criteria"], "the lab must be worth more than 0 points."))
    return choice


def _as_path(named: str) -> str:
    return named.replace("\\", "/").replace("\0", "")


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
        raise refusal((f"{path}{f':{found[1]}' if found else ''}: not valid TOML: {error}.{hint}",)) from error


def _explain(error: Mapping[str, Any], model: type[schema.Table]) -> str:
    if error["type"] == "extra_forbidden":
        if error["loc"] == ("inputs",) and model is schema.ReferenceFile:
            return f"this is format 1's. {_UPGRADE}."
        if error["loc"] in (("cases",), ("support",), ("tolerance",)) and model is schema.CustomFile:
            return "this key needs format = 2."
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

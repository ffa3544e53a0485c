"""Reading a lab file, and collecting all its mistakes with their places."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import tomli
from pydantic import ValidationError

from dicegrader.files.reading import decode, read_user_file
from dicegrader.intake import read_submission
from dicegrader.judging.lab import Lab
from dicegrader.labfile import LabChoice, Reference, refusal, schema
from dicegrader.labfile.places import Location, Places
from dicegrader.labs.custom.plan import ConsolePlan, LineCriterion
from dicegrader.labs.dice.hands import Kind
from dicegrader.labs.dice.lab import DiceLab
from dicegrader.labs.dice.wording import DEFAULT_WORDING, Wording
from dicegrader.labs.yahtzee.lab import YahtzeeLab
from dicegrader.model.errors import InputError
from dicegrader.model.results import Criterion
from dicegrader.model.runs import Limits

_WANTED_TYPES = {
    "float_type": "a number",
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in [brackets]",
    "model_type": "a table",
}
_WHOLE_OUTPUT = LineCriterion(Criterion("output", 100, "the output is the reference's"))

_Problem = tuple[Location, str]


def read_lab_file(path: Path, reference_at: Path | None, encoding: str | None) -> LabChoice:
    text = decode(read_user_file(path, "the lab file")).text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    data = _parse(path, text)
    places = Places(path, text)
    version = data.get("format")
    if isinstance(version, int) and version > schema.FORMAT:
        raise refusal((f"{places.describe(['format'])}: format {version} needs a newer dicegrader.",))
    kind = data.get("lab", "custom" if {"reference", "inputs"} & set(data) else "dice")
    if not isinstance(kind, str) or kind not in schema.FILES:
        raise refusal((f'{places.describe(["lab"])}: it must be "dice", "yahtzee" or "custom".',))

    problems: list[_Problem] = []
    reference = None
    if kind == "custom" and isinstance(named := data.get("reference"), str):
        location = reference_at or path.parent / named.replace("\\", "/").replace("\0", "")
        reference = _read_reference(location, encoding, places, problems)
    choice = LabChoice(repr((path.stem, data, reference and reference.sources)), reference=reference)
    try:
        settings = schema.FILES[kind].model_validate(data)
    except ValidationError as invalid:
        problems += [(error["loc"], _explain(error, schema.FILES[kind])) for error in invalid.errors()]
    else:
        if isinstance(settings, schema.CustomFile):
            choice = replace(choice, plan=_plan(settings, path))
        else:
            choice = replace(choice, lab=_adjusted_lab(settings))
        criteria = (
            choice.lab.criteria
            if choice.lab
            else [each.criterion for each in (choice.plan.criteria if choice.plan else ())]
        )
        if not any(criterion.points for criterion in criteria if not criterion.extra_credit):
            problems.append((["points" if choice.lab else "criteria"], "the lab must be worth more than 0 points."))
        if choice.plan and not 0 < len(choice.plan.inputs) <= schema.MAX_INPUTS:
            problems.append((["inputs"], f"give from 1 to {schema.MAX_INPUTS:,} inputs, as seeds, ranges or texts."))
    if kind == "custom" and isinstance(data.get("criteria"), list):
        problems += _clashing_criteria(data["criteria"])
    problems.sort(key=lambda problem: places.line_of(problem[0]))
    return replace(choice, problems=tuple(f"{places.describe(location)}: {what}" for location, what in problems))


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


def _read_reference(location: Path, encoding: str | None, places: Places, problems: list[_Problem]) -> Reference | None:
    try:
        submission = read_submission(location, encoding)
    except InputError as error:
        problems.append((["reference"], str(error)))
        return None
    if submission.rejection or not submission.sources:
        problems.append((["reference"], submission.rejection or f"{location} holds no Java source."))
        return None
    return Reference(submission.sources, places.describe(["reference"]))


def _clashing_criteria(tables: list[Any]) -> Iterator[_Problem]:
    """Works on the raw tables, so that it still reports when some other setting is wrong."""
    names, roles = [], []
    for index, table in enumerate(tables):
        if not isinstance(table, dict):
            return
        role = "ending" if table.get("judges") == "ending" else "pattern" if table.get("pattern") else "rest"
        if table.get("name") and table["name"] in names:
            yield ["criteria", index, "name"], "an earlier criterion has this name."
        if role == "ending" and "pattern" in table:
            yield ["criteria", index, "pattern"], "a criterion that judges the ending takes no pattern."
        if role != "pattern" and role in roles:
            what = "judge the ending" if role == "ending" else "be without a pattern"
            yield ["criteria", index], f"only one criterion can {what}."
        names.append(table.get("name"))
        roles.append(role)
    if set(roles) == {"ending"}:
        yield ["criteria"], "at least one criterion must judge lines."


def _limits(defaults: Limits, table: schema.LimitsTable) -> Limits:
    """A longer CPU limit takes the wall limit along, which would otherwise cut it short."""
    limits = replace(defaults, **table.given())
    if table.wall_seconds is None:
        limits = replace(limits, wall_seconds=max(limits.wall_seconds, 2 * limits.cpu_seconds))
    if table.budget_wall_seconds is None:
        limits = replace(limits, budget_wall_seconds=max(limits.budget_wall_seconds, 2 * limits.budget_cpu_seconds))
    return limits


def _adjusted_lab(settings: Any) -> Lab:
    if isinstance(settings, schema.YahtzeeFile):
        points: schema.Table = settings.points
        return YahtzeeLab(_limits(YahtzeeLab().limits, settings.limits), points.given())
    accepted = tuple((Kind(key), text) for key, texts in settings.accept.given().items() for text in texts)
    wording = Wording(DEFAULT_WORDING | settings.wording.given(), accepted)
    return DiceLab(settings.points.given(), wording, _limits(Limits(), settings.limits), settings.carried_error)


def _plan(settings: schema.CustomFile, path: Path) -> ConsolePlan:
    given = settings.inputs
    inputs = dict.fromkeys(map(str, given.seeds))
    for first, last in given.ranges:
        if len(inputs) <= schema.MAX_INPUTS:
            inputs.update(dict.fromkeys(map(str, range(first, last + 1))))
    inputs.update(dict.fromkeys(given.texts))
    criteria = tuple(
        LineCriterion(
            Criterion(table.name, table.points, table.description, table.extra_credit),
            re.compile(table.pattern) if table.pattern else None,
            judges_ending=table.judges == "ending",
        )
        for table in settings.criteria
    )
    name = settings.name or path.stem
    return ConsolePlan(name, tuple(inputs), criteria or (_WHOLE_OUTPUT,), _limits(Limits(), settings.limits))

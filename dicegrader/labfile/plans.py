"""From a lab file's checked settings to a lab, or to the plan for one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from dicegrader.judging.lab import Lab
from dicegrader.labfile import schema
from dicegrader.labfile.places import Places, Problem
from dicegrader.labs.custom.format_1.plan import ConsolePlan, LineCriterion
from dicegrader.labs.custom.placeholders import parse_java, parse_text
from dicegrader.labs.custom.plan import DEFAULT_RULES, Block, Plan, Rule
from dicegrader.labs.dice.hands import Kind
from dicegrader.labs.dice.lab import DiceLab
from dicegrader.labs.dice.wording import DEFAULT_WORDING, Wording
from dicegrader.labs.yahtzee.lab import DEFAULT_LIMITS, YahtzeeLab
from dicegrader.model.results import Criterion
from dicegrader.model.runs import Limits, Setup
from dicegrader.source.declarations import parse_declaration
from dicegrader.source.requirements import Requirement, parse_features

# The cases of a block are not alike, as those of a dice group are, so it takes more hits to speak for the rest.
OWN_LAB_LIMITS = Limits(folder_kb=1024, hits_to_give_up=12)
_WHOLE_OUTPUT = LineCriterion(Criterion("output", 100, "the output is the reference's"))
_ALL_CALLS = Rule(Criterion("calls", 10, "the methods that the lab calls give the right answers"))


def adjusted_lab(settings: Any) -> Lab:
    if isinstance(settings, schema.YahtzeeFile):
        points: schema.Table = settings.points
        return YahtzeeLab(_limits(DEFAULT_LIMITS, settings.limits), points.given())
    accepted = tuple((Kind(key), text) for key, texts in settings.accept.given().items() for text in texts)
    wording = Wording(DEFAULT_WORDING | settings.wording.given(), accepted)
    return DiceLab(settings.points.given(), wording, _limits(Limits(), settings.limits), settings.carried_error)


def plan_of_format_1(settings: schema.CustomFile, path: Path) -> ConsolePlan:
    given = settings.inputs
    inputs = dict.fromkeys(map(str, given.seeds))
    for first, last in given.ranges:
        if len(inputs) <= schema.MAX_INPUTS:
            inputs.update(dict.fromkeys(map(str, range(first, last + 1))))
    inputs.update(dict.fromkeys(given.texts))
    criteria = tuple(
        LineCriterion(
            table.criterion,
            re.compile(table.pattern) if table.pattern else None,
            judges_ending=table.judges == "ending",
        )
        for table in settings.criteria
    )
    name = settings.name or path.stem
    return ConsolePlan(name, tuple(inputs), criteria or (_WHOLE_OUTPUT,), _limits(Limits(), settings.limits))


def plan_of_format_2(settings: schema.FileWithCases, path: Path, places: Places, setup: Setup) -> Plan:
    """Of an own lab, or of the calls beside a built-in one."""
    if isinstance(settings, schema.ReferenceFile):
        name = settings.name or (path.resolve().parent.name if path.stem == "lab" else "") or path.stem
        noun, usual_rules = "cases", tuple(DEFAULT_RULES)
    else:
        name, noun, usual_rules = settings.lab, "calls", (_ALL_CALLS,)
    tables = settings.cases or [schema.CasesTable()]
    blocks = tuple(
        Block(
            table.name or (f"{noun} {index + 1}" if len(tables) > 1 else noun),
            places.describe(["cases", index] if settings.cases else ["reference"]),
            table.count,
            None if table.stdin is None else parse_text(table.stdin),
            tuple(map(parse_text, table.args)),
            tuple((name, parse_text(text)) for name, text in table.files.items()),
            tuple(dict.fromkeys(table.writes)),
            None if table.call is None else parse_java(table.call),
        )
        for index, table in enumerate(tables)
    )
    rules = tuple(
        Rule(
            table.criterion,
            _role(table.model_dump()),
            re.compile(table.pattern) if table.pattern else None,
            table.cases,
        )
        for table in settings.criteria
    )
    limits = _limits(OWN_LAB_LIMITS, settings.limits)
    return Plan(name, blocks, rules or usual_rules, limits, setup, settings.tolerance, settings.refuse)


def requirements_of(settings: schema.LabFile, places: Places) -> Iterator[Requirement]:
    for index, table in enumerate(settings.requirements):
        requirement = Requirement(
            table.criterion,
            places.describe(["requirements", index]),
            tuple(map(parse_features, table.uses)),
            tuple(feature for text in table.avoids for feature in parse_features(text)),
            table.methods or 0,
            tuple(map(parse_declaration, table.declares)),
        )
        yield replace(
            requirement, criterion=replace(table.criterion, description=table.description or requirement.summary)
        )


def _role(table: dict[str, Any]) -> Literal["values", "format", "ending"]:
    """What a criterion of format 2 judges. One that picks nothing goes by its name."""
    picks = table.get("pattern") or table.get("cases")
    judges = table.get("judges") or ("" if picks else table.get("name"))
    return "ending" if judges in ("ending", "finishes") else "format" if judges == "format" else "values"


def clashes(data: dict[str, Any], model: type[schema.LabFile]) -> Iterator[Problem]:
    """Works on the raw tables, so that it still reports when some other setting is wrong."""
    built_in: Lab | None = (
        DiceLab() if model is schema.DiceFile else YahtzeeLab() if model is schema.YahtzeeFile else None
    )
    usual = [each.criterion for each in (DEFAULT_RULES if model is schema.ReferenceFile else [_WHOLE_OUTPUT])]
    if built_in:
        usual = [_ALL_CALLS.criterion] * bool(data.get("cases"))
        yield from _clashes_beside_a_built_in_lab(data)
    given = [*(built_in.criteria if built_in else ()), *(() if data.get("criteria") else usual)]
    yield from _repeated_names(data, ("criteria", "requirements"), "criterion", [each.name for each in given])
    if model is schema.CustomFile:
        yield from _clashes_in_format_1(data)
    else:
        yield from _repeated_names(data, ("cases",), "block", built_in.groups if built_in else ())
        yield from _clashes_in_format_2(data)
    for index, table in enumerate(_tables(data, "requirements")):
        if all(table.get(key, []) == [] for key in ("uses", "avoids", "methods", "declares")):
            yield ["requirements", index], "it requires nothing. Give it `uses`, `avoids`, `methods` or `declares`."


def _repeated_names(data: dict[str, Any], keys: Sequence[str], what: str, given: Sequence[str]) -> Iterator[Problem]:
    names = []
    for key in keys:
        for index, table in enumerate(_tables(data, key)):
            if (name := table.get("name")) in given:
                yield [key, index, "name"], f"the lab already has a {what} of this name."
            elif name and name in names:
                yield [key, index, "name"], f"an earlier {what} has this name."
            names.append(name)


def _clashes_beside_a_built_in_lab(data: dict[str, Any]) -> Iterator[Problem]:
    blocks = _tables(data, "cases")
    if blocks and "reference" not in data:
        yield ["cases"], 'the answers to calls come from your solution. Name it at the top: reference = "FILE.java".'
    if data.get("criteria") and not blocks:
        yield ["criteria"], "these judge [[cases]], and there are none. The lab's own points are set in [points]."
    for index, table in enumerate(blocks):
        if "call" not in table:
            yield ["cases", index], "a built-in lab has its own inputs, so each block beside it needs a `call`."


def _clashes_in_format_2(data: dict[str, Any]) -> Iterator[Problem]:
    blocks, criteria = _tables(data, "cases"), _tables(data, "criteria")
    for index, table in enumerate(blocks):
        if "call" in table and "args" in table:
            yield ["cases", index, "args"], "a call takes its arguments in its Java; `args` are for main."
    names = [table["name"] for table in blocks if isinstance(table.get("name"), str)]
    roles = []
    for index, table in enumerate(criteria):
        picks = [key for key in ("pattern", "cases") if key in table]
        if isinstance(table.get("cases"), str) and table["cases"] not in names:
            known = f"The names are {', '.join(names)}." if names else "Give one a `name`."
            yield ["criteria", index, "cases"], f"no [[cases]] block has this name. {known}"
        if picks and _role(table) != "values":
            yield ["criteria", index, picks[0]], f"a criterion that judges the {_role(table)} picks no lines or cases."
        elif not picks and _role(table) in roles:
            yield (
                ["criteria", index],
                f"an earlier criterion judges the {_role(table)}. Give this one a `pattern` or `cases`.",
            )
        roles += [] if picks else [_role(table)]
    if criteria and all(_role(table) != "values" for table in criteria):
        yield ["criteria"], 'no criterion judges the values. Add one, such as name = "values".'


def _tables(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    tables = data.get(key)
    return [table if isinstance(table, dict) else {} for table in tables] if isinstance(tables, list) else []


def _clashes_in_format_1(data: dict[str, Any]) -> Iterator[Problem]:
    roles = []
    for index, table in enumerate(_tables(data, "criteria")):
        role = "ending" if table.get("judges") == "ending" else "pattern" if table.get("pattern") else "rest"
        if role == "ending" and "pattern" in table:
            yield ["criteria", index, "pattern"], "a criterion that judges the ending takes no pattern."
        if role != "pattern" and role in roles:
            what = "judge the ending" if role == "ending" else "be without a pattern"
            yield ["criteria", index], f"only one criterion can {what}."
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

"""From a lab file's checked settings to a lab, or to the plan for one."""

from __future__ import annotations

import re
from collections.abc import Iterator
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

# The cases of a block are not alike, as those of a dice group are, so it takes more hits to speak for the rest.
OWN_LAB_LIMITS = Limits(folder_kb=1024, hits_to_give_up=12)
_WHOLE_OUTPUT = LineCriterion(Criterion("output", 100, "the output is the reference's"))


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
            Criterion(table.name, table.points, table.description, table.extra_credit),
            re.compile(table.pattern) if table.pattern else None,
            judges_ending=table.judges == "ending",
        )
        for table in settings.criteria
    )
    name = settings.name or path.stem
    return ConsolePlan(name, tuple(inputs), criteria or (_WHOLE_OUTPUT,), _limits(Limits(), settings.limits))


def plan_of_format_2(settings: schema.ReferenceFile, path: Path, places: Places, setup: Setup) -> Plan:
    tables = settings.cases or [schema.CasesTable()]
    blocks = tuple(
        Block(
            table.name or (f"cases {index + 1}" if len(tables) > 1 else "cases"),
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
            Criterion(table.name, table.points, table.description, table.extra_credit),
            _role(table.model_dump()),
            re.compile(table.pattern) if table.pattern else None,
            table.cases,
        )
        for table in settings.criteria
    )
    name = settings.name or (path.resolve().parent.name if path.stem == "lab" else "") or path.stem
    limits = _limits(OWN_LAB_LIMITS, settings.limits)
    return Plan(name, blocks, rules or DEFAULT_RULES, limits, setup, settings.tolerance, settings.refuse)


def _role(table: dict[str, Any]) -> Literal["values", "format", "ending"]:
    """What a criterion of format 2 judges. One that picks nothing goes by its name."""
    picks = table.get("pattern") or table.get("cases")
    judges = table.get("judges") or ("" if picks else table.get("name"))
    return "ending" if judges in ("ending", "finishes") else "format" if judges == "format" else "values"


def clashes_in_format_2(data: dict[str, Any]) -> Iterator[Problem]:
    """Works on the raw tables, so that it still reports when some other setting is wrong."""
    blocks, criteria = _tables(data, "cases"), _tables(data, "criteria")
    for key, tables, what in (("cases", blocks, "block"), ("criteria", criteria, "criterion")):
        for index, table in enumerate(tables):
            if table.get("name") and any(table["name"] == other.get("name") for other in tables[:index]):
                yield [key, index, "name"], f"an earlier {what} has this name."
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


def clashes_in_format_1(data: dict[str, Any]) -> Iterator[Problem]:
    """Works on the raw tables, so that it still reports when some other setting is wrong."""
    names, roles = [], []
    for index, table in enumerate(_tables(data, "criteria")):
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

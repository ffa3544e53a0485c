"""From a lab file's checked settings to the lab's parts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dicegrader.cases.blocks import Block
from dicegrader.cases.placeholders import parse_java, parse_text
from dicegrader.java.declarations import parse_declaration
from dicegrader.labfile import schema
from dicegrader.labfile.format_1 import FileOfFormat1
from dicegrader.labfile.places import Places
from dicegrader.model.results import Criterion, Role, Wording
from dicegrader.model.runs import Limits, Setup
from dicegrader.parts.dice.hands import HandKind
from dicegrader.parts.dice.suite import DiceSuite
from dicegrader.parts.dice.wording import DEFAULT_WORDING, DiceWording
from dicegrader.parts.part import Part
from dicegrader.parts.reference.part import ReferencePart
from dicegrader.parts.reference.plan import DEFAULT_RULES, Plan, Rule
from dicegrader.parts.requirements.part import RequirementsPart
from dicegrader.parts.requirements.requirement import Requirement, parse_features
from dicegrader.parts.running.built_in import BuiltInPart
from dicegrader.parts.yahtzee.suite import DEFAULT_LIMITS, YahtzeeSuite

# The cases of a block are not alike, as those of a dice group are, so it takes more hits to speak for the rest.
OWN_LAB_LIMITS = Limits(folder_kb=1024, hits_to_give_up=12)
ALL_CALLS = Rule(Criterion("calls", 10, "the methods that the lab calls give the right answers"))


def parts_of(settings: Any, places: Places, setup: Setup) -> Iterator[Part]:
    """`settings` is a `schema.LabFile`."""
    if isinstance(settings, schema.YahtzeeFile):
        points: schema.Table = settings.points
        yield BuiltInPart(YahtzeeSuite(limits_of(settings, DEFAULT_LIMITS), points.given()))
    if isinstance(settings, schema.DiceFile):
        yield BuiltInPart(_dice_suite(settings))
    if isinstance(settings, schema.ReferenceFile):
        yield ReferencePart(_plan(settings, places, setup, "cases", DEFAULT_RULES))
    elif settings.cases:
        yield ReferencePart(_plan(settings, places, setup, "calls", (ALL_CALLS,)))
    if settings.requirements:
        yield RequirementsPart(tuple(_requirements(settings, places)))


def _dice_suite(settings: Any) -> DiceSuite:
    accepted = tuple((HandKind(key), text) for key, texts in settings.accept.given().items() for text in texts)
    wording = DiceWording(DEFAULT_WORDING | settings.wording.given(), accepted)
    return DiceSuite(settings.points.given(), wording, limits_of(settings, Limits()), settings.carried_error)


def _plan(settings: schema.LabFile, places: Places, setup: Setup, noun: str, usual_rules: tuple[Rule, ...]) -> Plan:
    rules = tuple(
        Rule(table.criterion(role_of(table.given())), re.compile(table.pattern) if table.pattern else None, table.cases)
        for table in settings.criteria
    )
    refused = frozenset(Wording(ours, theirs) for ours, texts in settings.refuse.items() for theirs in list[str](texts))
    blocks = _blocks(settings, places, noun)
    return Plan(blocks, rules or usual_rules, limits_of(settings, OWN_LAB_LIMITS), setup, settings.tolerance, refused)


def _blocks(settings: schema.LabFile, places: Places, noun: str) -> tuple[Block, ...]:
    if isinstance(settings, FileOfFormat1):
        return (settings.block(places.describe(["inputs"])),)
    tables = settings.cases or [schema.CasesTable()]
    return tuple(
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


def _requirements(settings: schema.LabFile, places: Places) -> Iterator[Requirement]:
    for index, table in enumerate(settings.requirements):
        requirement = Requirement(
            table.criterion("source"),
            places.describe(["requirements", index]),
            tuple(map(parse_features, table.uses)),
            tuple(feature for text in table.avoids for feature in parse_features(text)),
            table.methods or 0,
            tuple(map(parse_declaration, table.declares)),
        )
        described = replace(requirement.criterion, description=table.description or requirement.summary)
        yield replace(requirement, criterion=described)


def role_of(table: dict[str, Any]) -> Role:
    """What a criterion judges. One that picks nothing goes by its name."""
    picks = table.get("pattern") or table.get("cases")
    judges = table.get("judges") or ("" if picks else table.get("name"))
    return "ending" if judges in ("ending", "finishes") else "format" if judges == "format" else "values"


def limits_of(settings: schema.LabFile, defaults: Limits) -> Limits:
    table = settings.limits
    limits = replace(defaults, **table.given())
    # A longer CPU limit takes the wall limit along, which would otherwise cut it short.
    if table.wall_seconds is None:
        limits = replace(limits, wall_seconds=max(limits.wall_seconds, 2 * limits.cpu_seconds))
    if table.budget_wall_seconds is None:
        limits = replace(limits, budget_wall_seconds=max(limits.budget_wall_seconds, 2 * limits.budget_cpu_seconds))
    return limits

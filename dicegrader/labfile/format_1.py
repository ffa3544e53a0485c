"""An own lab's file of format 1, converted as it is read. Nothing further in knows of that format."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from dicegrader.cases.blocks import Block, inline_toml
from dicegrader.cases.templates import Placeholder, Text
from dicegrader.labfile.schema import ReferenceFile, Table

NOTE = (
    "{} is of format 1, which used to compare whole lines. It is now marked as format 2 is, with values in any "
    "wording, so its scores may differ from earlier ones. The changelog says how to compare exactly."
)
UPGRADE = 'Put each input in a [[cases]] block, such as stdin = "${1..100}" or "${seed}"'
_MAX_INPUTS = 100_000
_Seed = Annotated[int, Field(ge=-(2**63), le=2**63 - 1)]


def _check_range(ends: list[int]) -> list[int]:
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError("a range is [first, last], such as [1, 500]")
    return ends


class InputsTable(Table):
    seeds: list[_Seed] = []
    ranges: list[Annotated[list[_Seed], AfterValidator(_check_range)]] = []
    texts: list[str] = []

    @property
    def listed(self) -> tuple[str, ...]:
        inputs = dict.fromkeys(map(str, self.seeds))
        for first, last in self.ranges:
            if len(inputs) <= _MAX_INPUTS:
                inputs.update(dict.fromkeys(map(str, range(first, min(last, first + _MAX_INPUTS) + 1))))
        return tuple(inputs | dict.fromkeys(self.texts))


def _check_count(inputs: InputsTable) -> InputsTable:
    if not 0 < len(inputs.listed) <= _MAX_INPUTS:
        raise ValueError(f"give from 1 to {_MAX_INPUTS:,} inputs, as seeds, ranges or texts")
    return inputs


class FileOfFormat1(ReferenceFile):
    inputs: Annotated[InputsTable, AfterValidator(_check_count)]

    def block(self, place: str) -> Block:
        listed = self.inputs.listed
        choice = Placeholder(0, len(listed) - 1, choices=listed, is_seed=bool(self.inputs.seeds or self.inputs.ranges))
        return Block(
            "Inputs",
            place,
            len(listed),
            Text(("", ""), (choice,)),
            is_a_list=True,
            written=f"inputs = {inline_toml(self.inputs.model_dump(exclude_defaults=True))}",
        )


def converted(data: Mapping[str, Any], stem: str) -> dict[str, Any]:
    """The same criteria, by the rules of format 2. One with no pattern judged every other line, values and all."""
    tables = data.get("criteria") or [{"name": "output", "points": 100, "description": "the output is the reference's"}]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        return dict(data)
    has_patterns = any(table.get("pattern") for table in tables)

    def role(table: Mapping[str, Any]) -> object:
        if table.get("judges", "lines") != "lines":
            return table["judges"]
        return "format" if has_patterns and table.get("name") == "format" and not table.get("pattern") else "values"

    criteria = [{**table, "judges": role(table)} for table in tables]
    return {**data, "name": data.get("name") or stem, "criteria": criteria}

"""What every student must have: a program is tested through its main, and a class through its calls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicegrader.cases.proposing.calls import Target
from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.signatures import Api
from dicegrader.cases.proposing.slots import Slot
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.java.calls import methods_reached_from
from dicegrader.java.tree import Node
from dicegrader.mutation.code import CLASSES, Code

TRY_OUT = "a main that may only be a try-out"
_READS = re.compile(
    r"\.(?:next(?:Line|Double|Float|Long|Boolean|Int)?\(\s*\)|hasNext\w*\(|read\w*\()|Files\.(?:read|lines)"
)
_SOURCES = re.compile(r"System\.(?:in|console)\b|\bFiles?\b|FileReader|FileInputStream|\bPaths?\b")
_ARGUMENTS_IN_A_LOOP = (3, 1, 2, 5)


class Main(NamedTuple):
    program: str
    method: Node
    is_doubtful: bool = False


def mains_to_test(code: Code) -> tuple[list[Main], bool]:
    """And whether classes are to be tested as such."""
    methods = [each for each in code.methods if each["name"].text == "main" and "private" not in each.modifiers]
    mains = [Main(owner["name"].text if (owner := each.within(CLASSES)) else "", each) for each in methods]
    if with_input := [each for each in mains if _takes_input(code, each.method)]:
        return with_input, False
    api = Api(code)
    offered = [each for owner in api.classes.values() if owner.source.path in code.roots for each in api.methods(owner)]
    answering = [each for each in offered if each.parameters or each.returns != "void" or not each.is_static]
    if not answering:
        return mains, not mains
    does_work = [each for each in mains if re.search(r"\bfor\s*\([^:)]*;|\bwhile\b|[rR]andom", each.method.text)]
    if all(each.is_static for each in answering) and (
        does_work or not any(each.is_public or each.returns != "void" for each in answering)
    ):
        return [each._replace(is_doubtful=any(it.is_public for it in answering)) for each in does_work or mains], any(
            it.is_public for it in answering
        )
    return [], True


def _takes_input(code: Code, main: Node) -> bool:
    reached = " ".join(each.text for each in (main, *methods_reached_from(code.nodes, [main])))
    has_source = any(_SOURCES.search(each.text) for each in code.roots.values())
    return bool(_arguments_of(main)) or bool(has_source and _READS.search(reached))


def _arguments_of(main: Node) -> Sequence[int]:
    """How many to try, the likeliest first."""
    name = next(iter(re.findall(r"(\w+)\s*(?:\[\s*\]\s*)?\)$", main["parameters"].text)), "")
    body = main["body"].text if name and main.get("body") else ""
    if not body or not re.search(rf"\b{name}\b", body):
        return ()
    places = [int(each) for each in re.findall(rf"\b{name}\[([0-9]{{1,2}})\]", body)]
    if not places or re.search(rf"\b{name}\[[a-z]|: {name}\b", body):
        return [count + max(places, default=0) for count in _ARGUMENTS_IN_A_LOOP]
    return [max(places) + 1]


def _argument(main: Main, at: int, names: Names, literals: Sequence[str]) -> Slot:
    parsed = re.search(
        rf"(?:(\w+)\s*=[^;]*?)?\b(Integer|Long|Double|Float)\.(?:parse\w+|valueOf)\(\s*\w+\[{at}\]\s*\)",
        main.method.text,
    )
    if not parsed:
        return TextSlot(names, f"argument{at + 1}", "", "line", literals)
    largest = 10**15 if parsed[2] == "Long" else 2**31 - 1
    slot = NumberSlot(names, parsed[1] or "number", is_decimal=parsed[2] in ("Double", "Float"), largest=largest)
    slot.is_seed |= "Random(" in parsed[0]
    return slot


def targets_of(main: Main, names: Names, literals: Sequence[str]) -> list[Target]:
    counts = _arguments_of(main.method)
    slots = [_argument(main, at, names, literals).source for at in range(max(counts, default=0))]
    name, doubt = main.program or "main", TRY_OUT * main.is_doubtful
    if len(counts) > 1:
        # They are all read in one loop, so they are all of one kind.
        slots = [*slots[: min(counts) - 1], *slots[-1:] * max(counts)]
    targets = [
        Target(f"{name} with {count}" if at else name, None, tuple(slots[:count]), doubt=doubt)
        for at, count in enumerate(counts or [0])
    ]
    if counts and ".length" in main.method.text:
        fewer = range(min(counts) - 1, -1, -1)
        targets += [
            Target(f"{name} with {count}", None, tuple(slots[:count]), doubt="too few arguments") for count in fewer
        ][:2]
    return targets

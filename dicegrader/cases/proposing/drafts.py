"""Inputs that are still being worked out, and running the reference on them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from dicegrader.cases.blocks import Block
from dicegrader.cases.draws import Drawer
from dicegrader.cases.outcome_kinds import Kinds, OutcomeKind, whole_text
from dicegrader.cases.placeholders import parse_java, parse_text
from dicegrader.cases.reference import ReferenceSolution
from dicegrader.cases.survey import is_usable
from dicegrader.java.literals import literals_of
from dicegrader.java.needs import needs_of
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.model.runs import Case, Outcome

# No file can have these names.
STDIN, ARGUMENTS = ":stdin", ":args"
SMALL = ("1", "2", "3", "4", "5", "6")
_SECONDS_FOR_A_BATCH = 20


class Field(NamedTuple):
    """One value that the program reads."""

    channel: str
    """`STDIN`, `ARGUMENTS` or a file's name."""
    text: str
    """As a lab file has it, so it may be a placeholder."""
    end: str = "\n"


@dataclass(frozen=True)
class Draft:
    fields: tuple[Field, ...] = ()
    writes: tuple[str, ...] = ()
    call: str | None = None
    name: str = ""

    @property
    def lines(self) -> int:
        return self.text_of(STDIN).count("\n")

    def text_of(self, channel: str) -> str:
        return "".join(field.text + field.end for field in self.fields if field.channel == channel)

    def with_texts(self, texts: Mapping[int, str]) -> Draft:
        fields = (field._replace(text=texts.get(at, field.text)) for at, field in enumerate(self.fields))
        return replace(self, fields=tuple(fields))

    def cut_to(self, lines: int) -> Draft:
        """Without the typed lines after so many."""
        kept = []
        for field in self.fields:
            if field.channel != STDIN or lines > 0:
                kept.append(field)
                lines -= field.channel == STDIN and field.end == "\n"
        return replace(self, fields=tuple(kept))

    def table(self) -> dict[str, Any]:
        """Its keys in a `[[cases]]` block."""
        names = dict.fromkeys(field.channel for field in self.fields if field.channel not in (STDIN, ARGUMENTS))
        return {
            "name": self.name,
            "call": self.call,
            "args": [field.text for field in self.fields if field.channel == ARGUMENTS],
            "stdin": self.text_of(STDIN),
            "files": {name: self.text_of(name) for name in names},
            "writes": list(self.writes),
        }

    def cases(self, group: str, count: int) -> list[Case]:
        table = self.table()
        block = Block(
            group,
            "",
            stdin=parse_text(table["stdin"]) if table["stdin"] else None,
            arguments=tuple(map(parse_text, table["args"])),
            files=tuple((name, parse_text(text)) for name, text in table["files"].items()),
            writes=self.writes,
            call=parse_java(self.call) if self.call else None,
        )
        drawer = Drawer(block)
        return [block.case(draw) for draw in islice(chain(drawer.ends(), drawer.ordinary()), count)]


class Trials:
    """The reference, what its source tells, and the first failure that it has shown."""

    def __init__(self, solution: ReferenceSolution) -> None:
        self._solution = solution
        self.needs = needs_of(solution.build.sources)
        self.literals = literals_of(solution.build.sources)
        self._kinds = Kinds(Vocabulary(self.literals))
        self.first_failure: tuple[Case, Outcome] | None = None

    @property
    def words(self) -> list[str]:
        """Texts of the source that a user might be meant to type."""
        single = (text for text in self.literals.texts if re.fullmatch(r"\w{1,15}", text))
        found = dict.fromkeys((*self.needs.choices, *sorted(single)))
        return [word for word in found if word.isprintable() and not re.search(r"[|}$\\]|^\s*$", word)]

    def run(self, drafts: Iterable[Draft], count: int) -> dict[Draft, list[Outcome | None]]:
        """`count` outcomes for each draft, with None where the reference failed. One JVM runs them all."""
        cases = {draft: draft.cases(str(at), count) for at, draft in enumerate(dict.fromkeys(drafts))}
        outcomes = self.outcomes(list(chain(*cases.values())))
        usable = {case: outcome for case, outcome in outcomes.items() if is_usable(case, outcome)}
        return {draft: [usable.get(case) for case in own] for draft, own in cases.items()}

    def outcomes(self, cases: Sequence[Case]) -> Mapping[Case, Outcome]:
        outcomes = self._solution.surveyor(_SECONDS_FOR_A_BATCH)(cases) if cases else {}
        failures = (pair for pair in outcomes.items() if not is_usable(*pair))
        self.first_failure = self.first_failure or next(failures, None)
        return outcomes

    def wording(self, outcome: Outcome) -> OutcomeKind:
        return self._kinds.phrases_in(printed(outcome).split("\n"))


def printed(outcome: Outcome) -> str:
    return whole_text(outcome).decode(errors="replace")


def one_of(texts: Iterable[str]) -> str:
    first, *others = dict.fromkeys(texts)
    return "${" + "|".join((first, *others)) + "}" if others else first

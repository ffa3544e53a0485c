"""An own lab as its lab file describes it, before the reference solution has run."""

from __future__ import annotations

import re
from dataclasses import dataclass

from dicegrader.model.results import Criterion
from dicegrader.model.runs import Case, Limits, typed_case

GROUP = "Inputs"
QUICK_CASES = 100


@dataclass(frozen=True)
class LineCriterion:
    criterion: Criterion
    pattern: re.Pattern[str] | None = None
    """Picks the lines that it judges. With none it judges the lines that no pattern picks, or the ending."""
    judges_ending: bool = False


@dataclass(frozen=True)
class ConsolePlan:
    name: str
    inputs: tuple[str, ...]
    criteria: tuple[LineCriterion, ...]
    limits: Limits

    @property
    def catch_all(self) -> str | None:
        """The criterion for the lines that no pattern picks."""
        return next(
            (each.criterion.name for each in self.criteria if not each.pattern and not each.judges_ending), None
        )

    @property
    def ending_criterion(self) -> str | None:
        return next((each.criterion.name for each in self.criteria if each.judges_ending), self.catch_all)

    def picked_by(self, text: str) -> str | None:
        line = text.rstrip("\r\n")[:1000]
        return next((each.criterion.name for each in self.criteria if each.pattern and each.pattern.search(line)), None)

    def owner_of(self, text: str) -> str | None:
        return self.picked_by(text) or self.catch_all

    def cases(self) -> list[Case]:
        """The quick ones, spread evenly over the inputs, come first."""
        every = [typed_case(text, GROUP, rank) for rank, text in enumerate(self.inputs)]
        last = len(every) - 1
        spread = dict.fromkeys(every[last * step // (QUICK_CASES - 1)] for step in range(QUICK_CASES))
        return [*spread, *(case for case in every if case not in spread)]

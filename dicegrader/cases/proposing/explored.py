"""What is known of one block's inputs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from dicegrader.cases.proposing.calls import Target
from dicegrader.cases.proposing.dialogue import Dialogue
from dicegrader.cases.search.search import Search
from dicegrader.cases.search.subjects import Found


@dataclass(eq=False)
class Explored:
    target: Target
    dialogue: Dialogue
    search: Search
    usual: Sequence[Found] = ()
    """Runs with nothing but the fitted options."""
    odd: Sequence[Found] = ()
    """Such runs, with one slot's answers odd."""
    shifted: Sequence[Found] = ()
    """Such runs, with larger numbers where there are several, or with many that the reference has rules for."""
    forms: frozenset[tuple[object, str]] = frozenset()
    """The oddities that its usual runs all have."""
    ruling: Sequence[Found] = ()
    """The plainest input for each of the reference's rules. An odd one only where no plain one reaches it."""
    pool: Sequence[Found] = ()
    """Inputs that may catch a mistake, the plainest first."""

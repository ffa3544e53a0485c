"""What a lab file says about scores and feedback, apart from how programs are judged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Policy:
    late_points: float = 0
    late_percent: float = 0
    """Of the score earned."""
    repair_feedback: Literal["nothing", "line", "edit"] = "line"
    compile_slip_points: float | None = None
    """If set, a program that does not compile is graded as mended, less this."""

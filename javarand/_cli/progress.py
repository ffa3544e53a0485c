"""Showing a long search's progress on standard error."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from javarand._inverse.search import SearchProgress

_QUIET_SECONDS = 1.0
_TERMINAL_INTERVAL_SECONDS = 0.2
_LOG_INTERVAL_SECONDS = 10.0


class SearchStatus:
    """One line that is rewritten on a terminal, and a line now and then elsewhere. A short search shows nothing."""

    def __init__(self, start: int) -> None:
        self.next_seed = start
        self._on_terminal = sys.stderr.isatty()
        self._began = time.monotonic()
        self._due = self._began + _QUIET_SECONDS
        self._shown = 0

    def update(self, progress: SearchProgress) -> None:
        self.next_seed = max(self.next_seed, progress.next_seed)
        now = time.monotonic()
        if now < self._due:
            return
        seconds_left = (progress.total - progress.tried) * (now - self._began) / progress.tried
        line = (
            f"Tried {progress.tried:.3g} of {progress.total:.3g}; at most {_duration(seconds_left)} left. Ctrl-C stops."
        )
        if self._on_terminal:
            self.clear()
            self._shown = len(line)
        print(line, end="" if self._on_terminal else "\n", file=sys.stderr, flush=True)
        self._due = now + (_TERMINAL_INTERVAL_SECONDS if self._on_terminal else _LOG_INTERVAL_SECONDS)

    def clear(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown, end="\r", file=sys.stderr, flush=True)
            self._shown = 0


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"

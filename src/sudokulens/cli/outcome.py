"""What became of one input, or of one page of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sudokulens.cli.inputs import Task
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check


@dataclass(frozen=True)
class Outcome:
    task: Task
    readings: list[Reading]
    error: str | None = None
    page: int | None = None
    may_be_empty: bool = False  # A PDF needs a grid on only one of its pages.
    wrote: bool = False
    checks: Sequence[Check] = ()
    cell: str | None = None
    passed_over: int = 0  # The grids that `check` left out.

    @property
    def results(self) -> Sequence[Reading | Check]:
        return self.checks or self.readings

    @property
    def exit_status(self) -> int:
        if self.error:
            return 2
        is_unsolved = any(reading.status != "solved" for reading in self.readings)
        has_mistakes = any(check.mistakes for check in self.checks)
        return int(is_unsolved or has_mistakes or not (self.readings or self.may_be_empty))

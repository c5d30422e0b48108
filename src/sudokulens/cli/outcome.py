"""What became of one input, or of one page or puzzle of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sudokulens.cli.files.inputs import Task
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, Feedback


class Answers(NamedTuple):
    """A line for each of some puzzles of a list. A remark comes with its line in the input."""

    task: Task
    lines: list[str]
    remarks: list[tuple[int, str]]
    exit_status: int


@dataclass(frozen=True)
class Outcome:
    task: Task
    readings: list[Reading]
    error: str | None = None
    page: int | None = None
    line: int | None = None
    may_be_empty: bool = False  # A PDF needs a grid on only one of its pages.
    wrote: bool = False
    feedback: Sequence[Feedback] = ()
    counts: Sequence[int] = ()  # Of each reading's solutions, up to `most`.
    most: int | None = None
    remark: str = ""  # Why there may be no reading.
    passed_over: int = 0  # The grids that got no feedback.

    @property
    def results(self) -> Sequence[Reading | Feedback]:
        return self.feedback or self.readings

    @property
    def checks(self) -> list[Check]:
        return [each for each in self.feedback if isinstance(each, Check)]

    @property
    def exit_status(self) -> int:
        if self.error:
            return 2
        is_unsolved = any(reading.status != "solved" for reading in self.readings)
        has_mistakes = any(each.mistakes for each in self.feedback)
        # The player's grid was asked about, and a printed solution is all that was found.
        is_unsolved |= any(
            each.reading.main and each.reading.printed_solution for each in self.feedback
        )
        return int(is_unsolved or has_mistakes or not (self.readings or self.may_be_empty))

"""Finds a player's wrong entries."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from sudokulens.puzzle.board import values_of
from sudokulens.puzzle.results import Reading, Status
from sudokulens.puzzle.shape import Shape, shape_of
from sudokulens.solvers.engine import search
from sudokulens.solvers.verdict import clashes

# Most entries are right, so one that seems wrong is the likelier to have been misread.
SURE_ENOUGH_TO_ACCUSE = 0.99
_BUDGET_AN_ENTRY = 200


@dataclass(frozen=True)
class Lesson:
    """What a check, a hint and an explanation have in common."""

    reading: Reading
    mistakes: list[str]

    @property
    def status(self) -> Status:
        return self.reading.status

    @property
    def reason(self) -> str | None:
        return self.reading.reason

    @property
    def uncertain(self) -> list[str]:
        return self.reading.uncertain

    def to_dict(self) -> dict[str, Any]:
        return self.reading.to_dict() | {"mistakes": list(self.mistakes)}


@dataclass(frozen=True)
class Check(Lesson):
    """What is wrong with a player's entries. `reading` has its solution taken out."""

    complete: bool

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"complete": self.complete}


def check_entries(reading: Reading, cell: str | None = None) -> Check:
    shape = shape_of(*reading.box)
    doubtful = {shape.cell_named(name) for name in reading.uncertain}
    wrong = _wrong_entries(shape, reading)
    if reading.confidence:
        doubtful |= {c for c in wrong if reading.confidence[c] < SURE_ENOUGH_TO_ACCUSE}
    is_full = (".", ".") not in zip(reading.givens, reading.entries, strict=True)
    digits = [max(pair) for pair in zip(reading.givens, reading.entries, strict=True)]
    breaks_no_rule = not clashes(shape, values_of("".join(digits), reading.symbols))
    complete = is_full and breaks_no_rule and reading.status in ("solved", "multiple")
    asked = range(shape.cell_count) if cell is None else [shape.cell_named(cell)]
    uncertain = [shape.cell_name(c) for c in asked if c in doubtful]
    mistakes = [shape.cell_name(c) for c in asked if c in wrong and c not in doubtful]
    return Check(replace(reading, solution=None, uncertain=uncertain), mistakes, complete)


def _wrong_entries(shape: Shape, reading: Reading) -> set[int]:
    """The entries that no solution of the clues has."""
    entries = {c: v for c, v in enumerate(values_of(reading.entries, reading.symbols)) if v}
    if reading.status == "solved" and reading.solution:
        return {cell for cell in entries if reading.entries[cell] != reading.solution[cell]}
    if reading.status != "multiple":
        return set()
    clues, wrong = values_of(reading.givens, reading.symbols), set()
    for cell, value in entries.items():
        trial = [*clues[:cell], value, *clues[cell + 1 :]]
        outcome = search(shape, trial, limit=1, budget=_BUDGET_AN_ENTRY)
        if outcome.finished and not outcome.solutions:
            wrong.add(cell)
    # Two entries that each fit some solution can still clash with each other.
    both = [clue or (entries.get(c, 0) if c not in wrong else 0) for c, clue in enumerate(clues)]
    return wrong | {cell for _, cells in clashes(shape, both) for cell in cells}

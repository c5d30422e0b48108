"""Finds a player's wrong entries."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from sudokulens.puzzle.board import digits_of, puzzle_in, values_of
from sudokulens.puzzle.figure import WRONG, Figure, ShownAsFigure
from sudokulens.puzzle.results import Reading, Status, figure_as_read
from sudokulens.puzzle.sukaku import allowed_by_marks
from sudokulens.solvers.engine import search
from sudokulens.solvers.verdict import faults, smallest_conflict
from sudokulens.tutor.verdicts import verdict_on

# Most entries are right, so one that seems wrong is the likelier to have been misread.
SURE_ENOUGH_TO_BLAME = 0.998
_BUDGET_AN_ENTRY = 200  # in guesses


@dataclass(frozen=True, repr=False)
class Feedback(ShownAsFigure):
    """What a check, a hint and an explanation share: the reading, and its cells that are wrong."""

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
        """Return the grid as the command prints it with `--json`."""
        return self.reading.to_dict() | {"mistakes": list(self.mistakes)}

    def _figure_saying(self, *sentences: str | None) -> Figure:
        """Return the player's board with a sign at each mistake, and never the solution."""
        figure = figure_as_read(self.reading)
        # A message may repeat what the reading's own notes say.
        said = dict.fromkeys(filter(None, [*sentences, *figure.sentences]))
        signs = {**figure.signs, **dict.fromkeys(self.mistakes, WRONG)}
        return replace(figure, sentences=list(said), signs=signs)


@dataclass(frozen=True, repr=False)
class Check(Feedback):
    """What is wrong with a player's entries. `reading` has its solution taken out.

    `suspects` seem wrong, but are hard to read. Each of `conflicts` is a group of entries that
    can't all be right, where nothing tells which one is wrong.
    """

    complete: bool
    suspects: list[str]
    conflicts: list[list[str]]
    cell: str | None = None

    @property
    def message(self) -> str:
        """The verdict, in sentences for the player."""
        return verdict_on(self)

    @property
    def hard_to_read(self) -> list[str]:
        """The uncertain cells, without those whose digit is clear and only their role is not."""
        return [name for name in self.uncertain if name not in self.reading.unsure_roles]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "complete": self.complete,
            "suspects": list(self.suspects),
            "conflicts": [list(group) for group in self.conflicts],
            "message": self.message,
        }

    def __repr__(self) -> str:
        return f"<Check: {self.message}>"

    def _figure(self) -> Figure:
        return self._figure_saying(self.message)


def check_entries(reading: Reading, cell: str | None = None) -> Check:
    """Return the check of every entry, or of the one in `cell`."""
    shape = reading.shape
    asked = set(range(shape.cell_count)) if cell is None else {shape.cell_named(cell)}

    def cells(names: list[str]) -> set[int]:
        return set(map(shape.cell_named, names))

    def names(group: set[int]) -> list[str]:
        return [shape.cell_name(each) for each in sorted(group)]

    wrong, conflicts = _wrong_entries(reading)
    unsure = cells(reading.uncertain) - cells(reading.unsure_roles)
    unsure |= {c for c, sure in enumerate(reading.confidence or ()) if sure < SURE_ENOUGH_TO_BLAME}
    # A conflict may be a misreading, if one of its entries was hard to read.
    suspects = wrong.union(*conflicts) & unsure
    uncertain = (cells(reading.uncertain) | suspects) & asked
    return Check(
        replace(reading, solution=None, uncertain=names(uncertain)),
        mistakes=names((wrong - unsure) & asked),
        complete=_is_complete(reading),
        suspects=names(suspects & asked),
        conflicts=[names(group) for group in conflicts if group & asked and not group & unsure],
        cell=cell and names(asked)[0],
    )


def _is_complete(reading: Reading) -> bool:
    """Return whether a player has filled every cell, within the rules."""
    digits = values_of(digits_of(reading), reading.symbols)
    is_judged = reading.status in ("solved", "multiple") and not reading.printed_solution
    return is_judged and all(digits) and not faults(reading.all_rules, digits)


def _wrong_entries(reading: Reading) -> tuple[set[int], list[set[int]]]:
    """Return the cells whose entry is in no solution, and groups whose entries aren't in one.

    Groups arise only where the clues have several solutions: each of a group's entries is possible,
    but not all together.
    """
    entries = {c: v for c, v in enumerate(values_of(reading.entries, reading.symbols)) if v}
    if reading.printed_solution or reading.status not in ("solved", "multiple"):
        return set(), []
    if reading.status == "solved" and reading.solution:
        return {cell for cell in entries if reading.entries[cell] != reading.solution[cell]}, []
    rules, clues = reading.all_rules, values_of(reading.givens, reading.symbols)
    allowed = allowed_by_marks(puzzle_in(reading)) if reading.marks_are_clues else None

    def with_entries(cells: set[int]) -> list[int]:
        return [entries[cell] if cell in cells else clue for cell, clue in enumerate(clues)]

    def is_impossible(cells: set[int]) -> bool:
        outcome = search(
            rules, with_entries(cells), limit=1, budget=_BUDGET_AN_ENTRY, allowed=allowed
        )
        return outcome.finished and not outcome.solutions

    wrong = {cell for cell in entries if is_impossible({cell})}
    others = set(entries) - wrong
    board = with_entries(others)
    # Two cells that share both a line and a box clash twice, and are named once.
    clashing = dict.fromkeys(frozenset(cells) for _, cells in faults(rules, board))
    if clashing or not others or not is_impossible(others):
        return wrong, [set(cells) for cells in clashing]
    return wrong, [set(smallest_conflict(rules, board, sorted(others), allowed))]

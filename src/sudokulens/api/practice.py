"""Practice for one technique: a position in which it is next, and a verdict on the move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from sudokulens.api.solving import AnyPuzzle, as_puzzle, reading_of
from sudokulens.making.practice import technique_named
from sudokulens.making.practice_moves import MoveVerdict, judge
from sudokulens.making.stock import practice_position
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import require_whole_numbers, stated
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step
from sudokulens.tutor.telling import step_of


@dataclass(frozen=True)
class Practice:
    """A game in which `technique` applies, with its entries and full marks.

    `task` tells the player what to do, and `step` is one right answer.
    """

    puzzle: Puzzle
    technique: str
    task: str
    step: Step
    position: Position = field(compare=False, repr=False)  # to draw `step` in

    def to_dict(self) -> dict[str, Any]:
        """Return the puzzle as `read --json` has it, with `technique`, `task` and `step`."""
        own = {"technique": self.technique, "task": self.task, "step": self.step.to_dict()}
        return reading_of(self.puzzle).to_dict() | own


def practice(technique: str, seed: int | None = None) -> Practice:
    """Return a position in which to use a technique, given by any of its names.

    The same seed gives the same position. An unknown name raises InputError.
    """
    require_whole_numbers(**stated(seed=seed))
    wanted = technique_named(technique)
    puzzle, move = practice_position(wanted, Random(None if seed is None else int(seed)))
    aim = "place a digit" if move.finding.placed else "remove a mark"
    task = f"Use {wanted.name} to {aim}."
    return Practice(puzzle, wanted.name, task, step_of(move), move.position)


def judge_move(
    puzzle: AnyPuzzle,
    technique: str,
    placements: Iterable[Sequence[str]] = (),
    eliminations: Iterable[Sequence[str]] = (),
) -> MoveVerdict:
    """Return whether a move follows by the technique, is true for another reason, or is wrong.

    `puzzle` has the entries and marks from before the move. The digits placed and the marks
    removed are pairs such as `("r4c5", "7")`, as a step has them.
    """
    return judge(as_puzzle(puzzle), technique_named(technique), placements, eliminations)

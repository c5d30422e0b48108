"""The next idea for a player's own position."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sudokulens.puzzle.board import digits_of, values_of
from sudokulens.puzzle.figure import POINTED_AT, Figure
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.checking import check_entries
from sudokulens.tutor.ladder import Technique
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step, in_brief
from sudokulens.tutor.stepwise import FeedbackWithSteps
from sudokulens.tutor.telling import overview, step_of
from sudokulens.tutor.verdicts import CONGRATULATIONS, about_suspects
from sudokulens.tutor.walk import Move, every_move, hardest, needed_moves, walk


@dataclass(frozen=True, repr=False)
class Hint(FeedbackWithSteps):
    """The next step or, while there can be none, a `message` that says why."""

    hint: Step | None
    steps: list[Step]
    message: str | None
    # The position before each step, for diagrams. Below level 3 it would give the digit away.
    _positions: list[Position] = field(default_factory=list, compare=False)
    candidates: dict[str, str] = field(default_factory=dict)  # of each empty cell, if asked for
    ask: list[str] = field(default_factory=list)  # the doubtful cells that it needs confirmed
    is_list: bool = False  # Its `steps` are all that are available, and no sequence.

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "hint": self.hint and self.hint.to_dict(),
            "steps": [step.to_dict() for step in self.steps],
            "message": self.message,
        }

    def __repr__(self) -> str:
        return f"<Hint: {in_brief(self.hint) if self.hint else self.message}>"

    def _figure(self) -> Figure:
        figure = self._figure_saying(self.message)
        if not self.hint:
            return figure
        signs = {**figure.signs, **dict.fromkeys(self.hint.cells, POINTED_AT)}
        return replace(figure, signs=signs, shaded_units=self.hint.units)


def hint_for(reading: Reading, level: int, ladder: Sequence[Technique], every: bool) -> Hint:
    """Return the next step by a technique of `ladder`, unless something must be put right first.

    With `every`, its `steps` are all that are available.
    """
    check = check_entries(reading)

    def withheld(message: str | None, mistakes: Sequence[str] = ()) -> Hint:
        return Hint(check.reading, list(mistakes), None, [], message)

    if reading.printed_solution or (check.complete and reading.status == "multiple"):
        return withheld(check.message)
    if reading.status != "solved" or not reading.solution:
        return withheld(reading.reason)
    if wrong := check.mistakes:
        entries = "entry" if len(wrong) == 1 else "entries"
        return withheld(f"First, rub out the wrong {entries} in {listed(wrong)}.", wrong)
    if check.suspects:
        return withheld(about_suspects(reading, check.suspects))
    if doubtful := check.hard_to_read:
        return withheld(f"Confirm the cells that are hard to read first: {listed(doubtful)}.")
    if check.complete:
        return withheld(CONGRATULATIONS)
    rules, symbols = reading.all_rules, reading.symbols
    solution = Position.of(rules, symbols, reading.solution).placed
    position = Position.of(rules, symbols, digits_of(reading))
    marks = _full_marks(reading, position)
    if marks and (lost := position.layout.cells_of(solution & position.candidates & ~marks)):
        names = [position.cell_name(cell) for cell in bits(lost)]
        return withheld(f"First, the marks in {listed(names)} have lost the right digit.", names)
    position = position.after(0, ~marks if marks else 0)
    moves = _next_moves(position, ladder, solution, to_a_placement=not marks)
    steps = [step_of(move, level) for move in moves]
    hint = steps[0] if level < 2 else overview(steps, step_of(hardest(moves), level), level)
    if every:
        available = every_move(position, ladder) or moves
        by_text = {(step := step_of(move, level)).text: (step, move) for move in available}
        steps, moves = [step for step, _ in by_text.values()], [m for _, m in by_text.values()]
    positions = [move.position for move in moves] if level == 3 else []
    return Hint(check.reading, [], hint, steps if every or level > 1 else [hint], None, positions)


def _full_marks(reading: Reading, position: Position) -> int:
    """Return the marks as candidates, or 0 unless every empty cell has some, all surely read."""
    layout = position.layout
    marks = union(
        layout.digit_at(value - 1, 1 << layout.shape.cell_named(name))
        for name, symbols in reading.marks.items()
        for value in values_of(symbols, reading.symbols)
    )
    are_full = not position.empty & ~layout.cells_of(marks)
    return marks if are_full and not reading.unsure_marks else 0


def _next_moves(
    position: Position, ladder: Sequence[Technique], solution: int, to_a_placement: bool
) -> list[Move]:
    """Return the next move or, with `to_a_placement`, those that the next placement needs.

    A player without marks can't note an elimination, and would get the same hint for ever.
    """
    moves = []
    for move in walk(position, ladder, solution):
        moves.append(move)
        if move.finding.placed or not to_a_placement:
            break
    return needed_moves(moves) if to_a_placement else moves

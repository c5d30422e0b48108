"""Judges the move that a player makes while practising a technique."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from sudokulens.making.practice import position_of
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError, wrong_type
from sudokulens.puzzle.wording import counted, listed
from sudokulens.solvers.engine import only_solution
from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.ladder import Technique, fit_for
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Candidates, Step
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import Move

Outcome = Literal["technique", "other", "wrong", "none"]

_MOST_TRIED = 200  # of the technique's findings


@dataclass(frozen=True)
class MoveVerdict:
    """What a practice move was, with a sentence for the player.

    `outcome` is "technique" for a result of the technique, whole or in part; "other" for a move
    that is true, but no such result; "wrong"; or "none" if nothing was changed. `step` is the use
    of the technique that the move matches, and `missed` what else that step removes. `mistakes`
    names the cells of a wrong move.
    """

    outcome: Outcome
    message: str
    step: Step | None = None
    missed: Candidates = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    position: Position | None = field(default=None, compare=False, repr=False)  # to draw `step` in

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in JSON's types."""
        return {
            "outcome": self.outcome,
            "message": self.message,
            "step": self.step and self.step.to_dict(),
            "missed": [list(each) for each in self.missed],
            "mistakes": list(self.mistakes),
        }


def judge(
    puzzle: Puzzle,
    technique: Technique,
    placements: Iterable[Sequence[str]],
    eliminations: Iterable[Sequence[str]],
) -> MoveVerdict:
    """Return the verdict on a move, made in the position of the puzzle's entries and marks."""
    if not (answer := only_solution(puzzle)):
        raise InputError("A move can be judged only in a puzzle that has exactly one solution.")
    solution = Position.of(puzzle.all_rules, puzzle.symbols, answer).placed
    position = position_of(_without_mistakes(puzzle, answer))
    placed = _candidates(position, "placements", placements) & ~position.placed
    # Marks that go because a digit is placed are tidying, and no deduction of their own.
    left = position.after(placed, 0).candidates
    removed = _candidates(position, "eliminations", eliminations) & left
    if placed & ~solution or removed & solution:
        return _wrong(position, placed & ~solution, removed & solution)
    if not placed | removed:
        return MoveVerdict("none", "Nothing has changed yet. Remove a mark, or place a digit.")
    move, explained = _best_match(position, technique, placed, removed)
    if not move:
        return MoveVerdict(
            "other",
            f"That is true, but the tutor finds no way to it by {technique.name}. "
            "If you like, undo it and look again.",
        )
    step = step_of(move)
    missed = 0 if placed or move.finding.placed else move.removed & ~removed
    sentences = [f"Well done: that follows by {technique.name}."]
    if missed:
        marks = counted(missed.bit_count(), "more mark")
        sentences.append(f"The same pattern removes {marks}: {position.removals(missed)}.")
    if (placed | removed) & ~explained:
        sentences.append("The rest of your move is true as well.")
    named = [[position.cell_name(each), position.symbol(each)] for each in bits(missed)]
    return MoveVerdict("technique", " ".join(sentences), step, named, position=position)


def _without_mistakes(puzzle: Puzzle, answer: str) -> Puzzle:
    """Return the game without wrong entries, or the marks of a cell that lost its right digit."""
    pairs = zip(puzzle.entries, answer, strict=True)
    entries = "".join(entry if entry == right else "." for entry, right in pairs)
    cell_named = puzzle.shape.cell_named
    marks = {name: each for name, each in puzzle.marks.items() if answer[cell_named(name)] in each}
    return Puzzle(puzzle.givens, entries, marks, puzzle.box, puzzle.symbols, puzzle.all_rules)


def _candidates(position: Position, argument: str, pairs: Iterable[Sequence[str]]) -> int:
    """Return pairs of a cell's name and a symbol as candidates. Raises at one that is neither."""
    expected = f"""pairs of a cell and a symbol for `{argument}`, such as [("r4c5", "7")]"""
    if isinstance(pairs, str) or not isinstance(pairs, Iterable):
        raise wrong_type(expected, pairs)
    layout, found = position.layout, 0
    for pair in pairs:
        is_pair = isinstance(pair, list | tuple) and len(pair) == 2
        if not is_pair or not all(isinstance(part, str) for part in pair):
            raise wrong_type(expected, pair)
        cell, symbol = layout.shape.cell_named(pair[0]), pair[1].upper()
        if len(symbol) != 1 or symbol not in position.symbols:
            raise InputError(f"{symbol[:20]!r} is not one of {position.symbols}.")
        found |= layout.digit_at(position.symbols.index(symbol), 1 << cell)
    return found


def _wrong(position: Position, placed: int, removed: int) -> MoveVerdict:
    """Return the verdict on wrong digits that were placed, and right ones that were removed."""
    faults = [f"{position.cell_name(each)} is not {position.symbol(each)}" for each in bits(placed)]
    faults += [
        f"{position.symbol(each)} must stay in {position.cell_name(each)}" for each in bits(removed)
    ]
    cells = bits(position.layout.cells_of(placed | removed))
    return MoveVerdict(
        "wrong",
        f"Not quite: {listed(faults)}. Undo that, and look again.",
        mistakes=[position.cell_name(cell) for cell in cells],
    )


def _best_match(
    position: Position, technique: Technique, placed: int, removed: int
) -> tuple[Move | None, int]:
    """Return the technique's move that explains most of the player's, and the part it explains."""
    if not fit_for(position.layout, [technique]):
        return None, 0
    best, most = None, 0
    singles_before = _singles(position)
    for finding in islice(technique.find(position), _MOST_TRIED):
        poll()
        move = Move(technique, finding, position)
        after = move.outcome
        # A player may skip the marks, and write at once the digit that their removal leaves.
        gained = finding.placed or (placed and _singles(after) & ~singles_before)
        explained = placed & gained | removed & ~after.candidates
        if explained.bit_count() > most.bit_count():
            best, most = move, explained
            if explained == placed | removed:
                break
    return best, most


def _singles(position: Position) -> int:
    """Return the candidates that are the last of their cell, or of their digit in a house."""
    return union(left for left in position.truths.values() if left.bit_count() == 1)

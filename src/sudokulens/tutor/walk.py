"""Walks from a position to the solution, always by the easiest step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.finding import Finding
from sudokulens.tutor.ladder import GUESS, PLACES, Technique, fit_for
from sudokulens.tutor.layout import lowest_bit, union
from sudokulens.tutor.position import Position

_MOST_COMPARED = 20  # of one technique's findings
COSTLY = 5.4  # the rating from which a step counts against the budget
_COSTLY_STEPS_TIMES_CELLS = 10_000  # A step takes longer on a larger board, which so gets fewer.
_MOST_LISTED = 200  # of one technique's findings


class Move(NamedTuple):
    """A technique's finding, with the position before it."""

    technique: Technique
    finding: Finding
    position: Position  # before it

    @property
    def rating(self) -> float:
        return round(self.technique.rating + self.finding.extra_rating, 1)

    @property
    def removed(self) -> int:
        """The candidates that it takes out of this position."""
        return self.finding.targets & self.position.candidates

    @property
    def outcome(self) -> Position:
        """The position after it."""
        return self.position.after(self.finding.placed, self.removed)


def walk(position: Position, ladder: Sequence[Technique], solution: int) -> Iterator[Move]:
    """Yield moves until the board is full, each by the first technique of `ladder` that applies.

    Where none does, the move is a guess. `solution`, the true candidates, is used for nothing else.
    """
    budget = costly_steps_allowed(position)
    ladder = fit_for(position.layout, ladder)
    while position.candidates:
        poll()
        allowed = ladder if budget > 0 else [t for t in ladder if t.rating < COSTLY]
        move = next(filter(None, (best_move(t, position) for t in allowed)), None)
        move = move or _guess(position, solution)
        if move.technique.rating >= COSTLY:
            budget -= 1
        yield move
        position = move.outcome


def costly_steps_allowed(position: Position) -> int:
    """Return how many steps rated `COSTLY` or more one walk may look for."""
    return _COSTLY_STEPS_TIMES_CELLS // position.layout.cell_count


def best_move(technique: Technique, position: Position) -> Move | None:
    """Return the move of the shortest finding that removes most, or None if there is none."""
    findings = iter(technique.find(position))
    if not (best := next(findings, None)):
        return None
    if not best.placed:
        length = best.length
        rivals = takewhile(lambda other: other.length == length, islice(findings, _MOST_COMPARED))
        best = max(
            [best, *rivals], key=lambda each: (each.targets & position.candidates).bit_count()
        )
    return Move(technique, best, position)


def needed_moves(moves: Iterable[Move]) -> list[Move]:
    """Return the placements, and only those eliminations that a later move rests on.

    The moves are played again from the start, so that each has the position that the reader sees.
    """
    moves, kept, wanted = list(moves), [], 0
    for move in reversed(moves):
        finding, layout = move.finding, move.position.layout
        if finding.placed or move.removed & wanted:
            kept.append(move)
            wanted &= ~(layout.ruled_out_by(finding.placed) if finding.placed else finding.targets)
            wanted |= union(finding.truths) & ~move.position.candidates
    replayed: list[Move] = []
    for move in reversed(kept):
        replayed.append(
            move._replace(position=replayed[-1].outcome if replayed else moves[0].position)
        )
    return [move for move in replayed if move.finding.placed or move.removed]


def every_move(position: Position, ladder: Sequence[Technique]) -> list[Move]:
    """Return all that are available, but only the shortest for each technique and result."""
    moves: dict[tuple[str, int, int], Move] = {}
    for technique in fit_for(position.layout, ladder):
        poll()
        findings = islice(technique.find(position), _MOST_LISTED)
        for move in (Move(technique, finding, position) for finding in findings):
            moves.setdefault((technique.name, move.finding.placed, move.removed), move)
    return list(moves.values())


def hardest(moves: Iterable[Move]) -> Move:
    """Return the first move by the technique that stands latest in the ladder."""
    return max(moves, key=lambda move: PLACES[move.technique.name])


def _guess(position: Position, solution: int) -> Move:
    """Return a move that fills a cell with the fewest candidates from the solution."""
    open_cells = (truth for truth in position.layout.cell_truths if truth & position.candidates)
    truth = min(open_cells, key=lambda truth: (truth & position.candidates).bit_count())

    def describe(position: Position) -> str:
        right = lowest_bit(truth & solution)
        options = position.digit_names(position.options[right % position.layout.cell_count], "or")
        return (
            f"No technique gets further here, so this is a guess. {position.cell_name(right)} is "
            f"{options}, and {position.symbol(right)} leads to the solution."
        )

    return Move(GUESS, Finding((truth,), 0, describe, truth & solution), position)

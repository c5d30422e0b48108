"""Walks from a position to the solution, always by the easiest step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.finding import Finding
from sudokulens.tutor.ladder import GUESS, LADDER, Technique
from sudokulens.tutor.layout import first, union
from sudokulens.tutor.position import Position

_MOST_COMPARED = 20
_COSTLY = 5.4  # the rating from which a step counts against the budget
_COSTLY_STEPS_TIMES_CELLS = 10_000
_RATED_AGAIN_BELOW = 7.5


class Move(NamedTuple):
    technique: Technique
    finding: Finding
    position: Position  # before it

    @property
    def rating(self) -> float:
        return round(self.technique.rating + self.finding.harder, 1)

    @property
    def removed(self) -> int:
        return self.finding.targets & self.position.alive

    @property
    def outcome(self) -> Position:
        return self.position.after(self.finding.placed, self.removed)


def walk(position: Position, ladder: Sequence[Technique], solution: int) -> Iterator[Move]:
    """`solution` serves only a guess."""
    budget = _COSTLY_STEPS_TIMES_CELLS // position.layout.count
    while position.alive:
        poll()
        allowed = ladder if budget > 0 else [t for t in ladder if t.rating < _COSTLY]
        move = next(filter(None, (best_move(t, position) for t in allowed)), None)
        move = move or _guess(position, solution)
        budget -= move.technique.rating >= _COSTLY
        yield move
        position = move.outcome


def best_move(technique: Technique, position: Position) -> Move | None:
    """Of the shortest findings, the one that removes most."""
    findings = iter(technique.find(position))
    if not (best := next(findings, None)):
        return None
    if not best.placed:
        length = best.length
        rivals = takewhile(lambda other: other.length == length, islice(findings, _MOST_COMPARED))
        best = max([best, *rivals], key=lambda each: (each.targets & position.alive).bit_count())
    return Move(technique, best, position)


def needed(moves: Iterable[Move]) -> list[Move]:
    """The placements, and only the eliminations that they rest on, played afresh."""
    moves, kept, wanted = list(moves), [], 0
    for move in reversed(moves):
        finding, layout = move.finding, move.position.layout
        if finding.placed or move.removed & wanted:
            kept.append(move)
            wanted &= ~(layout.against(finding.placed) if finding.placed else finding.targets)
            wanted |= union(finding.truths) & ~move.position.alive
    replayed: list[Move] = []
    for move in reversed(kept):
        replayed.append(
            move._replace(position=replayed[-1].outcome if replayed else moves[0].position)
        )
    return [move for move in replayed if move.finding.placed or move.removed]


def every_move(position: Position, ladder: Sequence[Technique]) -> list[Move]:
    """Of the steps of one technique that give the same result, only the shortest."""
    moves: dict[tuple[str, int, int], Move] = {}
    for technique in ladder:
        poll()
        for move in (Move(technique, finding, position) for finding in technique.find(position)):
            moves.setdefault((technique.name, move.finding.placed, move.removed), move)
    return list(moves.values())


def hardest(moves: Iterable[Move]) -> Move:
    return max(moves, key=lambda move: (*LADDER, GUESS).index(move.technique))


def rating_of(moves: Sequence[Move]) -> float:
    """Of the whole ladder's walk. Sudoku Explainer climbs in another order, which can cost less."""
    rating = max((move.rating for move in moves), default=0.0)
    if rating >= _RATED_AGAIN_BELOW:
        return rating
    so_far = 0.0
    for move in moves:
        passed_over = LADDER[LADDER.index(move.technique) + 1 :]
        if move.rating > so_far and any(other.rating < move.rating for other in passed_over):
            return min(rating, _lowest_rating(move.position, so_far, rating))
        so_far = max(so_far, move.rating)
    return rating


def _lowest_rating(position: Position, rating: float, at_most: float) -> float:
    by_rating = sorted(LADDER, key=lambda technique: technique.rating)
    while position.alive and rating < at_most:
        poll()
        best = None
        for technique in by_rating:
            if technique.rating >= (best.rating if best else at_most):
                break
            findings = islice(technique.find(position), _MOST_COMPARED)
            moves = [Move(technique, finding, position) for finding in findings]
            best = min([*moves, *([best] if best else [])], key=lambda m: m.rating, default=None)
            if best and best.rating <= rating:
                break
        if not best:
            return at_most
        rating, position = max(rating, best.rating), best.outcome
    return rating


def _guess(position: Position, solution: int) -> Move:
    open_cells = (truth for truth in position.layout.cell_truths if truth & position.alive)
    truth = min(open_cells, key=lambda truth: (truth & position.alive).bit_count())

    def tell(position: Position) -> str:
        right = first(truth & solution)
        options = position.digits(position.options[right % position.layout.count], "or")
        return (
            f"No technique gets further here, so this is a guess. {position.cell(right)} is "
            f"{options}, and {position.symbol(right)} leads to the solution."
        )

    return Move(GUESS, Finding((truth,), 0, tell, truth & solution), position)

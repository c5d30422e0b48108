"""Finds the way to a goal that is shortest for a person, and not merely the first.

Many moves are made at once, and each candidate that goes remembers the cheapest moves that remove
it. A route is the moves that its last one rests on. Two searches offer routes: one climbs the
ladder only as far as it must, and the other then tries all those techniques at once, in few rounds.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.ladder import LADDER, PLACES, Technique, fit_for
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.walk import COSTLY, Move, costly_steps_allowed, hardest

Route = list[Move]
_Proof = frozenset[int]  # indexes of moves

_MOST_FINDINGS, _MOST_COSTLY_FINDINGS = 100, 12  # of one technique, in one round
_SHORT, _MOST_ROUNDS = 3, 3  # Only to shorten a longer route is a harder technique brought in.
_SHORT_WITH_CAGES, _MOST_ROUNDS_WITH_CAGES = 4, 2  # A round takes far longer there.
_HARDEST_SHORT_CUT = 7.5  # a rating
# Among a killer's many candidates, the later techniques take long and seldom find anything.
_LAST_SHORT_CUT_WITH_CAGES = PLACES["Innie-Outie Difference"]
_EFFORT_OF_HARDEST, _EFFORT_OF_LINK = 5.0, 0.1  # in easy steps


@dataclass(frozen=True)
class Goal:
    """To place any of the candidates `to_place`, or remove any of `to_remove`.

    If it `may_fill` other cells on the way, the route can have several placements.
    """

    to_place: int = 0
    to_remove: int = 0
    may_fill: bool = False

    def is_met_by(self, move: Move) -> bool:
        return bool(move.finding.placed & self.to_place or _gone_by(move) & self.to_remove)


def effort_of(moves: Iterable[Move]) -> float:
    """Return about how many easy steps these are worth to a person."""
    return sum(
        _effort_to_spot(move.technique) + _EFFORT_OF_LINK * len(move.finding.links)
        for move in moves
    )


def _effort_to_spot(technique: Technique) -> float:
    return 1 + _EFFORT_OF_HARDEST * (PLACES[technique.name] / len(LADDER)) ** 2


def shortest_route(position: Position, ladder: Sequence[Technique], goal: Goal) -> Route | None:
    """Return the moves of least effort that were found to the goal, or None if none were."""
    ladder = fit_for(position.layout, ladder)
    if not (route := _Search(position, goal).climb(ladder)):
        return None
    # No other technique would do in fewer than two. With cages, saving a step isn't worth the wait.
    if len(route) <= (_SHORT_WITH_CAGES if position.layout.cages else 2):
        return route
    known, effort = PLACES[hardest(route).technique.name], effort_of(route)
    short_cuts = _LAST_SHORT_CUT_WITH_CAGES if position.layout.cages else len(LADDER)
    last = max(known, short_cuts) if len(route) > _SHORT else known
    allowed = [
        each
        for each in ladder
        if PLACES[each.name] <= last
        and each.rating < _HARDEST_SHORT_CUT
        and _effort_to_spot(each) + 1 < effort
    ]
    most = _MOST_ROUNDS_WITH_CAGES if position.layout.cages else _MOST_ROUNDS
    other = _Search(position, goal).sweep(allowed, min(most, len(route) - 2))
    return other if other and effort_of(other) < effort else route


def replayed(moves: Iterable[Move], position: Position) -> Route | None:
    """Return the moves as made in turn from `position`, or None if one's pattern isn't there."""
    route: Route = []
    for move in moves:
        again = move._replace(position=route[-1].outcome if route else position)
        if not (again.removed or again.finding.placed & again.position.candidates):
            continue  # An earlier one has done its work.
        if _pattern_of(again) != _pattern_of(move):
            return None
        route.append(again)
    return route


def _pattern_of(move: Move) -> tuple[int, int]:
    """Return all that the move's argument looks at: some candidates, and which cells are empty."""
    position = move.position
    return union(move.finding.truths) & position.candidates, _counted(move) & position.empty


def _counted(move: Move) -> int:
    """Return the cells whose placed digits the move's argument counts on, as a sum does."""
    finding, layout = move.finding, move.position.layout
    if finding.leftovers or move.technique.name == "Avoidable Rectangle":
        return layout.every_cell
    if move.technique.name == "Full House":
        return layout.cells_of(finding.truths[0])
    return layout.cells_in(group for each in finding.sums for group in (*each.houses, *each.cages))


def _gone_by(move: Move) -> int:
    return move.position.candidates & ~move.outcome.candidates


class _Search:
    def __init__(self, start: Position, goal: Goal) -> None:
        self._start = self._position = start
        self._goal, self._moves = goal, list[Move]()
        self._efforts: list[float] = []
        self._proofs: dict[int, _Proof] = {}  # for each candidate that was removed or placed
        self._reached: list[_Proof] = []

    def climb(self, ladder: Sequence[Technique]) -> Route | None:
        """Make all the moves of the easiest technique that has any, until one meets the goal."""
        budget = costly_steps_allowed(self._start)
        while True:
            allowed = (each for each in ladder if budget > 0 or each.rating < COSTLY)
            if not (used := next((each for each in allowed if self._round([each])), None)):
                return None
            budget -= used.rating >= COSTLY
            if self._reached:
                if used.family == "singles":  # The other kinds may rest on fewer moves.
                    self._round([each for each in ladder if each.family == "singles"])
                return self._best()

    def sweep(self, techniques: Sequence[Technique], rounds: int) -> Route | None:
        """Make all the moves of all the techniques so many times, and then look for singles."""
        for _ in range(rounds):
            self._round(techniques)
        self._round([each for each in techniques if each.family == "singles"])
        return self._best()

    def _best(self) -> Route | None:
        """Return the route of least effort among those reached. Of equals, it removes most."""

        def rank(proof: _Proof) -> tuple[float, int]:
            return self._effort(proof), -self._moves[max(proof)].removed.bit_count()

        reached = sorted(self._reached, key=rank)
        routes = (replayed((self._moves[n] for n in sorted(each)), self._start) for each in reached)
        return next(filter(None, routes), None)

    def _round(self, techniques: Sequence[Technique]) -> bool:
        """Make these techniques' moves all at once. Return whether any led on, or met the goal."""
        before, reached, placed, proofs = self._position, len(self._reached), 0, dict[int, _Proof]()
        for move in self._moves_of(techniques):
            is_goal = self._goal.is_met_by(move)
            if move.finding.placed and not (is_goal or self._goal.may_fill):
                continue
            proof = self._proof_of(move)
            if is_goal:
                self._reached.append(proof)
                continue
            placed, effort = placed | move.finding.placed, self._effort(proof)
            for candidate in bits(_gone_by(move)):
                if candidate not in proofs or effort < self._effort(proofs[candidate]):
                    proofs[candidate] = proof
        if proofs:
            self._proofs |= proofs
            self._position = before.after(placed, union(1 << candidate for candidate in proofs))
        return bool(proofs) or len(self._reached) > reached

    def _moves_of(self, techniques: Sequence[Technique]) -> Iterator[Move]:
        for technique in techniques:
            poll()
            most = _MOST_COSTLY_FINDINGS if technique.rating >= COSTLY else _MOST_FINDINGS
            for finding in islice(technique.find(self._position), most):
                yield Move(technique, finding, self._position)

    def _proof_of(self, move: Move) -> _Proof:
        """Record the move, and return it with all those that it rests on."""
        position, start = self._position, self._start
        missing = union(move.finding.truths) & start.candidates & ~position.candidates
        missing |= position.layout.any_digit_at(_counted(move)) & position.placed & ~start.placed
        self._moves.append(move)
        self._efforts.append(effort_of([move]))
        return frozenset([len(self._moves) - 1]).union(
            *map(self._proofs.__getitem__, bits(missing))
        )

    def _effort(self, proof: _Proof) -> float:
        return sum(map(self._efforts.__getitem__, proof))

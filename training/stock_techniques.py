"""Finds puzzles that need one technique and nothing harder, for the stock.

Few random puzzles are like that. But many pass through a position in which the technique is next,
and such a lead can be given further clues until no harder step is left.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

from sudokulens import Puzzle
from sudokulens.making.practice import first_by, moves_of
from sudokulens.making.shuffling import shuffled
from sudokulens.solvers.engine import only_solution
from sudokulens.tutor.ladder import GUESS, LADDER, PLACES
from sudokulens.tutor.layout import bits
from sudokulens.tutor.lessons import example_position
from sudokulens.tutor.position import Position
from sudokulens.tutor.walk import Move

_MOST_LEADS = 12  # for each technique
_MOST_CLUES_TRIED = 24  # for each lead
_PAIRINGS_TRIED, _PAIRINGS_WALKED = 600, 8
_SINGLES = LADDER[: PLACES["Naked Single"] + 1]


class Lead(NamedTuple):
    """A position in which a technique is next, and how many harder steps its walk has."""

    position: Position
    harder_steps: int


def leads_in(walks: Iterable[list[Move]]) -> dict[str, list[Lead]]:
    """Return each technique's most promising leads, from the walks and from its lesson."""
    leads = defaultdict[str, list[Lead]](list)
    for moves in walks:
        places = [PLACES[move.technique.name] for move in moves]
        for place in sorted(set(places)):
            move = moves[places.index(place)]
            harder_steps = sum(other > place for other in places)
            leads[move.technique.name].append(Lead(move.position, harder_steps))
    return {
        technique.name: [
            *sorted(leads[technique.name], key=lambda lead: lead.harder_steps)[:_MOST_LEADS],
            Lead(example_position(technique.name)[1], 0),
        ]
        for technique in LADDER
    }


def puzzles_needing(name: str, leads: Iterable[Lead], random: Random) -> Iterator[Puzzle]:
    """Yield at most one puzzle for each lead. It is symmetric, if a way to that was found."""
    for position, _ in leads:
        if puzzle := _without_harder_steps(name, position, random, in_pairs=True):
            yield puzzle
        # Only an ordinary puzzle can be made symmetric afterwards, by moving its lines.
        elif position.layout.rules.is_ordinary and (
            puzzle := _without_harder_steps(name, position, random, in_pairs=False)
        ):
            yield _symmetric_form(name, puzzle, random) or puzzle


def _is_finished_by(puzzle: Puzzle, name: str) -> bool:
    """Return whether the puzzle needs the technique, and nothing harder."""
    return _try(name, puzzle) == (True, None)


def _without_harder_steps(
    name: str, lead: Position, random: Random, in_pairs: bool
) -> Puzzle | None:
    """Return the lead's puzzle with as many more clues as let the technique finish it, or None.

    With `in_pairs`, each clue brings the one in the opposite cell.
    """
    rules, board = lead.layout.rules, lead.board()
    whole = Puzzle(board, rules=rules)
    solution = only_solution(whole) or ""
    last = len(board) - 1

    def having(cells: set[int]) -> Puzzle:
        return Puzzle(_only(solution, cells), rules=rules)

    def with_opposites(cells: set[int]) -> set[int]:
        return cells | {last - cell for cell in cells} if in_pairs else cells

    for cells in (with_opposites(set(bits(lead.clues))), with_opposites(_filled(board))):
        is_used, stuck = _try(name, having(cells))
        if is_used:
            break
    untried = random.sample(range(len(board)), len(board))
    for _ in range(_MOST_CLUES_TRIED):
        useful = [cell for cell in untried if stuck and stuck.empty >> cell & 1]
        if not useful:
            break
        untried.remove(useful[0])
        more = cells | with_opposites({useful[0]})
        still_used, then_stuck = _try(name, having(more))
        if still_used:
            cells, is_used, stuck = more, True, then_stuck
    return having(cells) if is_used and not stuck else None


def _try(name: str, puzzle: Puzzle) -> tuple[bool, Position | None]:
    """Return whether a walk with nothing harder uses the technique, and where it gets stuck."""
    moves = _until_stuck(moves_of(puzzle, LADDER[: PLACES[name] + 1]))
    end = _end_of(puzzle, moves)
    return bool(first_by(name, moves)), end if end.candidates else None


def _symmetric_form(name: str, puzzle: Puzzle, random: Random) -> Puzzle | None:
    """Return a symmetric puzzle with the same logic that the technique finishes, or None.

    The board is first filled as far as the technique stays needed. A shuffle then decides which
    cells lie opposite each other, and a digit stays if the opposite cell has one.
    """
    move = first_by(name, moves_of(puzzle))
    assert move
    solution, cells = only_solution(puzzle) or "", _filled(move.position.board())
    empty = list(bits(move.position.empty))
    for cell in random.sample(empty, len(empty)):
        if cell not in cells and _is_finished_by(
            fuller := Puzzle(_only(solution, cells | {cell})), name
        ):
            move = first_by(name, moves_of(fuller))
            assert move
            cells = _filled(move.position.board())
    source = Puzzle(_only(solution, cells))
    boards = (shuffled(source, random).givens for _ in range(_PAIRINGS_TRIED))
    halves = (Puzzle(_only(board, _filled(board) & _filled(board[::-1]))) for board in boards)
    proper = islice(filter(only_solution, halves), _PAIRINGS_WALKED)
    if not (found := next((each for each in proper if _is_finished_by(each, name)), None)):
        return None
    thinner = _thinned(found, random)
    return thinner if _is_finished_by(thinner, name) else found


def _thinned(puzzle: Puzzle, random: Random) -> Puzzle:
    """Return the puzzle without those opposite pairs of clues that singles put back."""
    last, wanted = len(puzzle.givens) - 1, _filled(puzzle.givens)
    for cell in random.sample(sorted(c for c in wanted if c <= last - c), (len(wanted) + 1) // 2):
        fewer = Puzzle(_only(puzzle.givens, _filled(puzzle.givens) - {cell, last - cell}))
        if wanted <= _filled(_end_of(fewer, _until_stuck(moves_of(fewer, _SINGLES))).board()):
            puzzle = fewer
    return puzzle


def _until_stuck(moves: Iterable[Move]) -> list[Move]:
    return list(takewhile(lambda move: move.technique is not GUESS, moves))


def _end_of(puzzle: Puzzle, moves: list[Move]) -> Position:
    """Return the position after the moves, of which there may be none."""
    if moves:
        return moves[-1].outcome
    return Position.of(puzzle.all_rules, puzzle.symbols, puzzle.givens)


def _filled(board: str) -> set[int]:
    return {cell for cell, symbol in enumerate(board) if symbol != "."}


def _only(board: str, cells: set[int]) -> str:
    """Return the board with every other cell empty."""
    return "".join(symbol if cell in cells else "." for cell, symbol in enumerate(board))

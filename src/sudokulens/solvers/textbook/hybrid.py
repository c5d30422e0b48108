"""Iterated min-conflicts search, perturbed by propagation and search (Musliu and Winter, 2017)."""

from __future__ import annotations

from random import Random

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.interrupts import poll
from sudokulens.solvers.textbook.fillings import Filling, filled, free_cells

_SMALLEST_SHARE = 0.3


def find(
    shape: Shape,
    clues: list[int],
    random: Random,
    *,
    moves: int = 300,
    tabu: int = 4,
    noise: float = 0.15,
    reset: float = 0.8,
    decay: float = 0.8,
    nodes: int = 60,
) -> list[int]:
    """Return a solution's values. It runs until it has one, or until `poll` raises.

    Each round makes up to `moves` swaps. A swap can't be undone for `tabu` moves, and one for the
    worse is made with the probability `noise`. Then a perturbation empties the cells in conflict
    and the share `reset` of the others, and refills them by a search of `nodes` nodes. That share
    is multiplied by `decay` each round, and starts again from 1 once it is small.
    """
    box_of = {cell: cells for cells in free_cells(shape, clues) for cell in cells}
    filling, share = Filling(shape, filled(shape, clues, random)), reset
    while _min_conflicts(filling, box_of, random, moves, tabu, noise):
        kept = [
            0
            if cell in box_of and (filling.is_in_conflict(cell) or random.random() < share)
            else value
            for cell, value in enumerate(filling.board)
        ]
        filling = Filling(shape, filled(shape, _extended(shape, kept, random, nodes), random))
        share = share * decay if share > _SMALLEST_SHARE else 1
    return filling.board


def _min_conflicts(
    filling: Filling,
    box_of: dict[int, list[int]],
    random: Random,
    moves: int,
    tabu: int,
    noise: float,
) -> int:
    """Swap cells that are in conflict within their boxes, and return the cost that is left."""
    barred_until: dict[frozenset[int], int] = {}
    best = filling.cost
    for move in range(moves):
        poll()
        if not (in_conflict := [cell for cell in box_of if filling.is_in_conflict(cell)]):
            break
        cell = random.choice(in_conflict)
        swaps = [(filling.change(cell, o), random.random(), o) for o in box_of[cell] if o != cell]
        for change, _, other in sorted(swaps):
            pair = frozenset((cell, other))
            if barred_until.get(pair, 0) <= move or filling.cost + change < best:
                if change <= 0 or random.random() < noise:
                    filling.swap(cell, other, change)
                    barred_until[pair], best = move + tabu, min(best, filling.cost)
                break
    return filling.cost


def _extended(shape: Shape, values: list[int], random: Random, nodes: int) -> list[int]:
    """Return the fullest board that forward checking reaches, taking the smallest domain first."""
    everything = set(range(1, shape.size + 1))
    stack, fullest = [values], values
    while stack and (nodes := nodes - 1) >= 0:
        board = stack.pop()
        domains = {
            cell: everything - {board[peer] for peer in ordinary(shape).peers[cell]}
            for cell, value in enumerate(board)
            if not value
        }
        while domains and len(domains[cell := min(domains, key=lambda c: len(domains[c]))]) == 1:
            [board[cell]] = domains.pop(cell)
            for peer in ordinary(shape).peers[cell]:
                domains.get(peer, set()).discard(board[cell])
        fullest = min(fullest, board, key=lambda each: each.count(0))
        if not domains:
            break
        for value in random.sample(sorted(domains[cell]), len(domains[cell])):
            stack.append([*board[:cell], value, *board[cell + 1 :]])
    return fullest

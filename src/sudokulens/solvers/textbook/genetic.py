"""A population of box permutations, with crossover, mutation and restarts.

As in Mantere and Koljonen (2007), a mutation puts no value where a clue rules it out.
"""

from __future__ import annotations

from itertools import count
from random import Random

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.interrupts import poll
from sudokulens.solvers.textbook.fillings import Filling, candidates, filled, free_cells, swaps_in


def find(
    shape: Shape,
    clues: list[int],
    random: Random,
    *,
    population: int = 30,
    mutations: int = 40,
    slack: float = 0.02,
    patience: int = 40,
) -> list[int]:
    """Return a solution's values. It runs until it has one, or until `poll` raises.

    A child tries `mutations` swaps, and keeps one for the worse with the probability `slack`. The
    population starts afresh after `patience` generations without a new best.
    """
    boxes, allowed = free_cells(shape, clues), candidates(shape, clues)
    swaps = swaps_in(boxes)

    def child(parents: list[Filling]) -> Filling:
        poll()
        mother, father = (min(random.choices(parents, k=2), key=_cost) for _ in range(2))
        board = mother.board.copy()
        for cells in boxes:
            for cell in cells if random.random() < 0.5 else ():
                board[cell] = father.board[cell]
        born = Filling(shape, board)
        for first, second in random.choices(swaps, k=mutations) if swaps else ():
            if born.cost and board[first] in allowed[second] and board[second] in allowed[first]:
                change = born.change(first, second)
                if change <= 0 or random.random() < slack:
                    born.swap(first, second, change)
        return born

    while True:
        fillings = [Filling(shape, filled(shape, clues, random)) for _ in range(population)]
        best, improved = min(fillings, key=_cost), 0
        for generation in count():
            if not best.cost:
                return best.board
            if generation - improved > patience:
                break
            fillings = [best, *(child(fillings) for _ in range(max(1, population - 1)))]
            if (fittest := min(fillings, key=_cost)).cost < best.cost:
                best, improved = fittest, generation


def _cost(filling: Filling) -> int:
    return filling.cost

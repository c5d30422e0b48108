"""Simulated annealing by swaps within boxes, with reheats (Lewis, 2007)."""

from __future__ import annotations

import math
from random import Random

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.interrupts import poll
from sudokulens.solvers.textbook.fillings import Filling, filled, free_cells, swaps_in


def find(
    shape: Shape,
    clues: list[int],
    random: Random,
    *,
    temperature: float = 0.45,
    cooling: float = 0.99,
    patience: int = 25,
) -> list[int]:
    """Return a solution's values. It runs until it has one, or until `poll` raises.

    The temperature is multiplied by `cooling` after each chain of moves, and goes back to
    `temperature` after `patience` chains without a new best.
    """
    filling = Filling(shape, filled(shape, clues, random))
    swaps = swaps_in(free_cells(shape, clues))
    heat, best, stale = temperature, filling.cost, 0
    while filling.cost:
        poll()
        for first, second in random.choices(swaps, k=clues.count(0) ** 2) if swaps else ():
            change = filling.change(first, second)
            if change <= 0 or random.random() < math.exp(-change / max(heat, 1e-6)):
                filling.swap(first, second, change)
                if not filling.cost:
                    break
        heat, stale = heat * min(cooling, 1), 0 if filling.cost < best else stale + 1
        best = min(best, filling.cost)
        if stale >= patience:
            heat, best, stale = temperature, shape.cell_count, 0
    return filling.board

"""Plain backtracking: the cells in order, and the digits in order."""

from __future__ import annotations

from random import Random

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.interrupts import poll


def find(shape: Shape, clues: list[int], _random: Random) -> list[int] | None:
    """Return the values of the first solution, or None if there is none."""
    board, empty = clues.copy(), [cell for cell, clue in enumerate(clues) if not clue]
    peers, depth = ordinary(shape).peers, 0
    while 0 <= depth < len(empty):
        poll()
        cell = empty[depth]
        seen = {board[peer] for peer in peers[cell]}
        board[cell] = next((v for v in range(board[cell] + 1, shape.size + 1) if v not in seen), 0)
        depth += 1 if board[cell] else -1
    return board if depth >= 0 else None

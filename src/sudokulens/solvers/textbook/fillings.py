"""What the local searches share: a board whose boxes are right, and whose lines may repeat."""

from __future__ import annotations

from itertools import combinations
from random import Random

from sudokulens.puzzle.houses import boxes
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape


def free_cells(shape: Shape, clues: list[int]) -> list[list[int]]:
    """Return, for each box, its cells that have no clue."""
    return [[cell for cell in box.cells if not clues[cell]] for box in boxes(shape)]


def swaps_in(boxes: list[list[int]]) -> list[tuple[int, int]]:
    """Return every pair of cells that are in the same one of these lists."""
    return [pair for cells in boxes for pair in combinations(cells, 2)]


def candidates(shape: Shape, clues: list[int]) -> list[set[int]]:
    """Return, for each cell, the values that no clue in its houses has."""
    values = set(range(1, shape.size + 1))
    return [values - {clues[peer] for peer in peers} for peers in ordinary(shape).peers]


def filled(shape: Shape, values: list[int], random: Random) -> list[int]:
    """Return a full copy of the board, in which each box has got its missing values at random."""
    board = values.copy()
    for box, cells in zip(boxes(shape), free_cells(shape, values), strict=True):
        lacking = sorted(set(range(1, shape.size + 1)) - {values[cell] for cell in box.cells})
        for cell, value in zip(cells, random.sample(lacking, len(lacking)), strict=True):
            board[cell] = value
    return board


class Filling:
    """A full board whose boxes are right. `cost` counts the values that its lines lack."""

    def __init__(self, shape: Shape, board: list[int]) -> None:
        size = shape.size
        self.board = board
        tallies = [[0] * (size + 1) for _ in range(2 * size)]
        self._lines = [(tallies[c // size], tallies[size + c % size]) for c in range(len(board))]
        for (row, column), value in zip(self._lines, board, strict=True):
            row[value] += 1
            column[value] += 1
        self.cost = sum(tally.count(0) - 1 for tally in tallies)

    def change(self, first: int, second: int) -> int:
        """Return what swapping the two cells would add to `cost`."""
        one, other, change = self.board[first], self.board[second], 0
        for here, there in zip(self._lines[first], self._lines[second], strict=True):
            if here is not there:
                change += (
                    (here[one] == 1) - (not here[other]) + (there[other] == 1) - (not there[one])
                )
        return change

    def swap(self, first: int, second: int, change: int) -> None:
        """Swap the two cells. `change` is what the method of that name returned for them."""
        board = self.board
        for cell, value in ((first, board[second]), (second, board[first])):
            for tally in self._lines[cell]:
                tally[board[cell]] -= 1
                tally[value] += 1
            board[cell] = value
        self.cost += change

    def is_in_conflict(self, cell: int) -> bool:
        """Return whether the cell's value is repeated in its row or its column."""
        row, column = self._lines[cell]
        return row[self.board[cell]] > 1 or column[self.board[cell]] > 1

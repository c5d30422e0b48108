"""What the local searches share: a board whose boxes are right, and whose lines may repeat."""

from __future__ import annotations

from itertools import combinations
from random import Random

from sudokulens.puzzle.shape import Shape


def free_cells(shape: Shape, clues: list[int]) -> list[list[int]]:
    """Of each box."""
    return [[cell for cell in box if not clues[cell]] for box in shape.units[2 * shape.size :]]


def swaps_in(boxes: list[list[int]]) -> list[tuple[int, int]]:
    return [pair for cells in boxes for pair in combinations(cells, 2)]


def candidates(shape: Shape, clues: list[int]) -> list[set[int]]:
    """The values that no clue in a cell's units has."""
    values = set(range(1, shape.size + 1))
    return [values - {clues[peer] for peer in peers} for peers in shape.peers]


def filled(shape: Shape, values: list[int], random: Random) -> list[int]:
    """Each box gets the values that it lacks, in any order."""
    board = values.copy()
    for box, cells in zip(shape.units[2 * shape.size :], free_cells(shape, values), strict=True):
        lacking = sorted(set(range(1, shape.size + 1)) - {values[cell] for cell in box})
        for cell, value in zip(cells, random.sample(lacking, len(lacking)), strict=True):
            board[cell] = value
    return board


class Filling:
    """`cost` counts the values that its rows and columns lack."""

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
        """In cost, if the two cells were swapped."""
        one, other, change = self.board[first], self.board[second], 0
        for here, there in zip(self._lines[first], self._lines[second], strict=True):
            if here is not there:
                change += (
                    (here[one] == 1) - (not here[other]) + (there[other] == 1) - (not there[one])
                )
        return change

    def swap(self, first: int, second: int, change: int) -> None:
        board = self.board
        for cell, value in ((first, board[second]), (second, board[first])):
            for tally in self._lines[cell]:
                tally[board[cell]] -= 1
                tally[value] += 1
            board[cell] = value
        self.cost += change

    def is_in_conflict(self, cell: int) -> bool:
        row, column = self._lines[cell]
        return row[self.board[cell]] > 1 or column[self.board[cell]] > 1

"""The bundled puzzles, for wishes that take long to meet. training/stock.py makes them."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from sudokulens.making.generator import Graded
from sudokulens.making.grading import grade
from sudokulens.making.practice import game_at, needs, position_of
from sudokulens.making.shuffling import is_symmetric, shuffled
from sudokulens.making.stock_rows import Row, file_for, read_rows, technique_rows
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import Puzzle
from sudokulens.tutor.ladder import Technique
from sudokulens.tutor.lessons import example_position
from sudokulens.tutor.walk import Move, best_move

_SHUFFLES_TRIED = 3


def from_stock(wish: Wish, random: Random) -> Graded | None:
    """Return a shuffled puzzle that meets the wish, or None if the stock has none."""
    every = technique_rows() if wish.technique else read_rows(file_for(wish.size, wish.rules))
    if not (rows := [row for row in every if _fits(row, wish)]):
        return None
    row, (low, high) = random.choice(rows), wish.ratings
    if not wish.technique:
        return Graded(row.form(int(random.choice(row.forms.split()))), row.grade())
    # A technique has too few rows to keep to shuffles that were checked beforehand.
    for puzzle in _shuffles(row.puzzle(), random):
        if needs(puzzle, wish.technique) and low <= grade(puzzle).number <= high:
            return Graded(puzzle, grade(puzzle))
    return None


def practice_position(technique: Technique, random: Random) -> tuple[Puzzle, Move]:
    """Return a game in which the technique is next, and its move there.

    Where the stock has no puzzle that needs it, the game is the example of its lesson.
    """
    rows = [row for row in technique_rows() if row.technique == technique.name]
    position = random.choice(rows).position() if rows else example_position(technique.name)[1]
    games = _shuffles(game_at(position), random)
    return next((each, move) for each in games if (move := best_move(technique, position_of(each))))


def _fits(row: Row, wish: Wish) -> bool:
    low, high = wish.ratings
    return (
        row.kinds == wish.rules.replace("windows", "windoku")
        and len(row.givens) == wish.shape.cell_count
        and row.technique == (wish.technique or "")
        and low <= float(row.rating) <= high
        and (not wish.symmetric or is_symmetric(row.givens))
    )


def _shuffles(puzzle: Puzzle, random: Random) -> Iterator[Puzzle]:
    """Yield a few shuffles, and last the puzzle itself.

    The tutor takes the first of equal steps, so a shuffle can change its walk and even its grade.
    """
    for _ in range(_SHUFFLES_TRIED):
        yield shuffled(puzzle, random)
    yield puzzle

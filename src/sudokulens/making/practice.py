"""Whether a puzzle needs a technique, and the position in which that technique is next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sudokulens.puzzle.board import Puzzle, digits_of, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.solvers.engine import only_solution
from sudokulens.tutor.ladder import GUESS, LADDER, PLACES, Technique
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.lessons import lesson_on
from sudokulens.tutor.position import Position
from sudokulens.tutor.walk import Move, needed_moves, walk


def technique_named(name: str) -> Technique:
    """Return the technique that has this among its names. Raises InputError if none has."""
    if (place := PLACES[lesson_on(name).name]) == PLACES[GUESS.name]:
        raise InputError("A guess is no technique, and no puzzle made here needs one.")
    return LADDER[place]


def needs(puzzle: Puzzle, technique: str) -> bool:
    """Return whether easier techniques get stuck where this one applies, and no guess follows.

    The easier ones are those before it in the ladder. Harder ones may come later, but the
    puzzle's explanation must keep a step by this one. Only the clues count.
    """
    name, moves = technique_named(technique).name, list(moves_of(puzzle))
    beyond = [move.technique for move in moves if PLACES[move.technique.name] >= PLACES[name]]
    if not beyond or beyond[0].name != name or GUESS in beyond:
        return False
    return bool(first_by(name, needed_moves(moves)))


def moves_of(puzzle: Puzzle, ladder: Sequence[Technique] = LADDER) -> Iterator[Move]:
    """Yield the tutor's walk from the clues, or nothing unless they have exactly one solution."""
    if solution := only_solution(puzzle):
        rules, symbols = puzzle.all_rules, puzzle.symbols
        start = Position.of(rules, symbols, puzzle.givens)
        yield from walk(start, ladder, Position.of(rules, symbols, solution).placed)


def first_by(technique: str, moves: Iterable[Move]) -> Move | None:
    """Return the first of the moves that is by the technique of exactly this name, if any is."""
    return next((move for move in moves if move.technique.name == technique), None)


def game_at(position: Position) -> Puzzle:
    """Return a position as a player's game: clues, entries, and every candidate as a mark."""
    board, clues = position.board(), set(bits(position.clues))
    return Puzzle(
        "".join(symbol if cell in clues else "." for cell, symbol in enumerate(board)),
        "".join("." if cell in clues else symbol for cell, symbol in enumerate(board)),
        position.marks(),
        position.layout.shape.box,
        position.symbols,
        position.layout.rules,
        marks_are_clues=False,
    )


def position_of(game: Puzzle) -> Position:
    """Return the position of a game's digits and marks. A cell with no marks has all candidates."""
    position = Position.of(game.all_rules, game.symbols, digits_of(game), game.givens)
    layout = position.layout
    marks = union(
        layout.digit_at(value - 1, 1 << game.shape.cell_named(name))
        for name, symbols in game.marks.items()
        for value in values_of(symbols, game.symbols)
    )
    return position.after(0, layout.any_digit_at(layout.cells_of(marks)) & ~marks)

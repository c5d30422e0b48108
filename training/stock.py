"""Makes the bundled stock of puzzles anew: `python -m training.stock [PART...]`.

Each part writes one file of src/sudokulens/making/stock_data/. It is seeded and counts its tries,
so one version of the generator and of the tutor always gives the same files.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random

from sudokulens import InputError, Puzzle
from sudokulens.making.generator import generate
from sudokulens.making.grading import grade
from sudokulens.making.practice import first_by, moves_of
from sudokulens.making.setters import setter_for
from sudokulens.making.shuffling import is_symmetric
from sudokulens.making.stock_rows import Row, read_rows, write_rows
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.tutor.ladder import HOUSES, LADDER, PLACES, PLAIN_CELLS
from sudokulens.tutor.rating import DIFFICULTY_BELOW
from training.stock_techniques import Lead, leads_in, puzzles_needing, puzzles_needing_more

_FOR_A_TECHNIQUE = 3
_ORDINARY_PUZZLES = 4000
_LEVELS = list(DIFFICULTY_BELOW)
_FROM_HARD = _LEVELS[_LEVELS.index("hard") :]
# For each of these rules: the difficulties, how many puzzles of each are made, and how many kept.
_NINE_BY_NINE = {
    "": (_FROM_HARD, 40, 20),
    "killer": (_LEVELS, 10, 8),
    "jigsaw": (_LEVELS, 10, 6),
    "diagonal": (_FROM_HARD, 6, 4),
    "windows": (_FROM_HARD, 6, 4),
}
_LARGE = {12: (_LEVELS[1:], 3, 2), 16: (_LEVELS, 2, 2)}  # likewise, by size
_ORDINARY_TECHNIQUES = [each.name for each in LADDER if each.needs in (HOUSES, PLAIN_CELLS)]
_VARIANT_TECHNIQUES = [each.name for each in LADDER if each.name not in _ORDINARY_TECHNIQUES]


def techniques() -> Iterator[Row]:
    """Yield a few ordinary puzzles for each technique that they can need."""
    puzzles = map(_first_draft, range(_ORDINARY_PUZZLES))
    return _rows_for(_ORDINARY_TECHNIQUES, leads_in(puzzles))


def variant_techniques() -> Iterator[Row]:
    """Yield a few puzzles for each technique that takes cages, regions, diagonals or windows."""
    variants = [row for row in read_rows("levels") if row.kinds]
    return _rows_for(_VARIANT_TECHNIQUES, leads_in(row.puzzle() for row in variants))


def levels() -> Iterator[Row]:
    """Yield 9x9 puzzles of each difficulty that is slow to make, under each set of rules."""
    for rules, (words, made, kept) in _NINE_BY_NINE.items():
        for word in words:
            yield from _quickest(Wish(word, rules=rules), made, kept)


def large_boards() -> Iterator[Row]:
    """Yield ordinary 12x12 and 16x16 puzzles of each difficulty that is slow to make."""
    for size, (words, made, kept) in _LARGE.items():
        for word in words:
            yield from _quickest(Wish(word, size=size), made, kept)


def _quickest(wish: Wish, made: int, kept: int) -> list[Row]:
    """Return the rows of those new puzzles that the tutor grades most quickly."""
    found = []
    for number in range(made):
        with suppress(InputError):  # The budget for one puzzle was spent.
            found.append(generate(wish, Random(f"stock {number} {wish}")))
    print(f"{wish}: {len(found)}", flush=True)
    found.sort(key=lambda graded: _effort(graded.puzzle))
    return [Row.of(puzzle, rating.number) for puzzle, rating in found[:kept]]


def _effort(puzzle: Puzzle) -> int:
    """Return a measure of the tutor's work. A step tries every technique before its own."""
    return sum(PLACES[move.technique.name] ** 2 for move in moves_of(puzzle))


def _first_draft(seed: int) -> Puzzle:
    """Return a symmetric ordinary puzzle with no pair of clues to spare, of any difficulty."""
    setter = setter_for(Wish("hard"), Random(f"stock {seed}"))
    assert setter
    return Puzzle(text_of(setter.first().clues, SYMBOLS))


def _best_for(name: str, leads: list[Lead]) -> list[Puzzle]:
    """Return a few puzzles that need the technique: symmetric ones, and with nothing harder.

    If there are none, harder steps may follow. Failing that too, they may lack symmetry.
    """
    lopsided: list[Puzzle] = []
    for search in (puzzles_needing, puzzles_needing_more):
        symmetric: list[Puzzle] = []
        for puzzle in search(name, leads, Random(name)):
            (symmetric if is_symmetric(puzzle.givens) else lopsided).append(puzzle)
            if len(symmetric) == _FOR_A_TECHNIQUE:
                break
        if symmetric:
            return symmetric
    return lopsided[:_FOR_A_TECHNIQUE]


def _rows_for(names: Iterable[str], leads: dict[str, list[Lead]]) -> Iterator[Row]:
    for name in names:
        puzzles = _best_for(name, leads[name])
        print(f"{name}: {len(puzzles)}", flush=True)
        for puzzle in puzzles:
            first = first_by(name, moves_of(puzzle))
            assert first
            yield Row.of(puzzle, grade(puzzle).number).needing(name, first.position)


PARTS: dict[str, Callable[[], Iterable[Row]]] = {
    part.__name__: part for part in (levels, large_boards, techniques, variant_techniques)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all if left out")
    names = parser.parse_args().parts or list(PARTS)
    if strays := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {strays[0]!r}")
    for name in names:
        write_rows(name, PARTS[name]())


if __name__ == "__main__":
    main()

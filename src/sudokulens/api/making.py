"""New puzzles, which need no picture library."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from sudokulens.api.solving import reading_of
from sudokulens.making.generator import Graded
from sudokulens.making.series import distinct, new_seed, numbered
from sudokulens.making.wishes import Wish, rating_range
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError, require_whole_numbers, stated

Mapper: TypeAlias = Callable[[Callable[[int], Graded], Iterable[int]], Iterable[Graded]]


@dataclass(frozen=True)
class Made:
    """A new `puzzle`, with the `rating`, `difficulty` and `hardest` technique of `explain`."""

    puzzle: Puzzle
    rating: float
    difficulty: str
    hardest: str

    def to_dict(self) -> dict[str, Any]:
        """Return the grid as the JSON output has it, with its solution and its grade."""
        grade = {"rating": self.rating, "difficulty": self.difficulty, "hardest": self.hardest}
        return reading_of(self.puzzle).to_dict() | grade


def make(
    count: int = 1,
    *,
    difficulty: str | None = None,
    rating: float | tuple[float, float] | str | None = None,
    technique: str | None = None,
    size: int = 9,
    rules: str | None = None,
    seed: int | None = None,
    symmetric: bool = True,
    quick: bool = False,
) -> Iterator[Made]:
    """Yield `count` different puzzles, each with one solution that needs no guess.

    `rating` is one rating, or the lowest and the highest. With `technique`, easier techniques alone
    can't finish the puzzle. `rules` names any of killer, jigsaw, diagonal and windows, with commas.
    The same `seed` gives the same puzzles, whatever `count` is. With `quick`, what is slow to make
    comes from the bundled stock, if that has it, so a long series ends in repeats.

    A wish that can't be met raises InputError: here if that is known, or else from the iterator,
    once a puzzle's budget is spent.
    """
    names = "" if rules is None else rules
    wish = Wish(difficulty, rating_range(rating), technique, size, names, symmetric)
    return made_for(wish, count, seed, quick=quick)


def made_for(
    wish: Wish, count: int, seed: int | None, *, quick: bool = False, mapper: Mapper = map
) -> Iterator[Made]:
    """Return what `make` does. `mapper` is like `map`, and may share the work among processes."""
    require_whole_numbers(count=count, **stated(seed=seed))
    if count < 0:
        raise InputError(f"The count of puzzles can't be {count}.")
    one = partial(numbered, wish, new_seed() if seed is None else int(seed), quick)
    return (
        Made(puzzle, rating.number, rating.difficulty, rating.technique)
        for puzzle, rating in distinct(wish, mapper(one, itertools.count()), count)
    )

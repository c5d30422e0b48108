"""A seed's series of different puzzles, which is the same however it is shared out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import sha256
from random import Random, SystemRandom

from sudokulens.making.generator import Graded, generate
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.errors import InputError

MOST_REPEATS = 200  # in a row, after which there are taken to be no more puzzles


def new_seed() -> int:
    """Return a seed for a user who has given none."""
    return SystemRandom().randrange(10**12)


def numbered(wish: Wish, seed: int, quick: bool, number: int) -> Graded:
    """Return the puzzle with this number in the seed's series. It may repeat an earlier one."""
    dice = Random(f"{seed} {number} {wish}")
    return generate(wish, dice)


def distinct(wish: Wish, puzzles: Iterable[Graded], count: int) -> Iterator[Graded]:
    """Yield the first `count` different puzzles. Raises InputError if only repeats come."""
    seen, repeats, remaining = set[bytes](), 0, iter(puzzles)
    while len(seen) < count:
        graded = next(remaining)
        key = sha256(repr(graded.puzzle).encode()).digest()[:12]
        repeats = repeats + 1 if key in seen else 0
        if repeats == MOST_REPEATS:
            raise InputError(f"No further {wish} was found: the last {repeats} were all repeats.")
        if not repeats:
            seen.add(key)
            yield graded

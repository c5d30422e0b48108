"""A seed's series of different puzzles, which is the same however it is shared out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import sha256
from random import Random, SystemRandom

from sudokulens.making.generator import Graded, generate
from sudokulens.making.rungs import NAKED
from sudokulens.making.stock import from_stock
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.errors import InputError
from sudokulens.tutor.ladder import LADDER, PLACES

# So many drafts need these that they are made afresh. The stock has few puzzles for each technique.
COMMON_TECHNIQUES = frozenset(
    {
        *(each.name for each in LADDER[: PLACES["Naked Triple"] + 1]),
        *("X-Wing", "Skyscraper", "2-String Kite", "Finned X-Wing", "Empty Rectangle"),
        *("XY-Wing", "XYZ-Wing", "W-Wing", "Unique Rectangle", "XY-Chain", "Alternating Chain"),
    }
)
MOST_REPEATS = 200  # in a row, after which there are taken to be no more puzzles


def new_seed() -> int:
    """Return a seed for a user who has given none."""
    return SystemRandom().randrange(10**12)


def numbered(wish: Wish, seed: int, quick: bool, number: int) -> Graded:
    """Return the puzzle with this number in the seed's series. It may repeat an earlier one."""
    dice = Random(f"{seed} {number} {wish}")
    is_stock_first = not _is_instant(wish) if quick else _is_rare(wish)
    if is_stock_first and (stocked := from_stock(wish, dice)):
        return stocked
    return generate(wish, dice)


def _is_instant(wish: Wish) -> bool:
    """Return whether even a phone makes it at once, since singles alone decide on its clues."""
    is_plain = not (wish.technique or wish.kinds & {"killer", "jigsaw"})
    return is_plain and wish.size <= 9 and wish.ratings[1] <= NAKED.number


def _is_rare(wish: Wish) -> bool:
    """Return whether it is for a technique that few drafts need."""
    return wish.technique is not None and wish.technique not in COMMON_TECHNIQUES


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

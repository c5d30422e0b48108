"""A puzzle's rules as the flat tables that the native core takes."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.solvers.sums import Kind, sums_of


@lru_cache(maxsize=16)
def flat_tables(rules: Rules) -> tuple[int, bytes, bytes]:
    """Return the number of symbols, the houses and the sums. Both tables hold 16-bit integers.

    A house is its cells. A sum is its kind, its total, its number of cells, how many of those are
    added, and the cells.
    """
    houses = chain.from_iterable([house.cells for house in rules.houses])
    sums = [
        number
        for kind, total, cells, added in sums_of(rules)
        for number in (kind, total, len(cells), added, *cells)
    ]
    return rules.shape.size, array("h", houses).tobytes(), array("h", sums).tobytes()


def cage_table(cages: Iterable[Cage]) -> bytes:
    """Return the table of the sums of these cages alone, all of which must have one."""
    return b"".join(map(_row_of, cages))


@lru_cache(maxsize=512)  # A draft shares most of its cages with the one before.
def _row_of(cage: Cage) -> bytes:
    assert cage.sum
    count = len(cage.cells)
    return array("h", (Kind.DIFFERENT, cage.sum, count, count, *cage.cells)).tobytes()

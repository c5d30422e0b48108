"""The basic techniques: those up to a naked pair, in the order of their ratings.

A move by one of them never spoils another. So all orders of moves end in the same position, and
any grader that takes the lowest rating first comes to the tutor's rating.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sudokulens.puzzle.rules import Rules
from sudokulens.tutor.ladder import CAGES, LADDER, PLACES, Technique
from sudokulens.tutor.rating import Rating
from sudokulens.tutor.techniques.innies import MOST_HOUSES_COUNTED, rating_for_houses
from sudokulens.tutor.techniques.singles import FOR_A_LINE

ANY_REACH = 255
# The native core numbers them in this order.
BASIC_TECHNIQUES = (
    *("Full House", "Last Cell of a Cage", "Hidden Single", "Naked Single", "Single Innie"),
    *("Single Outie", "Cage Combinations", "Required Digit", "Cage Arrangements", "Pointing"),
    *("Claiming", "Cage Overlap", "Naked Pair"),
)


class Rung(NamedTuple):
    """A technique's moves up to one rating.

    `reach` is the most houses that an innie or outie adds up, or 1 for hidden singles in blocks.
    """

    rating: Rating
    technique: Technique
    reach: int


def _rung(name: str, extra: float = 0, reach: int = ANY_REACH) -> Rung:
    technique = LADDER[PLACES[name]]
    return Rung(Rating(round(technique.rating + extra, 1), name), technique, reach)


def _rungs_of(name: str) -> Iterator[Rung]:
    if name == "Hidden Single":
        yield from (_rung(name, reach=1), _rung(name, FOR_A_LINE))
    elif name in ("Single Innie", "Single Outie"):
        yield from (_rung(name, rating_for_houses(n), n) for n in range(1, MOST_HOUSES_COUNTED))
        yield _rung(name, rating_for_houses(MOST_HOUSES_COUNTED))
    else:
        yield _rung(name)


RUNGS = sorted(
    (rung for name in BASIC_TECHNIQUES for rung in _rungs_of(name)),
    key=lambda rung: (rung.rating.number, rung.technique.rating),
)
FULL_HOUSE, LAST_OF_CAGE, IN_A_BLOCK, IN_A_LINE = (rung.rating for rung in RUNGS[:4])
NAKED = _rung("Naked Single").rating


def rungs_for(rules: Rules, highest: float, before: str) -> tuple[Rung, ...]:
    """Return the rungs that suit the rules, are rated up to `highest`, and precede `before`."""
    if rules.diagonals or rules.windows:  # Their crossovers are rated lower than a pair.
        highest = min(highest, _rung("Claiming").rating.number)
    return _rungs_for(bool(rules.cages), highest, before)


@lru_cache(maxsize=16)
def _rungs_for(has_cages: bool, highest: float, before: str) -> tuple[Rung, ...]:
    return tuple(
        rung
        for rung in RUNGS
        if rung.rating.number <= highest and PLACES[rung.technique.name] < PLACES[before]
        if has_cages or rung.technique.needs is not CAGES
    )

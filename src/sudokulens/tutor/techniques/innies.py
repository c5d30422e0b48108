"""Innies and outies: the rule of 45. sums.py says why their sums hold.

Such a sum is as certain as a cage's, so the same arguments apply. But its cells may be alike,
unless they see each other.
"""

from __future__ import annotations

from collections.abc import Iterable

from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.position import Position
from sudokulens.tutor.sums import Side, cage_sums, implied_sums
from sudokulens.tutor.techniques import cage_overlaps, cages

_FOR_A_HOUSE = 0.2
MOST_HOUSES_COUNTED = 4


def rating_for_houses(houses: int) -> float:
    """Return what is added to the rating of a sum over so many houses."""
    return _FOR_A_HOUSE * (min(houses, MOST_HOUSES_COUNTED) - 1)


def singles(position: Position, side: Side) -> list[Finding]:
    """Return each innie or outie that is alone. Its value is the sum."""
    sums = (each for each in implied_sums(position) if each.side == side)
    return _rated(cages.last_cells(position, sums))


def several(position: Position, side: Side) -> list[Finding]:
    """Return the candidates with which the other innies or outies could not make their sum."""
    sums = (s for s in implied_sums(position) if s.side == side and s.cells.bit_count() > 1)
    return _rated(cages.arrangements(position, sums))


def hidden_cages(position: Position) -> list[Finding]:
    """Return what follows from innies or outies that all see each other.

    They differ and have a sum, so they are a cage. It may require a digit, overlap a house, block
    or be blocked, or be half of a killer pair.
    """
    hidden = [each for each in implied_sums(position) if each.all_differ(position.layout)]
    every = cage_sums(position) + hidden
    found = [
        *cages.required_digits(position, hidden),
        *cage_overlaps.confined_digits(position, hidden),
        *cage_overlaps.blockers(position, every),
        *cage_overlaps.killer_pairs(position, every),
    ]
    return _rated(finding for finding in found if any(each.houses for each in finding.sums))


def _rated(findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings, the shortest first, with more rating for more houses."""

    def extra(finding: Finding) -> float:
        return rating_for_houses(max(len(each.houses) for each in finding.sums))

    return shortest_first(each._replace(extra_rating=extra(each)) for each in findings)

"""Cages and the houses that they overlap.

Each finder takes the cages' own sums or, if given, other `sums` whose cells all differ.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from sudokulens.tutor.fillings import combinations_with, fillings
from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.sum_wording import combination_names, reason_for, with_combinations
from sudokulens.tutor.sums import Sum, cage_sums
from sudokulens.tutor.techniques.cages import Argument, sum_finding

_MOST_COMBINATIONS = 6  # of a cage, for a player to compare them with another's
_MOST_CANDIDATES = 3  # of a cell, likewise


class _Rival(NamedTuple):
    """A sum or a single cell, with the combinations of digits that it may take from a house."""

    cells: int
    ways: list[int]
    sum: Sum | None = None


def confined_digits(position: Position, sums: Sequence[Sum] | None = None) -> list[Finding]:
    """Return what follows where a digit's places in a house all lie in one cage.

    The house needs the digit, so the cage has it there. The rest of the cage can't, and
    combinations without it are out.
    """
    layout, found = position.layout, []
    for each in cage_sums(position) if sums is None else sums:
        for house, rest in _houses_over(layout, each.cells):
            inside = layout.houses[house]
            for digit, places in enumerate(position.places):
                if places & rest or not places & inside:
                    continue
                beyond = layout.digit_at(digit, each.cells & ~inside) & position.candidates
                allowed = combinations_with(layout.size, digit)
                left = fillings(layout, each, position.candidates ^ beyond, allowed)
                targets = beyond | left.unused
                if targets & ~fillings(layout, each, position.candidates).unused:
                    describe = partial(_describe_confined, each, digit, house, left.combinations)
                    finding = sum_finding(position, [each], targets, describe)
                    truths = (layout.digit_at(digit, inside), *finding.truths)
                    found.append(finding._replace(truths=truths, where=(house, *finding.where)))
    return shortest_first(found)


@lru_cache(maxsize=1024)
def _houses_over(layout: Layout, cells: int) -> list[tuple[int, int]]:
    """Return each house that has several of these cells, with its other cells.

    A digit that is confined to one cell is a hidden single.
    """
    houses = enumerate(layout.houses)
    return [(house, own & ~cells) for house, own in houses if (own & cells).bit_count() > 1]


def blockers(position: Position, sums: Sequence[Sum] | None = None) -> list[Finding]:
    """Return the combinations of a cage that would leave a cell or cage in its house nothing.

    The two share the house, so they take different digits. A combination that has a digit of each
    of the other's ways is out, and so are the candidates that only it uses.
    """
    layout, found = position.layout, []
    for house, *pair in _rivals(position, sums):
        for one, other in (pair, pair[::-1]):
            blocked = union(1 << a for a in one.ways if all(a & b for b in other.ways))
            if one.sum and blocked:
                targets = fillings(layout, one.sum, position.candidates, ~blocked).unused
                if targets & ~fillings(layout, one.sum, position.candidates).unused:
                    describe = partial(_describe_blocker, house, one, other, blocked)
                    found.append(_pair_finding(position, house, (one, other), targets, describe))
    return shortest_first(found)


def killer_pairs(position: Position, sums: Sequence[Sum] | None = None) -> list[Finding]:
    """Return digits that a cage and a cell or cage in its house use up, however they go together.

    One of the two has each such digit, so the rest of the house can't.
    """
    layout, found = position.layout, []
    for house, one, other in _rivals(position, sums):
        together = reduce(and_, [a | b for a in one.ways for b in other.ways if not a & b])
        if digits := together & ~reduce(and_, one.ways) & ~reduce(and_, other.ways):
            targets = layout.digits_at(digits, layout.houses[house] & ~(one.cells | other.cells))
            if targets & position.candidates:
                describe = partial(_describe_pair, house, one, other, digits)
                found.append(_pair_finding(position, house, (one, other), targets, describe))
    return shortest_first(found)


def _rivals(position: Position, sums: Sequence[Sum] | None) -> Iterator[tuple[int, _Rival, _Rival]]:
    """Yield a house and two things that lie apart within it: a sum, and a sum or a cell."""
    layout, rivals = position.layout, []
    for each in cage_sums(position) if sums is None else sums:
        ways = fillings(layout, each, position.candidates).combinations
        if ways.bit_count() <= _MOST_COMBINATIONS:
            rivals.append(_Rival(each.cells, list(bits(ways)), each))
    for cell, digits in enumerate(position.options):
        if 1 < digits.bit_count() <= _MOST_CANDIDATES:
            rivals.append(_Rival(1 << cell, [1 << digit for digit in bits(digits)]))
    for house, inside in enumerate(layout.houses):
        for one, other in combinations([each for each in rivals if not each.cells & ~inside], 2):
            if one.sum and not one.cells & other.cells:
                yield house, one, other


def _pair_finding(
    position: Position, house: int, pair: Sequence[_Rival], targets: int, describe: Argument
) -> Finding:
    finding = sum_finding(position, [each.sum for each in pair if each.sum], targets, describe)
    return finding._replace(
        truths=position.layout.truths_of(union(each.cells for each in pair)),
        where=tuple(dict.fromkeys((house, *finding.where))),
        length=finding.length + sum(len(each.ways) for each in pair),
    )


def _introduced(rival: _Rival, position: Position, brief: bool) -> str:
    if rival.sum:
        return with_combinations(rival.sum, position, brief)
    digits = position.digit_names(union(rival.ways), "or")
    return f"{position.cell_name(lowest_bit(rival.cells))} is {digits}."


def _describe_confined(
    each: Sum, digit: int, house: int, left: int, position: Position, brief: bool
) -> str:
    symbol = position.symbols[digit]
    places = position.cell_names(position.places[digit] & position.layout.houses[house])
    listing = f": {combination_names(left)}" if left.bit_count() <= _MOST_COMBINATIONS else ""
    return (
        f"{reason_for(each, position, brief)} In {position.name_of(house)}, {symbol} fits only in "
        f"{places}. So the sum has its {symbol} there{listing}."
    )


def _describe_blocker(
    house: int, one: _Rival, other: _Rival, blocked: int, position: Position, brief: bool
) -> str:
    both = " ".join(_introduced(each, position, brief) for each in (one, other))
    return (
        f"{both} Both lie in {position.name_of(house)}, so {combination_names(blocked)} in the "
        f"first would leave {position.cell_names(other.cells)} nothing that fits."
    )


def _describe_pair(
    house: int, one: _Rival, other: _Rival, digits: int, position: Position, brief: bool
) -> str:
    both = " ".join(_introduced(each, position, brief) for each in (one, other))
    return (
        f"{both} However the two go together in {position.name_of(house)}, they use up "
        f"{position.digit_names(digits)}."
    )

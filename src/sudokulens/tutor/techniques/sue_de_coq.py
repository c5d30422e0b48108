"""Sue de Coq: cells where a box and a line cross, with more cells of the line and of the box.

A digit that only the line's part of the pattern has fits there once, and so does one that only the
box's part has. If those chances are just as many as the pattern has cells, each is used. So the
rest of the line can't have the line's digits, nor the rest of the box the box's. The same
holds for any two houses that cross.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.almost_locked import options_in, subsets

Sets = list[tuple[int, int]]  # the cells and the digits of each


def sue_de_coqs(position: Position) -> list[Finding]:
    """Return the findings around each set of a crossing's cells with two or more spare digits."""
    layout, found = position.layout, list[Finding]()
    sets = [_sets_among(options_in(position, house), layout.size) for house in layout.houses]
    for box, line in layout.crossings:
        crossing = options_in(position, layout.houses[box] & layout.houses[line])
        for cells, digits in subsets(crossing, max(layout.size, 5)):
            if cells.bit_count() > 1 and digits.bit_count() >= cells.bit_count() + 2:
                found += _around(position, sets, box, line, cells, digits)
    return shortest_first(found)


@lru_cache(maxsize=256)  # Most steps leave most houses alone.
def _sets_among(options: tuple[tuple[int, int], ...], size: int) -> list[Sets]:
    """Return the sets of a house's empty cells, by how many more digits they have than cells."""
    by_surplus: list[Sets] = [[] for _ in range(size)]
    for cells, digits in subsets(options, size):
        # A set without a surplus is a naked subset, which is a simpler step.
        if (surplus := digits.bit_count() - cells.bit_count()) > 0:
            by_surplus[surplus].append((cells, digits))
    return by_surplus


def _around(
    position: Position, sets: list[list[Sets]], box: int, line: int, cells: int, digits: int
) -> Iterator[Finding]:
    """Yield the findings that add cells of the line and of the box to these of the crossing.

    The two added sets take different ones of the crossing's digits. So each has fewer surplus
    digits than the crossing has cells.
    """
    layout, spare = position.layout, digits.bit_count() - cells.bit_count()

    def helpers(house: int) -> list[tuple[int, int, int]]:
        """Return sets of the house's other cells: (cells, digits, spare digits that they use)."""
        return [
            (some, held, taken)
            for surplus, choices in enumerate(sets[house][: cells.bit_count()])
            for some, held in choices
            if not some & cells and 0 < (taken := (held & digits).bit_count() - surplus) < spare
        ]

    of_line = helpers(line)
    of_box = of_line and helpers(box)
    for (along, in_line, one), (beside, in_box, other) in product(of_line, of_box):
        if one + other == spare and not in_line & in_box & digits and not along & beside:
            in_line, in_box = in_line | digits & ~in_box, in_box | digits & ~in_line
            targets = layout.digits_at(in_line, layout.houses[line] & ~(cells | along))
            targets |= layout.digits_at(in_box, layout.houses[box] & ~(cells | beside))
            if targets & position.candidates:
                pattern = cells | along | beside
                describe = partial(
                    _describe, cells, ((line, along, in_line), (box, beside, in_box))
                )
                held = position.candidates & layout.any_digit_at(pattern)
                for_line = held & layout.digits_at(in_line, cells | along)
                yield Finding(
                    layout.truths_of(pattern),
                    targets,
                    describe,
                    length=pattern.bit_count(),
                    colours=(for_line, held ^ for_line),
                )


def _describe(cells: int, sides: tuple[tuple[int, int, int], ...], position: Position) -> str:
    (line, along, in_line), (box, beside, in_box) = sides
    return (
        f"Together, {position.cell_names(cells | along | beside)} can hold "
        f"{position.digit_names(in_line)} only once each, in {position.name_of(line)}, and "
        f"{position.digit_names(in_box)} only once each, in {position.name_of(box)}. That is just "
        "enough to fill them, so they use up every one."
    )

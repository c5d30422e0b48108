"""Cells where a box and a line cross, with some of the line's and some of the box's.

Each digit fits there once for the line's part or once for the box's. If that makes just as many
as there are cells, every one of them is needed.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.almost_locked import options_in, subsets


def sue_de_coqs(position: Position) -> list[Finding]:
    layout, found = position.layout, list[Finding]()
    for box, line in layout.crossings:
        crossing = options_in(position, layout.units[box] & layout.units[line])
        for cells, digits in subsets(crossing, max(layout.size, 5)):
            if cells.bit_count() > 1 and digits.bit_count() >= cells.bit_count() + 2:
                found += _around(position, box, line, cells, digits)
    return shortest_first(found)


def _around(position: Position, box: int, line: int, cells: int, digits: int) -> Iterator[Finding]:
    layout, spare = position.layout, digits.bit_count() - cells.bit_count()

    def helpers(unit: int) -> list[tuple[int, int, int]]:
        """With how many of the crossing's digits they take up."""
        choices = subsets(options_in(position, layout.units[unit] & ~cells), layout.size)
        return [
            (some, held, taken)
            for some, held in choices
            if 0 < (taken := some.bit_count() - (held & ~digits).bit_count()) < spare
        ]

    for (along, in_line, one), (beside, in_box, other) in product(helpers(line), helpers(box)):
        if one + other == spare and not in_line & in_box & digits and not along & beside:
            in_line, in_box = in_line | digits & ~in_box, in_box | digits & ~in_line
            targets = layout.spread(in_line, layout.units[line] & ~(cells | along))
            targets |= layout.spread(in_box, layout.units[box] & ~(cells | beside))
            if targets & position.alive:
                pattern = cells | along | beside
                tell = partial(_tell, cells, ((line, along, in_line), (box, beside, in_box)))
                yield Finding(layout.truths_of(pattern), targets, tell, length=pattern.bit_count())


def _tell(cells: int, sides: tuple[tuple[int, int, int], ...], position: Position) -> str:
    (line, along, in_line), (box, beside, in_box) = sides
    return (
        f"Take {position.cells(cells)}, with {position.cells(along)} in {position.unit(line)} and "
        f"{position.cells(beside)} in {position.unit(box)}. They can hold "
        f"{position.digits(in_line)} only once in the line, and {position.digits(in_box)} only "
        "once in the box. That is just enough to fill them, so they need every one."
    )

"""Avoidable rectangles: unique rectangles of which the player has filled some corners.

If four cells in two rows, two columns and two blocks end up with two digits, those can be swapped.
Only a clue among them prevents that: the player's own digits don't. So where no corner is a clue,
an empty corner must break the pattern.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.uniqueness import rectangles_at
from sudokulens.tutor.techniques.uniqueness_wording import one_extra


def avoidable_rectangles(position: Position) -> list[Finding]:
    """Return type 1, with one empty corner, and type 2, with two that share their other digit."""
    layout, empty = position.layout, position.empty
    held = list(position.options)  # For a filled cell, its digit.
    for placed in bits(position.placed & ~layout.any_digit_at(position.clues)):
        digit, cell = divmod(placed, layout.cell_count)
        held[cell] = 1 << digit
    return shortest_first(
        finding
        for cells, (a, b, c, d) in _without_clues(layout, position.clues)
        if held[a] & held[d] and held[b] & held[c] and 0 < (cells & empty).bit_count() <= 2
        for one, other in product(bits(held[a] & held[d]), bits(held[b] & held[c]))
        if one != other
        for finding in _findings(position, cells, {a: one, d: one, b: other, c: other})
    )


@lru_cache(maxsize=4)
def _without_clues(layout: Layout, clues: int) -> list[tuple[int, list[int]]]:
    """Return the cells of each rectangle that has no clue, as a mask and row by row."""
    corners = bits(layout.every_cell & ~clues)
    found = {c for corner in corners for c in rectangles_at(layout, corner) if not c & clues}
    return [(cells, list(bits(cells))) for cells in sorted(found)]


def _findings(position: Position, cells: int, pattern: dict[int, int]) -> Iterator[Finding]:
    """Yield what keeps the empty corners from taking the digits that `pattern` has for them."""
    layout, roof = position.layout, cells & position.empty
    forbidden = union(layout.digit_at(pattern[cell], 1 << cell) for cell in bits(roof))
    extras = {position.options[cell] ^ 1 << pattern[cell] for cell in bits(roof)}
    digits, extra = union(1 << digit for digit in pattern.values()), union(extras)
    if roof.bit_count() == 1:
        subtype, targets = "Type 1", forbidden
    elif len(extras) == 1 and extra.bit_count() == 1 and not extra & digits:
        subtype, targets = "Type 2", layout.ruled_out_by(layout.digits_at(extra, roof))
    else:
        return
    if targets & position.candidates:
        yield Finding(
            layout.truths_of(roof),
            targets,
            partial(_describe, cells, digits, forbidden, extra),
            deadly=layout.digits_at(digits, cells),
            length=roof.bit_count(),
            subtype=subtype,
        )


def _describe(cells: int, digits: int, forbidden: int, extra: int, position: Position) -> str:
    roof = position.layout.cells_of(forbidden)
    supposed = listed(f"{position.symbol(c)} in {position.cell_name(c)}" for c in bits(forbidden))
    start = (
        f"{position.cell_names(cells ^ roof)} are not clues. With {supposed}, the "
        f"{position.digit_names(digits)} could swap in all four corners, giving two solutions."
    )
    return start if roof.bit_count() == 1 else f"{start} {one_extra(roof, extra, position)}"

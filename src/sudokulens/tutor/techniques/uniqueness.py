"""Patterns that a puzzle with one solution can't have.

Take empty cells of which each house has none or two. If they all ended up with the same two digits,
those could be swapped, which gives a second solution. So one of the cells has another digit. The
cells that have other candidates are called the *roof*.

The swap must keep every rule. So every house counts, also a region or that of a samurai's other
board, and no pattern has a cell in a cage, a diagonal or a window.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from sudokulens.puzzle.houses import HouseKind
from sudokulens.tutor.finding import Finding, rating_for_length, shortest_first
from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import uniqueness_wording as wording
from sudokulens.tutor.techniques.almost_locked import options_in, subsets

_LINES: tuple[HouseKind, ...] = ("row", "column")
_LONGEST_LOOP = 10
_LONGEST_LOOP_EXTRA = 0.2  # added to its rating


class Deduction(NamedTuple):
    """What follows from a pattern by one argument, which may need further truths."""

    subtype: str
    targets: int
    truths: tuple[int, ...]
    argument: Callable[[Position], str]
    extra_rating: float = 0


def unique_rectangles(position: Position) -> list[Finding]:
    """Return what follows from four such cells, in two rows, two columns and two blocks."""
    return _findings(position, _rectangles(position), hidden=False)


def hidden_rectangles(position: Position) -> list[Finding]:
    """Return what follows from such a rectangle where one digit has no other place in two lines."""
    return _findings(position, _rectangles(position), hidden=True)


def unique_loops(position: Position) -> list[Finding]:
    """Return what follows from six or more such cells, by the arguments for a rectangle."""
    return _findings(position, _loops(position), hidden=False)


def _findings(position: Position, shapes: list[tuple[int, int]], hidden: bool) -> list[Finding]:
    """Return the findings of these (cells, digits), by the `hidden` argument or by the others."""
    layout, deductions = position.layout, _hidden if hidden else _deductions
    return shortest_first(
        _finding(layout, cells, digits, each, () if hidden else layout.truths_of(cells))
        for cells, digits in shapes
        for each in deductions(position, cells, digits)
        if each.targets & position.candidates
    )


def _finding(
    layout: Layout, cells: int, digits: int, deduction: Deduction, truths: tuple[int, ...]
) -> Finding:
    truths, size = deduction.truths + truths, cells.bit_count()
    for_size = rating_for_length(size) + _LONGEST_LOOP_EXTRA * (size >= _LONGEST_LOOP)
    return Finding(
        truths,
        deduction.targets,
        partial(wording.deadly_pattern, cells, digits, deduction.argument),
        deadly=layout.digits_at(digits, cells),
        length=len(truths),
        extra_rating=deduction.extra_rating + for_size,
        subtype=deduction.subtype,
    )


@lru_cache(maxsize=2)
def _rectangles(position: Position) -> list[tuple[int, int]]:
    """Return the cells and two digits of each rectangle with a corner that has only those."""
    layout, places, found = position.layout, position.places, []
    for corner, digits in enumerate(position.options):
        if digits.bit_count() == 2:
            closed = ~(places[lowest_bit(digits)] | places[digits.bit_length() - 1])
            found += [(c, digits) for c in rectangles_at(layout, corner) if not c & closed]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=512)
def rectangles_at(layout: Layout, corner: int) -> list[int]:
    """Return the cells of each rectangle with this corner in which two digits could be swapped.

    That is so if each house that it touches has one cell of each of its two diagonals.
    """
    shape, homes, found = layout.shape, _homes(layout), []
    row, column = (layout.houses[layout.line_of(corner, kind)] ^ 1 << corner for kind in _LINES)
    for across, down in product(bits(row), bits(column)):
        far = shape.cell_at.get((shape.places[down][0], shape.places[across][1]))
        if far is None or homes[corner] & homes[far] or homes[across] & homes[down]:
            continue
        if homes[corner] | homes[far] == homes[across] | homes[down]:
            found.append(1 << corner | 1 << across | 1 << down | 1 << far)
    return [cells for cells in found if not cells & ~layout.plain_cells]


@lru_cache(maxsize=4)
def _homes(layout: Layout) -> list[int]:
    """Return the mask of each cell's houses."""
    return [union(1 << house for house in houses) for houses in layout.homes]


def _loops(position: Position) -> list[tuple[int, int]]:
    """Return the cells and two digits of each loop of six or more, with at most two in its roof."""
    layout, options, found = position.layout, position.options, {}
    homes, open_cells = _homes(layout), position.empty & layout.plain_cells

    def grow(colours: list[int], lacking: list[int], roofs: int, digits: int) -> None:
        """Add cells until each house that the loop touches has one of each colour.

        `colours` has the cells of each, and `lacking` the houses that still want one of each.
        """
        cells = colours[0] | colours[1]
        if not any(lacking):
            found[cells, digits] = True
            return
        side = int(not lacking[0])
        near = (
            layout.houses[lowest_bit(lacking[side])] & ~cells
            if cells.bit_count() < _LONGEST_LOOP
            else 0
        )
        for cell in bits(near & open_cells):
            extra = options[cell] != digits
            if options[cell] & digits == digits and roofs + extra <= 2:
                if layout.peers[cell] & colours[side]:
                    continue
                grown, wanting = list(colours), list(lacking)
                grown[side] |= 1 << cell
                wanting[side] &= ~homes[cell]
                wanting[1 - side] |= homes[cell] & ~lacking[side]
                grow(grown, wanting, roofs + extra, digits)

    for cell, digits in enumerate(options):
        if digits.bit_count() == 2 and open_cells >> cell & 1 and options[cell:].count(digits) >= 4:
            grow([1 << cell, 0], [0, homes[cell]], 0, digits)
    return [shape for shape in found if shape[0].bit_count() > 4]


def _deductions(position: Position, cells: int, digits: int) -> Iterator[Deduction]:
    """Yield what follows from "some cell of the roof has another digit", by the usual types.

    - Type 1: the roof is one cell, so it loses both digits.
    - Types 2 and 5: the roof has one other digit, so a cell that sees all of its places loses it.
    - Type 3: the roof's other digits act as one cell, which makes a naked subset with more cells.
    - Type 4: one of the two digits must go in the roof, so the roof loses the second.
    - Type 6: see `_crossed`.
    """
    layout, roof, others = position.layout, 0, 0
    for cell in bits(cells):
        if extra := position.options[cell] & ~digits:
            roof, others = roof | 1 << cell, others | extra
    if roof.bit_count() == 1:
        yield Deduction(
            "Type 1", layout.digits_at(digits, roof), (), partial(wording.one_roof, roof)
        )
        return
    homes = layout.houses_holding(roof) if roof.bit_count() == 2 else []
    if others.bit_count() == 1:
        subtype = "Type 2" if cells.bit_count() > 4 or homes else "Type 5"
        targets = layout.ruled_out_by(layout.digits_at(others, roof))
        yield Deduction(subtype, targets, (), partial(wording.one_extra, roof, others))
    for house in homes:
        inside = layout.houses[house]
        for digit in bits(digits):
            if position.places[digit] & inside == roof:
                other = digits ^ 1 << digit
                why = partial(wording.one_needed, roof, house, digit, other)
                truths = (layout.digit_at(digit, inside),)
                yield Deduction("Type 4", layout.digits_at(other, roof), truths, why)
        yield from _with_subsets(position, inside & ~cells, digits, roof, others)
    if cells.bit_count() == 4 and roof.bit_count() == 2 and not homes:
        yield from _crossed(position, cells, digits, roof)


def _with_subsets(
    position: Position, rest: int, digits: int, roof: int, others: int
) -> Iterator[Deduction]:
    """Yield type 3: the roof's `others`, and cells of the `rest` of its house without `digits`."""
    layout = position.layout
    for digit in bits(digits):
        rest &= ~position.places[digit]
    for some, held in subsets(options_in(position, rest), layout.size):
        if (held | others).bit_count() == some.bit_count() + 1:
            homes = layout.houses_holding(roof | some)
            targets = layout.digits_at(held | others, layout.cells_in(homes) & ~(roof | some))
            why = partial(wording.as_subset, roof, others, some, held | others, homes)
            yield Deduction("Type 3", targets, layout.truths_of(some), why, some.bit_count() / 10)


def _crossed(position: Position, cells: int, digits: int, roof: int) -> Iterator[Deduction]:
    """Yield type 6: the roof is a diagonal, and a digit has no other place in two parallel lines.

    That digit fills one diagonal. If it were the roof, the other two cells would both take the
    second digit, which is the forbidden pattern. So the roof loses it.
    """
    layout = position.layout
    one, other = (_lines_of(layout)[cell] for cell in bits(roof))
    for digit, way in product(bits(digits), range(len(_LINES))):
        lines = [one[way], other[way]]
        if _is_confined(position, digit, lines, cells):
            why = partial(wording.on_diagonal, roof, lines, digit, digits ^ 1 << digit)
            truths = tuple(layout.digit_at(digit, layout.houses[line]) for line in lines)
            yield Deduction("Type 6", layout.digit_at(digit, roof), truths, why)


def _hidden(position: Position, cells: int, digits: int) -> Iterator[Deduction]:
    """Yield the corner opposite one of just x or y, where x has no other place in its two lines.

    If it were y, both of its neighbours would be x and the first corner y, which is the forbidden
    pattern. So it loses y.
    """
    layout, corners = position.layout, list(bits(cells))
    for corner, far in zip(corners, corners[::-1], strict=True):
        if position.options[corner] != digits:
            continue
        lines = _lines_of(layout)[far]
        for digit in bits(digits):
            if _is_confined(position, digit, lines, cells):
                other = digits ^ 1 << digit
                why = partial(wording.opposite, corner, far, lines, digit, other)
                truths = (layout.digit_at(digit, layout.houses[line]) for line in lines)
                targets = layout.digits_at(other, 1 << far)
                yield Deduction("", targets, (*truths, layout.cell_truths[corner]), why)


@lru_cache(maxsize=4)
def _lines_of(layout: Layout) -> list[list[int]]:
    """Return each cell's row and column."""
    return [[layout.line_of(cell, kind) for kind in _LINES] for cell in range(layout.cell_count)]


def _is_confined(position: Position, digit: int, lines: list[int], cells: int) -> bool:
    """Return whether the digit has places in both lines, and all among these cells."""
    places, houses = position.places[digit], position.layout.houses
    one, other = places & houses[lines[0]], places & houses[lines[1]]
    return bool(one and other) and not (one | other) & ~cells


def bivalue_graves(position: Position, one_extra: bool) -> Iterator[Finding]:
    """Yield a Bivalue Universal Grave: but for some extra candidates, each open truth has two.

    Without the extras, the candidates that a solution leaves out would be a second solution. So an
    extra is true. With `one_extra` it is placed, and otherwise what conflicts with all is false.
    """
    layout, extras = position.layout, position.candidates
    if position.empty & ~layout.plain_cells:
        return
    wide = [left for left in position.truths.values() if left.bit_count() != 2]
    extras &= ~union(left for left in position.truths.values() if left.bit_count() == 2)
    if not extras or (extras.bit_count() == 1) != one_extra:
        return
    if all((left & ~extras).bit_count() == 2 for left in wide):
        truths = layout.truths_of(position.empty)
        targets = 0 if one_extra else layout.ruled_out_by(extras)
        if one_extra or targets & position.candidates:
            describe, deadly = partial(wording.grave, extras), position.candidates & ~extras
            yield Finding(truths, targets, describe, extras if one_extra else 0, deadly=deadly)

"""Patterns that a puzzle with one solution can't have.

Take empty cells of which each unit has none or two. If they all ended up with the same two digits,
those could be swapped, which gives a second solution. So one of the cells has another digit.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

from sudokulens.tutor.finding import Finding, for_length, shortest_first
from sudokulens.tutor.layout import bits, first, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.almost_locked import options_in, subsets

_LONGEST_LOOP = 10
Way = tuple[int, tuple[int, ...], str, float]  # targets, more truths, why, and how much harder


def unique_rectangles(position: Position) -> list[Finding]:
    return _findings(position, _rectangles(position), hidden=False)


def hidden_rectangles(position: Position) -> list[Finding]:
    return _findings(position, _rectangles(position), hidden=True)


def unique_loops(position: Position) -> list[Finding]:
    return _findings(position, _loops(position), hidden=False)


def _findings(position: Position, shapes: list[tuple[int, int]], hidden: bool) -> list[Finding]:
    layout, found = position.layout, []
    for cells, digits in shapes:
        deadly = layout.spread(digits, cells)
        for targets, truths, why, harder in (_hidden if hidden else _ways)(position, cells, digits):
            if targets & position.alive:
                tell, size = partial(_tell, cells, digits, why), cells.bit_count()
                if not hidden:
                    truths += layout.truths_of(cells)
                harder += for_length(size) + 0.2 * (size >= _LONGEST_LOOP)
                length = len(truths)
                found.append(Finding(truths, targets, tell, 0, (), deadly, length, harder))
    return shortest_first(found)


@lru_cache(maxsize=2)
def _rectangles(position: Position) -> list[tuple[int, int]]:
    """The cells and digits of each that has a corner with only those two digits."""
    layout, found = position.layout, {}
    for corner, digits in enumerate(position.options):
        if digits.bit_count() == 2:
            open_cells = union(position.places[digit] for digit in bits(digits)) & ~(1 << corner)
            row, column, box = (layout.units[unit] for unit in layout.shape.units_of[corner])
            for across, down in product(bits(row & open_cells), bits(column & open_cells)):
                far = 1 << across + down - corner
                if far & open_cells and (box >> across ^ box >> down) & 1:
                    found[far | 1 << corner | 1 << across | 1 << down, digits] = True
    return list(found)


def _loops(position: Position) -> list[tuple[int, int]]:
    """Those of six cells or more, all but two of which have only the two digits."""
    layout, options, found = position.layout, position.options, {}
    homes = [union(1 << unit for unit in units) for units in layout.shape.units_of]

    def grow(colours: tuple[int, int], lacking: tuple[int, int], roofs: int, digits: int) -> None:
        """Each unit needs one cell of each colour. `lacking` has the units that want a colour."""
        cells = colours[0] | colours[1]
        if not any(lacking):
            found[cells, digits] = True
            return
        side = int(not lacking[0])
        near = (
            layout.units[first(lacking[side])] & ~cells if cells.bit_count() < _LONGEST_LOOP else 0
        )
        for cell in bits(near & position.empty):
            extra = options[cell] != digits
            if options[cell] & digits == digits and roofs + extra <= 2:
                if layout.peers[cell] & colours[side]:
                    continue
                own = colours[side] | 1 << cell, colours[1 - side]
                left = (
                    lacking[side] & ~homes[cell],
                    lacking[1 - side] | homes[cell] & ~lacking[side],
                )
                grow(own[:: 1 - 2 * side], left[:: 1 - 2 * side], roofs + extra, digits)  # type: ignore[arg-type]

    for cell, digits in enumerate(options):
        if digits.bit_count() == 2 and options[cell:].count(digits) >= 4:
            grow((1 << cell, 0), (0, homes[cell]), 0, digits)
    return [shape for shape in found if shape[0].bit_count() > 4]


def _ways(position: Position, cells: int, digits: int) -> Iterator[Way]:
    layout = position.layout
    extras = position.alive & layout.whole(cells) & ~layout.spread(digits, cells)
    roof = layout.cells_of(extras)
    others, where = position.digits_in(roof) & ~digits, position.cells(roof, "or")
    if roof.bit_count() == 1:
        yield layout.spread(digits, roof), (), f"So {where} must take another digit.", 0
    elif others.bit_count() == 1:
        yield layout.against(extras), (), f"So {where} must be {position.digits(others)}.", 0
    if roof.bit_count() != 2:
        return
    for unit in layout.units_holding(roof):
        inside = layout.units[unit]
        for digit in bits(digits):
            if position.places[digit] & inside == roof:
                why = (
                    f"In {position.unit(unit)}, {position.symbols[digit]} must go in {where}, so "
                    f"the other of them can't be {position.digits(digits ^ 1 << digit)}."
                )
                yield layout.spread(digits ^ 1 << digit, roof), (layout.on(digit, inside),), why, 0
        for some, held in subsets(options_in(position, inside & ~cells), layout.size):
            if (held | others).bit_count() == some.bit_count() + 1 and not held & digits:
                why = (
                    f"So {where} is {position.digits(others, 'or')}. With {position.cells(some)}, "
                    f"that uses up {position.digits(held | others)}."
                )
                shared = union(layout.units[home] for home in layout.units_holding(roof | some))
                targets = layout.spread(held | others, shared & ~(roof | some))
                yield targets, layout.truths_of(some), why, some.bit_count() / 10
    if cells.bit_count() == 4 and not layout.units_holding(roof):
        yield from _crossed(position, cells, digits, roof)


def _crossed(position: Position, cells: int, digits: int, roof: int) -> Iterator[Way]:
    layout = position.layout
    for digit, kind in product(bits(digits), (0, 1)):
        lines = [layout.shape.units_of[cell][kind] for cell in bits(roof)]
        if _is_confined(position, digit, lines, cells):
            why = (
                f"In {position.lines(lines)}, {position.symbols[digit]} fits only in those cells. "
                f"In {position.cells(roof, 'or')}, it would force just that."
            )
            truths = tuple(layout.on(digit, layout.units[line]) for line in lines)
            yield layout.on(digit, roof), truths, why, 0


def _hidden(position: Position, cells: int, digits: int) -> Iterator[Way]:
    layout, corners = position.layout, list(bits(cells))
    for (corner, far), digit in product(zip(corners, corners[::-1], strict=True), bits(digits)):
        lines, other = list(layout.shape.units_of[far][:2]), digits ^ 1 << digit
        if position.options[corner] == digits and _is_confined(position, digit, lines, cells):
            why = (
                f"{position.cell(corner)} has only those, and in {position.unit(lines[0])} and "
                f"{position.unit(lines[1])}, {position.symbols[digit]} fits only in these cells. "
                f"If {position.cell(far)} were {position.digits(other)}, it would force just that."
            )
            truths = (layout.on(digit, layout.units[line]) for line in lines)
            yield layout.spread(other, 1 << far), (*truths, layout.cell_truths[corner]), why, 0


def _is_confined(position: Position, digit: int, lines: list[int], cells: int) -> bool:
    places = [position.places[digit] & position.layout.units[line] for line in lines]
    return all(some and not some & ~cells for some in places)


def graves(position: Position, one_extra: bool) -> Iterator[Finding]:
    """If every open truth had two candidates, a solution's opposite would be another."""
    layout, extras = position.layout, position.alive
    wide = [left for left in position.truths.values() if left.bit_count() != 2]
    extras &= ~union(left for left in position.truths.values() if left.bit_count() == 2)
    if not extras or (extras.bit_count() == 1) != one_extra:
        return
    if all((left & ~extras).bit_count() == 2 for left in wide):
        truths = layout.truths_of(position.empty)
        targets = 0 if one_extra else layout.against(extras)
        if one_extra or targets & position.alive:
            tell, deadly = partial(_tell_grave, extras), position.alive & ~extras
            yield Finding(truths, targets, tell, extras * one_extra, deadly=deadly)


def _tell(cells: int, digits: int, why: str, position: Position) -> str:
    return (
        f"If {position.cells(cells)} held only {position.digits(digits)}, the two digits could be "
        f"swapped, and the puzzle would have two solutions. {why}"
    )


def _tell_grave(extras: int, position: Position) -> str:
    ways = " or ".join(position.holds(1 << extra) for extra in bits(extras))
    return (
        f"Unless {ways}, every empty cell has two candidates, and every digit two places in each "
        f"unit. Such a board never has just one solution. So {ways}."
    )

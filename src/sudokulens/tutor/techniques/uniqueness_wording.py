"""The sentences for uniqueness patterns: why one is forbidden, and then what each type concludes.

Cells and digits are masks, but `digit`, `corner` and `far` are indexes.
"""

from __future__ import annotations

from collections.abc import Callable

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.layout import bits
from sudokulens.tutor.position import Position


def deadly_pattern(
    cells: int, digits: int, argument: Callable[[Position], str], position: Position
) -> str:
    """Return why the cells can't all have these two digits, and then the type's `argument`."""
    return (
        f"With only {position.digit_names(digits)} in {position.cell_names(cells)}, the two could "
        f"swap, giving two solutions. {argument(position)}"
    )


def one_roof(roof: int, position: Position) -> str:
    """Return type 1's argument."""
    return f"Only {position.cell_names(roof)} can hold another digit, so it must."


def one_extra(roof: int, extra: int, position: Position) -> str:
    """Return the argument of types 2 and 5."""
    symbol, every = position.digit_names(extra), "both" if roof.bit_count() == 2 else "them all"
    return (
        f"The only way out is {symbol} in {position.cell_names(roof, 'or')}, so a cell that sees "
        f"{every} can't be {symbol}."
    )


def as_subset(
    roof: int, extras: int, cells: int, digits: int, homes: list[int], position: Position
) -> str:
    """Return type 3's argument."""
    return (
        f"So {position.cell_names(roof, 'or')} is {position.digit_names(extras, 'or')}. Together "
        f"with {position.cell_names(cells)}, that uses up {position.digit_names(digits)} in "
        f"{listed(map(position.name_of, homes))}."
    )


def one_needed(roof: int, house: int, digit: int, other: int, position: Position) -> str:
    """Return type 4's argument."""
    return (
        f"In {position.name_of(house)}, {position.symbols[digit]} must go in "
        f"{position.cell_names(roof, 'or')}. With {position.digit_names(other)} in the other one, "
        "that pattern would be complete."
    )


def on_diagonal(roof: int, lines: list[int], digit: int, other: int, position: Position) -> str:
    """Return type 6's argument."""
    symbol = position.symbols[digit]
    return (
        f"In {position.house_names(lines)}, {symbol} fits only in these corners. If "
        f"{position.cell_names(roof, 'or')} were {symbol}, both would be, and the other two "
        f"{position.digit_names(other)}: that very pattern."
    )


def opposite(
    corner: int, far: int, lines: list[int], digit: int, other: int, position: Position
) -> str:
    """Return a hidden rectangle's argument."""
    return (
        f"{position.cell_name(corner)} has no others, and in {position.house_names(lines)}, "
        f"{position.symbols[digit]} fits only in these corners. So {position.digit_names(other)} "
        f"in {position.cell_name(far)} would force that pattern."
    )


def grave(extras: int, position: Position) -> str:
    """Return the argument of a Bivalue Universal Grave with these extra candidates."""
    names = listed(f"{position.symbol(c)} in {position.cell_name(c)}" for c in bits(extras))
    result = position.clause(extras) if extras.bit_count() == 1 else "one of those is true"
    return (
        f"Without {names}, every empty cell would have two candidates, and every digit two places "
        f"in each house. Such a board never has just one solution. So {result}."
    )

"""A truth with one candidate left must hold by that one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import bits, first
from sudokulens.tutor.position import Position

_IN_A_LINE = 0.3  # harder than in a box


def full_houses(position: Position) -> Iterator[Finding]:
    layout = position.layout
    for unit, cells in enumerate(layout.units):
        if (last := cells & position.empty).bit_count() == 1:
            placed = layout.whole(last) & position.alive
            truth = layout.on(first(placed) // layout.count, cells)
            yield Finding((truth,), 0, partial(_tell_full_house, unit, first(placed)), placed)


def hidden_singles(position: Position) -> Iterator[Finding]:
    for truth, (_, unit) in position.layout.unit_truths.items():
        if (left := truth & position.alive).bit_count() == 1:
            in_a_line = unit not in position.layout.boxes
            tell = partial(_tell_hidden, unit, first(left))
            yield Finding((truth,), 0, tell, left, length=in_a_line, harder=_IN_A_LINE * in_a_line)


def naked_singles(position: Position) -> Iterator[Finding]:
    for truth in position.layout.cell_truths:
        if (left := truth & position.alive).bit_count() == 1:
            yield Finding((truth,), 0, partial(_tell_naked, first(left)), left)


def _tell_full_house(unit: int, placed: int, position: Position) -> str:
    cell, symbol = position.cell(placed), position.symbol(placed)
    return f"{cell} is the last empty cell of {position.unit(unit)}, which lacks only {symbol}."


def _tell_hidden(unit: int, placed: int, position: Position) -> str:
    layout, symbol = position.layout, position.symbol(placed)
    digit, cell = divmod(placed, layout.count)
    rest, blockers = layout.units[unit] & position.empty & ~(1 << cell), 0
    others = list(bits(layout.of(digit, position.placed)))
    while others:
        best = max(others, key=lambda other: (layout.peers[other] & rest).bit_count())
        if not layout.peers[best] & rest:
            break
        rest, blockers = rest & ~layout.peers[best], blockers | 1 << best
    several = blockers.bit_count() > 1
    seen = (
        f"the {symbol}{'s' * several} in {position.cells(blockers)} rule{'s' * (not several)} out"
    )
    removed = f"{symbol} is no longer a candidate in {position.cells(rest)}"
    why = f"{removed}, and {seen} the rest" if blockers and rest else removed if rest else ""
    why = why or (f"{seen} the rest" if blockers else "the other cells are filled")
    return f"In {position.unit(unit)}, {symbol} fits only in {position.cell(placed)}: {why}."


def _tell_naked(placed: int, position: Position) -> str:
    layout = position.layout
    digit, cell = divmod(placed, layout.count)
    others = (other for other in range(layout.size) if other != digit)
    removed = sum(1 << d for d in others if not layout.of(d, position.placed) & layout.peers[cell])
    why = "its row, column and box hold every other digit"
    if removed:
        why = f"it has lost {position.digits(removed)}, and {why}"
    return f"{position.cell(placed)} can only be {position.symbol(placed)}: {why}."

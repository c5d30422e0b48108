"""Eureka notation, in which experts write chains: `=` is a strong link, and `-` a weak one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sudokulens.tutor.layout import bits, lowest_bit
from sudokulens.tutor.position import Position

if TYPE_CHECKING:
    from sudokulens.tutor.techniques.links import Chain, StrongLink


def chain_text(chain: Chain, is_loop: bool, position: Position) -> str:
    """Return a text such as `(5)r1c2 = (5)r1c7 - (5=3)r3c8`."""
    return " - ".join([*(_link(link, position) for link in chain), *["loop"] * is_loop])


def branches_text(branches: Iterable[tuple[int, Chain]], position: Position) -> str:
    """Return the chains that start from each candidate of a truth, with `||` between them."""
    return " || ".join(
        " - ".join([_node(1 << start, position), *(_link(link, position) for link in chain)])
        for start, chain in branches
    )


def _link(link: StrongLink, position: Position) -> str:
    if link.house is not None:
        return f"{_node(link.start, position)} = {_node(link.end, position)}"
    start, end = position.symbol(lowest_bit(link.start)), position.symbol(lowest_bit(link.end))
    others = dict.fromkeys(map(position.symbol, bits(link.within & ~(link.start | link.end))))
    return f"({start}={''.join(others)}{end}){_cells(link.within or link.start, position)}"


def _node(node: int, position: Position) -> str:
    return f"({position.symbol(lowest_bit(node))}){_cells(node, position)}"


def _cells(candidates: int, position: Position) -> str:
    """Return the candidates' cells, such as `r1c23,r2c1`. Numbers past 9 are not run together."""
    names = [position.cell_name(cell) for cell in bits(position.layout.cells_of(candidates))]
    if position.layout.cell_count > 81:
        return ",".join(names)
    columns: dict[str, str] = {}
    for _, row, _, column in map(tuple, names):
        columns[row] = columns.get(row, "") + column
    rows: dict[str, str] = {}
    for row, some in columns.items():
        rows[some] = rows.get(some, "") + row
    return ",".join(f"r{row}c{some}" for some, row in rows.items())

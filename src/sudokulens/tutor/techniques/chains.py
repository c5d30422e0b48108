"""The named kinds of alternating chain. links.py has the argument for them all."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from sudokulens.tutor.finding import Finding, for_length, shortest_first
from sudokulens.tutor.layout import first
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.links import Chain, Graph, Strong, chain_finding, strong_links

# Sudoku Explainer rates three and four links on one digit apart from longer ones.
_X_CHAIN_HARDER = {2: 0.0, 3: 0.0, 4: 0.4}
_LONG_X_CHAIN, _GROUPED = 1.2, 0.1
_LINKS: dict[str, Callable[[Strong], bool]] = {
    "one digit": lambda link: link.unit is not None and not link.is_grouped,
    "one digit, grouped": lambda link: link.unit is not None,
    "cells": lambda link: link.unit is None,
    "plain": lambda link: not link.is_grouped,
    "grouped": lambda _: True,
}


@lru_cache(maxsize=8)
def _graph(position: Position, kind: str) -> Graph:
    links = filter(_LINKS[kind], strong_links(position))
    return Graph(position, links, one_digit=kind.startswith("one digit"))


def two_links(position: Position, name: str) -> Iterator[Finding]:
    return (chain_finding(position, c) for named, c in _two_link_chains(position) if named == name)


@lru_cache(maxsize=2)
def _two_link_chains(position: Position) -> list[tuple[str | None, Chain]]:
    chains = _graph(position, "one digit, grouped").of_length(2)
    return [(_name_of(chain, position.layout.size), chain) for chain in chains]


def _name_of(chain: Chain, size: int) -> str | None:
    line, other = sorted(chain, key=lambda link: link.unit or 0)
    kinds = [(link.unit or 0) // size for link in (line, other)]  # 0 row, 1 column, 2 box
    if (line.start | line.end) & (other.start | other.end):
        return None
    if kinds[1] == 2:
        is_bent = other.is_grouped and kinds[0] < 2 and not line.is_grouped
        return "Empty Rectangle" if is_bent else "Turbot Fish"
    if kinds[0] != kinds[1]:
        return "2-String Kite"
    return None if line.is_grouped or other.is_grouped else "Skyscraper"


def xy_wings(position: Position) -> Iterator[Finding]:
    layout = position.layout
    for chain in _graph(position, "cells").of_length(3):
        cells = layout.cells_of(chain[0].start | chain[1].start | chain[2].start)
        is_bent = cells.bit_count() == 3 and not layout.units_holding(cells)
        if is_bent and _digit(position, chain[0].start) == _digit(position, chain[2].end):
            finding = chain_finding(position, chain, harder=0)
            yield finding._replace(tell=partial(_tell_xy_wing, chain))


def w_wings(position: Position) -> Iterator[Finding]:
    against, links = position.layout.against, strong_links(position)
    in_cells = [link for link in links if link.unit is None]
    for middle in links[::2]:
        if middle.unit is None or middle.is_grouped:
            continue
        digit = position.layout.on(_digit(position, middle.start), position.layout.every_cell)
        near, far = against(middle.start) & digit, against(middle.end) & digit
        for one in (link for link in in_cells if link.end & near & ~middle.end):
            for other in (link for link in in_cells if link.start & far & ~middle.start):
                is_alike = _digit(position, one.start) == _digit(position, other.end)
                if is_alike and one.start != other.end:
                    finding = chain_finding(position, (one, middle, other), harder=0)
                    if finding.targets & position.alive:
                        yield finding


def remote_pairs(position: Position) -> list[Finding]:
    """Cells of the same two digits alternate, so the ends of such a chain rule out both."""
    layout, by_digits = position.layout, dict[int, list[Strong]]()
    for link in filter(_LINKS["cells"], strong_links(position)):
        by_digits.setdefault(position.options[first(link.start) % layout.count], []).append(link)
    found = []
    for links in (links for links in by_digits.values() if len(links) >= 8):
        for chain in Graph(position, links).shortest_first(fewest=4):
            if len(chain) % 2 == 0:
                finding = chain_finding(position, chain)
                other = layout.against(chain[0].end) & layout.against(chain[-1].start)
                tell = partial(_tell_remote_pair, chain)
                found.append(finding._replace(targets=finding.targets | other, tell=tell))
    return shortest_first(found)


def x_chains(position: Position, grouped: bool) -> Iterator[Finding]:
    for chain in _graph(
        position, "one digit, grouped" if grouped else "one digit"
    ).shortest_first():
        if grouped == any(link.is_grouped for link in chain):
            harder = _X_CHAIN_HARDER.get(len(chain), _LONG_X_CHAIN + for_length(2 * len(chain)))
            yield chain_finding(position, chain, harder + _GROUPED * grouped)


def alternating_chains(position: Position, kind: str) -> Iterator[Finding]:
    for chain in _graph(position, kind).shortest_first():
        if kind != "grouped" or any(link.is_grouped for link in chain):
            yield chain_finding(position, chain)


def _digit(position: Position, node: int) -> int:
    return first(node) // position.layout.count


def _tell_xy_wing(chain: Chain, position: Position) -> str:
    one, pivot, other = chain
    x, y = (position.symbol(first(node)) for node in (pivot.start, pivot.end))
    return (
        f"{position.cell(first(pivot.start))} is {x} or {y}. If it is {x}, then "
        f"{position.holds(one.start)}. If it is {y}, then {position.holds(other.end)}. "
        "A cell that sees both of those loses either way."
    )


def _tell_remote_pair(chain: Chain, position: Position) -> str:
    cells = [position.cell(first(link.start)) for link in chain]
    digits = position.digits(position.options[first(chain[0].start) % position.layout.count], "or")
    return (
        f"Each of {', '.join(cells)} is {digits} and sees the next, so the two digits alternate. "
        f"The ends, {cells[0]} and {cells[-1]}, hold one each."
    )

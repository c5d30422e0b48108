"""The named kinds of alternating chain.

One end of such a chain is true (links.py has the argument), so what conflicts with both is false.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from sudokulens.puzzle.houses import House
from sudokulens.tutor.finding import Finding, rating_for_length, shortest_first
from sudokulens.tutor.layout import lowest_bit
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.links import (
    Chain,
    LinkGraph,
    StrongLink,
    chain_finding,
    strong_links,
)

# Sudoku Explainer rates three and four links on one digit apart from longer ones.
_X_CHAIN_EXTRA_RATING = {2: 0.0, 3: 0.0, 4: 0.4}
_LONG_X_CHAIN, _GROUPED = 1.2, 0.1
_FEWEST_REMOTE_CELLS = 4
_LINKS: dict[str, Callable[[StrongLink], bool]] = {
    "one digit": lambda link: link.house is not None and not link.is_grouped,
    "one digit, grouped": lambda link: link.house is not None,
    "cells": lambda link: link.house is None,
    "plain": lambda link: not link.is_grouped,
    "grouped": lambda _: True,
}


@lru_cache(maxsize=8)
def _graph(position: Position, kind: str) -> LinkGraph:
    """Return the graph of those strong links that `kind`, a key of `_LINKS`, allows."""
    links = filter(_LINKS[kind], strong_links(position))
    return LinkGraph(position, links, one_digit=kind.startswith("one digit"))


def two_links(position: Position, name: str) -> Iterator[Finding]:
    """Yield the chains of two strong links on one digit whose shape has this `name`.

    The links' inner ends see each other, so one of those lacks the digit, and an outer end has it.
    """
    return (chain_finding(position, c) for named, c in _two_link_chains(position) if named == name)


@lru_cache(maxsize=2)
def _two_link_chains(position: Position) -> list[tuple[str | None, Chain]]:
    chains = _graph(position, "one digit, grouped").of_length(2)
    return [(_name_of(chain, position.layout.rules.houses), chain) for chain in chains]


def _name_of(chain: Chain, houses: Sequence[House]) -> str | None:
    """Return the name that players have for two links in these houses, or None if there is none."""
    line, other = sorted(chain, key=lambda link: not houses[link.house or 0].is_line)
    first, second = (houses[link.house or 0] for link in (line, other))
    if (line.start | line.end) & (other.start | other.end):
        return None
    if not second.is_line:
        is_bent = other.is_grouped and second.kind != "diagonal"
        is_plain_line = first.is_line and not line.is_grouped
        return "Empty Rectangle" if is_bent and is_plain_line else "Turbot Fish"
    if first.kind != second.kind:
        return "2-String Kite"
    return None if line.is_grouped or other.is_grouped else "Skyscraper"


def xy_wings(position: Position) -> Iterator[Finding]:
    """Yield a cell of x or y that sees a cell of x or z, and one of y or z.

    Whichever the first is, one of the other two is z. So a cell that sees both can't be.
    """
    layout = position.layout
    for chain in _graph(position, "cells").of_length(3):
        cells = layout.cells_of(chain[0].start | chain[1].start | chain[2].start)
        is_bent = cells.bit_count() == 3 and not layout.groups_holding(cells)
        if is_bent and _digit(position, chain[0].start) == _digit(position, chain[2].end):
            finding = chain_finding(position, chain, extra_rating=0)
            yield finding._replace(describe=partial(_describe_xy_wing, chain))


def w_wings(position: Position) -> Iterator[Finding]:
    """Yield two cells of x or y, each of which sees one of the two places of x in some house.

    One of those places is x, so one of the cells is y. A cell that sees both can't be.
    """
    ruled_out_by, links = position.layout.ruled_out_by, strong_links(position)
    in_cells = [link for link in links if link.house is None]
    for middle in links[::2]:
        if middle.house is None or middle.is_grouped:
            continue
        digit = position.layout.digit_at(_digit(position, middle.start), position.layout.every_cell)
        near, far = ruled_out_by(middle.start) & digit, ruled_out_by(middle.end) & digit
        for one in (link for link in in_cells if link.end & near & ~middle.end):
            for other in (link for link in in_cells if link.start & far & ~middle.start):
                is_alike = _digit(position, one.start) == _digit(position, other.end)
                if is_alike and one.start != other.end:
                    finding = chain_finding(position, (one, middle, other), extra_rating=0)
                    if finding.targets & position.candidates:
                        yield finding


def remote_pairs(position: Position) -> list[Finding]:
    """Return chains of four, six or more cells that all have the same two digits.

    Each sees the next, so the digits alternate, and the ends hold one each. A cell that sees both
    ends can have neither.
    """
    layout, by_digits = position.layout, dict[int, list[StrongLink]]()
    for link in filter(_LINKS["cells"], strong_links(position)):
        by_digits.setdefault(
            position.options[lowest_bit(link.start) % layout.cell_count], []
        ).append(link)
    found = []
    for links in (links for links in by_digits.values() if len(links) >= 2 * _FEWEST_REMOTE_CELLS):
        for chain in LinkGraph(position, links).shortest_first(fewest=_FEWEST_REMOTE_CELLS):
            if len(chain) % 2 == 0:
                finding = chain_finding(position, chain)
                other = layout.ruled_out_by(chain[0].end) & layout.ruled_out_by(chain[-1].start)
                describe = partial(_describe_remote_pair, chain)
                found.append(finding._replace(targets=finding.targets | other, describe=describe))
    return shortest_first(found)


def x_chains(position: Position, grouped: bool) -> Iterator[Finding]:
    """Yield chains on one digit. One end has the digit, so a cell that sees both ends hasn't."""
    graph = _graph(position, "one digit, grouped" if grouped else "one digit")
    for chain in graph.shortest_first():
        if grouped == any(link.is_grouped for link in chain):
            extra_rating = _X_CHAIN_EXTRA_RATING.get(
                len(chain), _LONG_X_CHAIN + rating_for_length(2 * len(chain))
            )
            yield chain_finding(position, chain, extra_rating + _GROUPED * grouped)


def alternating_chains(position: Position, kind: str) -> Iterator[Finding]:
    """Yield chains on any digits. One end is true, so what conflicts with both is false.

    `kind` is "cells" for links within cells alone, "plain" for any links between single candidates,
    and "grouped" for chains with a node of several.
    """
    for chain in _graph(position, kind).shortest_first():
        if kind != "grouped" or any(link.is_grouped for link in chain):
            yield chain_finding(position, chain)


def _digit(position: Position, node: int) -> int:
    return lowest_bit(node) // position.layout.cell_count


def _describe_xy_wing(chain: Chain, position: Position) -> str:
    one, pivot, other = chain
    x, y = (position.symbol(lowest_bit(node)) for node in (pivot.start, pivot.end))
    return (
        f"{position.cell_name(lowest_bit(pivot.start))} is {x} or {y}. If it is {x}, then "
        f"{position.clause(one.start)}. If it is {y}, then {position.clause(other.end)}. "
        "A cell that sees both of those loses either way."
    )


def _describe_remote_pair(chain: Chain, position: Position) -> str:
    cells = [position.cell_name(lowest_bit(link.start)) for link in chain]
    digits = position.digit_names(
        position.options[lowest_bit(chain[0].start) % position.layout.cell_count], "or"
    )
    return (
        f"Each of {', '.join(cells)} is {digits} and sees the next, so the two digits alternate. "
        f"The ends, {cells[0]} and {cells[-1]}, hold one each."
    )

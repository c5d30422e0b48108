"""Simple colouring, of the places of one digit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudokulens.tutor.finding import Finding, Link, shortest_first
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.links import StrongLink, strong_links


def colourings(position: Position) -> list[Finding]:
    """Return the findings of each cluster of strong links on one digit.

    Exactly one end of each link is true. So if the ends get two colours in turn, one colour is all
    true and the other all false. A colour with two cells that see each other is the false one.
    Otherwise, a candidate that conflicts with both colours is false.
    """
    found, conflicts = [], position.layout.conflicts
    for colours, links in _clusters(position):
        seen = [union(conflicts[each] for each in bits(colour)) for colour in colours]
        clashing = [colour for colour, sees in zip(colours, seen, strict=True) if colour & sees]
        targets = clashing[0] if clashing else seen[0] & seen[1]
        if targets & position.candidates:
            describe = partial(_describe, colours, clashing[0] if clashing else 0)
            drawn = tuple(Link(link.start, link.end, True) for link in links)
            truths = tuple(link.truth for link in links)
            found.append(Finding(truths, targets, describe, links=drawn, length=len(links)))
    return shortest_first(found)


def _clusters(position: Position) -> Iterator[tuple[list[int], list[StrongLink]]]:
    """Yield the candidates of both colours, and the links, of each cluster of three or more."""
    leaving: dict[int, list[StrongLink]] = {}
    for link in strong_links(position):
        if link.house is not None and not link.is_grouped:
            leaving.setdefault(link.start, []).append(link)
    while leaving:
        nodes, links = [next(iter(leaving))], []
        colours = [nodes[0], 0]
        for node in nodes:
            for link in leaving.pop(node):
                if link.end not in nodes:
                    opposite = 1 if node & colours[0] else 0
                    colours[opposite] |= link.end
                    nodes.append(link.end)
                    links.append(link)
        if len(links) > 2:
            yield colours, links


def _describe(colours: list[int], clashing: int, position: Position) -> str:
    layout, symbol = position.layout, position.symbol(lowest_bit(colours[0]))
    one, other = (position.cell_names(layout.cells_of(colour)) for colour in colours)
    start = (
        f"Follow the houses where {symbol} has just two places. Either {one} are all {symbol}, or "
        f"else {other} {'are' if colours[1].bit_count() > 1 else 'is'}."
    )
    if not clashing:
        return f"{start} A cell that sees both groups loses either way."
    some = next(each for each in bits(clashing) if layout.conflicts[each] & clashing)
    peer = lowest_bit(layout.conflicts[some] & clashing)
    pair = f"{position.cell_name(some)} and {position.cell_name(peer)}"
    return f"{start} But {pair} see each other, so their group is the false one."

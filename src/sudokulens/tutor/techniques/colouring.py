"""Strong links on one digit part their cells into two colours, and one colour is all true."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudokulens.tutor.finding import Finding, Link, shortest_first
from sudokulens.tutor.layout import bits, first, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.links import Strong, strong_links


def colourings(position: Position) -> list[Finding]:
    found, conflicts = [], position.layout.conflicts
    for colours, links in _clusters(position):
        seen = [union(conflicts[each] for each in bits(colour)) for colour in colours]
        clashing = [colour for colour, sees in zip(colours, seen, strict=True) if colour & sees]
        targets = clashing[0] if clashing else seen[0] & seen[1]
        if targets & position.alive:
            tell = partial(_tell, colours, clashing[0] if clashing else 0)
            drawn = tuple(Link(link.start, link.end, True) for link in links)
            truths = tuple(link.truth for link in links)
            found.append(Finding(truths, targets, tell, links=drawn, length=len(links)))
    return shortest_first(found)


def _clusters(position: Position) -> Iterator[tuple[list[int], list[Strong]]]:
    leaving: dict[int, list[Strong]] = {}
    for link in strong_links(position):
        if link.unit is not None and not link.is_grouped:
            leaving.setdefault(link.start, []).append(link)
    while leaving:
        nodes, links = [next(iter(leaving))], []
        colours = [nodes[0], 0]
        for node in nodes:
            for link in leaving.pop(node):
                if link.end not in nodes:
                    colours[node & colours[0] != 0] |= link.end
                    nodes.append(link.end)
                    links.append(link)
        if len(links) > 2:
            yield colours, links


def _tell(colours: list[int], clashing: int, position: Position) -> str:
    layout, symbol = position.layout, position.symbol(first(colours[0]))
    one, other = (position.cells(layout.cells_of(colour)) for colour in colours)
    start = (
        f"Follow the units where {symbol} has just two places. Either {one} are all {symbol}, or "
        f"else {other} {'are' if colours[1].bit_count() > 1 else 'is'}."
    )
    if not clashing:
        return f"{start} A cell that sees both groups loses either way."
    some = next(each for each in bits(clashing) if layout.conflicts[each] & clashing)
    pair = f"{position.cell(some)} and {position.cell(first(layout.conflicts[some] & clashing))}"
    return f"{start} But {pair} see each other, so their group is the false one."

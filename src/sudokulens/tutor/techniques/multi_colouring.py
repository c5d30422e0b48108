"""Multi-colouring: two clusters of one digit, each with its own two colours.

Two colours that see each other are not both true, so the opposite of one of them is. Then what sees
both opposites is false (type 1). A colour that sees both colours of the other cluster is false
itself (type 2).
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from sudokulens.tutor.finding import Finding, Link, Stage, shortest_first
from sudokulens.tutor.layout import Layout, lowest_bit
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.colouring import (
    Cluster,
    clash,
    clusters,
    colour_name,
    either_colour,
)


def multi_colourings(position: Position) -> list[Finding]:
    """Return the findings of each two clusters of a digit."""
    return shortest_first(
        finding
        for digit, places in enumerate(position.places)
        for one, other in combinations(clusters(position.layout, digit, places), 2)
        for finding in _findings(position, one, other)
    )


def _findings(position: Position, one: Cluster, other: Cluster) -> Iterator[Finding]:
    layout = position.layout
    for first, second in ((one, other), (other, one)):
        for colour in first.colours:
            if colour & second.seen[0] and colour & second.seen[1]:
                yield _finding(layout, first, second, colour, second.colours, colour)
    for a, b in product((0, 1), repeat=2):
        targets = one.seen[1 - a] & other.seen[1 - b]
        if one.seen[a] & other.colours[b] and targets & position.candidates:
            yield _finding(layout, one, other, one.colours[a], (other.colours[b],), targets)


def _finding(
    layout: Layout, one: Cluster, other: Cluster, colour: int, seen: tuple[int, ...], targets: int
) -> Finding:
    """Return the finding in which a `colour` of one cluster sees one or both of the other's."""
    clashes = [clash(layout, colour, each) for each in seen]
    links = (*one.links, *other.links, *(Link(1 << a, 1 << b, False) for a, b in clashes))
    return Finding(
        one.truths + other.truths,
        targets,
        partial(_describe, one, other, clashes),
        links=links,
        length=len(links),
        subtype=f"Type {len(seen)}",
        stages=partial(_stages, one, other, clashes),
        colours=one.colours + other.colours,
    )


def _describe(
    one: Cluster, other: Cluster, clashes: list[tuple[int, int]], position: Position
) -> str:
    symbol = position.symbol(lowest_bit(one.colours[0]))
    start = f"The houses with just two places for {symbol} form two clusters, of two colours each."
    if len(clashes) == 2:
        cell = position.cell_name(clashes[0][0])
        return f"{start} The colour of {cell} sees both colours of the other, so it is false."
    a, b = map(position.cell_name, clashes[0])
    return (
        f"{start} {a} sees {b}, so the opposite colour of one of them is true. A cell that sees "
        f"both opposites can't be {symbol}."
    )


def _stages(
    one: Cluster, other: Cluster, clashes: list[tuple[int, int]], position: Position
) -> list[Stage]:
    symbol, told = position.symbol(lowest_bit(one.colours[0])), len(one.links) + len(other.links)
    sights = " and ".join(" sees ".join(map(position.cell_name, each)) for each in clashes)
    if len(clashes) == 2:
        result = (
            f"{sights}. So one colour of the first cluster sees both of the second, of which one "
            "is true. That makes it false."
        )
    else:
        a, b = (
            colour_name(cluster.colours[cluster.colours[0] >> end & 1], position)
            for cluster, end in zip((one, other), clashes[0], strict=True)
        )
        result = (
            f"{sights}, so their colours aren't both true. Then {symbol} is in {a}, or else in "
            f"{b}. A cell that sees both of those colours can't be {symbol}."
        )
    start = f"Where {symbol} has just two places in a house, give them opposite colours."
    again = "Colour a second cluster likewise."
    return [
        Stage(f"{start} {either_colour(one.colours, position)}", len(one.links)),
        Stage(f"{again} {either_colour(other.colours, position)}", told),
        Stage(result, told + len(clashes)),
    ]

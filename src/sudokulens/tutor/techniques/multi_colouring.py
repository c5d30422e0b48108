"""Multi-colouring: two clusters of one digit, each with its own two colours.

Two colours that see each other are not both true, so the opposite of one of them is. Then what sees
both opposites is false (type 1). A colour that sees both colours of the other cluster is false
itself (type 2).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product

from sudokulens.tutor.finding import Finding, Link, Stage, shortest_first
from sudokulens.tutor.layout import Layout, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.colouring import (
    Cluster,
    clash,
    clusters,
    either_colour,
)

Sights = list[tuple[int, int]]  # pairs of candidates, one of each cluster, that see each other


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
                pairs = [(colour, each) for each in second.colours]
                yield _finding(layout, first, second, pairs, colour, "Type 2")
    useful = {
        (one.colours[a], other.colours[b]): targets
        for a, b in product((0, 1), repeat=2)
        if one.seen[a] & other.colours[b]
        and (targets := one.seen[1 - a] & other.seen[1 - b]) & position.candidates
    }
    if useful:
        yield _finding(layout, one, other, list(useful), union(useful.values()), "Type 1")


def _finding(
    layout: Layout,
    one: Cluster,
    other: Cluster,
    colours: list[tuple[int, int]],
    targets: int,
    subtype: str,
) -> Finding:
    """Return the finding that rests on these pairs of `colours`, which see each other."""
    sights = [clash(layout, *pair) for pair in colours]
    links = (*one.links, *other.links, *(Link(1 << a, 1 << b, False) for a, b in sights))
    conclusion = partial(_conclusion, sights, subtype)
    return Finding(
        one.truths + other.truths,
        targets,
        partial(_describe, sights[0][0], conclusion),
        links=links,
        length=len(links),
        subtype=subtype,
        stages=partial(_stages, one, other, conclusion, len(links)),
        colours=one.colours + other.colours,
    )


def _conclusion(sights: Sights, subtype: str, position: Position) -> str:
    symbol = position.symbol(sights[0][0])
    seeing = " and ".join(" sees ".join(map(position.cell_name, each)) for each in sights)
    if subtype == "Type 2":
        return (
            f"{seeing}. So one colour sees both colours of the other cluster, one of which is "
            "true. That makes it false."
        )
    so = ". For each pair," if len(sights) > 1 else ", so"
    return (
        f"{seeing}{so} the opposite of one of their colours is true. A cell that sees both "
        f"opposites can't be {symbol}."
    )


def _describe(candidate: int, conclusion: Callable[[Position], str], position: Position) -> str:
    return (
        f"The strong links of {position.symbol(candidate)} form two clusters, each of two colours. "
        f"{conclusion(position)}"
    )


def _stages(
    one: Cluster,
    other: Cluster,
    conclusion: Callable[[Position], str],
    links: int,
    position: Position,
) -> list[Stage]:
    symbol = position.symbol(lowest_bit(one.colours[0]))
    start = f"Where {symbol} has just two places in a house, give them opposite colours."
    again = "Colour a second cluster likewise."
    return [
        Stage(f"{start} {either_colour(one.colours, position)}", len(one.links)),
        Stage(f"{again} {either_colour(other.colours, position)}", len(one.links + other.links)),
        Stage(conclusion(position), links),
    ]

"""Simple colouring, of the places of one digit."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from sudokulens.tutor.finding import Finding, Link, shortest_first
from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position

_FEWEST_LINKS = 3  # Fewer show nothing that an easier technique doesn't.
_MOST_CELLS_NAMED = 7  # of one colour


class Cluster(NamedTuple):
    """Joined strong links of one digit, whose ends have two colours in turn.

    Exactly one end of each link is true. So one colour is all true, and the other all false.
    `colours` has the candidates of each, and `seen` those that conflict with any of them.
    """

    colours: tuple[int, int]
    seen: tuple[int, int]
    links: tuple[Link, ...]
    truths: tuple[int, ...]


def colourings(position: Position) -> list[Finding]:
    """Return the findings of each cluster.

    A colour with two cells that see each other is the false one (a wrap). Otherwise, a candidate
    that conflicts with both colours is false (a trap).
    """
    found = []
    for digit, places in enumerate(position.places):
        for colours, seen, links, truths in clusters(position.layout, digit, places):
            clashing = (
                colours[0] if colours[0] & seen[0] else colours[1] * bool(colours[1] & seen[1])
            )
            targets = clashing or seen[0] & seen[1]
            if len(links) >= _FEWEST_LINKS and targets & position.candidates:
                describe = partial(_describe, colours, clashing)
                finding = Finding(truths, targets, describe, links=links, colours=colours)
                found.append(finding._replace(length=len(links)))
    return shortest_first(found)


@lru_cache(maxsize=256)  # Most steps leave most digits alone.
def clusters(layout: Layout, digit: int, places: int) -> list[Cluster]:
    """Return the clusters of a digit with these places."""
    pairs: dict[int, int] = {}
    for house in layout.houses:  # A line comes before a box, and keeps a link that they share.
        if (places & house).bit_count() == 2:
            pairs.setdefault(layout.digit_at(digit, places & house), layout.digit_at(digit, house))
    found, uncoloured = [], union(pairs)
    while uncoloured:
        nodes, links, truths = [uncoloured & -uncoloured], [], []
        colours = [nodes[0], 0]
        for node in nodes:
            for pair, truth in pairs.items():
                if pair & node and (end := pair ^ node) not in nodes:
                    colours[bool(node & colours[0])] |= end
                    nodes.append(end)
                    links.append(Link(node, end, True))
                    truths.append(truth)
        uncoloured &= ~union(colours)
        one, other = (union(layout.conflicts[each] for each in bits(colour)) for colour in colours)
        found.append(Cluster((colours[0], colours[1]), (one, other), tuple(links), tuple(truths)))
    return found


def either_colour(colours: tuple[int, int], position: Position) -> str:
    """Return a sentence such as `Either r1c2 and r4c5 are 7, or else r1c5 is.`"""
    one, other = (
        f"{_colour_name(each, position)} {'are' if each.bit_count() > 1 else 'is'}"
        for each in colours
    )
    return f"Either {one} {position.symbol(lowest_bit(colours[0]))}, or else {other}."


def _colour_name(colour: int, position: Position) -> str:
    """Return the names of a colour's cells or, if they are many, of the first."""
    if colour.bit_count() <= _MOST_CELLS_NAMED:
        return position.cell_names(position.layout.cells_of(colour))
    return f"the {colour.bit_count()} cells of {position.cell_name(lowest_bit(colour))}'s colour"


def clash(layout: Layout, one: int, other: int) -> tuple[int, int]:
    """Return the indexes of a candidate of each of two colours, such that they see each other."""
    first = next(each for each in bits(one) if layout.conflicts[each] & other)
    return first, lowest_bit(layout.conflicts[first] & other)


def _describe(colours: tuple[int, int], clashing: int, position: Position) -> str:
    symbol = position.symbol(lowest_bit(colours[0]))
    start = (
        f"Where {symbol} has just two places in a house, give them opposite colours. "
        f"{either_colour(colours, position)}"
    )
    if not clashing:
        return f"{start} So a cell that sees both colours can't be {symbol}."
    one, other = map(position.cell_name, clash(position.layout, clashing, clashing))
    return f"{start} But {one} sees {other}, so their colour is false."

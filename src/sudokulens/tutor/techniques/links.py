"""Alternating chains: strong links, each joined to the next by a weak one.

A strong link is a truth split into two nodes, so if one is false the other is true. If a chain's
first node is false, each link's end is true in turn. So its first node or its last is true, and
whatever conflicts with both is false. If the two ends conflict, the chain is a loop, and the same
holds across each of its weak links.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, pairwise
from operator import or_
from typing import NamedTuple

from sudokulens.tutor.finding import Finding, Link, for_length
from sudokulens.tutor.layout import bits, first, union
from sudokulens.tutor.position import Position


class Strong(NamedTuple):
    """A node is one candidate, or one digit's where a box and a line cross."""

    start: int
    end: int
    truth: int
    unit: int | None  # None for a link within a cell.

    @property
    def is_grouped(self) -> bool:
        return (self.start | self.end).bit_count() > 2


Chain = Sequence[Strong]


@lru_cache(maxsize=4)
def strong_links(position: Position) -> list[Strong]:
    """Each link, followed by its reverse."""
    layout, found = position.layout, {}
    for truth, left in position.truths.items():
        digit, unit = layout.unit_truths.get(truth, (0, None))
        if left.bit_count() == 2:
            halves = [left & -left]
        elif unit is not None:
            halves = [layout.on(digit, half) for half in _halves(position, digit, unit)]
        else:
            continue
        for half in halves:  # A line comes after a box, and takes over a link that they share.
            found[min(half, left ^ half), max(half, left ^ half)] = truth, unit
    return [Strong(*way, *where) for ends, where in found.items() for way in (ends, ends[::-1])]


def _halves(position: Position, digit: int, unit: int) -> Iterator[int]:
    layout = position.layout
    cells = position.places[digit] & layout.units[unit]
    if len(layout.units_holding(cells)) > 1:
        return
    homes = {home for cell in bits(cells) for home in layout.shape.units_of[cell]} - {unit}
    for home in sorted(homes):
        if (home in layout.boxes) != (unit in layout.boxes):
            half = cells & layout.units[home]
            if len(layout.units_holding(cells ^ half)) > 1:
                yield half


class Graph:
    """The links that may follow each link. `links` come in pairs, as `strong_links` gives them."""

    def __init__(
        self, position: Position, links: Iterable[Strong], one_digit: bool = False
    ) -> None:
        self._position, self._links = position, list(links)
        against, starting = position.layout.against, defaultdict(list)
        for index, link in enumerate(self._links):
            starting[first(link.start)].append(index)
        starts, layout = union(1 << candidate for candidate in starting), position.layout
        self._ruled_out = [against(link.end) & position.alive for link in self._links]
        if one_digit:
            self._ruled_out = [
                ruled_out & layout.on(first(link.end) // layout.count, layout.every_cell)
                for link, ruled_out in zip(self._links, self._ruled_out, strict=True)
            ]
        self._next = [
            [
                other
                for candidate in bits(ruled_out & starts)
                for other in starting[candidate]
                if other != index and not self._links[other].start & ~ruled_out
            ]
            for index, ruled_out in enumerate(self._ruled_out)
        ]

    def of_length(self, length: int) -> Iterator[Chain]:
        """Every useful chain of two or three links."""
        paths = [[index] for index in range(len(self._links))]
        for _ in range(length - 1):
            paths = [[*path, other] for path in paths for other in self._next[path[-1]]]
        return (self._chain(path) for path in paths if self._is_useful(path[0], path[-1]))

    def shortest_first(self, fewest: int = 2) -> Iterator[Chain]:
        """The shortest useful chain between any two ends.

        All starts advance together, as the union of what their chains' ends rule out. Only a
        start for which that meets what it rules out itself is then followed alone.
        """
        reach, followed = self._ruled_out, dict[int, dict[int, list[list[int]]]]()
        for length in count(2):
            further = [union([reach[other] for other in others]) for others in self._next]
            for start, ruled_out in enumerate(further):
                if start not in followed and ruled_out & self._ruled_out[start ^ 1]:
                    followed[start] = self._useful_paths(start)
            for paths in followed.values():
                found = paths.pop(length, ())
                yield from map(self._chain, found if length >= fewest else ())
            before, reach = reach, list(map(or_, reach, further))
            if reach == before and not any(followed.values()):
                return

    def _useful_paths(self, start: int) -> dict[int, list[list[int]]]:
        paths, by_length = {start: [start]}, defaultdict(list)
        queue = [start]
        for index in queue:
            for other in self._next[index]:
                if other not in paths:
                    paths[other] = path = [*paths[index], other]
                    queue.append(other)
                    if self._is_useful(start, other):
                        by_length[len(path)].append(path)
        return by_length

    def _is_useful(self, start: int, end: int) -> bool:
        """A chain read backwards is the same, so only one way counts."""
        return start ^ 1 <= end and self._ruled_out[start ^ 1] & self._ruled_out[end] != 0

    def _chain(self, path: list[int]) -> Chain:
        return [self._links[index] for index in path]


def chain_finding(position: Position, chain: Chain, harder: float | None = None) -> Finding:
    against = position.layout.against
    is_loop = not chain[0].start & ~against(chain[-1].end)
    joints = [(one.end, other.start) for one, other in pairwise(chain)]
    closing = (chain[-1].end, chain[0].start)
    targets = union(against(one) & against(other) for one, other in [closing, *joints * is_loop])
    links = [Link(link.start, link.end, True) for link in chain]
    for order, joint in enumerate(joints + [closing] * is_loop):
        links.insert(2 * order + 1, Link(*joint, False))
    return Finding(
        tuple(link.truth for link in chain),
        targets,
        partial(_tell, chain, is_loop),
        links=tuple(links),
        length=len(chain),
        harder=for_length(2 * len(chain)) if harder is None else harder,
    )


def tell_link(link: Strong, position: Position) -> str:
    """What follows if the link's start is false."""
    if link.unit is None:
        return f"it is {position.symbol(first(link.end))}"
    return f"in {position.unit(link.unit)}, {position.holds(link.end)}"


def _tell(chain: Chain, is_loop: bool, position: Position) -> str:
    start, end = chain[0].start, chain[-1].end
    words = [f"If {position.holds(start, False)}, then {tell_link(chain[0], position)}."]
    words += [
        f"Then {position.holds(link.start, False)}, so {tell_link(link, position)}."
        for link in chain[1:]
    ]
    if is_loop:
        words.append("That closes a loop, so where any two of its links meet, one end is true.")
    elif start == end:
        words.append(f"That contradicts itself, so {position.holds(start)}.")
    else:
        words.append(f"So {position.holds(start)} or {position.holds(end)}.")
    return " ".join(words)

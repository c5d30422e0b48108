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

from sudokulens.tutor.finding import Finding, Link, rating_for_length
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position


class StrongLink(NamedTuple):
    """Two nodes that share a truth's candidates between them, so that exactly one is true.

    A node is one candidate or, in a grouped link, one digit's candidates where two houses cross.
    """

    start: int
    end: int
    truth: int
    house: int | None  # None for a link within a cell.

    @property
    def is_grouped(self) -> bool:
        return (self.start | self.end).bit_count() > 2


Chain = Sequence[StrongLink]


@lru_cache(maxsize=4)
def strong_links(position: Position) -> list[StrongLink]:
    """Return the position's strong links, each followed by its reverse: link i's is i ^ 1."""
    layout, found = position.layout, {}
    for truth, left in position.truths.items():
        digit, house = layout.house_truths.get(truth, (0, None))
        if left.bit_count() == 2:
            halves = [left & -left]
        elif house is not None:
            halves = [layout.digit_at(digit, half) for half in _halves(position, digit, house)]
        else:
            continue
        for half in halves:  # A line comes after a box, and takes over a link that they share.
            found[min(half, left ^ half), max(half, left ^ half)] = truth, house
    return [StrongLink(*way, *where) for ends, where in found.items() for way in (ends, ends[::-1])]


def _halves(position: Position, digit: int, house: int) -> Iterator[int]:
    """Yield the cells of one node, for each way to split a digit's places in a house into two."""
    layout = position.layout
    cells = position.places[digit] & layout.houses[house]
    if len(layout.houses_holding(cells)) > 1:
        return
    for other in layout.crossed_by[house]:
        half = cells & layout.houses[other]
        if half and len(layout.houses_holding(cells ^ half)) > 1:
            yield half


class LinkGraph:
    """Finds chains among links, which come in pairs as `strong_links` gives them.

    One link may follow another if its start conflicts with the other's end. A chain is *useful* if
    a candidate that is left conflicts with both of its ends. With `one_digit`, only conflicts
    between candidates of the same digit count.
    """

    def __init__(
        self, position: Position, links: Iterable[StrongLink], one_digit: bool = False
    ) -> None:
        self._position, self._links = position, list(links)
        ruled_out_by, starting = position.layout.ruled_out_by, defaultdict(list)
        for index, link in enumerate(self._links):
            starting[lowest_bit(link.start)].append(index)
        starts, layout = union(1 << candidate for candidate in starting), position.layout
        self._ruled_out = [ruled_out_by(link.end) & position.candidates for link in self._links]
        if one_digit:
            self._ruled_out = [
                ruled_out
                & layout.digit_at(lowest_bit(link.end) // layout.cell_count, layout.every_cell)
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
        """Yield every useful chain of `length` links, which is two or three."""
        paths = [[index] for index in range(len(self._links))]
        for _ in range(length - 1):
            paths = [[*path, other] for path in paths for other in self._next[path[-1]]]
        return (self._chain(path) for path in paths if self._is_useful(path[0], path[-1]))

    def shortest_first(self, fewest: int = 2) -> Iterator[Chain]:
        """Yield the shortest useful chain between each two ends, if it has `fewest` links or more.

        A search from every link would be slow. So `reach` first holds, for all links at once, what
        the chains from that link rule out at their far end. A link is searched from only once that
        includes something which its own start rules out.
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
        """Return the shortest useful paths from a link, as links' indexes, by their length."""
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
        """Return whether a chain from this link to that removes something.

        A chain read backwards is the same chain, so only one direction counts.
        """
        return start ^ 1 <= end and self._ruled_out[start ^ 1] & self._ruled_out[end] != 0

    def _chain(self, path: list[int]) -> Chain:
        return [self._links[index] for index in path]


def chain_finding(position: Position, chain: Chain, extra_rating: float | None = None) -> Finding:
    """Return what the chain rules out. `extra_rating` replaces the usual extra for its length."""
    ruled_out_by = position.layout.ruled_out_by
    is_loop = not chain[0].start & ~ruled_out_by(chain[-1].end)
    joints = [(one.end, other.start) for one, other in pairwise(chain)]
    closing = (chain[-1].end, chain[0].start)
    one_end_true = [closing, *joints] if is_loop else [closing]
    targets = union(ruled_out_by(one) & ruled_out_by(other) for one, other in one_end_true)
    links = [Link(link.start, link.end, True) for link in chain]
    for order, joint in enumerate([*joints, closing] if is_loop else joints):
        links.insert(2 * order + 1, Link(*joint, False))
    return Finding(
        tuple(link.truth for link in chain),
        targets,
        partial(_describe, chain, is_loop),
        links=tuple(links),
        length=len(chain),
        extra_rating=rating_for_length(2 * len(chain)) if extra_rating is None else extra_rating,
    )


def describe_link(link: StrongLink, position: Position) -> str:
    """Return the clause for what follows if the link's start is false."""
    if link.house is None:
        return f"it is {position.symbol(lowest_bit(link.end))}"
    return f"in {position.name_of(link.house)}, {position.clause(link.end)}"


def _describe(chain: Chain, is_loop: bool, position: Position) -> str:
    start, end = chain[0].start, chain[-1].end
    words = [f"If {position.clause(start, False)}, then {describe_link(chain[0], position)}."]
    words += [
        f"Then {position.clause(link.start, False)}, so {describe_link(link, position)}."
        for link in chain[1:]
    ]
    if is_loop:
        words.append("That closes a loop, so where any two of its links meet, one end is true.")
    elif start == end:
        words.append(f"That contradicts itself, so {position.clause(start)}.")
    else:
        words.append(f"So {position.clause(start)} or {position.clause(end)}.")
    return " ".join(words)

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
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import chain_wording, eureka


class StrongLink(NamedTuple):
    """Two nodes of which one is true, mostly since they share a truth's candidates between them.

    A node is one candidate or, in a grouped link, one digit's candidates where two houses cross.
    In a link within an almost locked set, each node is all the set's candidates of one digit.
    """

    start: int
    end: int
    truth: int  # 0 for a link within a set.
    house: int | None  # None for a link within a cell or a set.
    within: int = 0  # all the candidates of its set, if any

    @property
    def is_grouped(self) -> bool:
        return (self.start | self.end).bit_count() > 2

    @property
    def reverse(self) -> StrongLink:
        return StrongLink(self.end, self.start, self.truth, self.house, self.within)


Chain = Sequence[StrongLink]


@lru_cache(maxsize=4)
def strong_links(position: Position) -> list[StrongLink]:
    """Return the position's strong links, each followed by its reverse: link i's is i ^ 1."""
    found = cell_links(position, cells_with_count(position, 2))
    for digit, places in enumerate(position.places):
        found += digit_links(position.layout, digit, places)
    return found


def cells_with_count(position: Position, candidates: int) -> int:
    """Return the cells that have just that many candidates, which is two or three."""
    one = two = three = four = 0  # the cells with at least so many
    for places in position.places:
        four |= three & places
        three |= two & places
        two |= one & places
        one |= places
    return two ^ three if candidates == 2 else three ^ four


def cell_links(position: Position, cells: int) -> list[StrongLink]:
    """Return the links within these cells, each of which has two candidates, in both directions."""
    found = []
    for cell in bits(cells):
        truth = position.layout.cell_truths[cell]
        left = truth & position.candidates
        low = left & -left
        found += [
            StrongLink(low, left ^ low, truth, None),
            StrongLink(left ^ low, low, truth, None),
        ]
    return found


@lru_cache(maxsize=128)  # Most steps leave most digits alone.
def digit_links(layout: Layout, digit: int, places: int) -> tuple[StrongLink, ...]:
    """Return the links of a digit that has these `places`, in both directions."""
    found = {}
    for house, whole in _blocks_first(layout):
        if cells := places & whole:
            for halves in _splits(layout, house, cells):
                found[halves] = house  # A line takes over a link that it shares with a box.
    links, shift = [], digit * layout.cell_count
    for (one, other), house in found.items():
        start, end, truth = one << shift, other << shift, layout.houses[house] << shift
        links += [StrongLink(start, end, truth, house), StrongLink(end, start, truth, house)]
    return tuple(links)


@lru_cache(maxsize=16)
def _blocks_first(layout: Layout) -> list[tuple[int, int]]:
    """Return the index and the cells of each house, the boxes or regions first."""
    houses = dict.fromkeys(house for _, house in layout.house_truths.values())
    return [(house, layout.houses[house]) for house in houses]


@lru_cache(maxsize=16_384)
def _splits(layout: Layout, house: int, cells: int) -> list[tuple[int, int]]:
    """Return each way to split a digit's places in a house into the cells of two nodes."""
    if cells.bit_count() == 2:
        halves = [cells & -cells]
    elif len(layout.houses_holding(cells)) > 1:
        halves = []
    else:
        crossed = (cells & layout.houses[other] for other in layout.crossed_by[house])
        halves = [h for h in crossed if h and len(layout.houses_holding(cells ^ h)) > 1]
    return [(min(half, cells ^ half), max(half, cells ^ half)) for half in halves]


def nodes_within(nodes: Sequence[int], masks: Iterable[int]) -> list[list[int]]:
    """Return, for each mask, the indexes of the nodes that lie wholly in it."""
    starting = defaultdict(list)
    for index, node in enumerate(nodes):
        starting[node & -node].append(index)
    starts, known, found = union(starting), dict[int, list[int]](), []
    for mask in masks:
        if mask not in known:
            known[mask] = inside = []
            left, outside = mask & starts, ~mask
            while left:
                lowest = left & -left
                left ^= lowest
                for index in starting[lowest]:
                    if not nodes[index] & outside:
                        inside.append(index)
        found.append(known[mask])
    return found


class LinkGraph:
    """Finds chains among links, which come in pairs as `strong_links` gives them.

    One link may follow another if its start conflicts with the other's end. A chain is *useful* if
    one of `candidates` conflicts with both of its ends.
    """

    def __init__(self, layout: Layout, candidates: int, links: Iterable[StrongLink]) -> None:
        self._links = list(links)
        self._ruled_out = [layout.ruled_out_by(link.end) & candidates for link in self._links]
        self._next = nodes_within([link.start for link in self._links], self._ruled_out)

    def shortest_first(self, fewest: int = 2) -> Iterator[Chain]:
        """Yield the shortest useful chain between each two ends, if it has `fewest` links or more.

        A search from every link would be slow. So `reach` first holds, for all links at once, what
        the chains from that link rule out at their far end. A link is searched from only once that
        includes something which its own start rules out.
        """
        reach, followed = self._ruled_out, dict[int, dict[int, list[list[int]]]]()
        for length in count(2):
            further = []
            for start, others in enumerate(self._next):
                ruled_out = 0
                for other in others:
                    if other != start:
                        ruled_out |= reach[other]
                further.append(ruled_out)
                if ruled_out & self._ruled_out[start ^ 1] and start not in followed:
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


def is_loop(layout: Layout, chain: Chain) -> bool:
    """Return whether the chain's two ends conflict with each other."""
    return not chain[0].start & ~layout.ruled_out_by(chain[-1].end)


def arrows(chain: Chain, is_closed: bool = False) -> tuple[Link, ...]:
    """Return the chain's links in order, with the weak ones between them and any that closes it."""
    links = [Link(chain[0].start, chain[0].end, True)]
    for before, link in pairwise(chain):
        links += [Link(before.end, link.start, False), Link(link.start, link.end, True)]
    return (*links, Link(chain[-1].end, chain[0].start, False)) if is_closed else tuple(links)


def chain_finding(position: Position, chain: Chain, extra_rating: float | None = None) -> Finding:
    """Return what the chain rules out. `extra_rating` replaces the usual extra for its length."""
    ruled_out_by, is_closed = position.layout.ruled_out_by, is_loop(position.layout, chain)
    targets = ruled_out_by(chain[0].start) & ruled_out_by(chain[-1].end)
    if is_closed:
        targets |= union(ruled_out_by(a.end) & ruled_out_by(b.start) for a, b in pairwise(chain))
    return Finding(
        tuple([link.truth for link in chain]),
        targets,
        partial(chain_wording.summary, chain, is_closed),
        links=arrows(chain, is_closed),
        length=len(chain),
        extra_rating=rating_for_length(2 * len(chain)) if extra_rating is None else extra_rating,
        stages=partial(chain_wording.stages, chain, is_closed),
        eureka=partial(eureka.chain_text, chain, is_closed),
    )

"""Alternating chains whose strong links may lie within almost locked sets.

A set lacks only one of its digits, so any two of them make a strong link. links.py has the rest of
the argument. A chain's length is the number of truths that a reader has to check: one for an
ordinary link, and one for each cell of a set.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import permutations, product
from typing import NamedTuple

from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.finding import Finding, rating_for_length
from sudokulens.tutor.layout import lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.almost_locked import first_target, sets_finding
from sudokulens.tutor.techniques.links import (
    Chain,
    StrongLink,
    chain_finding,
    is_loop,
    nodes_within,
    strong_links,
)
from sudokulens.tutor.techniques.set_index import AlmostLockedSet, every_place, index_of

# These limits keep a search short, on a large board too.
_LONGEST = 30
_MOST_SETS = 600  # the smallest
_MOST_STARTS = 600  # nodes from which chains are followed


def chains_with_sets(position: Position) -> Iterator[Finding]:
    """Yield chains and loops of any strong links, of which at least one lies within a set.

    In a loop, just one end of each strong link is true. So a set on it lacks one of those two
    digits, and needs all its others.
    """
    layout, removals = position.layout, _Removals()
    sets = [each for each in index_of(position).sets[:_MOST_SETS] if each.cells.bit_count() > 1]
    by_candidates = {each.candidates: each for each in sets}
    graph = _NodeGraph(position, strong_links(position), sets, one_digit=False)
    for length, removed, chain in graph.shortest_first():
        is_closed = is_loop(layout, chain)
        inner = [link for link in chain if link.within]
        if len(chain) == 1 or not inner or not (is_closed or removals.lack(removed)):
            continue
        finding = chain_finding(position, chain, rating_for_length(2 * length))
        targets = finding.targets
        for link in inner if is_closed else ():
            linking = _digit(position, link.start) | _digit(position, link.end)
            targets |= by_candidates[link.within].rules_out & ~every_place(layout, linking)
        if removals.add(targets & position.candidates):
            colours = tuple(link.within for link in inner)
            truths = (
                *filter(None, finding.truths),
                *layout.truths_of(layout.cells_of(union(colours))),
            )
            yield finding._replace(
                truths=tuple(dict.fromkeys(truths)), targets=targets, length=length, colours=colours
            )


def set_chains(position: Position) -> Iterator[Finding]:
    """Yield ALS Chains: sets in a row, each linked to the next by another digit than to the last.

    If the first has its linking digit, each set in turn is locked. If not, it is locked itself. So
    any other digit that the first and the last share is in one of them, and a cell that sees all of
    its places in both can't have it.
    """
    layout, removals = position.layout, _Removals()
    for length, first, middle, last, targets in _rows_of_sets(position):
        if removals.add(targets & position.candidates):
            z = first_target(position, targets)
            x, y = (lowest_bit(n) // layout.cell_count for n in (middle[0].start, middle[-1].end))
            chain = first.link(layout, z, x), *middle, last.link(layout, y, z)
            yield sets_finding(position, chain, targets, False, length, rating_for_length(length))


class _Row(NamedTuple):
    """An ALS Chain: its two end sets, and the links of the sets between them."""

    length: int
    first: AlmostLockedSet
    middle: Chain
    last: AlmostLockedSet
    targets: int


def _rows_of_sets(position: Position) -> Iterator[_Row]:
    """Yield ALS Chains of three sets or more, the shortest first.

    A larger set at an end may remove more. So each chain is also tried with every other set that
    has the same linking node.
    """
    layout, sets = position.layout, index_of(position).sets[:_MOST_SETS]
    having = defaultdict(list)
    for each in sets:
        for node in each.nodes:
            having[node].append(each)
    waiting, tried = list[_Row](), set()
    for length, _, chain in _NodeGraph(position, (), sets, one_digit=True).shortest_first():
        ends, middle = (chain[0].end, chain[-1].start), chain[1:-1]
        if middle and ends not in tried:
            tried.add(ends)
            inner = sum(layout.cells_of(link.within).bit_count() for link in middle)
            unlinked = ~every_place(layout, _digit(position, ends[0]) | _digit(position, ends[1]))
            for first, last in product(having[ends[0]], having[ends[1]]):
                targets = first.rules_out & last.rules_out & unlinked
                size = first.cells.bit_count() + inner + last.cells.bit_count()
                is_xy_chain = size == len(chain)
                if targets & position.candidates and length <= size <= _LONGEST and not is_xy_chain:
                    heappush(waiting, _Row(size, first, middle, last, targets))
        while waiting and waiting[0].length <= length:
            yield heappop(waiting)
    yield from sorted(waiting)


def _digit(position: Position, node: int) -> int:
    """Return the node's digit, as a mask."""
    return 1 << lowest_bit(node) // position.layout.cell_count


class _Removals:
    """What the chains so far remove. A longer chain is only worth telling if it does more."""

    def __init__(self) -> None:
        self._known: list[int] = []
        self._covered: set[int] = set()

    def lack(self, removed: int) -> bool:
        """Return whether no one chain so far removes all of these candidates."""
        if removed not in self._covered and any(not removed & ~known for known in self._known):
            self._covered.add(removed)
        return removed not in self._covered

    def add(self, removed: int) -> bool:
        """Note what a chain removes, and return whether that was lacking."""
        if is_new := self.lack(removed):
            self._known.append(removed)
        return is_new


class _NodeGraph:
    """Finds the shortest chains among ordinary `links` and those within `sets`.

    Many sets share their nodes, so it goes from node to node, where `LinkGraph` goes from link to
    link. With `one_digit`, only conflicts between candidates of the same digit count.
    """

    def __init__(
        self,
        position: Position,
        links: Iterable[StrongLink],
        sets: Iterable[AlmostLockedSet],
        one_digit: bool,
    ) -> None:
        shortest = {link[:2]: (1, link) for link in links}
        for each in sets:
            for ends in permutations(each.nodes, 2):
                if ends not in shortest:
                    shortest[ends] = (
                        each.cells.bit_count(),
                        StrongLink(*ends, 0, None, each.candidates),
                    )
        layout, ruled_out = position.layout, {}
        for node in dict.fromkeys(start for start, _ in shortest):
            scope = every_place(layout, _digit(position, node)) if one_digit else -1
            if conflicts := layout.ruled_out_by(node) & position.candidates & scope:
                ruled_out[node] = conflicts
        number = {node: index for index, node in enumerate(ruled_out)}
        self._ruled_out = list(ruled_out.values())
        self._weak = nodes_within(list(ruled_out), self._ruled_out)
        self._strong: list[list[tuple[int, int, StrongLink]]] = [[] for _ in ruled_out]
        for (start, end), (length, link) in shortest.items():
            if start in number and end in number:
                self._strong[number[start]].append((number[end], length, link))

    def shortest_first(self) -> Iterator[tuple[int, int, Chain]]:
        """Yield the shortest chain between each two nodes that rule out the same candidates.

        Each comes after its length and those candidates.
        """
        searches = [self._chains_from(node) for node in self._useful_nodes()[:_MOST_STARTS]]
        for length, found in enumerate(zip(*searches, strict=True), 1):
            poll()
            chains = (each for some in found for each in some)
            for removed, chain in sorted(chains, key=lambda each: -each[0].bit_count()):
                yield length, removed, chain

    def _useful_nodes(self) -> list[int]:
        """Return the nodes that rule out some candidate whether they are true or false.

        A search from every node would be slow. This finds, for all nodes at once, what follows by
        chains of any length.
        """
        if_true, if_false, before = self._ruled_out.copy(), [0] * len(self._ruled_out), None
        while if_false != before:
            before = if_false.copy()
            for node, (links, others) in enumerate(zip(self._strong, self._weak, strict=True)):
                ruled_out = 0
                for end, _, _ in links:
                    ruled_out |= if_true[end]
                if ruled_out != if_false[node]:
                    if_false[node] = ruled_out
                    for other in others:
                        if_true[other] |= ruled_out
        return [node for node, own in enumerate(self._ruled_out) if own & if_false[node]]

    def _chains_from(self, start: int) -> Iterator[list[tuple[int, Chain]]]:
        """Yield, for each length from 1, the chains from a node that remove something, after that.

        A chain read backwards is the same chain, so only one direction counts.
        """
        false, true = {start}, set()
        waiting = defaultdict[int, list[tuple[int, Chain, StrongLink]]](list)
        for end, size, link in self._strong[start]:
            waiting[size].append((end, (), link))
        for length in range(1, _LONGEST + 1):
            found = list[tuple[int, Chain]]()
            for node, before, last in waiting.pop(length, ()):
                if node in true:
                    continue
                true.add(node)
                chain = *before, last
                if node >= start and (removed := self._ruled_out[start] & self._ruled_out[node]):
                    found.append((removed, chain))
                for other in self._weak[node]:
                    if other not in false:
                        false.add(other)
                        for end, size, link in self._strong[other]:
                            if end not in true:
                                waiting[length + size].append((end, chain, link))
            yield found

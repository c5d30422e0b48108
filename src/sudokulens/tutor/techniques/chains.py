"""The named kinds of alternating chain.

One end of such a chain is true (links.py has the argument), so what conflicts with both is false.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product

from sudokulens.puzzle.houses import House
from sudokulens.tutor.finding import Finding, rating_for_length, shortest_first
from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import pattern_wording
from sudokulens.tutor.techniques.links import (
    Chain,
    LinkGraph,
    StrongLink,
    cell_links,
    cells_with_count,
    chain_finding,
    digit_links,
    is_loop,
    strong_links,
)

# Sudoku Explainer rates three and four links on one digit apart from longer ones.
_X_CHAIN_EXTRA_RATING = {2: 0.0, 3: 0.0, 4: 0.4}
_LONG_X_CHAIN, _GROUPED = 1.2, 0.1
_FEWEST_REMOTE_CELLS = 4


def two_links(position: Position, name: str) -> Iterator[Finding]:
    """Yield the chains of two strong links on one digit whose shape has this `name`.

    The links' inner ends see each other, so one of those lacks the digit, and an outer end has it.
    """
    for named, chain in two_link_chains(position):
        if named == name:
            yield _pattern(position, chain, partial(pattern_wording.two_links, name))


@lru_cache(maxsize=2)
def two_link_chains(position: Position) -> list[tuple[str, Chain]]:
    """Return the named chains of two links on one digit that remove something, with their names.

    Each starts in a row or a column, if either of its links is in one.
    """
    layout, places = position.layout, enumerate(position.places)
    return [each for digit, cells in places for each in _two_link_chains_of(layout, digit, cells)]


@lru_cache(maxsize=128)  # Most steps leave most digits alone.
def _two_link_chains_of(layout: Layout, digit: int, places: int) -> list[tuple[str, Chain]]:
    links, held = digit_links(layout, digit, places), layout.digit_at(digit, places)
    seen = [layout.ruled_out_by(link.end) & held for link in links]
    starts = [link.start for link in links]
    houses, found = layout.rules.houses, list[tuple[str, Chain]]()
    for first, link in enumerate(links):
        near, seen_by_start = seen[first] & ~link.start, seen[first ^ 1]
        for second in range((first | 1) + 1, len(links)) if near else ():
            if starts[second] & near == starts[second] and seen_by_start & seen[second]:
                chain = link, links[second]
                if not houses[link.house or 0].is_line:
                    chain = links[second ^ 1], links[first ^ 1]
                if name := _name_of(chain, houses):
                    found.append((name, chain))
    return found


def _name_of(chain: Chain, houses: Sequence[House]) -> str | None:
    """Return the name that players have for two links in these houses, or None if there is none."""
    line, other = chain
    first, second = houses[line.house or 0], houses[other.house or 0]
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
    layout, options, places = position.layout, position.options, position.places
    peers, pairs = layout.peers, cells_with_count(position, 2)
    for pivot in bits(pairs):
        x, y = lowest_bit(options[pivot]), options[pivot].bit_length() - 1
        wings = peers[pivot] & pairs & (places[x] ^ places[y])
        for one in bits(wings & places[x] if wings & places[y] else 0):
            z = lowest_bit(options[one] ^ 1 << x)
            for other in bits(wings & places[y] & places[z]):
                cells = 1 << one | 1 << pivot | 1 << other
                if peers[one] & peers[other] & places[z] and not layout.groups_holding(cells):
                    ways = (one, z, x), (pivot, x, y), (other, y, z)
                    chain = [cell_link(layout, *way) for way in ways]
                    yield _pattern(position, chain, pattern_wording.xy_wing)


def w_wings(position: Position) -> Iterator[Finding]:
    """Yield two cells of x or y, each of which sees one of the two places of x in some house.

    One of those places is x, so one of the cells is y. A cell that sees both can't be.
    """
    layout, options, peers = position.layout, position.options, position.layout.peers
    twins = union(cells for cells in _cells_by_pair(position) if cells.bit_count() > 1)
    for x, places in enumerate(position.places):
        for middle in digit_links(layout, x, places)[::2] if places & twins else ():
            if middle.is_grouped:
                continue
            start, end = (lowest_bit(node) % layout.cell_count for node in middle[:2])
            free = places & twins & ~(1 << start | 1 << end)
            near, far = peers[start] & free, peers[end] & free
            for one, other in product(bits(near), bits(far)) if near and far else ():
                if one != other and options[one] == options[other]:
                    y = lowest_bit(options[one] ^ 1 << x)
                    if peers[one] & (peers[other] & position.places[y] | 1 << other):
                        chain = cell_link(layout, one, y, x), middle, cell_link(layout, other, x, y)
                        finding = _pattern(position, chain, pattern_wording.w_wing)
                        if finding.targets & position.candidates:
                            yield finding


def remote_pairs(position: Position) -> list[Finding]:
    """Return chains of four, six or more cells that all have the same two digits.

    Each sees the next, so the digits alternate, and the ends hold one each. A cell that sees both
    ends can have neither.
    """
    layout, found = position.layout, []
    for cells in _cells_by_pair(position):
        if cells.bit_count() < _FEWEST_REMOTE_CELLS:
            continue
        graph = LinkGraph(layout, position.candidates, cell_links(position, cells))
        for chain in graph.shortest_first(fewest=_FEWEST_REMOTE_CELLS):
            if len(chain) % 2 == 0:
                finding = _pattern(position, chain, pattern_wording.remote_pair)
                other = layout.ruled_out_by(chain[0].end) & layout.ruled_out_by(chain[-1].start)
                held = [link.start | link.end for link in chain]
                finding = finding._replace(
                    targets=finding.targets | other,
                    extra_rating=rating_for_length(2 * len(chain)),
                    colours=(union(held[::2]), union(held[1::2])),
                )
                found.append(finding)
    return shortest_first(found)


def x_chains(position: Position, grouped: bool) -> Iterator[Finding]:
    """Yield chains on one digit. One end has the digit, so a cell that sees both ends hasn't."""
    layout, places = position.layout, enumerate(position.places)
    chains = [each for digit, cells in places for each in _x_chains(layout, digit, cells, grouped)]
    for chain in sorted(chains, key=len):
        extra_rating = _X_CHAIN_EXTRA_RATING.get(
            len(chain), _LONG_X_CHAIN + rating_for_length(2 * len(chain))
        )
        yield chain_finding(position, chain, extra_rating + _GROUPED * grouped)


@lru_cache(maxsize=128)
def _x_chains(layout: Layout, digit: int, places: int, grouped: bool) -> list[Chain]:
    links = [link for link in digit_links(layout, digit, places) if grouped or not link.is_grouped]
    if not links or grouped != any(link.is_grouped for link in links):
        return []
    chains = LinkGraph(layout, layout.digit_at(digit, places), links).shortest_first()
    return [chain for chain in chains if grouped == any(link.is_grouped for link in chain)]


def alternating_chains(position: Position, kind: str) -> Iterator[Finding]:
    """Yield chains on any digits. One end is true, so what conflicts with both is false.

    `kind` is "cells" for links within cells alone, "plain" for any links between single candidates,
    and "grouped" for chains with a node of several.
    """
    for chain in _graph(position, kind).shortest_first():
        if kind != "grouped" or any(link.is_grouped for link in chain):
            yield chain_finding(position, chain)


@lru_cache(maxsize=8)
def _graph(position: Position, kind: str) -> LinkGraph:
    if kind == "cells":
        links = cell_links(position, cells_with_count(position, 2))
    else:
        links = [link for link in strong_links(position) if kind != "plain" or not link.is_grouped]
    return LinkGraph(position.layout, position.candidates, links)


def cell_link(layout: Layout, cell: int, start: int, end: int) -> StrongLink:
    """Return the link from one digit of a cell to its only other."""
    nodes = layout.digit_at(start, 1 << cell), layout.digit_at(end, 1 << cell)
    return StrongLink(*nodes, layout.cell_truths[cell], None)


def _cells_by_pair(position: Position) -> list[int]:
    """Return, for each two digits that are all of some cell's candidates, all such cells."""
    by_digits = defaultdict[int, int](int)
    for cell in bits(cells_with_count(position, 2)):
        by_digits[position.options[cell]] |= 1 << cell
    return list(by_digits.values())


def _pattern(
    position: Position, chain: Chain, describe: Callable[[Chain, bool, Position], str]
) -> Finding:
    """Return the finding of a chain that has a name, and is short enough to be told at once."""
    words = partial(describe, chain, is_loop(position.layout, chain))
    return chain_finding(position, chain, extra_rating=0)._replace(describe=words, stages=None)

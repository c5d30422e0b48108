"""Patterns of two or three almost locked sets. set_index.py says what those are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product

from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.finding import Finding, Link
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import eureka, pattern_wording
from sudokulens.tutor.techniques.chains import cell_link
from sudokulens.tutor.techniques.links import Chain, StrongLink, arrows, cells_with_count
from sudokulens.tutor.techniques.set_index import (
    LARGEST_ON_LARGE_BOARDS,
    AlmostLockedSet,
    every_place,
    index_of,
    set_of,
    small_sets,
)

# Sudoku Explainer rates a two-digit cell with a set by that set's size, and has no other ALS.
_EXTRA_RATING_WITH_ONE_CELL, _EXTRA_RATING = {2: 0.0, 3: 0.0, 4: 0.1, 5: 0.4}, 1.3
# An ALS-XY-Wing: its length, a wing, the pivot, the other wing, and the pivot's two linking nodes.
_Wing = tuple[int, AlmostLockedSet, AlmostLockedSet, AlmostLockedSet, int, int]


def subsets(options: tuple[tuple[int, int], ...], size: int) -> list[tuple[int, int]]:
    """Return the cells and the digits of each subset of these (cell, digits), up to a limit.

    On a board of more than 9 rows the limit is four cells, since there would be too many subsets.
    """
    largest = size - 2 if size <= 9 else LARGEST_ON_LARGE_BOARDS
    found = [(0, 0)]
    for cell, digits in options:
        found += [(c | 1 << cell, d | digits) for c, d in found if c.bit_count() < largest]
    return found[1:]


def options_in(position: Position, cells: int) -> tuple[tuple[int, int], ...]:
    """Return (cell, its candidates' digits) for each of these cells that is empty."""
    return tuple((cell, position.options[cell]) for cell in bits(cells & position.empty))


def wings(position: Position, size: int) -> Iterator[Finding]:
    """Yield XYZ-Wings (`size` 3) or WXYZ-Wings (4): that many cells, with as many digits.

    Each is two linked sets, so the argument is that of `xz_pairs`. Cells that all lie in one house
    or cage are a naked subset instead.
    """
    return _xyz_wings(position) if size == 3 else _wxyz_wings(position)


def _xyz_wings(position: Position) -> Iterator[Finding]:
    """Yield a cell of x, y or z that sees a cell of x or z, and one of y or z."""
    layout, options, peers = position.layout, position.options, position.layout.peers
    pairs = cells_with_count(position, 2)
    for pivot in bits(cells_with_count(position, 3)):
        fitting = [
            cell for cell in bits(peers[pivot] & pairs) if not options[cell] & ~options[pivot]
        ]
        for one, other in combinations(fitting, 2):
            z, cells = lowest_bit(options[one] & options[other]), 1 << pivot | 1 << one | 1 << other
            seen = peers[pivot] & peers[one] & peers[other]
            if options[one] == options[other] or not seen & position.places[z]:
                continue
            if not layout.groups_holding(cells):
                yield _xyz_wing(position, pivot, (one, other), z, layout.digit_at(z, seen))


def _xyz_wing(
    position: Position, pivot: int, wings: Sequence[int], z: int, targets: int
) -> Finding:
    layout, links = position.layout, list[Link]()
    branches = [(z * layout.cell_count + pivot, list[StrongLink]())]
    for wing in wings:
        digit = lowest_bit(position.options[wing] ^ 1 << z)
        start, link = digit * layout.cell_count + pivot, cell_link(layout, wing, digit, z)
        branches.append((start, [link]))
        links += [Link(1 << start, link.start, False), *arrows([link])]
    return Finding(
        layout.truths_of(union(1 << cell for cell in (pivot, *wings))),
        targets,
        partial(pattern_wording.xyz_wing, pivot, wings, z),
        links=tuple(links),
        length=3,
        eureka=partial(eureka.branches_text, branches),
    )


def _wxyz_wings(position: Position) -> Iterator[Finding]:
    layout = position.layout
    for pair in _bent_quads(position):
        one, other = (set_of(layout, position.candidates, *each) for each in pair)
        if finding := _pair(position, one, other):
            repeatable = one.digits & other.digits & ~_linking(position, one, other)
            yield finding._replace(
                describe=partial(pattern_wording.wxyz_wing, one.cells | other.cells, repeatable),
                extra_rating=_EXTRA_RATING * (one.cells.bit_count() > 1),
                stages=None,
                colours=(),
            )


def _bent_quads(position: Position) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Yield the cells and the digits of two linked sets that may be a WXYZ-Wing.

    They are a cell and a set of three, or two sets of two, and share just two digits.
    """
    layout, places = position.layout, position.places
    seen_by = layout.ruled_out_by  # A mask of cells is also that of the first digit in them.
    by_size = defaultdict(list)
    for cells, digits in small_sets(position, 3).items():
        by_size[cells.bit_count()].append((cells, digits))
    for (cells, digits), others in (
        *((each, by_size[3]) for each in by_size[1]),
        *((each, by_size[2][index + 1 :]) for index, each in enumerate(by_size[2])),
    ):
        unseen = {d: places[d] & ~seen_by(places[d] & cells) for d in bits(digits)}
        for other, its in others:
            if (shared := digits & its).bit_count() != 2 or cells & other:
                continue
            x, z = (shared & -shared).bit_length() - 1, shared.bit_length() - 1
            if other & unseen[x]:
                x, z = z, x
            if other & unseen[x]:
                continue
            if other & unseen[z]:
                may_remove = bool(seen_by(places[z] & (cells | other)) & places[z])
            else:
                may_remove = not layout.groups_holding(cells | other)
            if may_remove:
                yield (cells, digits), (other, its)


def xz_pairs(position: Position) -> Iterator[Finding]:
    """Yield the findings of ALS-XZ: two linked sets.

    One of them is locked, so any other digit that both have is in one of them, and a cell that sees
    all of its places in both can't have it. With two linking digits, each set takes one and goes
    without the other, so both are locked.
    """
    index, pairs = index_of(position), []
    linked_to, sharing, sets = index.linked, index.sharing_a_target, index.sets
    for first, one in enumerate(sets):
        linked = shared = partners = 0  # A partner is linked by one digit, and matters by another.
        for node in one.nodes:
            partners |= linked_to[node] & (linked | shared) | sharing[node] & linked
            linked |= linked_to[node]
            shared |= sharing[node]
        for offset in bits(partners >> first):
            length = one.cells.bit_count() + sets[first + offset].cells.bit_count()
            pairs.append((length, first, first + offset))
    for _, first, second in sorted(pairs):
        if finding := _pair(position, sets[first], sets[second]):
            yield finding


def _linking(position: Position, one: AlmostLockedSet, other: AlmostLockedSet) -> int:
    """Return the digits that link two sets."""
    digits, unseen = 0, ~one.rules_out
    for node in other.nodes:
        if not node & unseen:
            digits |= 1 << (node.bit_length() - 1) // position.layout.cell_count
    return digits


def _pair(position: Position, one: AlmostLockedSet, other: AlmostLockedSet) -> Finding | None:
    """Return the finding of two sets, or None if they aren't linked or remove nothing."""
    if not (digits := _linking(position, one, other)):
        return None
    layout, targets = position.layout, one.rules_out & other.rules_out
    is_closed, unlinked = digits.bit_count() > 1, ~every_place(layout, digits)
    targets = (
        targets | (one.rules_out | other.rules_out) & unlinked if is_closed else targets & unlinked
    )
    if not targets & position.candidates:
        return None
    x = lowest_bit(digits)
    z = lowest_bit(digits ^ 1 << x) if is_closed else first_target(position, targets)
    small, large = one.cells.bit_count(), other.cells.bit_count()
    extra = _EXTRA_RATING_WITH_ONE_CELL.get(large, _EXTRA_RATING) if small == 1 else _EXTRA_RATING
    chain = one.link(layout, z, x), other.link(layout, x, z)
    return sets_finding(position, chain, targets, is_closed, small + large, extra)


def xy_wings(position: Position) -> Iterator[Finding]:
    """Yield the findings of ALS-XY-Wing: a pivot set, linked to one wing by x and to one by y.

    The pivot lacks only one of its digits, so it has x or y, and that locks a wing. So any other
    digit that both wings have is in one of them, and a cell that sees all of its places in both
    can't have it. Of those that remove the same candidates, only a smallest is yielded.
    """
    layout, index = position.layout, index_of(position)
    around = {node: index.locked_by(node) for node in index.linked}
    reach = {node: union([hit for _, hit in wings]) for node, wings in around.items()}
    smallest, tried = dict[int, _Wing](), set()
    for pivot in index.sets:
        poll()
        for x, y in combinations(pivot.nodes, 2):
            if (common := reach[x] & reach[y]) and (x, y) not in tried:
                tried.add((x, y))
                # Of the wings that remove the same, the smallest is met last, and stays.
                sides = (
                    {hit & common: wing for wing, hit in reversed(around[node])}.items()
                    for node in (x, y)
                )
                for (hit, one), (also, other) in product(*sides):
                    if (removed := hit & also) and one is not other:
                        length = (one.cells | pivot.cells | other.cells).bit_count()
                        if removed not in smallest or length < smallest[removed][0]:
                            smallest[removed] = length, one, pivot, other, x, y
    for length, one, pivot, other, *nodes in sorted(smallest.values()):
        x, y = (lowest_bit(node) // layout.cell_count for node in nodes)
        targets = one.rules_out & other.rules_out & ~every_place(layout, 1 << x | 1 << y)
        z = first_target(position, targets)
        chain = one.link(layout, z, x), pivot.link(layout, x, y), other.link(layout, y, z)
        yield sets_finding(position, chain, targets, False, length, 0)


def first_target(position: Position, targets: int) -> int:
    """Return the lowest digit of which `targets` has a candidate that is left."""
    return lowest_bit(targets & position.candidates) // position.layout.cell_count


def sets_finding(
    position: Position,
    chain: Chain,
    targets: int,
    is_closed: bool,
    length: int,
    extra_rating: float,
) -> Finding:
    """Return the finding of a chain whose every link is within a set, with a colour for each."""
    sets = tuple([link.within for link in chain])
    return Finding(
        position.layout.truths_of(position.layout.cells_of(union(sets))),
        targets,
        partial(pattern_wording.linked_sets, chain, is_closed, targets),
        links=arrows(chain, is_closed),
        length=length,
        extra_rating=extra_rating,
        stages=partial(pattern_wording.linked_sets_stages, chain, is_closed, targets),
        eureka=partial(eureka.chain_text, chain, is_closed),
        colours=sets,
    )

"""Almost locked sets: n cells of a house or a cage with n + 1 digits between them.

A set that goes without one of its digits is *locked*: it needs all the others. Two sets are
*linked* by a digit whose places in both all see each other (a restricted common candidate). At most
one of them has that digit, so one of them is locked.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple

from sudokulens.tutor.finding import Finding, Link, shortest_first
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position

# Sudoku Explainer rates a two-digit cell with a set by that set's size, and has no other ALS.
_EXTRA_RATING_WITH_ONE_CELL, _EXTRA_RATING = {2: 0.0, 3: 0.0, 4: 0.1, 5: 0.4}, 1.3
_LARGEST_ON_LARGE_BOARDS = 4  # in cells


class AlmostLockedSet(NamedTuple):
    """An almost locked set, as masks."""

    cells: int
    digits: int
    candidates: int
    rules_out: int  # For each of its digits, what sees all that digit's places.


def subsets(options: tuple[tuple[int, int], ...], size: int) -> list[tuple[int, int]]:
    """Return the cells and the digits of each subset of these (cell, digits), up to a limit.

    On a board of more than 9 rows the limit is four cells, since there would be too many subsets.
    """
    largest = size - 2 if size <= 9 else _LARGEST_ON_LARGE_BOARDS
    found = [(0, 0)]
    for cell, digits in options:
        found += [(c | 1 << cell, d | digits) for c, d in found if c.bit_count() < largest]
    return found[1:]


def options_in(position: Position, cells: int) -> tuple[tuple[int, int], ...]:
    """Return (cell, its candidates' digits) for each of these cells that is empty."""
    return tuple((cell, position.options[cell]) for cell in bits(cells & position.empty))


@lru_cache(maxsize=256)  # Most steps leave most houses alone.
def _sets_among(layout: Layout, options: tuple[tuple[int, int], ...]) -> list[AlmostLockedSet]:
    """Return the almost locked sets among the empty cells of one group."""
    found, candidates = [], union(layout.digits_at(digits, 1 << cell) for cell, digits in options)
    for cells, digits in subsets(options, layout.size):
        if digits.bit_count() == cells.bit_count() + 1:
            held, beyond = candidates & layout.any_digit_at(cells), layout.every_cell ^ cells
            rules_out = union(
                layout.ruled_out_by(held & layout.digit_at(digit, cells))
                & layout.digit_at(digit, beyond)
                for digit in bits(digits)
            )
            found.append(AlmostLockedSet(cells, digits, held, rules_out))
    return found


@lru_cache(maxsize=4)
def _linked(position: Position, largest: int) -> dict[tuple[AlmostLockedSet, AlmostLockedSet], int]:
    """Return the digits that link each pair of sets of up to `largest` cells, the smaller first."""
    layout = position.layout
    found = (_sets_among(layout, options_in(position, group)) for group in layout.groups)
    sets = {each for some in found for each in some if each.cells.bit_count() <= largest}
    useful = sorted(sets, key=lambda each: (each.cells.bit_count(), each.cells))
    by_places = defaultdict(list)
    for index, each in enumerate(useful):
        for digit in bits(each.digits):
            by_places[digit, each.candidates & layout.digit_at(digit, each.cells)].append(index)
    by_digit = defaultdict(list)
    for digit, places in by_places:
        by_digit[digit].append(places)
    links: dict[tuple[int, int], int] = defaultdict(int)
    for digit, groups in by_digit.items():
        for one, other in combinations(groups, 2):
            if not other & ~layout.ruled_out_by(one):
                for a, b in product(by_places[digit, one], by_places[digit, other]):
                    links[(a, b) if a < b else (b, a)] |= 1 << digit
    return {(useful[a], useful[b]): digits for (a, b), digits in links.items()}


def wings(position: Position, size: int) -> Iterator[Finding]:
    """Yield XYZ-Wings (`size` 3) or WXYZ-Wings (4): that many cells, with as many digits.

    Each is two linked sets, so the argument is that of `xz_pairs`. In an XYZ-Wing, one cell has all
    three digits.
    """
    for (one, other), digits in _linked(position, size - 1).items():
        cells = one.cells | other.cells
        if one.cells.bit_count() + other.cells.bit_count() == size == cells.bit_count():
            widths = sorted(position.options[cell].bit_count() for cell in bits(cells))
            is_wing = (one.digits | other.digits).bit_count() == size
            is_wing &= size > 3 or widths == [2, 2, 3]
            is_wing &= not position.layout.groups_holding(cells)  # That would be a naked subset.
            if is_wing and (finding := _pair(position, one, other, digits)):
                if size == 3:
                    finding = finding._replace(describe=partial(_describe_xyz_wing, cells))
                yield finding._replace(extra_rating=_EXTRA_RATING * (one.cells.bit_count() > 1))


def xz_pairs(position: Position) -> list[Finding]:
    """Return the findings of ALS-XZ: two linked sets.

    One of them is locked, so any other digit that both have is in one of them, and a cell that sees
    all of its places in both can't have it. With two linking digits, each set takes one and goes
    without the other, so both are locked.
    """
    linked = _linked(position, position.layout.size).items()
    return shortest_first(f for sets, digits in linked if (f := _pair(position, *sets, digits)))


def _pair(
    position: Position, one: AlmostLockedSet, other: AlmostLockedSet, digits: int
) -> Finding | None:
    """Return the finding of two sets that `digits` link, or None if it removes nothing."""
    layout, targets = position.layout, one.rules_out & other.rules_out
    linking = _every_place(layout, digits)
    if digits.bit_count() > 1:
        targets |= (one.rules_out | other.rules_out) & ~linking
    else:
        targets &= ~linking
    if not targets & position.candidates:
        return None
    small, large = one.cells.bit_count(), other.cells.bit_count()
    return Finding(
        layout.truths_of(one.cells | other.cells),
        targets,
        partial(_describe_pair, one, other, digits),
        links=tuple(_link(layout, one, other, digit) for digit in bits(digits)),
        length=small + large,
        extra_rating=_EXTRA_RATING_WITH_ONE_CELL.get(large, _EXTRA_RATING)
        if small == 1
        else _EXTRA_RATING,
    )


def xy_wings(position: Position) -> Iterator[Finding]:
    """Yield the findings of ALS-XY-Wing: a pivot set, linked to one wing by x and to one by y.

    The pivot lacks only one of its digits, so it has x or y, and that locks a wing. So any other
    digit that both wings have is in one of them, and a cell that sees all of its places in both
    can't have it.
    """
    layout, found = position.layout, []
    around: dict[AlmostLockedSet, dict[int, list[tuple[AlmostLockedSet, int]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for (one, other), digits in _linked(position, layout.size).items():
        for digit in bits(digits):
            rest = position.candidates & ~_every_place(layout, 1 << digit)
            around[one][digit].append((other, other.rules_out & rest))
            around[other][digit].append((one, one.rules_out & rest))
    for pivot, by_digit in around.items():
        reach = {digit: union([hit for _, hit in wings]) for digit, wings in by_digit.items()}
        for x, y in combinations(by_digit, 2):
            if common := reach[x] & reach[y]:
                sides = ([wing for wing in by_digit[d] if wing[1] & common] for d in (x, y))
                found += [
                    ((one.cells | pivot.cells | other.cells).bit_count(), one, pivot, other, x, y)
                    for (one, hit), (other, also) in product(*sides)
                    if hit & also and one != other
                ]
    for length, one, pivot, other, x, y in sorted(found):
        yield Finding(
            layout.truths_of(one.cells | pivot.cells | other.cells),
            one.rules_out & other.rules_out & ~_every_place(layout, 1 << x | 1 << y),
            partial(_describe_triple, one, pivot, other, x, y),
            links=(_link(layout, pivot, one, x), _link(layout, pivot, other, y)),
            length=length,
        )


@lru_cache(maxsize=1024)
def _every_place(layout: Layout, digits: int) -> int:
    """Return the candidates of these digits on the whole board."""
    return layout.digits_at(digits, layout.every_cell)


def _link(layout: Layout, one: AlmostLockedSet, other: AlmostLockedSet, digit: int) -> Link:
    places = layout.digit_at(digit, layout.every_cell)
    return Link(one.candidates & places, other.candidates & places, False)


def _named(letter: str, each: AlmostLockedSet, position: Position) -> str:
    return f"{letter} ({position.cell_names(each.cells)}, with {position.digit_names(each.digits)})"


def _describe_xyz_wing(cells: int, position: Position) -> str:
    options = position.options
    *wings, pivot = sorted(bits(cells), key=lambda cell: options[cell].bit_count())
    shared = options[wings[0]] & options[wings[1]]
    symbol = position.digit_names(shared)
    cases = (
        f"If it is {position.digit_names(options[wing] ^ shared)}, then {position.cell_name(wing)} "
        f"is {symbol}."
        for wing in wings
    )
    return (
        f"{position.cell_name(pivot)} is {position.digit_names(options[pivot], 'or')}. "
        f"{' '.join(cases)} So one of those three cells is {symbol}, and a cell that sees them all "
        "can't be."
    )


def _shared(one: AlmostLockedSet, other: AlmostLockedSet, linking: int, position: Position) -> str:
    """Return the sentence that names the digits which one of the two sets must have."""
    hit = one.rules_out & other.rules_out & position.candidates
    digits = union(1 << each // position.layout.cell_count for each in bits(hit)) & ~linking
    return f"So {position.digit_names(digits)} must be in A or B."


def _describe_pair(
    one: AlmostLockedSet, other: AlmostLockedSet, digits: int, position: Position
) -> str:
    start = (
        f"The sets {_named('A', one, position)} and {_named('B', other, position)} each have one "
        f"digit more than cells. Their candidates for {position.digit_names(digits)} all see each "
        "other"
    )
    if digits.bit_count() > 1:
        return f"{start}, so each set takes one of those two digits, and needs all its others."
    return (
        f"{start}, so one set goes without {position.digit_names(digits)} and needs all its other "
        f"digits. {_shared(one, other, digits, position)}"
    )


def _describe_triple(
    one: AlmostLockedSet,
    pivot: AlmostLockedSet,
    other: AlmostLockedSet,
    x: int,
    y: int,
    position: Position,
) -> str:
    a, b, c = (_named(*pair, position) for pair in zip("ABC", (one, other, pivot), strict=True))
    first, second = position.symbols[x], position.symbols[y]
    return (
        f"The sets {a}, {b} and {c} each have one digit more than cells, so C holds {first} or "
        f"{second}. If {first}, A loses it and needs all its other digits. If {second}, B does. "
        + _shared(one, other, 1 << x | 1 << y, position)
    )

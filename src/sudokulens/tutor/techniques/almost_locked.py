"""An almost locked set is n cells of a unit with n + 1 digits. Without one, it has all the rest.

Two sets are linked by a digit whose places in both all see each other, so that one set at most
has it. Then one of the two is locked. With two such digits, both are.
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
_HARDER_WITH_ONE_CELL, _HARDER = {2: 0.0, 3: 0.0, 4: 0.1, 5: 0.4}, 1.3


class Set(NamedTuple):
    cells: int
    digits: int
    candidates: int
    rules_out: int  # For each of its digits, what sees all that digit's places.


def subsets(options: tuple[tuple[int, int], ...], size: int) -> list[tuple[int, int]]:
    """The cells and digits of each subset of these (cell, digits) that is small enough to see."""
    largest, found = size - 2 if size <= 9 else 4, [(0, 0)]
    for cell, digits in options:
        found += [(c | 1 << cell, d | digits) for c, d in found if c.bit_count() < largest]
    return found[1:]


def options_in(position: Position, cells: int) -> tuple[tuple[int, int], ...]:
    return tuple((cell, position.options[cell]) for cell in bits(cells & position.empty))


@lru_cache(maxsize=256)  # Most steps leave most units alone.
def _sets_among(layout: Layout, options: tuple[tuple[int, int], ...]) -> list[Set]:
    found, alive = [], union(layout.spread(digits, 1 << cell) for cell, digits in options)
    for cells, digits in subsets(options, layout.size):
        if digits.bit_count() == cells.bit_count() + 1:
            held, beyond = alive & layout.whole(cells), layout.every_cell ^ cells
            rules_out = union(
                layout.against(held & layout.on(digit, cells)) & layout.on(digit, beyond)
                for digit in bits(digits)
            )
            found.append(Set(cells, digits, held, rules_out))
    return found


@lru_cache(maxsize=4)
def _linked(position: Position, largest: int) -> dict[tuple[Set, Set], int]:
    """The pairs of sets, the smaller first, with the digits that link them."""
    layout = position.layout
    found = (_sets_among(layout, options_in(position, unit)) for unit in layout.units)
    sets = {each for some in found for each in some if each.cells.bit_count() <= largest}
    useful = sorted(sets, key=lambda each: (each.cells.bit_count(), each.cells))
    by_places = defaultdict(list)
    for index, each in enumerate(useful):
        for digit in bits(each.digits):
            by_places[digit, each.candidates & layout.on(digit, each.cells)].append(index)
    by_digit = defaultdict(list)
    for digit, places in by_places:
        by_digit[digit].append(places)
    links: dict[tuple[int, int], int] = defaultdict(int)
    for digit, groups in by_digit.items():
        for one, other in combinations(groups, 2):
            if not other & ~layout.against(one):
                for a, b in product(by_places[digit, one], by_places[digit, other]):
                    links[(a, b) if a < b else (b, a)] |= 1 << digit
    return {(useful[a], useful[b]): digits for (a, b), digits in links.items()}


def wings(position: Position, size: int) -> Iterator[Finding]:
    """`size` cells with as many digits. In an XYZ-Wing, one cell has all three."""
    for (one, other), digits in _linked(position, size - 1).items():
        cells = one.cells | other.cells
        if one.cells.bit_count() + other.cells.bit_count() == size == cells.bit_count():
            widths = sorted(position.options[cell].bit_count() for cell in bits(cells))
            is_wing = (one.digits | other.digits).bit_count() == size
            is_wing &= size > 3 or widths == [2, 2, 3]
            is_wing &= not position.layout.units_holding(cells)  # That would be a naked subset.
            if is_wing and (finding := _pair(position, one, other, digits)):
                if size == 3:
                    finding = finding._replace(tell=partial(_tell_xyz_wing, cells))
                yield finding._replace(harder=_HARDER * (one.cells.bit_count() > 1))


def pairs(position: Position) -> list[Finding]:
    linked = _linked(position, position.layout.size).items()
    return shortest_first(f for sets, digits in linked if (f := _pair(position, *sets, digits)))


def _pair(position: Position, one: Set, other: Set, digits: int) -> Finding | None:
    layout, targets = position.layout, one.rules_out & other.rules_out
    linking = _every_place(layout, digits)
    if digits & digits - 1:
        targets |= (one.rules_out | other.rules_out) & ~linking
    else:
        targets &= ~linking
    if not targets & position.alive:
        return None
    small, large = one.cells.bit_count(), other.cells.bit_count()
    return Finding(
        layout.truths_of(one.cells | other.cells),
        targets,
        partial(_tell_pair, one, other, digits),
        links=tuple(_link(layout, one, other, digit) for digit in bits(digits)),
        length=small + large,
        harder=_HARDER_WITH_ONE_CELL.get(large, _HARDER) if small == 1 else _HARDER,
    )


def triples(position: Position) -> Iterator[Finding]:
    """A pivot has one of the two digits that link it to its wings, so a wing is locked."""
    layout, found = position.layout, []
    around: dict[Set, dict[int, list[tuple[Set, int]]]] = defaultdict(lambda: defaultdict(list))
    for (one, other), digits in _linked(position, layout.size).items():
        for digit in bits(digits):
            rest = position.alive & ~_every_place(layout, 1 << digit)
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
            partial(_tell_triple, one, pivot, other, x, y),
            links=(_link(layout, pivot, one, x), _link(layout, pivot, other, y)),
            length=length,
        )


@lru_cache(maxsize=1024)
def _every_place(layout: Layout, digits: int) -> int:
    return layout.spread(digits, layout.every_cell)


def _link(layout: Layout, one: Set, other: Set, digit: int) -> Link:
    places = layout.on(digit, layout.every_cell)
    return Link(one.candidates & places, other.candidates & places, False)


def _named(letter: str, each: Set, position: Position) -> str:
    return f"{letter} ({position.cells(each.cells)}, with {position.digits(each.digits)})"


def _tell_xyz_wing(cells: int, position: Position) -> str:
    options = position.options
    *wings, pivot = sorted(bits(cells), key=lambda cell: options[cell].bit_count())
    shared = options[wings[0]] & options[wings[1]]
    symbol = position.digits(shared)
    cases = (
        f"If it is {position.digits(options[w] ^ shared)}, then {position.cell(w)} is {symbol}."
        for w in wings
    )
    return (
        f"{position.cell(pivot)} is {position.digits(options[pivot], 'or')}. {' '.join(cases)} "
        f"So one of those three cells is {symbol}, and a cell that sees them all can't be."
    )


def _shared(one: Set, other: Set, linking: int, position: Position) -> str:
    """The digits that the two sets rule out between them."""
    hit = one.rules_out & other.rules_out & position.alive
    digits = union(1 << each // position.layout.count for each in bits(hit)) & ~linking
    return f"So {position.digits(digits)} must be in A or B."


def _tell_pair(one: Set, other: Set, digits: int, position: Position) -> str:
    start = (
        f"The sets {_named('A', one, position)} and {_named('B', other, position)} each have one "
        f"digit more than cells. Their candidates for {position.digits(digits)} all see each other"
    )
    if digits & digits - 1:
        return f"{start}, so each set takes one of those two digits, and needs all its others."
    return (
        f"{start}, so one set goes without {position.digits(digits)} and needs all its other "
        f"digits. {_shared(one, other, digits, position)}"
    )


def _tell_triple(one: Set, pivot: Set, other: Set, x: int, y: int, position: Position) -> str:
    a, b, c = (_named(*pair, position) for pair in zip("ABC", (one, other, pivot), strict=True))
    first, second = position.symbols[x], position.symbols[y]
    return (
        f"The sets {a}, {b} and {c} each have one digit more than cells, so C holds {first} or "
        f"{second}. If {first}, A loses it and needs all its other digits. If {second}, B does. "
        + _shared(one, other, 1 << x | 1 << y, position)
    )

"""Locked candidates, subsets and fish, which share one argument.

Take n truths with no candidate in common (the base), whose candidates all lie within n other truths
(the cover). The base has n true candidates, and each truth of the cover has room for just one. So
they use the cover up, and its candidates outside the base are false.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import itemgetter

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.fish_targets import possible_targets
from sudokulens.tutor.techniques.fishes import Direction, Fish, boards, fish_finding, fish_of

_MOST_CELLS_SCREENED = 9  # The screening tries every subset of a group's empty cells.
_SUBSET_SIZES = [subset.bit_count() for subset in range(1 << _MOST_CELLS_SCREENED)]


def confined(members: dict[int, int], size: int, most: int) -> list[tuple[int, int]]:
    """Return each choice of `size` members that hold at most `most` things between them.

    `members` maps each member's index to the mask of what it holds. A choice is the mask of its
    members, and the mask of their things.
    """
    choices = [(0, 0)]
    narrow = [(1 << key, held) for key, held in members.items() if 0 < held.bit_count() <= most]
    if len(narrow) < size:
        return []
    for _ in range(size):
        choices = [
            (chosen | bit, things | held)
            for chosen, things in choices
            for bit, held in narrow
            if bit > chosen and (things | held).bit_count() <= most
        ]
    return choices


def locked_candidates(position: Position, from_block: bool) -> Iterator[Finding]:
    """Yield Pointing (`from_block`) or Claiming.

    If a digit's places in one house all lie in a second house, the digit is in the cells that they
    share. So it is nowhere else in the second.
    """
    layout = position.layout
    for crossing, digit in sorted(
        (crossing, digit)
        for digit, places in enumerate(position.places)
        for crossing, is_pointing in _locked(layout, places)
        if is_pointing == from_block
    ):
        home, other = layout.crossings[crossing][:: 1 if from_block else -1]
        inside = layout.houses[home]
        yield Finding(
            (layout.digit_at(digit, inside),),
            layout.digit_at(digit, layout.houses[other] & ~inside),
            partial(_describe_locked, digit, home, other),
            base=(home,),
            cover=(other,),
        )


@lru_cache(maxsize=512)  # Most steps leave most digits alone.
def _locked(layout: Layout, places: int) -> list[tuple[int, bool]]:
    """Return the index of each crossing where a digit is locked, and whether by the block."""
    return [
        (index, not places & in_block)
        for index, shared, in_block, in_line in _crossing_cells(layout)
        if (places & shared).bit_count() > 1 and (not places & in_block) != (not places & in_line)
    ]


@lru_cache(maxsize=4)
def _crossing_cells(layout: Layout) -> list[tuple[int, int, int, int]]:
    """Return each crossing's index, its shared cells, and the rest of its block and its line."""
    pairs = ((layout.houses[block], layout.houses[line]) for block, line in layout.crossings)
    return [(index, a & b, a & ~b, b & ~a) for index, (a, b) in enumerate(pairs)]


def naked_subsets(position: Position, size: int) -> Iterator[Finding]:
    """Yield `size` cells of a house or a cage that have only `size` digits between them.

    The cells need different digits, and so all of those. No other cell there can have one.
    """
    layout = position.layout
    for group in _groups_with_subsets(position):
        options = {cell: position.options[cell] for cell in layout.rules.groups[group].cells}
        for cells, digits in confined(options, size, size):
            homes = layout.groups_holding(cells)
            targets = layout.digits_at(digits, layout.cells_in(homes) & ~cells)
            if targets & position.candidates:
                yield Finding(
                    layout.truths_of(cells), targets, partial(_describe_naked, cells, homes)
                )


def hidden_subsets(position: Position, size: int) -> Iterator[Finding]:
    """Yield `size` digits that have only `size` places in a house.

    The digits need different cells, and so all of those. No other digit can go there.
    """
    layout = position.layout
    for house in _groups_with_subsets(position):
        if house in layout.cages:  # A cage need not hold every digit.
            continue
        inside = layout.houses[house]
        places = {digit: cells & inside for digit, cells in enumerate(position.places)}
        for digits, cells in confined(places, size, size):
            targets = layout.any_digit_at(cells) & ~layout.digits_at(digits, cells)
            if targets & position.candidates:
                truths = tuple(layout.digit_at(digit, inside) for digit in bits(digits))
                yield Finding(truths, targets, partial(_describe_hidden, digits, cells, house))


@lru_cache(maxsize=4)
def _groups_with_subsets(position: Position) -> list[int]:
    """Return the houses and cages in which a subset may remove something."""
    options = position.options
    return [group for group, pick in _pickers(position.layout) if _may_have_subset(pick(options))]


@lru_cache(maxsize=4)
def _pickers(layout: Layout) -> list[tuple[int, Callable[[list[int]], tuple[int, ...]]]]:
    """Return each group of three cells or more, with what picks its cells from a list."""
    groups = enumerate(layout.rules.groups)
    return [(index, itemgetter(*group.cells)) for index, group in groups if len(group.cells) > 2]


@lru_cache(maxsize=1024)  # Most steps leave most houses alone.
def _may_have_subset(options: tuple[int, ...]) -> bool:
    """Return whether n of these cells may have only n digits, of which another cell has one.

    That also tells of hidden subsets, since the rest of a house with one is a naked subset.
    """
    # A subset of n cells takes n that have at most n digits each, and leaves another cell out.
    widths = sorted([digits.bit_count() for digits in options if digits])[:-1]
    largest = max([n for n, width in enumerate(widths, 1) if width <= n], default=0)
    if not largest:
        return False
    narrow = [digits for digits in options if 0 < digits.bit_count() <= largest]
    wide = union([digits for digits in options if digits.bit_count() > largest])
    if len(narrow) > _MOST_CELLS_SCREENED:
        return True
    held = [0]  # The digits of each subset. Those of the other cells are as far from the end.
    for digits in narrow:
        held += [each | digits for each in held]
    for digits, size, others in zip(held, _SUBSET_SIZES, reversed(held), strict=False):
        if digits.bit_count() == size and digits & (others | wide):
            return True
    return False


def fish(position: Position, size: int, kind: str = "plain") -> Iterator[Finding]:
    """Yield `size` rows whose places for a digit lie in `size` columns, or the other way round.

    Each row needs the digit in another of the columns, so the rest of those columns can't have it.

    The `kind` "finned" or "sashimi" has further places, the fins. Either a fin has the digit or the
    fish holds, so only what both rule out goes. In a sashimi, one of the rows has fewer than two
    places besides the fins.
    """
    layout = position.layout
    for digit, places in enumerate(position.places):
        for each in line_fish(layout, places, size, kind != "plain"):
            body = places & ~each.fins
            is_thin = any((layout.houses[line] & body).bit_count() < 2 for line in bits(each.base))
            if is_thin == (kind == "sashimi"):
                yield fish_finding(layout, digit, each)


@lru_cache(maxsize=512)  # Most steps leave most digits alone.
def line_fish(layout: Layout, places: int, size: int, finned: bool) -> list[Fish]:
    """Return the fish of rows and columns that remove one of a digit's places."""
    found = []
    for board, directions in boards(layout):
        if not (targets := possible_targets(layout, places & board)):
            continue
        for direction in directions:
            if finned:
                choices = _finned_choices(layout, direction, places, targets, size)
            else:
                choices = confined(_crossed_lines(layout, direction, places, places), size, size)
            found += [fish_of(layout, places, base, cover) for base, cover in choices]
    return [each for each in found if each.targets & places and bool(each.fins) == finned]


def _finned_choices(
    layout: Layout, direction: Direction, places: int, targets: int, size: int
) -> list[tuple[int, int]]:
    """Return the base and the cover of each fish, with or without fins, that removes a target.

    The places of its base that don't see the target lie in one line fewer than the base has.
    """
    found = set()
    for target in bits(targets):
        own, unseen = direction.cover_of[target], places & ~layout.peers[target]
        crossed = _crossed_lines(layout, direction, places, unseen)
        crossed = {line: lines for line, lines in crossed.items() if not lines & own}
        for base, others in confined(crossed, size, size - 1):
            meets_own = layout.cells_in(bits(base)) & layout.cells_in(bits(own)) & places
            if meets_own and others.bit_count() == size - 1:
                found.add((base, others | own))
    return sorted(found, key=lambda choice: (list(bits(choice[0])), choice[1]))


def _crossed_lines(layout: Layout, direction: Direction, places: int, cells: int) -> dict[int, int]:
    """Return, for each base line with several `places`, the cover lines of its `cells`."""
    houses, cover_of = layout.houses, direction.cover_of
    return {
        line: union([cover_of[cell] for cell in bits(houses[line] & cells)])
        for line in direction.bases
        if (houses[line] & places).bit_count() > 1
    }


def _describe_locked(digit: int, home: int, other: int, position: Position) -> str:
    cells = position.cell_names(position.places[digit] & position.layout.houses[home])
    return (
        f"In {position.name_of(home)}, {position.symbols[digit]} fits only in {cells}, which "
        f"also lie in {position.name_of(other)}. So the rest of {position.name_of(other)} "
        "can't have it."
    )


def _describe_naked(cells: int, homes: list[int], position: Position) -> str:
    digits, where = position.digit_names(position.digits_in(cells)), map(position.name_of, homes)
    return (
        f"{position.cell_names(cells)} can hold only {digits}. Between them they use those digits "
        f"up in {listed(where)}."
    )


def _describe_hidden(digits: int, cells: int, house: int, position: Position) -> str:
    return (
        f"In {position.name_of(house)}, the digits {position.digit_names(digits)} fit only in "
        f"{position.cell_names(cells)}, which leaves no room there for any other digit."
    )

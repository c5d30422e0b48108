"""Locked candidates, subsets and fish, which share one argument.

Take n truths with no candidate in common (the base), whose candidates all lie within n other truths
(the cover). The base has n true candidates, and each truth of the cover has room for just one. So
they use the cover up, and its candidates outside the base are false.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position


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
    for block, line in layout.crossings:
        home, other = (block, line) if from_block else (line, block)
        inside, beyond = layout.houses[home], layout.houses[other] & ~layout.houses[home]
        elsewhere = inside & ~layout.houses[other]
        for digit, places in enumerate(position.places):
            is_locked = not places & elsewhere and (places & inside).bit_count() > 1
            if is_locked and places & beyond:
                describe = partial(_describe_locked, digit, home, other)
                yield Finding(
                    (layout.digit_at(digit, inside),), layout.digit_at(digit, beyond), describe
                )


def naked_subsets(position: Position, size: int) -> Iterator[Finding]:
    """Yield `size` cells of a house or a cage that have only `size` digits between them.

    The cells need different digits, and so all of those. No other cell there can have one.
    """
    layout = position.layout
    for group in layout.rules.groups:
        options = {cell: position.options[cell] for cell in group.cells}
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
    for house, inside in enumerate(layout.houses):
        places = {digit: cells & inside for digit, cells in enumerate(position.places)}
        for digits, cells in confined(places, size, size):
            targets = layout.any_digit_at(cells) & ~layout.digits_at(digits, cells)
            if targets & position.candidates:
                truths = tuple(layout.digit_at(digit, inside) for digit in bits(digits))
                yield Finding(truths, targets, partial(_describe_hidden, digits, cells, house))


def fish(position: Position, size: int, kind: str = "plain") -> Iterator[Finding]:
    """Yield `size` rows whose places for a digit lie in `size` columns, or the other way round.

    Each row needs the digit in another of the columns, so the rest of those columns can't have it.

    The `kind` "finned" or "sashimi" has further places in one block, the fin. Either the fin has
    the digit or the fish holds, so only what both rule out goes. In a sashimi, one of the rows has
    fewer than two places outside the fin.
    """
    for digit, places in enumerate(position.places):
        found = _fish(position.layout, digit, places, size, kind != "plain")
        yield from (finding for its_kind, finding in found if its_kind == kind)


class _Direction(NamedTuple):
    """One board's rows as the bases of a fish and its columns as the covers, or the reverse."""

    cells: int
    bases: list[int]
    base_of: dict[int, int]
    cover_of: dict[int, int]
    fin_room: int  # how many more covers a fin can touch


@lru_cache(maxsize=4)
def _directions(layout: Layout) -> list[_Direction]:
    """Return both directions of each board."""
    found, houses = [], layout.houses
    for rows, columns in layout.boards:
        for bases, covers in ((rows, columns), (columns, rows)):
            base_of, cover_of = (
                {cell: line for line in lines for cell in bits(houses[line])}
                for lines in (bases, covers)
            )
            widest = max(sum(bool(houses[b] & houses[c]) for c in covers) for b in layout.blocks)
            found.append(_Direction(layout.cells_in(bases), bases, base_of, cover_of, widest - 1))
    return found


@lru_cache(maxsize=512)  # Most steps leave most digits alone.
def _fish(
    layout: Layout, digit: int, places: int, size: int, finned: bool
) -> list[tuple[str, Finding]]:
    """Return each fish of one digit that removes something, with its kind."""
    found, houses = [], layout.houses
    for board, lines, base_of, cover_of, fin_room in _directions(layout):
        crossing = dict.fromkeys(lines, 0)
        for cell in bits(places & board):
            crossing[base_of[cell]] |= 1 << cover_of[cell]
        crossing = {line: covers for line, covers in crossing.items() if covers.bit_count() > 1}
        for bases, touched in confined(crossing, size, size + fin_room if finned else size):
            if finned and touched.bit_count() <= size:
                continue
            body = union(houses[base] for base in bits(bases))
            for covers in _covers(layout, cover_of, body & places, size) if finned else [touched]:
                net = union(houses[cover] for cover in bits(covers))
                fins, targets = body & places & ~net, layout.digit_at(digit, net & ~body)
                targets &= layout.ruled_out_by(layout.digit_at(digit, fins))
                if targets & layout.digit_at(digit, places):
                    thin = any((houses[b] & places & net).bit_count() < 2 for b in bits(bases))
                    truths = tuple(layout.digit_at(digit, houses[base]) for base in bits(bases))
                    describe = partial(_describe_fish, digit, bases, covers, fins)
                    kind = "plain" if not fins else "sashimi" if thin else "finned"
                    found.append((kind, Finding(truths, targets, describe)))
    return found


def _covers(layout: Layout, cover_of: dict[int, int], cells: int, size: int) -> set[int]:
    """Return the masks of `size` lines that cover the cells, but for those of one block."""
    choices: set[int] = set()
    lines_by_block: dict[int, int] = {}
    for cell in bits(cells):
        block = layout.homes[cell][0]
        lines_by_block[block] = lines_by_block.get(block, 0) | 1 << cover_of[cell]
    touched = union(lines_by_block.values())
    for block in sorted(lines_by_block):
        needed = union(lines for other, lines in lines_by_block.items() if other != block)
        if (room := size - needed.bit_count()) >= 0:
            spare = {line: 1 << line for line in bits(touched & ~needed)}
            choices.update(needed | more for more, _ in confined(spare, room, room))
    return choices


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


def _describe_fish(digit: int, bases: int, covers: int, fins: int, position: Position) -> str:
    symbol, across = position.symbols[digit], position.house_names(list(bits(covers)))
    start = (
        f"In {position.house_names(list(bits(bases)))}, the digit {symbol} fits only in {across}"
    )
    if not fins:
        return f"{start}. Those lines need one each, so they take every {symbol} of {across}."
    return (
        f"{start}, or in the fin {position.cell_names(fins)}. Either the fin has the {symbol}, or "
        f"those lines take every {symbol} of {across}. A cell there that sees all the fin loses "
        "either way."
    )

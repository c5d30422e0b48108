"""Locked candidates, subsets and fish, which share one argument.

Take n truths with no candidate in common (the base), whose candidates all lie within n other truths
(the cover). The base has n true candidates, and each truth of the cover has room for just one. So
they use the cover up, and its candidates outside the base are false.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import BOX, COLUMN, ROW, Layout, bits, lowest_bit, union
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


def locked_candidates(position: Position, from_box: bool) -> Iterator[Finding]:
    """Yield Pointing (`from_box`) or Claiming.

    If a digit's places in one unit all lie in a second unit, the digit is in the cells that they
    share. So it is nowhere else in the second.
    """
    layout = position.layout
    for box, line in layout.crossings:
        home, other = (box, line) if from_box else (line, box)
        inside, beyond = layout.units[home], layout.units[other] & ~layout.units[home]
        elsewhere = inside & ~layout.units[other]
        for digit, places in enumerate(position.places):
            is_locked = not places & elsewhere and (places & inside).bit_count() > 1
            if is_locked and places & beyond:
                describe = partial(_describe_locked, digit, home, other)
                yield Finding(
                    (layout.digit_at(digit, inside),), layout.digit_at(digit, beyond), describe
                )


def naked_subsets(position: Position, size: int) -> Iterator[Finding]:
    """Yield `size` cells of a unit that have only `size` digits between them.

    The cells need different digits, and so all of those. No other cell of the unit can have one.
    """
    layout = position.layout
    for _, _, unit in layout.rules.houses:
        for cells, digits in confined({cell: position.options[cell] for cell in unit}, size, size):
            homes = layout.units_holding(cells)
            targets = layout.digits_at(digits, union(layout.units[home] for home in homes) & ~cells)
            if targets & position.candidates:
                yield Finding(
                    layout.truths_of(cells), targets, partial(_describe_naked, cells, homes)
                )


def hidden_subsets(position: Position, size: int) -> Iterator[Finding]:
    """Yield `size` digits that have only `size` places in a unit.

    The digits need different cells, and so all of those. No other digit can go there.
    """
    layout = position.layout
    for unit, inside in enumerate(layout.units):
        places = {digit: cells & inside for digit, cells in enumerate(position.places)}
        for digits, cells in confined(places, size, size):
            targets = layout.any_digit_at(cells) & ~layout.digits_at(digits, cells)
            if targets & position.candidates:
                truths = tuple(layout.digit_at(digit, inside) for digit in bits(digits))
                yield Finding(truths, targets, partial(_describe_hidden, digits, cells, unit))


def fish(position: Position, size: int, kind: str = "plain") -> Iterator[Finding]:
    """Yield `size` rows whose places for a digit lie in `size` columns, or the other way round.

    Each row needs the digit in another of the columns, so the rest of those columns can't have it.

    The `kind` "finned" or "sashimi" has further places in one box, the fin. Either the fin has the
    digit or the fish holds, so only what both rule out goes. In a sashimi, one of the rows has
    fewer than two places outside the fin.
    """
    for digit, places in enumerate(position.places):
        found = _fish(position.layout, digit, places, size, kind != "plain")
        yield from (finding for its_kind, finding in found if its_kind == kind)


@lru_cache(maxsize=512)  # Most steps leave most digits alone.
def _fish(
    layout: Layout, digit: int, places: int, size: int, finned: bool
) -> list[tuple[str, Finding]]:
    """Return each fish of one digit that removes something, with its kind."""
    found, side, units = [], layout.size, layout.units
    for base_kind, cover_kind in ((ROW, COLUMN), (COLUMN, ROW)):
        crossing = {base_kind * side + n: 0 for n in range(side)}
        for cell in bits(places):
            homes = layout.rules.houses_of[cell]
            crossing[homes[base_kind]] |= 1 << homes[cover_kind]
        crossing = {line: covers for line, covers in crossing.items() if covers.bit_count() > 1}
        fin_room = (layout.shape.box_columns if base_kind == ROW else layout.shape.box_rows) - 1
        for bases, touched in confined(crossing, size, size + fin_room if finned else size):
            if finned and touched.bit_count() <= size:
                continue
            body = union(units[base] for base in bits(bases))
            for covers in _covers(layout, body & places, touched, size) if finned else [touched]:
                net = union(units[cover] for cover in bits(covers))
                fins, targets = body & places & ~net, layout.digit_at(digit, net & ~body)
                targets &= layout.ruled_out_by(layout.digit_at(digit, fins))
                if targets & layout.digit_at(digit, places):
                    thin = any((units[b] & places & net).bit_count() < 2 for b in bits(bases))
                    truths = tuple(layout.digit_at(digit, units[base]) for base in bits(bases))
                    describe = partial(_describe_fish, digit, bases, covers, fins)
                    kind = "plain" if not fins else "sashimi" if thin else "finned"
                    found.append((kind, Finding(truths, targets, describe)))
    return found


def _covers(layout: Layout, cells: int, touched: int, size: int) -> set[int]:
    """Return the masks of `size` of the `touched` lines that cover the cells, but for one box's."""
    choices: set[int] = set()
    cover_kind, homes = lowest_bit(touched) // layout.size, layout.rules.houses_of
    for box in {homes[cell][BOX] for cell in bits(cells)}:
        needed = union(1 << homes[cell][cover_kind] for cell in bits(cells & ~layout.units[box]))
        if (room := size - needed.bit_count()) >= 0:
            spare = {line: 1 << line for line in bits(touched & ~needed)}
            choices.update(needed | more for more, _ in confined(spare, room, room))
    return choices


def _describe_locked(digit: int, home: int, other: int, position: Position) -> str:
    cells = position.cell_names(position.places[digit] & position.layout.units[home])
    return (
        f"In {position.unit_name(home)}, {position.symbols[digit]} fits only in {cells}, which "
        f"also lie in {position.unit_name(other)}. So the rest of {position.unit_name(other)} "
        "can't have it."
    )


def _describe_naked(cells: int, homes: list[int], position: Position) -> str:
    digits, where = position.digit_names(position.digits_in(cells)), map(position.unit_name, homes)
    return (
        f"{position.cell_names(cells)} can hold only {digits}. Between them they use those digits "
        f"up in {' and '.join(where)}."
    )


def _describe_hidden(digits: int, cells: int, unit: int, position: Position) -> str:
    return (
        f"In {position.unit_name(unit)}, the digits {position.digit_names(digits)} fit only in "
        f"{position.cell_names(cells)}, which leaves no room there for any other digit."
    )


def _describe_fish(digit: int, bases: int, covers: int, fins: int, position: Position) -> str:
    symbol, across = position.symbols[digit], position.line_names(list(bits(covers)))
    start = f"In {position.line_names(list(bits(bases)))}, the digit {symbol} fits only in {across}"
    if not fins:
        return f"{start}. Those lines need one each, so they take every {symbol} of {across}."
    return (
        f"{start}, or in the fin {position.cell_names(fins)}. Either the fin has the {symbol}, or "
        f"those lines take every {symbol} of {across}. A cell there that sees all the fin loses "
        "either way."
    )

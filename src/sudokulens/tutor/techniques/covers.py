"""n truths whose candidates all lie within n other sets use those sets up.

Each truth takes one candidate, and each set holds at most one, so none is left for a candidate of
those sets outside the truths. That is locked candidates (n = 1), the subsets and the fish.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import Layout, bits, first, union
from sudokulens.tutor.position import Position


def confined(members: dict[int, int], size: int, most: int) -> list[tuple[int, int]]:
    """Each choice of `size` members that hold at most `most` things, and those things."""
    choices = [(0, 0)]
    narrow = [(1 << key, held) for key, held in members.items() if 0 < held.bit_count() <= most]
    for _ in range(size if len(narrow) >= size else 0):
        choices = [
            (chosen | bit, things | held)
            for chosen, things in choices
            for bit, held in narrow
            if bit > chosen and (things | held).bit_count() <= most
        ]
    return choices if len(narrow) >= size else []


def locked_candidates(position: Position, from_box: bool) -> Iterator[Finding]:
    layout = position.layout
    for box, line in layout.crossings:
        home, other = (box, line) if from_box else (line, box)
        inside, beyond = layout.units[home], layout.units[other] & ~layout.units[home]
        elsewhere = inside & ~layout.units[other]
        for digit, places in enumerate(position.places):
            if not places & elsewhere and places & beyond and (places & inside).bit_count() > 1:
                tell = partial(_tell_locked, digit, home, other)
                yield Finding((layout.on(digit, inside),), layout.on(digit, beyond), tell)


def naked_subsets(position: Position, size: int) -> Iterator[Finding]:
    layout = position.layout
    for unit in layout.shape.units:
        for cells, digits in confined({cell: position.options[cell] for cell in unit}, size, size):
            homes = layout.units_holding(cells)
            targets = layout.spread(digits, union(layout.units[home] for home in homes) & ~cells)
            if targets & position.alive:
                yield Finding(layout.truths_of(cells), targets, partial(_tell_naked, cells, homes))


def hidden_subsets(position: Position, size: int) -> Iterator[Finding]:
    layout = position.layout
    for unit, inside in enumerate(layout.units):
        places = {digit: cells & inside for digit, cells in enumerate(position.places)}
        for digits, cells in confined(places, size, size):
            targets = layout.whole(cells) & ~layout.spread(digits, cells)
            if targets & position.alive:
                truths = tuple(layout.on(digit, inside) for digit in bits(digits))
                yield Finding(truths, targets, partial(_tell_hidden, digits, cells, unit))


def fish(position: Position, size: int, kind: str = "plain") -> Iterator[Finding]:
    """With fins, either a fin holds or the fish does, so only what both rule out goes."""
    for digit, places in enumerate(position.places):
        found = _fish(position.layout, digit, places, size, kind != "plain")
        yield from (finding for its_kind, finding in found if its_kind == kind)


@lru_cache(maxsize=512)  # Most steps leave most digits alone.
def _fish(
    layout: Layout, digit: int, places: int, size: int, finned: bool
) -> list[tuple[str, Finding]]:
    found, side, units = [], layout.size, layout.units
    for base_start, cover_start in ((0, side), (side, 0)):
        crossing = {base_start + n: 0 for n in range(side)}
        for cell in bits(places):
            homes = layout.shape.units_of[cell]
            crossing[homes[base_start > 0]] |= 1 << homes[cover_start > 0]
        crossing = {line: covers for line, covers in crossing.items() if covers.bit_count() > 1}
        fin_room = (layout.shape.box_rows if base_start else layout.shape.box_columns) - 1
        for bases, touched in confined(crossing, size, size + finned * fin_room):
            if finned and touched.bit_count() <= size:
                continue
            body = union(units[base] for base in bits(bases))
            for covers in _covers(layout, body & places, touched, size) if finned else [touched]:
                net = union(units[cover] for cover in bits(covers))
                fins, targets = body & places & ~net, layout.on(digit, net & ~body)
                targets &= layout.against(layout.on(digit, fins))
                if targets & layout.on(digit, places):
                    thin = any((units[b] & places & net).bit_count() < 2 for b in bits(bases))
                    truths = tuple(layout.on(digit, units[base]) for base in bits(bases))
                    tell = partial(_tell_fish, digit, bases, covers, fins)
                    kind = "plain" if not fins else "sashimi" if thin else "finned"
                    found.append((kind, Finding(truths, targets, tell)))
    return found


def _covers(layout: Layout, cells: int, touched: int, size: int) -> set[int]:
    """The choices of `size` lines that leave over only cells of one box."""
    choices: set[int] = set()
    across, homes = first(touched) >= layout.size, layout.shape.units_of
    for box in {homes[cell][2] for cell in bits(cells)}:
        needed = union(1 << homes[cell][across] for cell in bits(cells & ~layout.units[box]))
        if (room := size - needed.bit_count()) >= 0:
            spare = {line: 1 << line for line in bits(touched & ~needed)}
            choices.update(needed | more for more, _ in confined(spare, room, room))
    return choices


def _tell_locked(digit: int, home: int, other: int, position: Position) -> str:
    cells = position.cells(position.places[digit] & position.layout.units[home])
    return (
        f"In {position.unit(home)}, {position.symbols[digit]} fits only in {cells}, which also lie "
        f"in {position.unit(other)}. So the rest of {position.unit(other)} can't have it."
    )


def _tell_naked(cells: int, homes: list[int], position: Position) -> str:
    digits, where = position.digits(position.digits_in(cells)), map(position.unit, homes)
    return (
        f"{position.cells(cells)} can hold only {digits}. Between them they use those digits up in "
        f"{' and '.join(where)}."
    )


def _tell_hidden(digits: int, cells: int, unit: int, position: Position) -> str:
    return (
        f"In {position.unit(unit)}, the digits {position.digits(digits)} fit only in "
        f"{position.cells(cells)}, which leaves no room there for any other digit."
    )


def _tell_fish(digit: int, bases: int, covers: int, fins: int, position: Position) -> str:
    symbol, across = position.symbols[digit], position.lines(list(bits(covers)))
    start = f"In {position.lines(list(bits(bases)))}, the digit {symbol} fits only in {across}"
    if not fins:
        return f"{start}. Those lines need one each, so they take every {symbol} of {across}."
    return (
        f"{start}, or in the fin {position.cells(fins)}. Either the fin has the {symbol}, or those "
        f"lines take every {symbol} of {across}. A cell there that sees all the fin loses "
        "either way."
    )

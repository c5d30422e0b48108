"""The law of leftovers, for irregular regions.

Some lines hold every digit as often as the same number of regions does. Take away the cells that
both have. So the cells that only the lines have (the innies) hold the same digits as those that
only the regions have (the outies), each as often.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudokulens.tutor.areas import bands
from sudokulens.tutor.finding import Finding, Leftovers, shortest_first
from sudokulens.tutor.layout import Layout, lowest_bit
from sudokulens.tutor.position import Position

_MOST_CELLS = 6  # on each side
_FOR_A_CELL = 0.1  # added to the rating, for each after the first on a side


def law_of_leftovers(position: Position) -> list[Finding]:
    """Return what either side of some leftovers tells about the other."""
    return shortest_first(
        finding._replace(
            length=each.innies.bit_count(),
            extra_rating=_FOR_A_CELL * (each.innies.bit_count() - 1),
            leftovers=(each,),
            where=each.lines + each.regions,
        )
        for each in _leftovers(position.layout)
        for one, other in ((each.innies, each.outies), (each.outies, each.innies))
        for finding in _findings(position, each, one, other)
    )


@lru_cache(maxsize=4)
def _leftovers(layout: Layout) -> list[Leftovers]:
    """Return the small leftovers of each band, with the regions that lie most within it."""
    found: dict[int, Leftovers] = {}
    for lines in bands(layout):
        band = layout.cells_in(lines)
        shares = {region: (layout.houses[region] & band).bit_count() for region in layout.blocks}
        regions = sorted(sorted(shares, key=shares.__getitem__, reverse=True)[: len(lines)])
        cells = layout.cells_in(regions)
        if 0 < (band & ~cells).bit_count() <= _MOST_CELLS:
            each = Leftovers(lines, tuple(regions), band & ~cells, cells & ~band)
            found.setdefault(band ^ cells, each)
    return list(found.values())


def _findings(position: Position, each: Leftovers, one: int, other: int) -> Iterator[Finding]:
    """Yield what the side `one` tells about the `other`.

    A digit that is placed more often in the first must come again in the other. One that is placed
    as often, and has no further place in the first, can't.
    """
    layout, barred = position.layout, 0
    for digit, places in enumerate(position.places):
        if not places & other:
            continue
        placed = layout.cells_with(digit, position.placed)
        if (placed & one).bit_count() > (placed & other).bit_count():
            node = layout.digit_at(digit, places & other)
            is_single = node.bit_count() == 1
            targets = 0 if is_single else layout.ruled_out_by(node)
            if is_single or targets & position.candidates:
                truths = layout.truths_of(other & position.empty)
                describe = partial(_describe_needed, each, placed & one, node)
                yield Finding(truths, targets, describe, node if is_single else 0)
        elif not places & one:
            barred |= 1 << digit
    if barred:
        describe = partial(_describe_barred, each, one, barred)
        targets = layout.digits_at(barred, other & position.empty)
        yield Finding(layout.truths_of(one & position.empty), targets, describe)


def _law(each: Leftovers, position: Position) -> str:
    verb = "hold the same digits" if each.innies.bit_count() > 1 else "holds the same digit"
    return (
        f"Compare {position.house_names(each.lines)} with {position.house_names(each.regions)}. "
        f"They differ in a few cells, so {position.cell_names(each.innies)} {verb} as "
        f"{position.cell_names(each.outies)}."
    )


def _describe_needed(each: Leftovers, filled: int, node: int, position: Position) -> str:
    symbol = position.symbol(lowest_bit(node))
    return (
        f"{_law(each, position)} To match the {symbol} in {position.cell_names(filled)}, "
        f"{position.clause(node)}."
    )


def _describe_barred(each: Leftovers, side: int, digits: int, position: Position) -> str:
    which = "first" if side == each.innies else "second"
    is_placed = position.layout.digits_at(digits, side) & position.placed
    return (
        f"{_law(each, position)} The {which} side has no place for "
        f"{'another ' * bool(is_placed)}{position.digit_names(digits, 'or')}, so neither has the "
        "other."
    )

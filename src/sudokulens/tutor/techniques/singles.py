"""Singles: where a truth has one candidate left, that candidate is true."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import bits, lowest_bit
from sudokulens.tutor.position import Position

FOR_A_LINE = 0.3  # added to the rating, since a hidden single is easier to see in a box


def full_houses(position: Position) -> Iterator[Finding]:
    """Yield the last empty cell of a house. It must take the one digit that the house lacks."""
    layout = position.layout
    for house, cells in enumerate(layout.houses):
        if (last := cells & position.empty).bit_count() == 1:
            placed = layout.any_digit_at(last) & position.candidates
            truth = layout.digit_at(lowest_bit(placed) // layout.cell_count, cells)
            yield Finding(
                (truth,), 0, partial(_describe_full_house, house, lowest_bit(placed)), placed
            )


def hidden_singles(position: Position) -> Iterator[Finding]:
    """Yield a digit's last place in a house, the blocks first. The house needs it somewhere."""
    for truth, (_, house) in position.layout.house_truths.items():
        if (left := truth & position.candidates).bit_count() == 1:
            in_a_line = house not in position.layout.blocks
            describe = partial(_describe_hidden, house, lowest_bit(left))
            yield Finding(
                (truth,), 0, describe, left, length=in_a_line, extra_rating=FOR_A_LINE * in_a_line
            )


def naked_singles(position: Position) -> Iterator[Finding]:
    """Yield a cell's last candidate. The cell needs some digit."""
    for truth in position.layout.cell_truths:
        if (left := truth & position.candidates).bit_count() == 1:
            yield Finding((truth,), 0, partial(_describe_naked, lowest_bit(left)), left)


def _describe_full_house(house: int, placed: int, position: Position) -> str:
    cell, symbol = position.cell_name(placed), position.symbol(placed)
    return f"{cell} is the last empty cell of {position.name_of(house)}, which lacks only {symbol}."


def _describe_hidden(house: int, placed: int, position: Position) -> str:
    """Return the argument, which names few placed digits: each time, the one that blocks most."""
    layout, symbol = position.layout, position.symbol(placed)
    digit, cell = divmod(placed, layout.cell_count)
    rest, blockers = layout.houses[house] & position.empty & ~(1 << cell), 0
    others = list(bits(layout.cells_with(digit, position.placed)))
    while others:
        best = max(others, key=lambda other: (layout.peers[other] & rest).bit_count())
        if not layout.peers[best] & rest:
            break
        rest, blockers = rest & ~layout.peers[best], blockers | 1 << best
    names = position.cell_names(blockers)
    if blockers.bit_count() > 1:
        blocked = f"the {symbol}s in {names} rule out the rest"
    else:
        blocked = f"the {symbol} in {names} rules out the rest"
    removed = f"{symbol} is no longer a candidate in {position.cell_names(rest)}"
    reasons = [reason for reason, applies in ((removed, rest), (blocked, blockers)) if applies]
    why = ", and ".join(reasons) or "the other cells are filled"
    return (
        f"In {position.name_of(house)}, {symbol} fits only in {position.cell_name(placed)}: {why}."
    )


def _describe_naked(placed: int, position: Position) -> str:
    layout = position.layout
    digit, cell = divmod(placed, layout.cell_count)
    others = (other for other in range(layout.size) if other != digit)
    removed = sum(
        1 << d for d in others if not layout.cells_with(d, position.placed) & layout.peers[cell]
    )
    rules = layout.rules
    kinds = Counter(rules.houses[house].kind for house in rules.houses_of[cell])
    groups = [kind + "s" * (count > 1) for kind, count in kinds.items()]
    why = f"its {listed(groups + ['cage'] * (cell in rules.cage_of))} hold every other digit"
    if removed.bit_count() == layout.size - 1:
        why = "it has lost every other candidate"
    elif removed:
        why = f"it has lost {position.digit_names(removed)}, and {why}"
    return f"{position.cell_name(placed)} can only be {position.symbol(placed)}: {why}."

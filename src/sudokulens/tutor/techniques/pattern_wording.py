"""The words for the chains and sets that players know by name, each in its own terms."""

from __future__ import annotations

from collections.abc import Sequence
from string import ascii_uppercase

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Stage
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.chain_wording import link_stages
from sudokulens.tutor.techniques.links import Chain

# How two links on one digit are introduced, and what their inner and their outer ends are called.
_TWO_LINKS = {
    "Skyscraper": ("{} are the towers, with two places each for {}", "Their feet", "a top"),
    "2-String Kite": ("{} are the strings, each with its {} at one end", "Two ends", "a loose end"),
    "Turbot Fish": ("{} each have their {} at one of two ends", "The inner ends", "an outer end"),
}
_RING = "They see each other too, so a cell that sees both ends of any link can't have its digit."


def two_links(name: str, chain: Chain, is_loop: bool, position: Position) -> str:
    """Return the argument of a Skyscraper, a 2-String Kite, an Empty Rectangle or a Turbot Fish."""
    if name == "Empty Rectangle" and not is_loop:
        return _empty_rectangle(chain, position)
    (one, other), symbol = chain, _symbol(chain[0].start, position)
    opening, inner, outer = _TWO_LINKS.get(name, _TWO_LINKS["Turbot Fish"])
    houses = position.house_names([one.house or 0, other.house or 0])
    a, b, c, d = (_node(node, position) for link in chain for node in link[:2])
    start = (
        f"{opening.format(houses[0].upper() + houses[1:], symbol)}. "
        f"{inner}, {b} and {c}, {_meeting(one.end | other.start, position)}"
    )
    if is_loop:
        return (
            f"{start}, and {a} and {d} {_meeting(one.start | other.end, position)}. So each pair "
            f"has one {symbol}, and a cell that sees a whole pair can't."
        )
    return (
        f"{start}, so at most one is {symbol}. So {outer}, {a} or {d}, is {symbol}, and a cell "
        "that sees both can't be."
    )


def _empty_rectangle(chain: Chain, position: Position) -> str:
    line, bent = chain
    symbol, block = _symbol(line.start, position), position.name_of(bent.house or 0)
    near, far = _arms(chain, position)
    outer, inner = _node(line.start, position), _node(line.end, position)
    house = position.name_of(line.house or 0)
    return (
        f"In {block}, every {symbol} lies in {near} or {far}. In {house}, "
        f"{symbol} is in {outer} or {inner}. If {inner}, then {block} has its {symbol} in {far}. "
        f"So a cell that sees both {outer} and that arm can't be {symbol}."
    )


def _arms(chain: Chain, position: Position) -> list[str]:
    """Return the names of an Empty Rectangle's two arms: their lines, or else their cells."""
    layout, (line, bent), names = position.layout, chain, []
    removed = layout.ruled_out_by(line.start) & layout.ruled_out_by(bent.end) & position.candidates
    for arm, beyond in ((bent.start, line.end), (bent.end, removed)):
        lines = [h for h in layout.houses_holding(layout.cells_of(arm | beyond)) if h != bent.house]
        names.append(position.name_of(lines[0]) if lines else _node(arm, position))
    return names


def dual_kite(one: Chain, other: Chain, position: Position) -> str:
    """Return the argument of two kites whose inner ends are in the same cells."""
    knot = " and ".join(_node(node, position) for node in (one[0].end, one[1].start))
    first, second = (
        f"{_node(row.start, position)} or {_node(column.end, position)} is "
        f"{_symbol(row.start, position)}"
        for row, column in (one, other)
    )
    return (
        f"Two kites have their inner ends in {knot}, which "
        f"{_meeting(one[0].end | one[1].start, position)}. Each needs its digit at a loose end: "
        f"{first}, and {second}. A cell that sees such a pair loses that digit."
    )


def dual_empty_rectangle(one: Chain, other: Chain, position: Position) -> str:
    """Return the argument of two Empty Rectangles that go through the same arms, one each way."""
    symbol, block = _symbol(one[0].start, position), position.name_of(one[1].house or 0)
    near, far = _arms(one, position)
    start = f"In {block}, every {symbol} lies in {near} or {far}."
    (a, b), (c, d) = ([_node(node, position) for node in line[:2]] for line, _ in (one, other))
    first, second = (position.name_of(line.house or 0) for line, _ in (one, other))
    if a == c:
        return (
            f"{start} Unless {a} is {symbol}, {first} puts {symbol} in {b} and {second} puts it in "
            f"{d}, which leaves {block} none. So {a} is {symbol}, and they are not."
        )
    return (
        f"{start} With {first}, that puts {symbol} in {a} or on the second arm. With {second}, it "
        f"is in {c} or on the first. A cell that sees both places of either pair can't be {symbol}."
    )


def xy_wing(chain: Chain, is_loop: bool, position: Position) -> str:
    one, pivot, other = chain
    x, y, z = (_symbol(node, position) for node in (pivot.start, pivot.end, one.start))
    ending = _RING if is_loop else f"So one wing is {z}, and a cell that sees both can't be."
    return (
        f"The pivot {_node(pivot.start, position)} is {x} or {y}. If it is {x}, the wing "
        f"{position.clause(one.start)}. If it is {y}, the wing {position.clause(other.end)}. "
        f"{ending}"
    )


def w_wing(chain: Chain, is_loop: bool, position: Position) -> str:
    one, middle, other = chain
    x, y = _symbol(one.end, position), _symbol(one.start, position)
    a, b, c, d = (_node(node, position) for node in (one.end, other.start, *middle[:2]))
    ending = f". {_RING}" if is_loop else f", and a cell that sees both can't be {y}."
    return (
        f"The wings {a} and {b} are each {x} or {y}. In {position.name_of(middle.house or 0)}, {x} "
        f"is in {c} or {d}, and each sees a wing. So one wing is {y}{ending}"
    )


def remote_pair(chain: Chain, is_loop: bool, position: Position) -> str:
    cells = [_node(link.start, position) for link in chain]
    digits = " or ".join(sorted(_symbol(node, position) for node in chain[0][:2]))
    ending = _RING if is_loop else "A cell that sees both has neither."
    return (
        f"Each of {', '.join(cells)} is {digits} and sees the next, so the digits alternate. "
        f"The ends hold one each. {ending}"
    )


def xyz_wing(pivot: int, wings: Sequence[int], z: int, position: Position) -> str:
    options, symbol = position.options, position.symbols[z]
    cases = (
        f"If it is {position.digit_names(options[wing] ^ 1 << z)}, the wing "
        f"{position.cell_name(wing)} is {symbol}."
        for wing in wings
    )
    return (
        f"The pivot {position.cell_name(pivot)} is {position.digit_names(options[pivot], 'or')}. "
        f"{' '.join(cases)} So one of those three cells is {symbol}, and a cell that sees them all "
        "can't be."
    )


def wxyz_wing(cells: int, repeatable: int, position: Position) -> str:
    """`repeatable` has the digit, if any, whose places in these cells don't all see each other."""
    digits = position.digit_names(position.digits_in(cells))
    start = f"{position.cell_names(cells)} have only {digits}."
    if not repeatable:
        return (
            f"{start} None can be there twice, as its places see each other. So all four are "
            "there, and a cell that sees all the places of one can't have it."
        )
    z = position.digit_names(repeatable)
    return (
        f"{start} Only {z} can be there twice, and three digits can't fill four cells. So one of "
        f"them is {z}, and a cell that sees all their {z}s can't be."
    )


def linked_sets(chain: Chain, is_loop: bool, targets: int, position: Position) -> str:
    """Return the summary of an ALS-XZ, an ALS-XY-Wing or an ALS Chain."""
    x, last = _symbol(chain[0].end, position), ascii_uppercase[len(chain) - 1]
    a, b = _set("A", chain[0].within, position), _set(last, chain[-1].within, position)
    if is_loop:
        return (
            f"Sets {a} and {b} each have one digit too many. Only one can hold {x}, and only one "
            f"{_symbol(chain[0].start, position)}. So each takes one of those, and needs all its "
            "other digits."
        )
    result = f"So {_must_be(targets, position)} in A or {last}."
    if len(chain) == 2:
        return (
            f"Sets {a} and {b} each have one digit too many. Only one can hold {x}, and the other "
            f"needs all the rest of its digits. {result}"
        )
    if len(chain) == 3:
        return (
            f"The pivot, set {_set('B', chain[1].within, position)}, holds {x} or "
            f"{_symbol(chain[1].end, position)}. That takes a digit from set {a} or {b}, which "
            f"then needs all its others. {result}"
        )
    digits = listed(_symbol(link.end, position) for link in chain[:-1])
    return (
        f"{len(chain)} sets, each with one digit too many, lead from {a} to {b}. They are linked "
        f"by {digits} in turn. {result}"
    )


def linked_sets_stages(
    chain: Chain, is_loop: bool, targets: int, position: Position
) -> list[Stage]:
    """Return a stage for each set, and one for what they show."""
    last = ascii_uppercase[len(chain) - 1]
    if is_loop:
        x, y = (_symbol(node, position) for node in (chain[0].end, chain[0].start))
        ending = (
            f"That keeps {y} out of A, and the same works the other way round. So one set has {x}, "
            f"the other has {y}, and each needs all its other digits."
        )
    else:
        ending = f"So {sure_digits(chain[0].start, targets, f'A or {last}', position)}"
    return [*link_stages(chain, position), Stage(ending, 2 * len(chain) - 1 + is_loop)]


def sure_digits(node: int, targets: int, sets: str, position: Position) -> str:
    """Return words that say that `node`'s digit is in one of the `sets`, as are other targets'."""
    digit = lowest_bit(node) // position.layout.cell_count
    symbol, others = position.symbols[digit], _digits(targets, position) & ~(1 << digit)
    text = f"{symbol} is in {sets}, and a cell that sees all their {symbol}s can't be {symbol}."
    return f"{text} The same goes for {position.digit_names(others)}." if others else text


def _must_be(targets: int, position: Position) -> str:
    digits = _digits(targets, position)
    return f"{position.digit_names(digits)} must{' each' * (digits.bit_count() > 1)} be"


def _digits(targets: int, position: Position) -> int:
    removed = bits(targets & position.candidates)
    return union(1 << each // position.layout.cell_count for each in removed)


def _set(letter: str, candidates: int, position: Position) -> str:
    """Return a short name such as `A (3 cells of row 1)`. The stages list the cells."""
    cells = position.layout.cells_of(candidates)
    if cells.bit_count() <= 2:
        return f"{letter} ({position.cell_names(cells)})"
    group = position.name_of(position.layout.groups_holding(cells)[0])
    return f"{letter} ({cells.bit_count()} cells of {group})"


def _meeting(candidates: int, position: Position) -> str:
    groups = position.layout.groups_holding(position.layout.cells_of(candidates))
    return f"share {position.name_of(groups[0])}" if groups else "see each other"


def _node(node: int, position: Position) -> str:
    return "/".join(map(position.cell_name, bits(node)))


def _symbol(node: int, position: Position) -> str:
    return position.symbol(lowest_bit(node))

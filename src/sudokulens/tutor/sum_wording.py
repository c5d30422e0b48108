"""Sentences about sums, which all the techniques for cages share.

With `brief`, a function only states a sum, and leaves out why it holds and its many combinations.
"""

from __future__ import annotations

from sudokulens.puzzle.combinations import values_in_mask
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.fillings import fillings
from sudokulens.tutor.layout import bits, lowest_bit
from sudokulens.tutor.position import Position
from sudokulens.tutor.sums import Sum, still_needed

_MOST_LISTED = 6  # combinations
_MOST_CAGES_NAMED = 4


def reason_for(each: Sum, position: Position, brief: bool) -> str:
    """Return the sentences that say what the sum is, and why."""
    if brief:
        why = f"By the rule of {position.layout.rules.house_total}, " * bool(each.houses)
        return f"{why}{equation(each, position)}."
    layout, cells = position.layout, position.cell_names(each.added)
    is_begun = bool(layout.cells_in(each.cages) & ~position.empty)
    if each.side == "cage":
        cage = _capital(position.name_of(each.cages[0]))
        return f"{cage} {'still ' * is_begun}needs {each.total} from {cells}."
    whole, left = layout.rules.house_total * len(each.houses), still_needed(position, each.houses)
    verb = "add" if len(each.houses) > 1 else "adds"
    start = f"{_capital(position.house_names(each.houses))} {verb} up to {whole}"
    start += "." if left == whole else f", of which {left} is left for the empty cells."
    cages, taken = _cages(each, position), still_needed(position, each.cages)
    ending = "s" * (len(each.cages) == 1)
    need = f"{'still ' * is_begun}need{ending} {taken}"
    if each.side == "innies":
        return f"{start} {cages} {need} there. That leaves {each.total} for {cells}."
    if each.side == "outies":
        return (
            f"{start} {cages} cover{ending} all that, and {need}. That puts {each.total} in "
            f"{cells}, outside."
        )
    return (
        f"{start} {cages} {need}, leave{ending} out {cells}, and stick{ending} out at "
        f"{position.cell_names(each.subtracted)}. So {equation(each, position)}."
    )


def equation(each: Sum, position: Position) -> str:
    """Return the sum as `r1c1 + r1c2 = 7`, or as `r1c1 = r4c1 + 2`."""
    added, subtracted = (
        [position.cell_name(cell) for cell in bits(side)] for side in (each.added, each.subtracted)
    )
    if each.total:
        (subtracted if each.total > 0 else added).append(str(abs(each.total)))
    return f"{' + '.join(added)} = {' + '.join(subtracted)}"


def combination_names(combinations: int, last: str = "or") -> str:
    """Return a set of combinations as `1+9, 2+8 or 3+7`."""
    ordered = sorted(map(values_in_mask, bits(combinations)))
    return listed(("+".join(map(str, values)) for values in ordered), last)


def with_combinations(each: Sum, position: Position, brief: bool) -> str:
    """Return `reason_for` a sum whose cells differ, and a sentence on its combinations."""
    found = fillings(position.layout, each, position.candidates).combinations
    if brief and found.bit_count() > 1:
        return reason_for(each, position, brief)
    if found.bit_count() == 1:
        which = f"Only {combination_names(found)} fits."
    elif found.bit_count() <= _MOST_LISTED:
        which = f"Only {combination_names(found, 'and')} fit."
    else:
        which = f"{found.bit_count()} combinations fit."
    return f"{reason_for(each, position, brief)} {which}"


def without_digits(each: Sum, digits: int, position: Position, brief: bool) -> str:
    """Return `with_combinations` and, if there are several, that none has one of these digits."""
    start = with_combinations(each, position, brief)
    if fillings(position.layout, each, position.candidates).combinations.bit_count() == 1:
        return start
    none = "No combination that fits" if brief else "None"
    return f"{start} {none} has {position.digit_names(digits, 'or')}."


def about_unused(each: Sum, position: Position, brief: bool) -> str:
    """Return the argument against the candidates that no filling of the sum uses."""
    layout = position.layout
    found = fillings(layout, each, position.candidates)
    lost = sum(1 << d for d in range(layout.size) if layout.cells_with(d, found.unused))
    if found.combinations and not lost & found.possible:
        return without_digits(each, lost, position, brief)
    example = lowest_bit(found.unused)
    digit, cell = divmod(example, layout.cell_count)
    others, rest = each.cells ^ 1 << cell, each.total - digit - 1
    names = position.cell_names(others)
    if each.subtracted:
        why = f"no candidates of {names} would balance that"
    elif rest <= 0:
        why = f"nothing would be left for {names}"
    elif others.bit_count() == 1:
        why = f"{names} would have to be {rest}, which it can't"
    else:
        why = f"{names} could not make the other {rest}"
    supposed = f"If {position.cell_name(cell)} were {position.symbol(example)}"
    more = " Others fail in the same way." * (found.unused.bit_count() > 1)
    return f"{reason_for(each, position, brief)} {supposed}, {why}.{more}"


def _cages(each: Sum, position: Position) -> str:
    """Return the subject of a sentence about the cages from which a sum follows."""
    if len(each.cages) == 1:
        return _capital(position.name_of(each.cages[0]))
    if len(each.cages) > _MOST_CAGES_NAMED:
        how = {"innies": "wholly inside", "outies": "that reach in", "both": "mostly inside"}
        is_begun = position.layout.cells_in(each.houses) & ~position.empty
        return f"The {len(each.cages)} {'unfinished ' * bool(is_begun)}cages {how[each.side]}"
    firsts = (lowest_bit(position.layout.groups[cage]) for cage in each.cages)
    return f"The cages at {listed(map(position.cell_name, firsts))}"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]

"""Solves a puzzle, and says in a sentence why it has no single answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sudokulens.puzzle.board import Puzzle, text_of, values_of
from sudokulens.puzzle.combinations import combinations_for, mask_of_values
from sudokulens.puzzle.houses import House
from sudokulens.puzzle.results import Reading, Status, Verdict
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.engine import by_bands, marks_as_clues, search

BUDGET_SPENT = "The search spent its budget of guesses before it could tell."
_EXPLAINING_BUDGET = _SUGGESTING_BUDGET = 1_000
# The rules that a paper may state in its heading alone.
_UNMARKED_RULES = {
    "diagonal": "both diagonals hold each digit once",
    "windows": "the windows of a windoku hold each digit once",
    "diagonal,windows": "both diagonals and the windows of a windoku hold each digit once",
}


class Fault(NamedTuple):
    """Filled cells that can't stand together in a house or a cage."""

    group: House | Cage
    cells: list[int]


def verdict(puzzle: Puzzle) -> Verdict:
    """Return the status of the clues, with their only solution or the reason why there is none.

    A Sukaku's marks are among its clues.
    """
    if (found := by_bands(puzzle)) and found[0]:
        return Verdict("solved", None, found[0])
    allowed = marks_as_clues(puzzle)
    return replace(_verdict_by_search(puzzle, allowed), marks_are_clues=bool(allowed))


def _verdict_by_search(puzzle: Puzzle, allowed: list[int] | None) -> Verdict:
    rules, clues = puzzle.all_rules, values_of(puzzle.givens, puzzle.symbols)
    outcome = search(rules, clues, allowed=allowed)
    if solution := outcome.only_solution:
        return Verdict("solved", None, text_of(solution, puzzle.symbols))
    if not outcome.finished:
        return Verdict("timeout", f"{BUDGET_SPENT} It made {outcome.guesses:,}.", None)
    if outcome.solutions:
        pairs = enumerate(zip(*outcome.solutions, strict=True))
        cells = rules.shape.in_words(cell for cell, (one, other) in pairs if one != other)
        basis = "The clues and the pencil marks" if allowed else "The clues"
        reason = f"{basis} allow more than one solution: two of them differ in {cells}."
    elif allowed:
        reason = "The digits alone allow several solutions, but none of them fits the pencil marks."
    else:
        return Verdict("unsolvable", _why_unsolvable(puzzle, clues), None)
    if suggested := rules_that_settle(puzzle):
        reason += f" {advice_on(suggested)}"
    status: Status = "multiple" if outcome.solutions else "unsolvable"
    return Verdict(status, reason, None, suggested_rules=suggested)


def rules_that_settle(puzzle: Puzzle) -> str | None:
    """Return the value of `--rules` under which the clues have exactly one solution, or None."""
    clues = values_of(puzzle.givens, puzzle.symbols)
    for names in _UNMARKED_RULES:
        rules = StatedRules.parse(names).applied_to(puzzle.all_rules)
        is_new = rules != puzzle.all_rules
        if is_new and search(rules, clues, budget=_SUGGESTING_BUDGET).only_solution:
            return names
    return None


def advice_on(suggested: str) -> str:
    """Return the sentence for what `rules_that_settle` found."""
    return f"{settled_if(suggested)}: if that is this puzzle's rule, add --rules {suggested}."


def settled_if(suggested: str) -> str:
    """Return the start of that sentence, which names no option of the command line."""
    return f"There is exactly one solution if {_UNMARKED_RULES[suggested]}"


def clashes(rules: Rules, values: Sequence[int]) -> list[Fault]:
    """Return a fault for each value that a house or a cage holds more than once."""
    found = []
    for group in rules.groups:
        places: dict[int, list[int]] = {}
        for cell in group.cells:
            if values[cell]:
                places.setdefault(values[cell], []).append(cell)
        found += [Fault(group, cells) for cells in places.values() if len(cells) > 1]
    return found


def wrong_sums(rules: Rules, values: Sequence[int]) -> list[Fault]:
    """Return a fault for each cage whose filled cells leave it no way to make its sum."""
    found = []
    for cage in rules.cages:
        filled = [cell for cell in cage.cells if values[cell]]
        held = mask_of_values(values[cell] for cell in filled)
        if cage.sum is not None and held.bit_count() == len(filled):  # Else it is a clash.
            ways = combinations_for(rules.shape.size, len(cage.cells), cage.sum)
            found += [] if any(way & held == held for way in ways) else [Fault(cage, filled)]
    return found


def faults(rules: Rules, values: Sequence[int]) -> list[Fault]:
    """Return every way in which the filled cells break a rule at first sight."""
    return clashes(rules, values) + wrong_sums(rules, values)


def clashing_cells(reading: Reading) -> set[int]:
    """Return the clues that break a rule. Where the rules are in doubt, only lines count."""
    found = faults(reading.all_rules, values_of(reading.givens, reading.symbols))
    if reading.rules_in_doubt:
        found = [fault for fault in found if isinstance(fault.group, House) and fault.group.is_line]
    return {cell for fault in found for cell in fault.cells}


def _why_unsolvable(puzzle: Puzzle, clues: list[int]) -> str:
    rules, in_words = puzzle.all_rules, puzzle.shape.in_words
    if clashing := clashes(rules, clues):
        group, cells = clashing[0]
        reason = (
            f"The clue {puzzle.givens[cells[0]]} is repeated in {rules.name_of(group)}, "
            f"at {in_words(cells)}"
        )
        others = {cell for fault in clashing for cell in fault.cells} - set(cells)
        return f"{reason}; clues also clash at {in_words(others)}." if others else f"{reason}."
    if short := wrong_sums(rules, clues):
        cage, cells = short[0]
        return f"With what stands in {in_words(cells)}, {rules.name_of(cage)} can't make its sum."
    cells = smallest_conflict(rules, clues, [cell for cell, value in enumerate(clues) if value])
    if not cells:
        return f"No solution fits these {'cages' if rules.cages else 'rules'}, whatever the clues."
    also = " and the cages" if rules.cages else ""
    return f"No solution fits all of the clues in {in_words(cells)}{also}."


def smallest_conflict(
    rules: Rules, board: list[int], cells: list[int], allowed: list[int] | None = None
) -> list[int]:
    """Return as few of `cells` as can be found that keep an unsolvable board unsolvable.

    Each is emptied in turn, and stays empty if a small budget of guesses shows that it isn't
    needed. `allowed` is as for `search`.
    """
    kept, budget = board.copy(), _EXPLAINING_BUDGET
    for cell in cells:
        kept[cell] = 0
        outcome = search(rules, kept, limit=1, budget=budget, allowed=allowed)
        budget -= outcome.guesses
        if outcome.solutions or not outcome.finished:
            kept[cell] = board[cell]
    return [cell for cell in cells if kept[cell]]

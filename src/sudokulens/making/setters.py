"""Drafts of a puzzle, and the changes that make one easier or harder."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain
from random import Random
from typing import NamedTuple

from sudokulens.making.cages import Cager, Cells
from sudokulens.making.clues import is_proper, thinned
from sudokulens.making.regions import jigsaw_regions, regions_around
from sudokulens.making.rungs import NAKED
from sudokulens.making.shuffling import in_random_order
from sudokulens.making.singles import Singles
from sudokulens.making.solutions import full_board, random_solution, renamed, varied
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.houses import DIAGONALS, boxes
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import CLASSIC_RULES, Rules
from sudokulens.solvers.engine import COST_OF_CAGES_IN_PYTHON, native, search
from sudokulens.tutor.ladder import LADDER, PLACES
from sudokulens.tutor.rating import Rating

_FILLING_GUESSES = 500
_FREE_REGION_TRIES = 8  # Regions are drawn freely so often, and then around a solution.
_LARGEST_FREE_JIGSAW = 9  # On a larger board, freely drawn regions are seldom filled in time.
_SHARE_AT_ONCE = 0.4  # of a full board's clues
# Where a killer has two solutions, cages are laid anew: once for so many cells of the board.
# After that they are only split, which is sure to end, but leaves cages of one cell.
_CELLS_FOR_A_CHANGE = 3
_CELLS_COMPARED = 3  # to find one in a large cage
_GROUPS_PUT_BACK = 4  # before the clues are thinned again
# A draft whose proof takes the solver more guesses is mostly too hard, so it isn't made.
_GUESSES = {"easy": 8, "medium": 8, "hard": 12, "very hard": 25, "extreme": 80}
# The sizes of a killer's first cages, and of those that are laid anew to make it easier.
_CAGE_SIZES = {
    "easy": ((2, 2, 2, 2, 2, 3), (2, 2, 2, 2, 2, 3)),
    "medium": ((2, 2, 3, 3), (2, 2, 2, 3)),
    "hard": ((2, 2, 3, 3, 4), (2, 2, 2, 3)),
    "very hard": ((2, 3, 3, 4, 4), (2, 2, 2, 3)),
    "extreme": ((3, 3, 4, 4, 5), (2, 2, 2, 3)),
}


class Draft(NamedTuple):
    """A puzzle that may not have the grade that is wished for. An empty cell is 0.

    It is proper, unless it is a killer that the basic techniques are to prove so.
    """

    rules: Rules
    clues: Sequence[int]


def setter_for(wish: Wish, dice: Random) -> ClueSetter | CageSetter | None:
    """Return a setter with new houses and a new solution, or None if this try found none."""
    if not (filled := _filled_houses(wish, dice)):
        return None
    rules, solution = filled
    solution = renamed(dice, wish.shape, varied(dice, rules, solution, _FILLING_GUESSES))
    return (CageSetter if "killer" in wish.kinds else ClueSetter)(wish, dice, rules, solution)


def _filled_houses(wish: Wish, dice: Random) -> tuple[Rules, list[int]] | None:
    shape = wish.shape
    diagonals = DIAGONALS if "diagonal" in wish.kinds else ()
    houses = partial(checked, shape, diagonals=diagonals, windows="windows" in wish.kinds)
    is_jigsaw = "jigsaw" in wish.kinds
    if is_jigsaw and shape.size <= _LARGEST_FREE_JIGSAW:
        for _ in range(_FREE_REGION_TRIES):
            rules = houses(regions=jigsaw_regions(dice, shape))
            if _is_irregular(rules) and (found := random_solution(dice, rules, _FILLING_GUESSES)):
                return rules, found
    rules = houses()
    if rules.is_ordinary:
        found = full_board(dice, shape)
        if is_jigsaw:  # The pattern leaves the boxes too few cells to trade.
            found = varied(dice, rules, found, _FILLING_GUESSES)
    elif not (found := random_solution(dice, rules, _FILLING_GUESSES)):
        return None
    if is_jigsaw:
        rules = houses(regions=regions_around(dice, shape, found))
    return (rules, found) if not is_jigsaw or _is_irregular(rules) else None


def _is_irregular(rules: Rules) -> bool:
    """Return whether no more than a quarter of the regions are plain boxes."""
    plain = {box.cells for box in boxes(rules.shape)}
    return 4 * sum(block.cells in plain for block in rules.blocks) <= len(plain)


def _aim_of(wish: Wish) -> str:
    """Return the difficulty that first drafts should have."""
    needed = LADDER[PLACES[wish.technique]].rating if wish.technique else 0
    return Rating(max(wish.ratings[0], needed), "").difficulty


@cache
def _groups_of(cell_count: int, symmetric: bool) -> list[tuple[int, ...]]:
    """Return, for each cell, the cells whose clues come and go with its own."""
    return [(cell, cell_count - 1 - cell) if symmetric else (cell,) for cell in range(cell_count)]


class ClueSetter:
    """Chooses the clues. In a symmetric puzzle, they come and go in opposite pairs."""

    def __init__(self, wish: Wish, dice: Random, rules: Rules, solution: list[int]) -> None:
        self._dice, self._rules, self.solution = dice, rules, solution
        self._group_of = _groups_of(len(solution), wish.symmetric)
        self._groups = self._group_of[: (len(solution) + 1) // 2 if wish.symmetric else None]
        budget = None if rules is CLASSIC_RULES else _GUESSES[_aim_of(wish)]
        by_search = partial(is_proper, rules, budget=budget)
        self._will_do: Callable[[Sequence[int]], bool] = by_search
        if wish.ratings[1] <= NAKED.number:
            self._will_do = Singles(rules, solution).solve
        elif not native:  # The answers are the same, and the search in Python is much slower.
            singles = Singles(rules, solution)
            self._will_do = lambda clues: singles.solve(clues) or by_search(clues)

    def first(self) -> Draft:
        """Return a draft with no clue to spare."""
        order = in_random_order(self._groups, self._dice)
        # The first can nearly always go, so they are tried all at once.
        leap = int(_SHARE_AT_ONCE * len(order))
        clues = thinned(self.solution, [list(chain(*order[:leap]))], self._will_do)
        return Draft(self._rules, thinned(clues, order[leap * (0 in clues) :], self._will_do))

    def easier(self, draft: Draft, stuck: Sequence[int]) -> Draft:
        """Return the draft with a clue in one of the cells that are `stuck`."""
        return Draft(self._rules, self._with(draft, [self._group_of[self._dice.choice(stuck)]]))

    def harder(self, draft: Draft) -> Draft:
        """Return a draft that may be harder: some clues are put back, so that others can go."""
        groups = in_random_order(self._groups, self._dice)
        old = [group for group in groups if draft.clues[group[0]]]
        new = [group for group in groups if not draft.clues[group[0]]][:_GROUPS_PUT_BACK]
        return Draft(self._rules, thinned(self._with(draft, new), old + new, self._will_do))

    def _with(self, draft: Draft, groups: Sequence[Sequence[int]]) -> list[int]:
        clues = list(draft.clues)
        for group in groups:
            for cell in group:
                clues[cell] = self.solution[cell]
        return clues


class CageSetter:
    """Chooses the cages of a killer, which has no clues."""

    def __init__(self, wish: Wish, dice: Random, rules: Rules, solution: list[int]) -> None:
        self._dice, self._houses, self.solution = dice, rules, solution
        self._cager, self._aim = Cager(dice, wish.shape, solution, wish.symmetric), _aim_of(wish)
        self._sizes, self._smaller_sizes = _CAGE_SIZES[self._aim]
        self._must_prove = not wish.keeps_to_basics
        self._no_clues = bytes(len(solution))

    def first(self) -> Draft:
        """Return a draft whose cages are of the sizes that suit the wish."""
        return self._draft(self._cager.cover(self._sizes))

    def easier(self, draft: Draft, stuck: Sequence[int]) -> Draft:
        """Return a draft that may be easier, with small cages for a large one that is `stuck`."""
        return self._draft(self._relaid(_cages_of(draft), stuck))

    def harder(self, draft: Draft) -> Draft:
        """Return a draft that may be harder, since a small cage has joined its neighbour."""
        cages = _cages_of(draft)
        return self._draft(self._cager.joined(cages, min(self._dice.choices(cages, k=3), key=len)))

    def _relaid(self, cages: list[Cells], cells: Sequence[int]) -> list[Cells]:
        return self._cager.relaid(cages, self._in_a_large_cage(cages, cells), self._smaller_sizes)

    def _in_a_large_cage(self, cages: list[Cells], cells: Sequence[int]) -> int:
        some = set(self._dice.choices(cells, k=_CELLS_COMPARED))
        return min(some & max((cage for cage in cages if not some.isdisjoint(cage)), key=len))

    def _draft(self, cages: list[Cells]) -> Draft:
        """Return the draft. If it must be proved, its cages change until a few guesses do that."""
        houses, cells = self._houses, range(len(self.solution))
        # The search in Python divides a killer's budget, but a seed must give the same puzzle.
        budget = _GUESSES[self._aim] * (1 if native else COST_OF_CAGES_IN_PYTHON)
        changes_left = len(cells) // _CELLS_FOR_A_CHANGE
        while True:
            rules = houses.with_cages(self._cager.with_sums(cages))
            if not self._must_prove:
                return Draft(rules, self._no_clues)
            found = search(rules, self._no_clues, budget=budget)
            if found.only_solution:
                return Draft(rules, self._no_clues)
            doubtful = [c for c in cells if any(s[c] != self.solution[c] for s in found.solutions)]
            if changes_left:
                cages, changes_left = self._relaid(cages, doubtful or cells), changes_left - 1
            else:
                cages = self._cager.split(cages, self._in_a_large_cage(cages, doubtful or cells))


def _cages_of(draft: Draft) -> list[Cells]:
    return [frozenset(cage.cells) for cage in draft.rules.cages]

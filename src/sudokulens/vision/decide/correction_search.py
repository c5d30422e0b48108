"""Weighs the readings that a picture allows, to learn whether one answer is beyond doubt.

A published puzzle nearly always has exactly one solution. So each reading of the clues weighs
its probability in the picture, times a small prior if it is no proper puzzle. An answer is
certain when everything that speaks against it, the readings not yet tried included, is a tiny
share of what speaks for it.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from sudokulens.solvers.propagation import SearchResult
from sudokulens.vision.arrays import Floats

CLEARLY_PRINTED = 0.97  # A cell read this surely is never changed.
_FIRM = 0.99
_RISK = 0.005
_UNSOLVABLE_PRIOR = 2e-4
_SEVERAL_SOLUTIONS_PRIOR = 2e-3
_CHANCE_OF_PROPER = 0.03  # that a misreading has one solution all the same
_MOST_READINGS = 300
_MOST_GUESSES = 4000
_FAINTEST_OPTION = 1e-5

Values = tuple[int, ...]


@dataclass(frozen=True)
class ProperReading:
    clues: Values
    solution: Values
    certain: bool
    rival: Values | None = None  # The reading that speaks most against an answer in doubt.


def weigh(shape: Shape, probabilities: Floats, some_unseen: bool) -> ProperReading | None:
    """The likeliest reading that is a proper puzzle, given `Evidence.clue_probabilities`."""
    return _Scales(shape, probabilities, some_unseen).weigh()


class _Scales:
    def __init__(self, shape: Shape, probabilities: Floats, some_unseen: bool) -> None:
        self._shape, self._probabilities = shape, probabilities
        # Unseen cells may hold the clues that would make an open reading proper.
        self._several_prior = 0.5 if some_unseen else _SEVERAL_SOLUTIONS_PRIOR
        self._untried_prior = 0.2 if some_unseen else _CHANCE_OF_PROPER
        self._guesses_left = _MOST_GUESSES

    def weigh(self) -> ProperReading | None:
        best: ProperReading | None = None
        support = against = 0.0
        untried = 1.0
        objections: list[tuple[float, Values]] = []
        readings = chain(readings_in_order(self._probabilities), [((), 0.0)])
        pairs = islice(pairwise(readings), _MOST_READINGS)
        for rank, ((clues, probability), (_, next_probability)) in enumerate(pairs):
            if rank == 1 and (answer := self._from_firm_clues()):
                return answer
            outcome = search(self._shape, clues, budget=self._guesses_left)
            self._guesses_left -= outcome.guesses + 1
            if not outcome.finished:
                break
            untried -= probability
            solution = outcome.only_solution
            if solution and not best and self._spares_clear_print(clues):
                best = ProperReading(clues, solution, certain=False)
            if best and solution == best.solution:
                support += probability
            else:
                objections.append((probability * self._prior(outcome), clues))
                against += objections[-1][0]
            # The next reading could be a proper rival, so it counts in full.
            unknown = max(untried * self._untried_prior, next_probability)
            if best and against + unknown < _RISK * support:
                return replace(best, certain=True)
            if against > _RISK * (support + untried) and (best or untried < 1 - CLEARLY_PRINTED):
                break
        return replace(best, rival=max(objections)[1]) if best and objections else best

    def _prior(self, outcome: SearchResult) -> float:
        return (_UNSOLVABLE_PRIOR, 1, self._several_prior)[len(outcome.solutions)]

    def _from_firm_clues(self) -> ProperReading | None:
        """If the firm clues alone have one solution, no doubtful cell can change it."""
        firm = np.where(
            self._probabilities.max(axis=1) >= _FIRM, self._probabilities.argmax(axis=1), 0
        )
        solution = search(self._shape, firm.tolist(), budget=self._guesses_left).only_solution
        if not solution:
            return None
        as_clue = self._probabilities[np.arange(len(firm)), solution]
        clues = tuple(np.where(as_clue > self._probabilities[:, 0], solution, 0).tolist())
        return ProperReading(clues, solution, True) if self._spares_clear_print(clues) else None

    def _spares_clear_print(self, clues: Values) -> bool:
        return bool(self._probabilities[np.arange(len(clues)), clues].min() > 1 - CLEARLY_PRINTED)


def readings_in_order(probabilities: Floats) -> Iterator[tuple[Values, float]]:
    """Every choice of one option a cell with its probability, the likeliest first."""
    first = probabilities.argmax(axis=1).tolist()
    first_probability = float(probabilities.max(axis=1).prod())
    yield tuple(first), first_probability
    ratios = probabilities / probabilities.max(axis=1, keepdims=True)
    ratios[np.arange(len(first)), first] = 0
    cells, values = np.nonzero(ratios > _FAINTEST_OPTION)
    order = np.argsort(-ratios[cells, values], kind="stable")
    cells, values = cells[order], values[order]
    changes = list(
        zip(ratios[cells, values].tolist(), cells.tolist(), values.tolist(), strict=True)
    )
    # A set of changes leads to two less likely ones: its last change replaced by the next,
    # or the next added. That reaches each set once.
    heap: list[tuple[float, tuple[int, ...]]] = [(-changes[0][0], (0,))] if changes else []
    while heap:
        negated, chosen = heapq.heappop(heap)
        changed = {changes[index][1]: changes[index][2] for index in chosen}
        possible = len(changed) == len(chosen)
        last = chosen[-1]
        if last + 1 < len(changes):
            step = changes[last + 1][0]
            heapq.heappush(heap, (negated / changes[last][0] * step, (*chosen[:-1], last + 1)))
            if possible:
                heapq.heappush(heap, (negated * step, (*chosen, last + 1)))
        if possible:
            reading = tuple(changed.get(cell, value) for cell, value in enumerate(first))
            yield reading, -negated * first_probability

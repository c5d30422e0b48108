"""Runs a solver by name, within a time, and has the exact solver prove its answer the only one."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random

from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of, values_of
from sudokulens.puzzle.errors import InputError, unknown
from sudokulens.puzzle.results import Verdict
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers import interrupts, propagation
from sudokulens.solvers.engine import marks_as_clues, tally
from sudokulens.solvers.textbook import annealing, backtracking, genetic, hybrid
from sudokulens.solvers.verdict import clashes, verdict

_LARGEST_PARAMETER = 100_000


def _by_propagation(shape: Shape, clues: list[int], _random: Random) -> list[int] | None:
    found = propagation.search(ordinary(shape), clues, limit=1, budget=sys.maxsize).solutions
    return list(found[0]) if found else None


def _exactly(shape: Shape, clues: list[int], _random: Random) -> list[int] | None:
    puzzle = Puzzle(text_of(clues, SYMBOLS), box=(shape.box_rows, shape.box_columns))
    solution, _ = tally(puzzle)
    return values_of(solution, SYMBOLS) if solution else None


# Each returns a solution's values, or None if there is none. The last three can't tell that there
# is none, and run until their time is up.
SOLVERS: dict[str, Callable[..., list[int] | None]] = {
    "exact": _exactly,
    "backtracking": backtracking.find,
    "propagation": _by_propagation,
    "annealing": annealing.find,
    "genetic": genetic.find,
    "hybrid": hybrid.find,
}


@dataclass(frozen=True)
class Solver:
    """One of `SOLVERS`, with its seed, its time limit in seconds, and its own parameters."""

    name: str
    seed: int = 0
    timeout: float = 10
    parameters: dict[str, float] = field(default_factory=dict)

    @classmethod
    def named(cls, name: str, seed: int, timeout: float, settings: Iterable[str] = ()) -> Solver:
        """Return the solver with `settings` such as "cooling=0.95". A bad one raises InputError."""
        if (key := name.lower()) not in SOLVERS:
            raise unknown("solver", name, SOLVERS)
        defaults, parameters = parameters_of(key), {}
        for setting in settings:
            parameter, _, text = (part.strip().lower() for part in setting.partition("="))
            if parameter not in defaults:
                raise unknown(f"parameter of {key}", parameter, defaults)
            kind = type(defaults[parameter])
            try:
                parameters[parameter] = kind(text)
            except ValueError:
                parameters[parameter] = math.nan
            smallest = 1 if kind is int else 0
            if not smallest <= parameters[parameter] <= _LARGEST_PARAMETER:
                what = "a whole number from 1" if kind is int else "a number from 0"
                raise InputError(f"{parameter} must be {what} to {_LARGEST_PARAMETER:,}.")
        return cls(key, seed, timeout, parameters)

    def solve(self, puzzle: Puzzle) -> Verdict:
        """Return the exact solver's verdict once this one has ended, or else `timeout`."""
        shape, clues = puzzle.shape, values_of(puzzle.givens, puzzle.symbols)
        if puzzle.rules or marks_as_clues(puzzle):
            raise InputError(
                f"The solver {self.name} takes only ordinary puzzles: leave out --solver."
            )
        if clashes(puzzle.all_rules, clues):
            return verdict(puzzle)
        before = interrupts.deadline.set(time.monotonic() + self.timeout)
        try:
            found = SOLVERS[self.name](shape, clues, Random(self.seed), **self.parameters)
        except TimeoutError:
            reason = f"The solver {self.name} found no solution within {self.timeout:g} seconds."
            return Verdict("timeout", reason, None)
        finally:
            interrupts.deadline.reset(before)
        proof = verdict(puzzle)
        if proof.solution and text_of(found or (), puzzle.symbols) != proof.solution:
            raise AssertionError(f"The solver {self.name} is wrong about {puzzle.givens}.")
        return proof


def parameters_of(name: str) -> dict[str, float]:
    """Return a solver's parameters, with their defaults."""
    return dict(SOLVERS[name].__kwdefaults__ or {})

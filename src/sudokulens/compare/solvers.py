"""Times solvers on the same puzzles."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from sudokulens.api.pages import pages
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.streams import blocks_in
from sudokulens.solvers.scanning import scan
from sudokulens.solvers.textbook.methods import Solver

MOST_PUZZLES = 100_000


@dataclass
class Timing:
    solver: Solver
    seconds: list[float] = field(default_factory=list)  # Infinite for a run that found no solution.

    @property
    def solved(self) -> int:
        return sum(map(math.isfinite, self.seconds))

    @property
    def share(self) -> float:
        return self.solved / len(self.seconds)

    def milliseconds(self, quantile: float) -> float | None:
        """Return that quantile of the times, or None if too few runs were solved to reach it."""
        seconds = sorted(self.seconds)[math.ceil(quantile * len(self.seconds)) - 1]
        return round(1000 * seconds, 4) if math.isfinite(seconds) else None

    def to_dict(self) -> dict[str, object]:
        return {
            "solver": self.solver.name,
            "runs": len(self.seconds),
            "solved": self.solved,
            "median_ms": self.milliseconds(0.5),
            "quartiles_ms": [self.milliseconds(0.25), self.milliseconds(0.75)],
        }


def puzzles_in(path: Path, limit: int | None) -> list[Puzzle]:
    """Return the puzzles of a text file, or its first `limit`. A bad line raises InputError."""
    if pages(path).kind != "text":
        raise InputError("It is neither a folder of labelled pictures nor a list of puzzles.")
    puzzles = []
    with path.open("rb") as file:
        wanted = min(limit or math.inf, MOST_PUZZLES + 1)
        for line, puzzle, error in islice(records(scan(blocks_in(file))), int(wanted)):
            if not puzzle:
                raise InputError(f"Line {line}: {error}")
            puzzles.append(puzzle)
    if len(puzzles) > MOST_PUZZLES:
        raise InputError(f"It has more than {MOST_PUZZLES:,} puzzles. Take fewer with --limit.")
    return puzzles


class SolverContest:
    def __init__(self, solvers: Sequence[Solver]) -> None:
        self.timings = [Timing(solver) for solver in solvers]

    def run(self, puzzle: Puzzle, repeat: int) -> None:
        """Time every solver on one puzzle, with `repeat` added to its seed."""
        solvers = [replace(t.solver, seed=t.solver.seed + repeat) for t in self.timings]
        times = [_seconds_for(solver, puzzle) for solver in solvers]
        for timing, seconds in zip(self.timings, times, strict=True):
            timing.seconds.append(seconds)


def _seconds_for(solver: Solver, puzzle: Puzzle) -> float:
    start = time.perf_counter()
    has_solution = solver.solve(puzzle).status in ("solved", "multiple")
    return time.perf_counter() - start if has_solution else math.inf

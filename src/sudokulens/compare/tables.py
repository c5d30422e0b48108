"""The results in words and figures, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sudokulens.compare.scores import Score
from sudokulens.compare.solvers import Timing


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    note: str


def reader_table(scores: Sequence[Score]) -> Table:
    counts = scores[0].counts
    headings = ["Method", "Found", "Exact", "Cells", "Exact*", "Cells*", "Solved", "Wrong", "ms"]
    rows = [
        [
            score.name,
            str(score.counts["found"]),
            str(score.counts["exact"]),
            _cells(score, "cells_right"),
            str(score.counts["exact_uncorrected"]),
            _cells(score, "cells_right_uncorrected"),
            str(score.counts["solved"]),
            str(score.counts["silently_wrong"]),
            _figure(score.milliseconds),
        ]
        for score in scores
    ]
    note = (
        f"Pictures: {counts['pictures']:,}. Grids: {counts['grids']:,}. * Without correction. "
        "Wrong: called solved, with a wrong answer. ms: the median for a decoded picture."
    )
    return Table(headings, rows, note)


def solver_table(timings: Sequence[Timing]) -> Table:
    headings = ["Solver", "Solved in time", "Median ms", "Lower quartile", "Upper quartile"]
    rows = [
        [
            timing.solver.name,
            f"{timing.share:.1%}",
            *(_figure(timing.milliseconds(quantile)) for quantile in (0.5, 0.25, 0.75)),
        ]
        for timing in timings
    ]
    note = (
        f"Runs of each solver: {len(timings[0].seconds):,}, of at most "
        f"{timings[0].solver.timeout:g} seconds. A dash: too few were solved for that figure."
    )
    return Table(headings, rows, note)


def _cells(score: Score, count: str) -> str:
    return f"{score.share(count, 'cells'):.2%}" if score.counts["cells"] else "-"


def _figure(milliseconds: float | None) -> str:
    if milliseconds is None:
        return "-"
    return f"{milliseconds:,.0f}" if milliseconds >= 9.95 else f"{milliseconds:.2g}"

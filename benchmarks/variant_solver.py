"""Checks and times the solver on variants.

    python -m benchmarks.variant_solver [--random N] [--no-lists]

The lists need the outside data and Debian's qqwing. The random rule sets need
`pip install ortools`, whose CP-SAT shares no code with our solver.
"""

from __future__ import annotations

import argparse
import json
import resource
import subprocess
import time
from collections import Counter
from importlib import import_module
from typing import Any

from benchmarks.rule_sets import random_puzzle
from sudokulens import Puzzle, solve
from training.data import data_folder

# Interactive Sudoku Solver's mean times, in the same unit, from the README beside the lists.
_TO_BEAT = {
    "x-andoku": 0.94,
    "jigsaw-andoku": 1.1,
    "killer-iss-tarek": 26,
    "killer-iss-mathemagic": 4000,
}


def _unit() -> float:
    """Return the seconds that qqwing takes for a puzzle of top1465, with its count."""
    text = (data_folder() / "puzzles" / "top1465.txt").read_text()
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    subprocess.check_output(command, input=text, text=True)
    return (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) / len(text.split())


def _agrees(row: dict[str, Any], status: str, solution: str | None) -> bool:
    """Whether the verdict is the file's. Where that has none, the puzzle must be solved."""
    expected = {"unique": "solved", "unproved": "solved"}.get(row["checked"], row["checked"])
    return status == expected and (status != "solved" or row["solution"] in (None, solution))


def time_the_lists() -> None:
    print("| List | Agree | Mean | In units | Interactive Sudoku Solver |\n|---|---|---|---|---|")
    for path in sorted((data_folder() / "puzzles" / "variants").glob("*.jsonl")):
        rows = list(map(json.loads, path.read_text().splitlines()))
        unit, start = _unit(), time.process_time()
        results = [solve(Puzzle(row["givens"], rules=row["rules"])) for row in rows]
        mean = (time.process_time() - start) / len(rows)
        agree = sum(
            _agrees(row, r.status, r.solution) for row, r in zip(rows, results, strict=True)
        )
        print(
            f"| {path.stem} | {agree} of {len(rows)} | {1000 * mean:,.2f} ms | {mean / unit:,.2f} "
            f"| {_TO_BEAT.get(path.stem, '')} |",
            flush=True,
        )


def _by_cp_sat(puzzle: Puzzle) -> tuple[str, str | None]:
    """Return the status and the only solution, from a model with a Boolean for each candidate."""
    cp_model = import_module("ortools.sat.python.cp_model")
    model, solver, values = cp_model.CpModel(), cp_model.CpSolver(), range(puzzle.size)
    solver.parameters.num_workers = 1
    is_there = [[model.new_bool_var("") for _ in values] for _ in puzzle.givens]
    for options, given in zip(is_there, puzzle.givens, strict=True):
        model.add_exactly_one(options)
        if given != ".":
            model.add_bool_or([options[puzzle.symbols.index(given)]])
    for value in values:
        for house in puzzle.all_rules.houses:
            model.add_exactly_one(is_there[cell][value] for cell in house.cells)
        for cage in puzzle.all_rules.cages:
            model.add_at_most_one(is_there[cell][value] for cell in cage.cells)
    for total, cells in puzzle.all_rules.cages:
        if total is not None:
            model.add(sum((v + 1) * is_there[cell][v] for cell in cells for v in values) == total)
    if solver.solve(model) == cp_model.INFEASIBLE:
        return "unsolvable", None
    first = [next(v for v in values if solver.value(options[v])) for options in is_there]
    model.add_bool_or([~options[value] for options, value in zip(is_there, first, strict=True)])
    if solver.solve(model) != cp_model.INFEASIBLE:
        return "multiple", None
    return "solved", "".join(puzzle.symbols[value] for value in first)


def compare_with_cp_sat(count: int) -> None:
    agreed: Counter[str] = Counter()
    for seed in range(count):
        puzzle = random_puzzle(seed)
        ours, theirs = solve(puzzle), _by_cp_sat(puzzle)
        if (ours.status, ours.solution) == theirs:
            agreed[ours.status] += 1
        else:
            print(f"Seed {seed}: {ours.status}, and by CP-SAT {theirs[0]}.", flush=True)
    print(f"{agreed.total()} of {count} random rule sets agree with CP-SAT: {dict(agreed)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--random", type=int, default=1000, help="how many rule sets")
    parser.add_argument("--no-lists", action="store_true")
    arguments = parser.parse_args()
    if not arguments.no_lists:
        time_the_lists()
    compare_with_cp_sat(arguments.random)


if __name__ == "__main__":
    main()

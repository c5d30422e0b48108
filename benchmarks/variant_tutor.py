"""Measures the tutor on killers, jigsaws, diagonal puzzles and windokus.

    python -m benchmarks.variant_tutor [--count N] [LIST...]

It needs the outside data and, for the list `solo`, the program `sgt-solo`.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import time
from collections import Counter

import sudokulens
from sudokulens import Puzzle
from sudokulens.api.solving import reading_of
from sudokulens.puzzle.formats.solo import read_solo
from training.data import data_folder

_SOLO_KILLERS = 200
_LISTS = (
    "x-andoku",
    "jigsaw-andoku",
    "windoku-andoku",
    "jigsaw-x-andoku",
    "killer-wikunia",
    "solo",
    "killer-iss-tarek",
    "killer-iss-partial-cages",
    "killer-iss-mathemagic",
)


def puzzles_of(name: str, count: int | None) -> list[Puzzle]:
    """Return a list's puzzles, or `count` of them that are spread over it."""
    if name == "solo":
        command = ["sgt-solo", "--generate", str(count or _SOLO_KILLERS), "3x3ka#1"]
        ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        return [read_solo(each).puzzle for each in ids]
    lines = (data_folder() / "puzzles" / "variants" / f"{name}.jsonl").read_text().splitlines()
    records = map(json.loads, lines[:: max(1, len(lines) // count)][:count] if count else lines)
    return [Puzzle(record["givens"], rules=record["rules"]) for record in records]


def _unsound(explanation: sudokulens.Explanation) -> int:
    """Return the number of steps that place a wrong digit or remove a right one."""
    reading = explanation.reading
    right = {(reading.shape.cell_name(c), digit) for c, digit in enumerate(reading.solution or "")}
    return sum(
        any((cell, digit) not in right for cell, digit in step.placements)
        or any((cell, digit) in right for cell, digit in step.eliminations)
        for step in explanation.steps
    )


def measure(name: str, count: int | None) -> None:
    """Print a list's row of the table. The times leave out the solver's."""
    totals, hardest, hints, walks = Counter[str](), Counter[str | None](), [], []
    for puzzle in puzzles_of(name, count):
        reading = reading_of(puzzle)
        totals["puzzles"] += 1
        if reading.status != "solved":
            continue
        start = time.process_time()
        sudokulens.hint(reading, 3)
        hints.append(time.process_time() - start)
        start = time.process_time()
        explanation = sudokulens.explain(reading)
        walks.append(time.process_time() - start)
        steps = explanation.steps
        assert sum(len(step.placements) for step in steps) == puzzle.givens.count(".")
        is_logical = all(step.technique != "guess" for step in steps)
        totals.update(solved=1, unsound=_unsound(explanation), logical=is_logical)
        hardest[explanation.hardest] += 1
    counts = [totals[column] for column in ("puzzles", "solved", "unsound", "logical")]
    times = [
        f"{statistics.median(some) * 1e3:.0f} and {max(some) * 1e3:.0f}" if some else ""
        for some in (hints, walks)
    ]
    usual = ", ".join(f"{technique} {n}" for technique, n in hardest.most_common(4))
    print("", name, *counts, *times, usual, "", sep=" | ", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lists", nargs="*", metavar="LIST", help=f"any of {', '.join(_LISTS)}")
    parser.add_argument("--count", type=int, help="take only so many puzzles of each list")
    options = parser.parse_args()
    print(
        " | List | Puzzles | Proved unique | Unsound steps | No guess | First hint, ms: median and "
        "most | Walk-through, ms | Hardest technique |\n" + " | ---" * 8 + " |"
    )
    for name in options.lists or _LISTS:
        measure(name, options.count)

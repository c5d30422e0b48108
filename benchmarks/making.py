"""Checks new puzzles, and times their making on one core, beside qqwing's and Solo's.

    python -m benchmarks.making [--count N] [--seconds S] [--variants N]

It needs Debian's qqwing and sgt-puzzles.
"""

from __future__ import annotations

import argparse
import resource
import subprocess
import time
from typing import Any

from sudokulens import Made, explain, make
from sudokulens.tutor.rating import DIFFICULTY_BELOW

_SOLO = {"killer": "3x3k", "jigsaw": "9j"}


def _rate_of(command: list[str], count: int) -> float:
    """Return how many puzzles a second of processor time gave, of a command that makes `count`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return count / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def _timed(count: int, seconds: float, **wish: Any) -> tuple[list[Made], float]:  # noqa: ANN401
    """Return up to `count` puzzles, or those made in about `seconds`, and how many a second."""
    made, start = [], time.process_time()
    for each in make(count, seed=1, **wish):
        made.append(each)
        if time.process_time() - start > seconds:
            break
    return made, len(made) / (time.process_time() - start)


def _unique_by_qqwing(made: list[Made]) -> int:
    lines = "".join(f"{each.puzzle.givens}\n" for each in made)
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    return subprocess.check_output(command, input=lines, text=True).count("is unique")


def _graded_right(made: list[Made], difficulty: str) -> int:
    return sum(
        (told.difficulty, told.rating, told.hardest) == (difficulty, each.rating, each.hardest)
        for each in made
        for told in [explain(each.puzzle)]
    )


def check_difficulties(count: int, seconds: float) -> None:
    theirs = _rate_of(["qqwing", "--generate", "100", "--one-line"], 100)
    print(f"qqwing makes {theirs:.0f} a second.\n")
    print("| Difficulty | Made | Unique by qqwing | Distinct | Grade by `explain` | A second |")
    print("|---|---|---|---|---|---|")
    for difficulty in DIFFICULTY_BELOW:
        made, rate = _timed(count, seconds, difficulty=difficulty)
        distinct = len({each.puzzle.givens for each in made})
        print(
            f"| {difficulty} | {len(made):,} | {_unique_by_qqwing(made):,} | {distinct:,} "
            f"| {_graded_right(made, difficulty):,} | {rate:.1f} ({rate / theirs:.2f}x qqwing) |",
            flush=True,
        )


def time_variants(count: int, seconds: float) -> None:
    print("\n| Rules | Made | A second | Solo's, a second |\n|---|---|---|---|")
    for rules, parameters in _SOLO.items():
        theirs = _rate_of(["sgt-solo", "--generate", str(count), parameters], count)
        made, rate = _timed(count, seconds, rules=rules)
        print(f"| {rules} | {len(made)} | {rate:.1f} | {theirs:.1f} (`{parameters}`) |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="puzzles of each difficulty")
    parser.add_argument("--variants", type=int, default=100, help="killers, and as many jigsaws")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="for making each kind")
    arguments = parser.parse_args()
    check_difficulties(arguments.count, arguments.seconds)
    time_variants(arguments.variants, arguments.seconds)


if __name__ == "__main__":
    main()

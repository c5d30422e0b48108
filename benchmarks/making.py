"""Checks new puzzles, and times their making on one core, beside qqwing's and Solo's.

    python -m benchmarks.making [--count N] [--variants N] [PART ...]

It needs Debian's qqwing and sgt-puzzles.
"""

from __future__ import annotations

import argparse
import math
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from sudokulens import InputError, Made, explain, make
from sudokulens.tutor.rating import DIFFICULTY_BELOW

# Our rules and difficulty, and Solo's parameters: each program's default, and then its levels.
_BESIDE_SOLO = [
    *(("killer", None, "3x3k"), ("killer", "easy", "3x3k"), ("killer", "medium", "3x3kdi")),
    *(("killer", "hard", "3x3kda"), ("jigsaw", None, "9j"), ("jigsaw", "easy", "9j")),
    *(("jigsaw", "medium", "9jdi"), ("jigsaw", "hard", "9jda")),
]
_HOPELESS: list[dict[str, Any]] = [
    {"technique": "ALS Chain"},
    {"size": 6, "rating": 9.7},
    {"size": 4, "rules": "killer", "difficulty": "extreme"},
    {"rules": "killer", "rating": 9.7},
]
_TURNS = 5  # The machine's speed drifts, so the two programs take turns.


def _run(command: list[str]) -> tuple[list[str], float]:
    """Return the lines that a command prints, and its seconds of processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    lines = subprocess.check_output(command, text=True).split()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return lines, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


class Race(NamedTuple):
    """Our puzzles and another program's, and how many a second each made."""

    ours: list[Made]
    theirs: list[str]
    our_rate: float
    their_rate: float


def _race(puzzles: Iterator[Made], count: int, command: list[str]) -> Race:
    """Make `count` of the puzzles, and run the command between every few."""
    ours, theirs, our_time, their_time = list[Made](), list[str](), 0.0, 0.0
    for _ in range(_TURNS):
        start = time.process_time()
        ours += islice(puzzles, math.ceil(count / _TURNS))
        our_time += time.process_time() - start
        lines, seconds = _run(command)
        theirs, their_time = theirs + lines, their_time + seconds
    return Race(ours, theirs, len(ours) / our_time, len(theirs) / their_time)


def _unique_by_qqwing(made: list[Made]) -> int:
    lines = "".join(f"{each.puzzle.givens}\n" for each in made)
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    return subprocess.check_output(command, input=lines, text=True).count("is unique")


def _graded_right(made: list[Made], difficulty: str | None) -> int:
    """Return how many `explain` grades as `make` did, and as was asked, with no guess."""
    return sum(
        (told.rating, told.hardest) == (each.rating, each.hardest)
        and difficulty in (None, told.difficulty)
        and "guess" not in told.techniques
        for each in made
        for told in [explain(each.puzzle)]
    )


def check_difficulties(count: int) -> None:
    print(
        "| Difficulty | Unique by qqwing | Distinct | Graded right | A second | qqwing's | Ratio |"
    )
    print("|---|---|---|---|---|---|---|")
    for difficulty in DIFFICULTY_BELOW:
        command = ["qqwing", "--generate", "60", "--one-line"]
        made, _, ours, theirs = _race(make(count, difficulty=difficulty, seed=1), count, command)
        distinct = len({each.puzzle.givens for each in made})
        print(
            f"| {difficulty} | {_unique_by_qqwing(made):,} | {distinct:,} "
            f"| {_graded_right(made, difficulty):,} | {ours:.1f} | {theirs:.0f} "
            f"| {ours / theirs:.2f} |",
            flush=True,
        )


def check_variants(count: int) -> None:
    print("| Ours | Graded right | A second | Solo's | A second | Ratio | Our words for Solo's |")
    print("|---|---|---|---|---|---|---|")
    for rules, difficulty, parameters in _BESIDE_SOLO:
        puzzles = make(count, rules=rules, difficulty=difficulty, seed=1)
        command = ["sgt-solo", "--generate", str(math.ceil(count / _TURNS)), parameters]
        made, solos, ours, theirs = _race(puzzles, count, command)
        words = Counter(explain(line).difficulty for line in solos[:40])
        print(
            f"| {rules}, {difficulty or 'any'} | {_graded_right(made, difficulty):,} | {ours:.0f} "
            f"| `{parameters}` | {theirs:.0f} | {ours / theirs:.2f} "
            f"| {', '.join(f'{count} {word}' for word, count in words.most_common())} |",
            flush=True,
        )


def time_hopeless_wishes() -> None:
    print("| Wish | Puzzles found | Seconds |\n|---|---|---|")
    for wish in _HOPELESS:
        made, start = [], time.process_time()
        with suppress(InputError):
            made = list(make(seed=1, **wish))
        print(f"| {wish} | {len(made)} | {time.process_time() - start:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="difficulties, variants, hopeless; all if left out"
    )
    parser.add_argument("--count", type=int, default=1000, help="puzzles of each difficulty")
    parser.add_argument("--variants", type=int, default=200, help="puzzles of each variant's row")
    arguments = parser.parse_args()
    parts = {
        "difficulties": lambda: check_difficulties(arguments.count),
        "variants": lambda: check_variants(arguments.variants),
        "hopeless": time_hopeless_wishes,
    }
    for name in arguments.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()

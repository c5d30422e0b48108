"""Measures the tutor on rated puzzles, on photos of half-solved pages, and beside other graders.

    python -m benchmarks.tutor rated|hints|speed [--every N]
    python -m benchmarks.tutor pages|words

All but the last need the outside data. hodoku-py joins in `speed` if it is installed, and `words`
needs qqwing and sgt-solo.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec

import numpy as np

import sudokulens
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.tutor.hinting import Hint
from sudokulens.tutor.rating import DIFFICULTY_BELOW
from training.data import data_folder

_PER_LEVEL = 40
_SOLO = ("trivial", "basic", "intermediate", "advanced", "extreme", "unreasonable")


def _rated_puzzles() -> list[tuple[str, float]]:
    lines = (data_folder() / "puzzles" / "rated.txt").read_text().splitlines()
    return [(line.split()[0], float(line.split()[1])) for line in lines]


def _explained(puzzle: str) -> tuple[float, int, bool]:
    """Return the rating, the number of unsound steps, and whether no guess was needed."""
    explanation, solution = sudokulens.explain(puzzle), sudokulens.solve(puzzle).solution
    assert solution
    assert explanation.rating
    right = {(CLASSIC.cell_name(cell), digit) for cell, digit in enumerate(solution)}
    steps = explanation.steps
    unsound = sum(
        any((cell, digit) not in right for cell, digit in step.placements)
        or any((cell, digit) in right for cell, digit in step.eliminations)
        for step in steps
    )
    is_full = sum(len(step.placements) for step in steps) == puzzle.count(".")
    return explanation.rating, unsound, is_full and all(s.technique != "guess" for s in steps)


def rated(every: int) -> None:
    puzzles, theirs = zip(*_rated_puzzles()[::every], strict=True)
    with multiprocessing.Pool() as pool:
        ours, unsound, solved = map(np.array, zip(*pool.map(_explained, puzzles, 4), strict=True))
    ratings = np.array(theirs)
    ranks = [
        np.searchsorted(np.sort(r), r) + np.searchsorted(np.sort(r), r, "right")
        for r in (ours, ratings)
    ]
    print(f"{len(puzzles)} puzzles, {unsound.sum()} unsound steps")
    for name, band in (("below 8.0", ratings < 8), ("from 8.0 up", ratings >= 8)):
        print(f"Solved without a guess, {name}: {solved[band].sum()} of {band.sum()}")
    print(f"Spearman correlation: {np.corrcoef(ranks)[0, 1]:.3f}")
    gaps = np.abs(ours - ratings)
    print(f"The same rating: {np.mean(gaps < 0.05):.0%}; within 0.5: {np.mean(gaps < 0.55):.0%}")


def _seconds(work: Callable[[str], object], puzzle: str) -> float:
    start = time.process_time()
    work(puzzle)
    return time.process_time() - start


def _hints_taken(puzzle: str) -> Iterator[tuple[Hint, float]]:
    """Yield each hint, with its seconds, of a player who takes them all and keeps no marks."""
    entries = ["."] * 81
    for _ in range(puzzle.count(".")):
        start = time.process_time()
        hint = sudokulens.hint(sudokulens.Puzzle(puzzle, "".join(entries)), 3)
        yield hint, time.process_time() - start
        [[cell, digit]] = hint.steps[-1].placements
        entries[CLASSIC.cell_named(cell)] = digit


def hints(every: int) -> None:
    taken = [(r, *each) for p, r in _rated_puzzles()[::every] for each in _hints_taken(p)]
    counts = np.array([len(hint.steps) for rating, hint, _ in taken if rating < 7])
    times = [1e3 * seconds for rating, _, seconds in taken if rating < 7]
    print(f"{len(counts)} hints below 7.0: a median of {np.median(counts):.0f} step,", end=" ")
    print(f"{np.mean(counts <= 3):.1%} of at most three, and {counts.max()} at most")
    print(f"They take {statistics.median(times):.1f} ms, and {max(times):.0f} at most")
    steps = [step for _, hint, _ in taken for step in (hint.hint, *hint.steps) if step]
    captions = [step.text for step in steps] + [s["text"] for step in steps for s in step.stages]
    print(f"The longest caption of all {len(taken)} hints: {max(map(len, captions))} characters")


def pages() -> None:
    """Count the hints for photos of unfinished pages on which the labels show no mistake."""
    folder, tally = data_folder() / "pictures" / "kubiesa-train", Counter[str]()
    for line in (folder / "labels.jsonl").read_text().splitlines():
        record = json.loads(line)
        label = sudokulens.Puzzle(record["grids"][0]["givens"], record["grids"][0].get("entries"))
        check = sudokulens.check(label)
        if check.status == "solved" and not (check.mistakes or check.complete):
            readings = [each for each in sudokulens.read(folder / record["file"]) if each.main]
            hint = sudokulens.hint(readings[0], 3) if readings else None
            if not (hint and hint.hint):
                print(f"{record['file']}: {hint and hint.message}")
            tally.update(pages=1, hinted=bool(hint and hint.hint), asked=bool(hint and hint.ask))
    print(f"{tally['hinted']} of {tally['pages']} get a hint, and {tally['asked']} a question")


def words() -> None:
    """Count our words for the puzzles of each of qqwing's levels, and of Solo's."""
    commands = {
        f"qqwing, {level}": f"qqwing --generate {_PER_LEVEL} --one-line --difficulty {level}"
        for level in ("simple", "easy", "intermediate", "expert")
    } | {f"Solo, {level}": f"sgt-solo --generate {_PER_LEVEL} 3x3d{level[0]}#1" for level in _SOLO}
    print("| Level | " + " | ".join(DIFFICULTY_BELOW) + " |\n" + "|---" * 6 + "|")
    for name, command in commands.items():
        lines = subprocess.run(command.split(), capture_output=True, text=True, check=True).stdout
        counts = Counter(sudokulens.explain(line).difficulty for line in lines.split())
        print(f"| {name} | " + " | ".join(str(counts[word]) for word in DIFFICULTY_BELOW) + " |")


def speed(every: int) -> None:
    sample = _rated_puzzles()[::every]
    explainers: dict[str, Callable[[str], object]] = {"sudokulens": sudokulens.explain}
    if find_spec("hodoku"):
        explainers["hodoku-py"] = import_module("hodoku").Solver().solve
    rounds = [[_seconds(work, puzzle) for work in explainers.values()] for puzzle, _ in sample]
    ours = statistics.median(times[0] for times in rounds)
    for name, times in zip(explainers, zip(*rounds, strict=True), strict=True):
        middle, most = statistics.median(times), max(times)
        print(f"{name}: median {middle * 1e3:.0f} ms ({middle / ours:.2f}x), most {most:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["rated", "hints", "speed", "pages", "words"])
    parser.add_argument("--every", type=int, default=41, help="take only every Nth rated puzzle")
    options = parser.parse_args()
    if options.part == "pages":
        pages()
    elif options.part == "words":
        words()
    else:
        {"rated": rated, "hints": hints, "speed": speed}[options.part](options.every)

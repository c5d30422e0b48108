"""Measures the tutor on rated puzzles and on HoDoKu's regression library.

    python -m benchmarks.tutor rated [--every N]
    python -m benchmarks.tutor library
    python -m benchmarks.tutor speed

They need the outside data. hodoku-py joins in the last if it is installed.
"""

from __future__ import annotations

import argparse
import multiprocessing
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

import numpy as np

import sudokulens
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.formats.lines import puzzle_on
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.layout import union
from sudokulens.tutor.position import Position
from training.data import data_folder

_BY_NAME = {technique.name: technique for technique in LADDER}
_CHAINS = ("Alternating Chain",)
_GROUPED = ("Grouped Chain", *_CHAINS)
_CODES: dict[str, tuple[str, ...]] = {
    "0000": ("Full House",), "0002": ("Hidden Single",), "0003": ("Naked Single",),
    "0100": ("Pointing",), "0101": ("Claiming",),
    "0110": ("Naked Pair",), "0111": ("Naked Triple",),
    "0200": ("Naked Pair",), "0201": ("Naked Triple",), "0202": ("Naked Quad",),
    "0210": ("Hidden Pair",), "0211": ("Hidden Triple",), "0212": ("Hidden Quad",),
    "0300": ("X-Wing",), "0301": ("Swordfish",), "0302": ("Jellyfish",),
    "0310": ("Finned X-Wing",), "0311": ("Finned Swordfish",), "0312": ("Finned Jellyfish",),
    "0320": ("Sashimi X-Wing",), "0321": ("Sashimi Swordfish",), "0322": ("Sashimi Jellyfish",),
    "0400": ("Skyscraper",), "0401": ("2-String Kite",), "0402": ("Empty Rectangle", "Turbot Fish"),
    "0403": ("Turbot Fish", "Skyscraper", "2-String Kite"),
    "0500": ("Colouring",), "0501": ("Colouring",),
    **{f"060{kind}": ("Unique Rectangle",) for kind in range(6)},
    "0606": ("Hidden Rectangle",), "0610": ("BUG+1",),
    "0701": ("X-Chain",), "0702": ("XY-Chain",), "0703": ("Remote Pair",),
    "0706": _CHAINS, "0707": _CHAINS, "0708": _CHAINS,
    "0709": _GROUPED, "0710": _GROUPED, "0711": _GROUPED,
    "0800": ("XY-Wing",), "0801": ("XYZ-Wing",), "0803": ("W-Wing",),
    "0901": ("ALS-XZ",), "0902": ("ALS-XY-Wing",), "1101": ("Sue de Coq",),
}  # fmt: skip
_WITH_ALMOST_LOCKED_SETS = ("0709-2", "0710-3", "0710-4", "0711-3", "0711-4")  # as chains' nodes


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


def library_case(line: str) -> tuple[str, bool | None, bool]:
    """Return the case's code and two flags.

    They say whether some step gives all of the case's result, and whether one gives just that.
    """
    _, code, _, _, deleted, removed, placed = line.split(":")[:7]
    if code[:5].rstrip("-") not in _CODES or code in _WITH_ALMOST_LOCKED_SETS:
        return code, None, False
    puzzle = puzzle_on(line)
    assert puzzle
    position = Position.of(CLASSIC_RULES, puzzle.symbols, digits_of(puzzle))

    def candidates(triples: str) -> int:
        digits = ([int(each) - 1 for each in triple] for triple in triples.split())
        return union(
            position.layout.digit_at(d, 1 << 9 * row + column) for d, row, column in digits
        )

    position, expected = position.after(0, candidates(deleted)), candidates(removed or placed)
    results = [
        finding.placed
        if placed
        else position.candidates & ~position.after(finding.placed, finding.targets).candidates
        for name in _CODES[code[:4]]
        for finding in _BY_NAME[name].find(position)
    ]
    if code.endswith("-x"):
        return code, not results, not results
    return code, any(not expected & ~result for result in results), expected in results


def library() -> None:
    text = (data_folder() / "puzzles" / "hodoku-reglib" / "reglib-1.3.txt").read_text("latin-1")
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    left_out: Counter[str] = Counter()
    for code, found, exactly in map(library_case, (s for s in text.splitlines() if s[:1] == ":")):
        if found is None:
            left_out[code] += 1
        else:
            totals[code[:5].rstrip("-")].update(cases=1, found=found, exactly=exactly)
    print("| Code | Technique | Cases | Found | With just that result |\n" + "|---" * 5 + "|")
    for code, total in sorted(totals.items()):
        counts = " | ".join(str(total[column]) for column in ("cases", "found", "exactly"))
        print(f"| {code} | {_CODES[code][0]} | {counts} |")
    print("\nLeft out:", ", ".join(f"{code} ({count})" for code, count in sorted(left_out.items())))


def _seconds(work: Callable[[str], object], puzzle: str) -> float:
    start = time.perf_counter()
    work(puzzle)
    return time.perf_counter() - start


def _hint_times(puzzle: str) -> list[float]:
    """A player who takes every hint, and keeps no marks."""
    entries, times = ["."] * 81, []
    for _ in range(puzzle.count(".")):
        start = time.perf_counter()
        step = sudokulens.hint(sudokulens.Puzzle(puzzle, "".join(entries)), 3).hint
        times.append(time.perf_counter() - start)
        assert step
        [[cell, digit]] = step.placements
        entries[CLASSIC.cell_named(cell)] = digit
    return times


def speed() -> None:
    sample = _rated_puzzles()[::41]
    explainers: dict[str, Callable[[str], object]] = {"sudokulens": sudokulens.explain}
    if find_spec("hodoku"):
        explainers["hodoku-py"] = import_module("hodoku").Solver().solve
    rounds = [[_seconds(work, puzzle) for work in explainers.values()] for puzzle, _ in sample]
    ours = statistics.median(times[0] for times in rounds)
    for name, times in zip(explainers, zip(*rounds, strict=True), strict=True):
        middle, most = statistics.median(times), max(times)
        print(f"{name}: median {middle * 1e3:.0f} ms ({middle / ours:.2f}x), most {most:.1f} s")
    hints = [took for puzzle, rating in sample if rating < 7 for took in _hint_times(puzzle)]
    middle, most = statistics.median(hints) * 1e3, max(hints) * 1e3
    print(f"{len(hints)} hints below 7.0: median {middle:.1f} ms, most {most:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["rated", "library", "speed"])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth rated puzzle")
    options = parser.parse_args()
    {"rated": lambda: rated(options.every), "library": library, "speed": speed}[options.part]()

"""Measures what lessons gain, what they cost, and whether they spoil anything.

python -m benchmarks.learning writers [--plot FILE]
python -m benchmarks.learning quirks|store
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

import sudokulens
from benchmarks.boards import careful_picture, played_puzzle
from benchmarks.command import measure
from sudokulens.learning.store import Store
from sudokulens.puzzle.board import SYMBOLS, digits_of, text_of
from sudokulens.vision.arrays import Pixels
from training.data import data_folder
from training.synthetic.dice import Dice
from training.synthetic.handwriting import writers_samples

_STEPS = (0, 1, 2, 3, 5)  # in corrected grids
_TEST_GRIDS = 12
_QUIRKS = {
    "mirrored 7": (7, np.fliplr), "mirrored 3": (3, np.fliplr), "upside-down 4": (4, np.flipud),
}  # fmt: skip


_Writer = tuple[str, list[Pixels], str]  # a profile's name, its samples, and the digits that count


class PlayedPhoto(NamedTuple):
    pixels: Pixels
    givens: str
    entries: str


@cache
def writers() -> dict[str, list[Pixels]]:
    """Return each test writer's samples: an (n, height, width) array for each digit from 0."""
    return {
        f"{source} {writer}": samples
        for source in ("swiss_numbers", "pendigits")
        for writer, samples in writers_samples(source, held_out=True).items()
    }


def grids(
    samples: Sequence[Pixels], seed: str, half: int, share: float = 1
) -> Iterator[PlayedPhoto]:
    """Yield careful photos of boards in this handwriting, without end.

    `half` (0 or 1) picks every other sample, so that teaching and testing share none. A photo whose
    clues are mostly misread is left out.
    """
    for number in count():
        dice = Dice(f"learning {seed} {half} {number}", True, [s[half::2] for s in samples])
        content, _ = played_puzzle(dice, share=share, wrong=0)
        lines = (text_of(values, SYMBOLS) for values in (content.clues, content.entries))
        grid = PlayedPhoto(careful_picture(dice, content, "paper"), *lines)
        seen = [digits_of(reading) for reading in sudokulens.read(grid.pixels)]
        if len(seen) == 1 and len(seen[0]) == 81:
            pairs = [a == b for a, b in zip(seen[0], grid.givens, strict=True) if b != "."]
            if np.mean(pairs) > 0.8:
                yield grid


def _teach(profile: sudokulens.Profile, lessons: Iterator[PlayedPhoto], total: int) -> None:
    while len(profile.lessons()) < total:
        # A board whose pencil is too faint to see is refused.
        with suppress(sudokulens.InputError):
            profile.learn(*next(lessons))


def _learning_curve(
    name: str, samples: Sequence[Pixels], steps: Sequence[int], tests: int, digits: str
) -> tuple[int, list[int], list[int], int, int]:
    """Teach a profile one writer's grids, and measure it after each of `steps`.

    Return the number of test entries among `digits`, the errors in them at each step, the false
    symbols without and with the profile, and the two counts of `_newspaper_counts`.
    """
    test_grids, lessons = list(islice(grids(samples, name, 1), tests)), grids(samples, name, 0)
    profile, errors = sudokulens.Profile(name), []
    for taught in steps:
        _teach(profile, lessons, taught)
        reader = sudokulens.Reader(profile=name)
        errors.append(0)
        for grid in test_grids:
            seen = [*map(digits_of, reader.read(grid.pixels)), "." * 81][0]
            errors[-1] += sum(
                a != b for a, b in zip(seen, grid.entries, strict=True) if b in digits
            )
    total = sum(entry in digits for grid in test_grids for entry in grid.entries)
    half_solved = list(islice(grids(samples, f"{name} begun", 1, share=0.4), tests // 2))
    false_symbols = [_false_symbols(each, half_solved) for each in (sudokulens.Reader(), reader)]
    return total, errors, false_symbols, *_newspaper_counts(reader)


def _false_symbols(reader: sudokulens.Reader, boards: list[PlayedPhoto]) -> int:
    """Return how many symbols the reader sees in empty cells."""
    return sum(
        given == entry == "." != seen
        for grid in boards
        for reading in reader.read(grid.pixels)[:1]
        for seen, given, entry in zip(digits_of(reading), grid.givens, grid.entries, strict=False)
    )


def _newspaper_counts(reader: sudokulens.Reader) -> tuple[int, int]:
    """Return how many photos of wicht-test are solved exactly, and how many silently wrong."""
    folder, right, wrong = data_folder() / "pictures" / "wicht-test", 0, 0
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        givens = label["grids"][0]["givens"]
        solved = [each for each in reader.read(folder / label["file"]) if each.status == "solved"]
        right += any(each.givens == givens for each in solved)
        wrong += any(each.solution != sudokulens.solve(givens).solution for each in solved)
    return right, wrong


def _tabulate(
    rows: dict[str, list[_Writer]], steps: Sequence[int], tests: int
) -> dict[str, list[float]]:
    heading = " | ".join(f"After {step}" for step in steps)
    print(f"| Hands | Digits | {heading} | Ghosts | wicht-test, at worst | Silently wrong |")
    print("|---" * (len(steps) + 5) + "|")
    rates = {}
    with multiprocessing.get_context("spawn").Pool(None, cv2.setNumThreads, (1,)) as pool:
        for row, hands in rows.items():
            tasks = [(name, samples, steps, tests, digits) for name, samples, digits in hands]
            totals, errors, false_symbols, right, wrong = zip(
                *pool.starmap(_learning_curve, tasks, 1), strict=True
            )
            sums = np.sum(errors, axis=0)
            rates[row] = (100 * sums / sum(totals)).tolist()
            cells = " | ".join(
                [*map(str, sums), " to ".join(map(str, np.sum(false_symbols, axis=0)))]
            )
            print(f"| {row} | {sum(totals):,} | {cells} | {min(right)}/40 | {sum(wrong)} |")
    return rates


def by_writer(plot: Path | None) -> None:
    rows = {
        source: [(name, each, "123456789") for name, each in writers().items() if source in name]
        for source in ("swiss_numbers", "pendigits")
    }
    rates = _tabulate(rows, _STEPS, _TEST_GRIDS)
    if plot:
        plot.write_text(_plot(rates), "utf-8")


def quirks() -> None:
    rows: dict[str, list[_Writer]] = {quirk: [] for quirk in _QUIRKS}
    for quirk, (digit, change) in _QUIRKS.items():
        for name, samples in list(writers().items())[1::5]:
            odd = list(samples)
            odd[digit] = np.array([change(sample) for sample in samples[digit]])
            rows[quirk].append((f"{quirk} {name}", odd, str(digit)))
    _tabulate(rows, (0, 2), _TEST_GRIDS)


def _plot(rates: dict[str, list[float]]) -> str:
    top = int(max(map(max, rates.values()))) + 1
    parts = [
        '<text x="10" y="18">Entries misread</text><text x="190" y="272">Corrected grids</text>'
    ]
    for level in range(top + 1):
        y = 230 - 195 * level / top
        parts.append(f'<path d="M50 {y:.0f}H430" stroke="#ddd"/>')
        parts.append(f'<text x="14" y="{y + 5:.0f}">{level}%</text>')
    parts += [f'<text x="{46 + 76 * step}" y="250">{step}</text>' for step in range(6)]
    for (name, curve), colour in zip(rates.items(), ("#1d4ed8", "#b45309"), strict=True):
        points = [
            (50 + 76 * s, round(230 - 195 * r / top)) for s, r in zip(_STEPS, curve, strict=True)
        ]
        parts += [f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>' for x, y in points]
        path = " ".join(f"{x},{y}" for x, y in points)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<text x="440" y="{points[-1][1] + 5}" fill="{colour}">{name}</text>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="560" height="280" font-size="14"'
    ground = '<rect width="560" height="280" fill="#fff"/>'
    return "\n".join([f'{opening} font-family="sans-serif">', ground, *parts, "</svg>\n"])


def large_store() -> None:
    name, samples = next(iter(writers().items()))
    small, large = sudokulens.Profile("small"), Store("default")
    _teach(small, grids(samples, name, 0), 12)
    cells = Store("small").sample(1000, 1000)
    for copy in range(-(-50_000 // len(cells))):
        large.add("a copy", str(copy), [c._replace(name=str(n)) for n, c in enumerate(cells)])
    start = time.perf_counter()
    personal = sudokulens.Reader(profile="default")
    print(f"{sum(large.counts().values()):,} cells, {large.path.stat().st_size / 1e6:.0f} MB")
    print(f"The first reader, which fits: {time.perf_counter() - start:.1f} s")
    pixels, picture = next(grids(samples, name, 1)).pixels, large.path.with_name("played.png")
    cv2.imwrite(str(picture), pixels)
    cv2.setNumThreads(1)
    times = []
    for reader in (sudokulens.Reader(), personal) * 40:
        start = time.perf_counter()
        reader.read(pixels)
        times.append(time.perf_counter() - start)
    command = [sys.executable, "-m", "sudokulens", "read", str(picture)]
    starts = [measure(command + more)[0] for more in (["--no-personal"], []) * 11]
    for what, took in (("Reading a played board", times), ("The whole command", starts)):
        plain, taught = statistics.median(took[::2]), statistics.median(took[1::2])
        print(f"{what}: {taught * 1e3:.0f} ms, {taught / plain:.2f} x that without a profile")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["writers", "quirks", "store"])
    parser.add_argument("--plot", type=Path, help="an SVG file for the learning curve")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SUDOKULENS_HOME"] = home
        parts = {"quirks": quirks, "store": large_store}
        parts.get(options.part, lambda: by_writer(options.plot))()

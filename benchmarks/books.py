"""Prints a book of every kind of puzzle and reads it back, and measures a long book's memory.

    python -m benchmarks.books [read-back | memory] [--seed N] [--per-page N] [--keep FOLDER]

The memory is that of the whole command, and is measured on Linux only.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations
from pathlib import Path

import sudokulens
from sudokulens import Puzzle, Reading, make, print_pages
from sudokulens.puzzle.board import SYMBOLS, text_of
from training.synthetic.dice import Dice
from training.synthetic.samurai import proper_samurai

# How many of the book's 100 puzzles are of each kind.
KINDS = {
    "9x9": 24, "4x4": 6, "6x6": 6, "8x8": 4, "12x12": 4, "16x16": 4, "killer": 16, "jigsaw": 12,
    "diagonal": 8, "windows": 8, "jigsaw,diagonal": 2, "killer,diagonal": 2, "samurai": 4,
}  # fmt: skip
# The command, which prints its own peak as it ends. A parent's count would include the parent.
_WITH_PEAK = """
import atexit, re
from sudokulens.cli.app import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
main()
"""


def puzzle_of(kind: str, number: int) -> Puzzle:
    """Return a proper puzzle of one of the `KINDS`."""
    if kind == "samurai":  # `make` has none.
        clues, _ = proper_samurai(Dice(f"benchmark book {number}"), 170)
        return Puzzle(text_of(clues, SYMBOLS))
    size, rules = (int(kind.partition("x")[0]), None) if kind[0].isdigit() else (9, kind)
    difficulty = "easy" if size > 9 else None  # A large, hard one is slow to make.
    [made] = make(difficulty=difficulty, size=size, rules=rules, seed=number)
    return made.puzzle


def is_read_exactly(puzzle: Puzzle, reading: Reading) -> bool:
    """Return whether it is solved, with the same clues and rules and nothing more."""
    is_alike = (reading.givens, reading.all_rules) == (puzzle.givens, puzzle.all_rules)
    return is_alike and reading.status == "solved" and not reading.entries.strip(".")


def read_back(folder: Path, per_page: int | None, seed: int) -> None:
    first = seed * sum(KINDS.values())  # So that two books share no puzzle.
    book = [(k, puzzle_of(k, first + n)) for k, count in KINDS.items() for n in range(count)]
    path = folder / "book.pdf"
    puzzles = [puzzle for _, puzzle in book]
    printed = print_pages(puzzles, path, per_page=per_page, answers=True, title="A Hundred Puzzles")
    print(printed.summary)
    readings = sudokulens.read(path)
    found = [reading for reading in readings if not reading.printed_solution]
    exact = Counter(k for k, puzzle in book if any(is_read_exactly(puzzle, r) for r in found))
    for kind, count in KINDS.items():
        print(f"{kind:16}{exact[kind]:3} of {count}")
    print(f"Read exactly: {exact.total()} of {len(book)}.")
    print(f"Taken for printed solutions: {len(readings) - len(found)} of {len(book)} answers.")
    for number, (kind, puzzle) in enumerate(book, 1):
        if not any(is_read_exactly(puzzle, reading) for reading in found):
            print(f"Missed: puzzle {number}, {kind}.")
    for reading in found:
        if not any(is_read_exactly(puzzle, reading) for puzzle in puzzles):
            print(f"Not in the book: {reading!r}, grid {reading.number}. {reading.reason or ''}")


def _renamed_puzzles() -> Iterator[str]:
    """Yield different lines: ten puzzles, with their digits renamed in every way."""
    some = [puzzle_of("9x9", number).givens for number in range(10)]
    for digits in permutations("123456789"):
        names = str.maketrans("123456789", "".join(digits))
        yield from (givens.translate(names) for givens in some)


def memory(folder: Path) -> None:
    peaks = []
    for count in (100, 1000):
        source, output = folder / f"{count}.txt", folder / f"{count}.pdf"
        source.write_text("\n".join(islice(_renamed_puzzles(), count)))
        call = [sys.executable, "-c", _WITH_PEAK, "print", source, "-o", output, "--answers"]
        start = time.perf_counter()
        done = subprocess.run(list(map(str, call)), stdout=subprocess.PIPE, check=True)
        peaks.append(int(done.stdout) / 1024)
        seconds, size = time.perf_counter() - start, output.stat().st_size / 2**20
        print(f"{count} puzzles: a peak of {peaks[-1]:.1f} MiB, {seconds:.1f} s, {size:.2f} MiB")
    print(f"Ten times the puzzles take {peaks[1] / peaks[0]:.2f} x the memory.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["read-back", "memory"])
    parser.add_argument("--seed", type=int, default=0, help="which book to read back")
    parser.add_argument("--per-page", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the PDFs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if options.part != "memory":
            read_back(folder, options.per_page, options.seed)
        if options.part != "read-back":
            memory(folder)


if __name__ == "__main__":
    main()

"""Counts the cases of HoDoKu's regression library that the tutor's techniques find.

    python -m benchmarks.hodoku_library [CODE ...] [--misses]

A code such as 0607 picks one technique, and 03 picks all the fish. It needs the outside data.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.formats.lines import puzzle_on
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.layout import union
from sudokulens.tutor.position import Position
from training.data import data_folder

_BY_NAME = {technique.name: technique for technique in LADDER}
_CHAINS = ("Alternating Chain",)
_GROUPED = ("Grouped Chain", *_CHAINS)
# The techniques that may find a case, by its code with the variant or else without.
_CODES: dict[str, tuple[str, ...]] = {
    "0000": ("Full House",), "0002": ("Hidden Single",), "0003": ("Naked Single",),
    "0100": ("Pointing",), "0101": ("Claiming",),
    "0110": ("Naked Pair",), "0111": ("Naked Triple",),
    "0200": ("Naked Pair",), "0201": ("Naked Triple",), "0202": ("Naked Quad",),
    "0210": ("Hidden Pair",), "0211": ("Hidden Triple",), "0212": ("Hidden Quad",),
    "0300": ("X-Wing",), "0301": ("Swordfish",), "0302": ("Jellyfish",),
    "0310": ("Finned X-Wing",), "0311": ("Finned Swordfish",), "0312": ("Finned Jellyfish",),
    "0320": ("Sashimi X-Wing",), "0321": ("Sashimi Swordfish",), "0322": ("Sashimi Jellyfish",),
    **dict.fromkeys(("03111", "03211"), ("Siamese Swordfish",)),
    **dict.fromkeys(("03121", "03221"), ("Siamese Jellyfish",)),
    **dict.fromkeys(("0331", "0332", "0340", "0341", "0342", "03411", "03421"), ("Franken Fish",)),
    "0400": ("Skyscraper",), "0401": ("2-String Kite",), "0402": ("Empty Rectangle", "Turbot Fish"),
    "0403": ("Turbot Fish", "Skyscraper", "2-String Kite"),
    "0404": ("Dual 2-String Kite",), "0405": ("Dual Empty Rectangle",),
    "0500": ("Colouring",), "0501": ("Colouring",),
    "0502": ("Multi-Colouring",), "0503": ("Multi-Colouring",),
    **{f"060{kind}": ("Unique Rectangle",) for kind in range(6)},
    "0606": ("Hidden Rectangle",), "0610": ("BUG+1",),
    "0607": ("Avoidable Rectangle",), "0608": ("Avoidable Rectangle",),
    "0701": ("X-Chain",), "0702": ("XY-Chain",), "0703": ("Remote Pair",),
    "0706": _CHAINS, "0707": _CHAINS, "0708": _CHAINS,
    "0709": _GROUPED, "0710": _GROUPED, "0711": _GROUPED,
    **dict.fromkeys(("0709-2", "0710-3", "0710-4", "0711-3", "0711-4"), ("Chain with ALS",)),
    "0800": ("XY-Wing",), "0801": ("XYZ-Wing",), "0803": ("W-Wing",),
    "0901": ("ALS-XZ",), "0902": ("ALS-XY-Wing",), "0903": ("ALS Chain",),
    "0904": ("Death Blossom",), "1101": ("Sue de Coq",),
}  # fmt: skip


def library_lines() -> list[str]:
    """Return the library's cases, one a line."""
    text = (data_folder() / "puzzles" / "hodoku-reglib" / "reglib-1.3.txt").read_text("latin-1")
    return [line for line in text.splitlines() if line.startswith(":")]


def case_position(line: str) -> tuple[Position, int]:
    """Return a case's position, and the candidates that it expects removed or placed."""
    deleted, removed, placed = line.split(":")[4:7]
    puzzle = puzzle_on(line)
    assert puzzle
    position = Position.of(CLASSIC_RULES, puzzle.symbols, digits_of(puzzle), puzzle.givens)

    def candidates(triples: str) -> int:
        digits = ([int(each) - 1 for each in triple] for triple in triples.split())
        return union(
            position.layout.digit_at(d, 1 << 9 * row + column) for d, row, column in digits
        )

    return position.after(0, candidates(deleted)), candidates(removed or placed)


def library_case(line: str) -> tuple[str, bool | None, bool]:
    """Return the case's code, whether a step gives all its result, and whether one gives just that.

    The first flag is None where the tutor lacks the technique.
    """
    code, placed = line.split(":")[1], line.split(":")[6]
    if (row := _row_of(code)) not in _CODES:
        return code, None, False
    position, expected = case_position(line)
    results = [
        finding.placed
        if placed
        else position.candidates & ~position.after(finding.placed, finding.targets).candidates
        for name in _CODES[row]
        for finding in _BY_NAME[name].find(position)
    ]
    if code.endswith("-x"):  # The library says that there is none.
        return code, not results, not results
    return code, any(not expected & ~result for result in results), expected in results


def _row_of(code: str) -> str:
    """Return the code under which a case is counted."""
    return code if code in _CODES else code.split("-")[0]


def report(codes: Sequence[str], show_misses: bool) -> None:
    """Print a table of the cases whose code begins with one of `codes`."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    left_out: Counter[str] = Counter()
    for line in library_lines():
        if not line[1:].startswith(tuple(codes)):
            continue
        code, found, exactly = library_case(line)
        if found is None:
            left_out[code] += 1
            continue
        totals[_row_of(code)].update(cases=1, found=int(found), exactly=int(exactly))
        if show_misses and not found:
            print(line)
    print("| Code | Technique | Cases | Found | With just that result |\n" + "|---" * 5 + "|")
    for code, total in sorted(totals.items()):
        counts = " | ".join(str(total[column]) for column in ("cases", "found", "exactly"))
        print(f"| {code} | {_CODES[code][0]} | {counts} |")
    if left_out:
        print("\nLeft out:", ", ".join(f"{code} ({n})" for code, n in sorted(left_out.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("codes", nargs="*", metavar="CODE", help="the start of a case's code")
    parser.add_argument("--misses", action="store_true", help="print each case that is not found")
    options = parser.parse_args()
    report(options.codes or [""], options.misses)

"""Counts the pages on which Chromium prints walk-throughs of puzzles with one rating.

    python -m benchmarks.printed_walks [--rating 7.2] [--count 12] [--keep FOLDER]

It needs the outside data. The puzzles are spread evenly over those of rated.txt with that rating.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import pypdfium2

import sudokulens
from benchmarks.browsers import browsing
from training.data import data_folder

_PAPERS = ("A4", "Letter")


def puzzles_rated(rating: str, count: int) -> list[str]:
    """Return up to `count` puzzles of rated.txt that have this rating."""
    lines = (data_folder() / "puzzles" / "rated.txt").read_text().splitlines()
    found = [fields[0] for fields in map(str.split, lines) if fields[1:2] == [rating]]
    return found[:: max(1, len(found) // count)][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rating", default="7.2")
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--keep", type=Path, help="a folder for the PDFs")
    options = parser.parse_args()
    print("steps", "diagrams", *_PAPERS, sep="\t")
    with browsing() as browser:
        page = browser.new_page()
        for number, puzzle in enumerate(puzzles_rated(options.rating, options.count), 1):
            explanation = sudokulens.explain(puzzle)
            page.set_content(explanation.to_html())
            printed = {paper: page.pdf(format=paper) for paper in _PAPERS}
            counts = (len(pypdfium2.PdfDocument(each)) for each in printed.values())
            print(len(explanation.steps), len(explanation.runs()), *counts, sep="\t", flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{number}.pdf").write_bytes(printed["A4"])


if __name__ == "__main__":
    main()

"""Counts the pages on which Chromium prints walk-throughs of puzzles with one rating.

    python -m benchmarks.printed_walks [--rating 7.2] [--longest N] [--keep FOLDER]

It needs the outside data. It takes every puzzle of rated.txt with that rating, or only the N whose
walk-throughs have the most diagrams.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import pypdfium2

import sudokulens
from benchmarks.browsers import browsing
from training.data import data_folder

_PAPERS = ("A4", "Letter")


def puzzles_rated(rating: str) -> list[str]:
    """Return the puzzles of rated.txt that have this rating."""
    lines = (data_folder() / "puzzles" / "rated.txt").read_text().splitlines()
    return [fields[0] for fields in map(str.split, lines) if fields[1:2] == [rating]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rating", default="7.2")
    parser.add_argument("--longest", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the PDFs")
    options = parser.parse_args()
    explanations = map(sudokulens.explain, puzzles_rated(options.rating))
    longest_first = sorted(explanations, key=lambda each: -len(each.runs()))
    print("steps", "diagrams", *_PAPERS, sep="\t")
    with browsing() as browser:
        page = browser.new_page()
        for number, explanation in enumerate(longest_first[: options.longest], 1):
            page.set_content(explanation.to_html())
            printed = {paper: page.pdf(format=paper) for paper in _PAPERS}
            counts = (len(pypdfium2.PdfDocument(each)) for each in printed.values())
            print(len(explanation.steps), len(explanation.runs()), *counts, sep="\t", flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{number}.pdf").write_bytes(printed["A4"])


if __name__ == "__main__":
    main()

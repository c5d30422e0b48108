"""Scores the reader on the outside data's labelled pictures. docs/accuracy.md defines the terms."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sudokulens import Reader, Reading
from sudokulens.compare.labels import parse_label
from sudokulens.compare.scores import is_solved_correctly, match_labels, matching_cells
from training.data import data_folder

Record = dict[str, Any]  # a line of labels.jsonl

FOLDERS = ("wicht-test", "wicht-mixed-test", "photos", "screens")
_NO_ORDINARY_ANSWER = {"not-unique", "unsolvable"}  # tags
# Each column's count, and the count that it is out of.
_COLUMNS = (
    ("exact", "grids"),
    ("with clues told from entries", "grids"),
    ("cells right", "cells"),
    ("marked cells right", "marked cells"),
    ("solved", "proper puzzles"),
    ("exact but not solved", None),
    ("silently wrong", None),
    ("false grids", "pictures without a grid"),
)


def score_folder(folder: Path, reader: Reader) -> Iterator[tuple[str, Counter[str]]]:
    """Yield each labelled picture's file name and counts."""
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    for record in map(json.loads, lines):
        yield record["file"], score_picture(record, reader.read(folder / record["file"]))


def score_picture(record: Record, readings: Sequence[Reading]) -> Counter[str]:
    """Return one picture's counts, under the names in `_COLUMNS`."""
    if not record["grids"]:
        return Counter({
            "pictures without a grid": 1,
            "false grids": int(bool(readings)),
            "silently wrong": sum(reading.status == "solved" for reading in readings),
        })  # fmt: skip
    if "variant" in record["tags"]:
        wrong = sum(_is_wrong_for_variant(record, reading) for reading in readings)
        answer = record["grids"][0].get("solution")
        is_solved = any(r.status == "solved" and r.solution == answer for r in readings)
        return Counter(
            {"silently wrong": wrong, "proper puzzles": bool(answer), "solved": is_solved}
        )
    return _score_ordinary(record, readings)


def _score_ordinary(record: Record, readings: Sequence[Reading]) -> Counter[str]:
    labels = [parse_label(grid) for grid in record["grids"]]
    marks = {
        label: grid.get("marks", {}) for label, grid in zip(labels, record["grids"], strict=True)
    }
    is_proper = _NO_ORDINARY_ANSWER.isdisjoint(record["tags"])
    counts = Counter({
        "grids": len(labels),
        "proper puzzles": len(labels) if is_proper else 0,
        "cells": sum(len(label.digits) for label in labels),
        "marked cells": sum(len(marks[label]) for label in labels),
    })  # fmt: skip
    unmatched = dict(enumerate(readings))
    for label, index in match_labels(labels, readings):
        reading = unmatched.pop(index)
        cells_right = matching_cells(label, reading)
        is_exact = cells_right == len(label.digits)
        has_right_roles = "roles-unlabelled" in record["tags"] or reading.givens == label.givens
        is_called_solved, is_right = reading.status == "solved", is_solved_correctly(label, reading)
        counts.update({
            "exact": is_exact,
            "with clues told from entries": is_exact and has_right_roles,
            "cells right": cells_right,
            "marked cells right": sum(
                set(reading.marks.get(cell, "")) == set(digits)
                for cell, digits in marks[label].items()
            ),
            "solved": is_proper and is_right,
            "exact but not solved": is_proper and is_exact and not is_called_solved,
            "silently wrong": is_called_solved and not is_right,
        })  # fmt: skip
    # A full grid is a printed solution, which the labels may leave out.
    counts["silently wrong"] += sum(
        reading.status == "solved" and "." in reading.givens for reading in unmatched.values()
    )
    return counts


def _is_wrong_for_variant(record: Record, reading: Reading) -> bool:
    """Whether the reading vouches for an answer that is not the variant's.

    Where no answer is labelled, an ordinary solution is wrong if the boxes are irregular or the
    clues alone don't prove it. Other rules only add to the ordinary ones, so they can't change it.
    """
    if reading.status != "solved":
        return False
    grid, tags = record["grids"][0], record["tags"]
    if grid.get("solution"):
        return bool(reading.solution != grid["solution"])
    if reading.rules:
        return False  # Nothing here can judge it.
    if any(tag.startswith("jigsaw") or tag in _NO_ORDINARY_ANSWER for tag in tags):
        return True
    return bool(grid["givens"]) and not is_solved_correctly(parse_label(grid), reading)


def _figure(counts: Counter[str], name: str, out_of: str | None) -> str:
    if out_of is None:
        return str(counts[name])
    return f"{counts[name]:,}/{counts[out_of]:,}" if counts[out_of] else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", default=FOLDERS, help="in SUDOKULENS_DATA/pictures")
    parser.add_argument("--no-correct", action="store_true", help="keep every digit as seen")
    options = parser.parse_args()
    folders = [data_folder() / "pictures" / name for name in options.folders]
    for folder in folders:
        if not (folder / "labels.jsonl").is_file():
            parser.error(f"{folder} has no labels.jsonl.")
    reader = Reader(correct=not options.no_correct)
    print("| Folder | " + " | ".join(name.capitalize() for name, _ in _COLUMNS) + " |")
    print("|---" * (len(_COLUMNS) + 1) + "|")
    for folder in folders:
        total = sum((counts for _, counts in score_folder(folder, reader)), Counter[str]())
        figures = " | ".join(_figure(total, *column) for column in _COLUMNS)
        print(f"| `{folder.name}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()

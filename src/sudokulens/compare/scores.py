"""The score of one locator and recogniser against the labels."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from sudokulens.compare.labels import Label, LabelledPicture
from sudokulens.puzzle.board import Puzzle, digits_of
from sudokulens.puzzle.results import Reading
from sudokulens.solvers.verdict import verdict
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.cells.cutting import cut_squares
from sudokulens.vision.decide.verdict import PictureReading

_MAX_MISSES, _MAX_MISSES_PER_GRID = 60, 6  # of the crops that are kept
_CROP_SIDE = 56


class Miss(NamedTuple):
    """A misread cell: its true symbol, the one seen, and a grey crop of it."""

    picture: str
    cell: str
    truth: str
    seen: str
    crop: Pixels


@dataclass
class Score:
    """Counts over the pictures so far. A grid that isn't found counts with all its cells wrong."""

    locator: str
    recognizer: str
    counts: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)  # by (label, reading)
    misses: list[Miss] = field(default_factory=list)
    not_found: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.locator}+{self.recognizer}"

    @property
    def milliseconds(self) -> float:
        return 1000 * statistics.median(self.seconds)

    def share(self, part: str, whole: str) -> float:
        return self.counts[part] / max(1, self.counts[whole])

    def add(
        self,
        truth: LabelledPicture,
        grey: Pixels,
        corrected: Sequence[Reading],
        uncorrected: Sequence[PictureReading],
        seconds: float,
    ) -> None:
        """Count one picture. Both lists hold the same grids, with and without correction."""
        self.seconds.append(seconds)
        labels = truth.grids
        # Where a variant's rules aren't labelled, nothing can judge an answer under rules.
        judged = [each for each in corrected if not (truth.has_unlabelled_rules and each.rules)]
        pairs = list(match_labels(labels, uncorrected))
        right = sum(is_solved_correctly(label, corrected[index]) for label, index in pairs)
        self.counts.update(
            pictures=1,
            grids=len(labels),
            cells=sum(len(label.digits) for label in labels),
            found=len(pairs),
            solved=right,
            silently_wrong=sum(reading.status == "solved" for reading in judged) - right,
        )
        if len(pairs) < len(labels):
            self.not_found.append(truth.path.name)
        for label, index in pairs:
            for suffix, readings in (("", corrected), ("_uncorrected", uncorrected)):
                alike = matching_cells(label, readings[index])
                self.counts[f"exact{suffix}"] += alike == len(label.digits)
                self.counts[f"cells_right{suffix}"] += alike
            self._record_misses(truth.path.name, grey, label, uncorrected[index])

    def to_dict(self) -> dict[str, object]:
        names = (
            "pictures", "grids", "found", "exact", "exact_uncorrected", "cells", "cells_right",
            "cells_right_uncorrected", "solved", "silently_wrong",
        )  # fmt: skip
        return {
            "locator": self.locator,
            "recognizer": self.recognizer,
            **{name: self.counts[name] for name in names},
            "median_ms": round(self.milliseconds, 2),
        }

    def _record_misses(
        self, name: str, grey: Pixels, label: Label, reading: PictureReading
    ) -> None:
        pairs = list(zip(label.digits, digits_of(reading), strict=True))
        self.confusions.update(pairs)
        room = min(_MAX_MISSES_PER_GRID, _MAX_MISSES - len(self.misses))
        if cells := [cell for cell, (truth, seen) in enumerate(pairs) if truth != seen][:room]:
            crops = cut_squares(grey, reading.mesh, np.array(cells), _CROP_SIDE)
            shape = reading.shape
            for cell, crop in zip(cells, crops, strict=True):
                self.misses.append(Miss(name, shape.cell_name(cell), *pairs[cell], crop))


def matching_cells(label: Label, reading: Reading) -> int:
    """Return how many cells the reading has as labelled, whether as clues or as entries."""
    return sum(map(str.__eq__, label.digits, digits_of(reading)))


def match_labels(labels: list[Label], readings: Sequence[Reading]) -> Iterator[tuple[Label, int]]:
    """Yield each label that was found with the index of its reading, the most alike first."""
    choices = [
        (matching_cells(label, reading), number, index)
        for (number, label), (index, reading) in product(enumerate(labels), enumerate(readings))
        if len(label.digits) == len(reading.givens)
    ]
    while choices:
        _, number, index = max(choices)
        yield labels[number], index
        choices = [choice for choice in choices if choice[1] != number and choice[2] != index]


def is_solved_correctly(label: Label, reading: Reading) -> bool:
    """Whether it is called solved, with the only answer to what the picture shows."""
    if reading.status != "solved" or reading.solution is None:
        return False
    if any(clue not in (".", s) for clue, s in zip(label.givens, reading.solution, strict=True)):
        return False
    if digits_of(reading) == label.digits and not (label.rules or reading.rules):
        return True
    if label.rules and label.rules.shape != reading.shape:
        return False
    rows, columns = reading.box
    puzzle = Puzzle(label.givens, box=(rows, columns), symbols=reading.symbols, rules=label.rules)
    truth = verdict(puzzle)
    return truth.status == "solved" and truth.solution == reading.solution

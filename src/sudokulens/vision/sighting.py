"""Looks at a picture: locates its grids, gathers what each shows, and keeps the Sudokus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from sudokulens.puzzle.shape import CLASSIC, Shape, shape_of
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.alphabet import choose_alphabet
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.deciding import PictureReading
from sudokulens.vision.evidence import MOST_CLUES, Evidence
from sudokulens.vision.locator import Grid, Locator
from sudokulens.vision.looks import measure
from sudokulens.vision.mesh import Mesh
from sudokulens.vision.picture import Picture
from sudokulens.vision.recognizer import CellScores, Recognizer
from sudokulens.vision.roles import roles_of, without_lone_entries
from sudokulens.vision.variants import SIGNS_IN_CELLS, has_irregular_boxes, signs_of_extra_rules

_FEWEST_DIGITS = 4
_NEARLY_FULL = 0.75  # of the cells
_FOREIGN_PRIOR = 0.05  # A board hardly ever holds a symbol of another alphabet.
_FOREIGN_BY_HAND = 0.02  # And a hasty 7 looks like a T.
_SURE_MARK, _LIKELY_MARK = 0.995, 0.8
_SMALLEST_MARKED_CELL = 24  # in pixels


@dataclass(frozen=True, eq=False)
class Sighting:
    scores: CellScores
    evidence: Evidence

    @property
    def mesh(self) -> Mesh:
        return self.scores.mesh


class Seen(Protocol):
    """A grid in a picture, or one that is followed through a video."""

    @property
    def evidence(self) -> Evidence: ...

    @property
    def mesh(self) -> Mesh: ...


def sight(picture: Picture, locator: Locator, recognizer: Recognizer) -> list[Sighting]:
    """Return the whole Sudokus in reading order.

    Those that are cut off are added if none of the whole ones could be the player's.
    """
    grids = locator.locate(picture.grey)
    sudokus = [found for grid in grids if (found := examine(picture, grid, recognizer))]
    whole = [each for each in sudokus if not each.evidence.is_cut_off]
    if whole and all(each.evidence.is_nearly_all_clues for each in whole):
        whole += [s for s in sudokus if s.evidence.is_cut_off and _may_be_played(s.evidence)]
    return _in_reading_order(whole or sudokus)


def _may_be_played(cut_off: Evidence) -> bool:
    """Whether the part in view is unlike another printed solution."""
    return bool(np.mean(cut_off.clues[~cut_off.unseen] > 0) < MOST_CLUES)


def main_grid(grids: Sequence[Seen]) -> int:
    """Return the index of the player's grid: the largest that isn't a printed solution.

    A whole puzzle goes before one that is cut off.
    """

    def rank(index: int) -> tuple[bool, bool, float]:
        evidence = grids[index].evidence
        is_puzzle = (
            _may_be_played(evidence) if evidence.is_cut_off else not evidence.is_nearly_all_clues
        )
        return is_puzzle, not evidence.is_cut_off, grids[index].mesh.area

    return max(range(len(grids)), key=rank)


def numbered(readings: Sequence[PictureReading], main: int) -> list[PictureReading]:
    """Return one picture's readings, each told its place among them. `main` is an index."""
    is_cut_off = readings[main].cause == "cut_off"
    return [
        replace(
            reading,
            number=index + 1,
            main=index == main,
            own_grid_cut_off=reading.printed_solution and is_cut_off,
        )
        for index, reading in enumerate(readings)
    ]


def examine(picture: Picture, grid: Grid, recognizer: Recognizer) -> Sighting | None:
    scores = recognizer.recognize(picture.grey, grid.mesh)
    mesh, shape = scores.mesh, grid.shape
    if _is_transposed(grid.mesh, mesh):
        shape = shape_of(shape.box_columns, shape.box_rows)
    alphabet, shares = choose_alphabet(scores.glyphs, scores.values, shape.size)
    foreign = _FOREIGN_PRIOR * np.maximum(1 - scores.hidden - shares.sum(axis=1), 0)
    strays = foreign / (shares.sum(axis=1) + scores.hidden + foreign)
    foreign[scores.handwriting_logits > 0] *= _FOREIGN_BY_HAND
    total = shares.sum(axis=1) + scores.hidden + foreign
    illegible = (scores.hidden + foreign) / total
    cut_off = mesh.cells_outside(*picture.grey.shape[::-1])
    unseen = illegible > 0.5
    unseen[cut_off] = True
    # A cell that may be illegible may hold anything.
    values = shares / total[:, None] + illegible[:, None] / shares.shape[1]
    values[unseen] = np.eye(values.shape[1])[0]
    shades, on_screen = scores.shades, scores.on_screen
    if not grid.shows_boxes:  # The symbols tell which way the boxes lie.
        ways = (shape, shape_of(shape.box_columns, shape.box_rows))
        shape = min(ways, key=lambda way: len(list(clashes(way, values.argmax(axis=1).tolist()))))
    if (
        not grid.shows_boxes
        and not len(cut_off)
        and has_irregular_boxes(shape, scores.crops, shades)
    ):
        grid = replace(grid, is_irregular=True)
    if grid.is_irregular and _fills_ordinary_boxes(shape, values.argmax(axis=1)):
        grid = replace(grid, is_irregular=False)
    signs = signs_of_extra_rules(shape, scores, unseen)
    evidence = Evidence(
        shape, alphabet, values, np.zeros(len(values)), unseen,
        rule_signs=signs, has_irregular_boxes=grid.is_irregular,
        is_cut_off=len(cut_off) >= shape.size,
    )  # fmt: skip
    if not _is_sudoku(evidence, strays, grid, scores.clear):
        return None
    digits = evidence.digits
    looks = measure(picture, scores, np.flatnonzero(digits), on_screen)
    odds, open_roles = roles_of(shape, digits, scores.handwriting_logits, looks)
    # A cage's sum would be taken for marks.
    marks = {} if signs == SIGNS_IN_CELLS else _marks(scores, evidence.symbols, on_screen)
    has_unsure_mark = np.abs(scores.marks - 0.5).min(axis=1) <= _LIKELY_MARK - 0.5
    by_hand = scores.handwriting_logits[digits > 0] > 0
    evidence = replace(
        evidence,
        values=without_lone_entries(values, odds),
        entry_odds=odds,
        open_roles=frozenset(np.flatnonzero(open_roles).tolist()),
        marks=marks,
        unsure_marks=frozenset(cell for cell in marks if has_unsure_mark[cell]),
        is_handwritten=bool(2 * by_hand.sum() > len(by_hand)),
    )
    return Sighting(scores, evidence)


def _fills_ordinary_boxes(shape: Shape, digits: Integers) -> bool:
    """Whether a nearly full board repeats too few symbols in its boxes to be a jigsaw's."""
    repeats = list(clashes(shape, digits.tolist()))
    in_lines = {cell for unit, cells in repeats if unit < 2 * shape.size for cell in cells}
    in_boxes_only = sum(in_lines.isdisjoint(cells) for _, cells in repeats)
    return shape.size >= 9 and float(np.mean(digits > 0)) > _NEARLY_FULL and in_boxes_only <= 1


def _is_transposed(before: Mesh, after: Mesh) -> bool:
    """Whether the first row of one is a column of the other."""
    first, second = (
        np.linalg.norm(before.corners - corner, axis=1).argmin() for corner in after.corners[:2]
    )
    return {first, second} in ({0, 3}, {1, 2})


def _is_sudoku(evidence: Evidence, foreign: Floats, grid: Grid, clear: float) -> bool:
    """Other grids hold no symbols, or too many kinds, or symbols that repeat all over."""
    shape = evidence.shape
    digits = np.where(evidence.values.max(axis=1) > clear, evidence.digits, 0)
    count = np.count_nonzero(digits)
    units = (2 if grid.is_irregular else 3) * shape.size
    repeated = {c for unit, cells in clashes(shape, digits.tolist()) if unit < units for c in cells}
    needs_no_clues = (evidence.rule_signs or evidence.has_irregular_boxes) and grid.shows_boxes
    # Any table could have this many cells, so without boxes only its symbols make it a Sudoku.
    is_bare = not grid.shows_boxes and shape != CLASSIC
    if is_bare and (
        count < shape.cell_count / 5 or len(repeated) + (foreign > 0.5).sum() > count / 8
    ):
        return False
    return bool(
        (needs_no_clues or count >= max(_FEWEST_DIGITS, 0.4 * np.count_nonzero(evidence.digits)))
        and len(repeated) <= max(shape.size // 2, 0.6 * count)
        and np.count_nonzero(foreign > 0.5) <= max(0.25 * count, 4 * bool(needs_no_clues))
        and evidence.unseen.mean() <= 0.45
    )


def _marks(scores: CellScores, symbols: str, on_screen: bool) -> dict[int, str]:
    """A photo's marks are reported only where the whole cell is beyond doubt."""
    if not symbols.isdigit() or scores.mesh.cell_side < _SMALLEST_MARKED_CELL:
        return {}
    odds = scores.marks[:, : len(symbols)]
    is_sure = on_screen or np.maximum(odds, 1 - odds).min(axis=1) > _SURE_MARK
    return {
        cell: "".join(symbols[value] for value in np.flatnonzero(odds[cell] > 0.5))
        for cell in np.flatnonzero(is_sure & (odds > 0.5).any(axis=1)).tolist()
    }


def _in_reading_order(sightings: list[Sighting]) -> list[Sighting]:
    """Row by row as the page is printed, however the picture is turned."""
    if len(sightings) < 2:
        return sightings
    corners = sightings[main_grid(sightings)].mesh.corners
    across, down = corners[[1, 2]] - corners[[0, 3]], corners[[3, 2]] - corners[[0, 1]]
    to_page = np.linalg.inv(np.stack([across.mean(axis=0), down.mean(axis=0)]))
    placed = {sighting: sighting.mesh.corners @ to_page for sighting in sightings}
    waiting = sorted(sightings, key=lambda sighting: placed[sighting][:, 1].min())
    ordered = []
    while waiting:
        row_ends = placed[waiting[0]][:, 1].max()
        row_middle = placed[waiting[0]][:, 1].mean()
        row = [
            sighting
            for sighting in waiting
            if placed[sighting][:, 1].mean() <= row_ends
            or placed[sighting][:, 1].min() < row_middle
        ]
        ordered += sorted(row, key=lambda sighting: placed[sighting][:, 0].mean())
        waiting = [sighting for sighting in waiting if sighting not in row]
    return ordered

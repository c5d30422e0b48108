"""Cuts samples for the rules network and the sum network from screenshots of real programs."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from sudokulens import Reader
from sudokulens.puzzle.board import SYMBOLS, values_of
from sudokulens.puzzle.formats.cages import sums_by_cell
from sudokulens.puzzle.rule_checks import rules_from
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.shape import shape_of
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.rules.inputs import flat_board, sum_crops
from training.board_pictures import as_saved
from training.rule_samples import (
    RuleSample,
    SumSamples,
    cells_to_cut,
    misplaced,
    no_sudoku_sample,
    no_sums,
    sudoku_sample,
)
from training.synthetic.dice import Dice

_SUM_CORNER = 0  # Solo writes a sum at the top left of its cage's first cell, in reading order.
_SMALLEST_CELL = 27  # in pixels, after scaling. Solo's sums are then 5 pixels high.


def screenshot_samples(folder: Path, seed: str) -> Iterator[tuple[RuleSample, SumSamples]]:
    """Yield both networks' samples of each picture that `take_variant_screenshots` took.

    Each is scaled, saved and misplaced differently by seed. A puzzle that is no Sudoku is left out
    unless the bundled locator takes it for a 6x6 or 9x9 board.
    """
    locator = Reader().pipeline.locator
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        dice = Dice(f"{record['file']} {seed}")
        with Image.open(folder / record["file"]) as image:
            pixels = np.asarray(image.convert("RGB"))
        for grid in record["grids"]:
            yield _samples(dice, pixels, grid)
        if not record["grids"]:
            for located in locator.locate(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)):
                if (size := located.mesh.size) in (6, 9):
                    planes = flat_board(*_as_received(dice, pixels, located.mesh))
                    yield no_sudoku_sample(planes, size), no_sums()


def _samples(dice: Dice, pixels: Pixels, grid: dict[str, Any]) -> tuple[RuleSample, SumSamples]:
    rules = _rules_in(grid)
    top_left, _, bottom_right, _ = np.array(grid["corners"])
    square = Mesh.square(np.linspace(0, 1, grid["size"] + 1))
    mesh = Mesh(top_left + square.nodes * (bottom_right - top_left))
    pixels, mesh = _as_received(dice, pixels, mesh)
    digits = np.max([values_of(grid[key], SYMBOLS) for key in ("givens", "entries")], axis=0)
    sums = np.array(sums_by_cell(rules))
    sample = sudoku_sample(flat_board(pixels, mesh), rules, sums, digits, _SUM_CORNER, sign=None)
    if not rules.cages:
        return sample, no_sums()
    cells = np.flatnonzero(cells_to_cut(dice, sums))
    return sample, SumSamples(sum_crops(pixels, mesh, cells, _SUM_CORNER), sums[cells])


def _rules_in(grid: dict[str, Any]) -> Rules:
    """Return a label's rules. Its cages go unchecked, since their sums may be arbitrary."""
    shape, stated = shape_of(*grid["box"]), dict(grid["rules"] or {})
    cages = [
        Cage(cage["sum"], tuple(map(shape.cell_named, cage["cells"])))
        for cage in stated.pop("cages", ())
    ]
    return replace(rules_from(shape, stated), cages=tuple(cages))


def _as_received(dice: Dice, pixels: Pixels, mesh: Mesh) -> tuple[Pixels, Mesh]:
    """Return the picture perhaps scaled down and compressed, and its mesh with a small error."""
    zoom = dice.choice([1, dice.uniform(min(1, _SMALLEST_CELL / mesh.cell_side), 1)])
    pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return as_saved(dice, pixels), misplaced(dice, mesh.scaled(zoom), is_photo=False)

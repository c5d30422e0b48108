"""Renders variants, and cuts from them what the rules network and the sum network train on."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rules import Cage, Rules, ordinary
from sudokulens.puzzle.shape import CLASSIC, shape_of
from sudokulens.vision.arrays import Integers, Mask, Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.rules.inputs import SUM_COLUMNS, SUM_ROWS, flat_board, sum_crops
from training.board_pictures import as_saved
from training.labels import HIDDEN, NUMBERS, UNKNOWN
from training.synthetic.board import DrawnBoard
from training.synthetic.content import Content, board_of_kind, kinds_in
from training.synthetic.dice import Dice
from training.synthetic.other_signs import DRAWINGS
from training.synthetic.page import SCREENS, DrawnPage, draw_page
from training.synthetic.scene import render_scene

_KINDS: dict[str | None, float] = {
    "killer": 30, "coloured killer": 13, "jigsaw": 17, "diagonal": 5, "shaded diagonal": 4,
    "windows": 4, None: 11, "no Sudoku": 6, **dict.fromkeys(DRAWINGS, 2.5),
}  # fmt: skip
_ALSO = {"killer": 0.04, "jigsaw": 0.025, "diagonal": 0.07, "windows": 0.035}  # as chances
_MEDIA = {"app": 48, "paper": 40, "document": 12}
_SMALL_BOARDS = 0.08  # the share of 6x6 ones, so that no place on the board is learnt by heart
_SMALLEST_SUM = 3.6  # in pixels of height
_CELLS_WITHOUT_SUMS = 0.08  # the share of them that are cut as samples


class VariantPicture(NamedTuple):
    """A picture in RGB, and the true mesh of its main grid, with which cells of that are hidden."""

    pixels: Pixels
    page: DrawnPage
    mesh: Mesh
    hidden: Integers
    is_photo: bool


class RuleSample(NamedTuple):
    """One board. Any label may be UNKNOWN."""

    planes: Pixels  # as `flat_board` returns them
    regions: Integers  # size x size: a number for each region or box
    cages: Integers  # size x size: a number for each cage, and for each cell in none
    caged: Integers  # size x size
    has_sum: Integers  # size x size
    digits: Integers  # size x size: 0 for none
    corner: Integers  # the index in `CORNERS` of where the sums stand
    houses: Integers  # 3: whether it has each diagonal, and the windows
    verdicts: Integers  # whether it is a Sudoku, a jigsaw and a killer, and has each other sign


class SumSamples(NamedTuple):
    crops: Pixels  # as `sum_crops` returns them
    sums: Integers  # 0 for none


def variant_picture(
    dice: Dice, content: Content | None, medium: str, cell: float, careful: bool, room: float = 1.1
) -> VariantPicture:
    """Return a screenshot or a photo of `content`, or of a grid that is no Sudoku.

    A photo is a little more than `room` times as wide as the board.
    """
    size = content.shape.side if content else 9
    if medium in SCREENS and dice.chance(0.8):
        # Some are drawn large and scaled down, as pictures on the web are.
        zoom = dice.uniform(1.2, 1.8) if cell < 34 else 1
        margin = dice.uniform(0.8, 1.2) if dice.chance(0.7) else dice.uniform(0.03, 0.3)
        margin = 1.1 if content and content.variant == "outside clues" else margin
        page = draw_page(dice, content, cell * zoom, margin, medium, crowded=False, in_colour=True)
        pixels = cv2.resize(
            page.pixels(), None, fx=1 / zoom, fy=1 / zoom, interpolation=cv2.INTER_AREA
        )
        mesh = page.main_mesh.scaled(1 / zoom)
        return VariantPicture(as_saved(dice, pixels), page, mesh, np.zeros(0, int), is_photo=False)
    side = int(cell * (size * room + 1.6) / 4) * 4
    scene = render_scene(
        dice, content, side, cell, crowded=False, medium=medium, careful=careful, in_colour=True
    )
    flat, boards = scene.page.main_mesh, scene.page.boards
    hidden = np.flatnonzero(scene.classes(boards[0]) == HIDDEN) if content else np.zeros(0, int)
    mesh = Mesh(scene.view.to_picture(flat.nodes), flat.gutters)
    return VariantPicture(scene.pixels, scene.page, mesh, hidden, is_photo=True)


def rule_sample(seed: str) -> tuple[RuleSample, SumSamples]:
    """Render one random board, and return its samples for both networks."""
    dice = Dice(seed)
    content = _content(dice)
    is_killer = bool(content and content.rules and content.rules.cages)
    cell = dice.triangular(21, 64, 42) if is_killer else dice.triangular(17, 48, 30)
    medium = dice.weighted(_MEDIA)
    cell = max(cell, 28) if is_killer and medium == "paper" else cell
    picture = variant_picture(dice, content, medium, cell, careful=dice.chance(0.7))
    if picture.mesh.size not in (6, 9):
        return rule_sample(f"{seed} again")
    mesh = misplaced(dice, picture.mesh, picture.is_photo)
    planes = flat_board(picture.pixels, mesh)
    if not content:
        return no_sudoku_sample(planes, mesh.size), no_sums()
    board = picture.page.boards[0]
    return _labelled(planes, board, picture), _sums(dice, board, picture, mesh)


def misplaced(dice: Dice, mesh: Mesh, is_photo: bool) -> Mesh:
    """Return the mesh with a smooth error, as the locator makes on cells with signs in them."""
    coarse = dice.numpy.normal(0, dice.log_uniform(0.008, 0.05 if is_photo else 0.03), (4, 4, 2))
    error = cv2.resize(coarse, mesh.nodes.shape[:2]) + dice.numpy.normal(0, 0.02, 2)
    return Mesh(mesh.nodes + error * mesh.cell_side, mesh.gutters)


def _content(dice: Dice) -> Content | None:
    variant = dice.weighted(_KINDS)
    if variant == "no Sudoku":
        return None
    shape = shape_of(2, 3) if dice.chance(_SMALL_BOARDS) and variant != "windows" else CLASSIC
    also = [kind for kind, chance in _ALSO.items() if variant and dice.chance(chance)]
    if "killer" in kinds_in(variant) or shape != CLASSIC:
        also = [kind for kind in also if kind != "windows"]
    content = board_of_kind(dice, shape, variant, played=0.42, also=also)
    rules = content.rules or (ordinary(shape) if dice.chance(0.5) else None)
    if rules and dice.chance(0.6):  # So that the network reads the sums, and doesn't expect them.
        highest = dice.choice([45, 45, 45, 99])
        rules = replace(
            rules, cages=tuple(Cage(dice.randint(1, highest), c) for _, c in rules.cages)
        )
    return replace(content, rules=rules, alphabet=NUMBERS)


def _labelled(planes: Pixels, board: DrawnBoard, picture: VariantPicture) -> RuleSample:
    content = board.content
    rules, digits = (
        content.rules or ordinary(content.shape),
        np.maximum(content.clues, content.entries),
    )
    sample = sudoku_sample(planes, rules, board.sums, digits, board.sum_corner, content.variant)
    if not (rules.regions or board.regions.any()):
        sample.regions[:] = UNKNOWN
    for labels in (sample.regions, sample.cages, sample.caged, sample.has_sum, sample.digits):
        labels.flat[picture.hidden] = UNKNOWN
    return sample


def no_sudoku_sample(planes: Pixels, size: int) -> RuleSample:
    """Return the sample of a grid of which nothing is known but that it is no Sudoku."""
    unknown, verdicts = np.full((size, size), UNKNOWN), [UNKNOWN] * (2 + len(DRAWINGS))
    labels = np.array(UNKNOWN), np.full(3, UNKNOWN), np.array([0, *verdicts])
    return RuleSample(planes, *[unknown] * 5, *labels)  # type: ignore[call-arg]


def sudoku_sample(
    planes: Pixels, rules: Rules, sums: Integers, digits: Integers, corner: int, sign: str | None
) -> RuleSample:
    """Return the sample of a board that is wholly seen. `sums` and `digits` have a number a cell.

    `sign` may name one of the `DRAWINGS`.
    """
    size = rules.shape.size
    regions = np.zeros(size**2, int)
    for number, block in enumerate(rules.blocks):
        regions[list(block.cells)] = number
    cages, caged = np.arange(size**2), np.zeros(size**2, int)
    for cage in rules.cages:
        cages[list(cage.cells)], caged[list(cage.cells)] = cage.cells[0], 1
    cages = cages if rules.cages else np.full(size**2, UNKNOWN)
    by_cell = [regions, cages, caged, np.sign(sums), digits]
    verdicts = [1, bool(rules.regions), bool(rules.cages)]
    return RuleSample(
        planes,
        *(labels.reshape(size, size) for labels in by_cell),  # type: ignore[call-arg]
        np.array(corner if rules.cages else UNKNOWN),
        np.array([*(way in rules.diagonals for way in DIAGONALS), rules.windows], int),
        np.array([*verdicts, *(sign == name for name in DRAWINGS)], int),
    )


def _sums(dice: Dice, board: DrawnBoard, picture: VariantPicture, mesh: Mesh) -> SumSamples:
    if board.sum_height * mesh.cell_side < _SMALLEST_SUM:
        return no_sums()
    kept = cells_to_cut(dice, board.sums)
    kept[picture.hidden] = kept[mesh.cells_outside(*picture.pixels.shape[1::-1])] = False
    if not kept.any():
        return no_sums()
    cells = np.flatnonzero(kept)
    return SumSamples(sum_crops(picture.pixels, mesh, cells, board.sum_corner), board.sums[cells])


def cells_to_cut(dice: Dice, sums: Integers) -> Mask:
    """Return which cells become the sum network's samples: all with a sum, and a few others."""
    return np.asarray((sums > 0) | (dice.numpy.random(len(sums)) < _CELLS_WITHOUT_SUMS))


def no_sums() -> SumSamples:
    return SumSamples(np.zeros((0, SUM_ROWS, SUM_COLUMNS, 3), np.uint8), np.zeros(0, np.int64))

"""Turns rendered scenes into what each network trains on."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cutting import board_contrast, cut_cells
from sudokulens.vision.mesh import Mesh
from training.labels import EMPTY, HIDDEN, UNKNOWN
from training.synthetic.dice import Dice
from training.synthetic.page import random_content
from training.synthetic.scene import Scene, render_scene

PAGE_SIDE = 176
EMPTIES_KEPT = 0.6
_SMALLEST_CELL = 6.5  # Finer grids are only marked as an area, for a closer look.
_SCREENS = 0.17


class Cells(NamedTuple):
    crops: Pixels
    contrast: Floats
    classes: Integers
    writers: Integers


def page_sample(seed: str) -> tuple[Pixels, Pixels]:
    """A picture, and at half its size the maps of cell centres, box edges, area and weight."""
    dice = Dice(seed)
    cell = dice.scale(3, 7) if dice.chance(0.12) else dice.scale(7, 36)
    zoom = 2 if cell < 18 else 1
    content = random_content(dice) if dice.chance(0.85) else None
    drift = max(0.2, 3.5 * cell / PAGE_SIDE)
    on_screen = dice.chance(_SCREENS)
    scene = render_scene(
        dice, content, PAGE_SIDE * zoom, cell * zoom, drift=drift, on_screen=on_screen
    )
    pixels = cv2.resize(scene.pixels, (PAGE_SIDE, PAGE_SIDE), interpolation=cv2.INTER_AREA)
    return pixels, _target_maps(scene, zoom)


def _target_maps(scene: Scene, zoom: int) -> Pixels:
    half = (PAGE_SIDE // 2, PAGE_SIDE // 2)
    page = cv2.resize(scene.page_map, half, interpolation=cv2.INTER_AREA) + 0.5
    visible = cv2.resize(scene.obscured, half, interpolation=cv2.INTER_AREA) < 0.88
    centres, edges, area, weight = maps = np.zeros((4, *half), np.float32)
    weight[:] = 1
    for board in scene.page.boards:
        place, shape = board.place, board.content.shape
        u = (page[..., 0] - place.left) / place.cell_width
        v = (page[..., 1] - place.top) / place.cell_height
        beyond = np.maximum(np.abs(u - shape.size / 2), np.abs(v - shape.size / 2)) - shape.size / 2
        inside, near = (beyond < 0) & visible, (beyond < 0.5) & visible
        if not inside.any():
            continue
        area[inside] = 1
        rows, columns = np.gradient(u)
        cell = 2 / float(np.median(np.hypot(rows, columns)[inside]))
        if cell < _SMALLEST_CELL:
            weight[near] = 0
            continue
        spread = max(0.17, 1.4 / cell)
        off_centre = (u % 1 - 0.5) ** 2 + (v % 1 - 0.5) ** 2
        centres[inside] = np.exp(-off_centre / (2 * spread**2))[inside]
        across = shape.box_columns if board.boxes_visible else shape.size
        down = shape.box_rows if board.boxes_visible else shape.size
        off_edge = np.minimum(
            np.abs(u - np.round(u / across) * across), np.abs(v - np.round(v / down) * down)
        )
        edges[near] = np.maximum(edges, np.exp(-(off_edge**2) / (2 * spread**2)))[near]
    return (maps * 255 + 0.5).astype(np.uint8)


def cell_sample(seed: str) -> Cells:
    """The cells of one rendered board, with fewer of the easy empty ones."""
    dice = Dice(seed)
    content = random_content(dice)
    size = content.shape.size
    cell = dice.triangular(13, 54, 30) * min(1, (9 / size) ** 0.5)
    side = int(cell * (size + 2.5) / 4) * 4
    on_screen = dice.chance(_SCREENS)
    scene = render_scene(
        dice, content, side, cell, crowded=False, on_screen=on_screen, obstruction=0.25
    )
    board = scene.page.boards[0]
    mesh, classes = scene.mesh(board), scene.classes(board)
    crops = cut_cells(scene.pixels, jittered(dice, mesh))
    keep = dice.arrays.random(len(classes)) < np.where(classes == EMPTY, EMPTIES_KEPT, 1)
    keep[mesh.cells_outside(side, side)] = False
    writers = np.where(classes == HIDDEN, UNKNOWN, board.writers)
    contrast = np.full(len(crops), board_contrast(crops), np.float32)
    return Cells(crops[keep], contrast[keep], classes[keep], writers[keep])


def jittered(dice: Dice, mesh: Mesh) -> Mesh:
    """The mesh as a locator might place it."""
    error = dice.arrays.normal(0, dice.scale(0.01, 0.075), mesh.nodes.shape)
    return Mesh(mesh.nodes + (error + dice.arrays.normal(0, 0.03, 2)) * mesh.cell_side)


def joined(parts: list[Cells]) -> Cells:
    return Cells(*(np.concatenate(column) for column in zip(*parts, strict=True)))

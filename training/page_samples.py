"""Turns rendered scenes into what the locator trains on."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.locate.mesh import Gutters
from training.synthetic.content import random_content
from training.synthetic.dice import Dice
from training.synthetic.page import MEDIA
from training.synthetic.scene import Scene, render_scene

PAGE_SIDE = 176
_SMALLEST_CELL = 6.5  # Finer grids are only marked as an area, for a closer look.


def page_sample(seed: str) -> tuple[Pixels, Pixels]:
    """Return a (PAGE_SIDE, PAGE_SIDE) grey picture, and the locator's targets for it.

    The targets are four uint8 maps at half that size: cell centres, box edges, the grids' area, and
    the weight of each pixel in the loss.
    """
    dice = Dice(seed)
    content = random_content(dice, other_sizes=0.42) if dice.chance(0.85) else None
    largest = 110 / (content.shape.size if content else 9) ** 0.5
    cell = dice.log_uniform(3, 7) if dice.chance(0.12) else dice.log_uniform(7, largest)
    zoom = 2 if cell < 18 else 1
    drift = max(0.2, min(3.5, 100 / cell) * cell / PAGE_SIDE * min(1, 36 / largest) ** 2)
    medium = dice.weighted(MEDIA | {"terminal": 9, "drawn": 5})
    scene = render_scene(dice, content, PAGE_SIDE * zoom, cell * zoom, drift=drift, medium=medium)
    pixels = cv2.resize(scene.pixels, (PAGE_SIDE, PAGE_SIDE), interpolation=cv2.INTER_AREA)
    return pixels, _target_maps(scene)


def _target_maps(scene: Scene) -> Pixels:
    half = (PAGE_SIDE // 2, PAGE_SIDE // 2)
    page = cv2.resize(scene.page_map, half, interpolation=cv2.INTER_AREA) + 0.5
    visible = cv2.resize(scene.obscured, half, interpolation=cv2.INTER_AREA) < 0.88
    centres, edges, area, weight = maps = np.zeros((4, *half), np.float32)
    weight[:] = 1
    for board in scene.page.boards:
        place, size = board.place, board.size
        across = (page[..., 0] - place.left) / place.cell_width
        down = (page[..., 1] - place.top) / place.cell_height
        u, v = _without_gutters(place.gutters[0], across), _without_gutters(place.gutters[1], down)
        beyond = np.maximum(np.abs(u - size / 2), np.abs(v - size / 2)) - size / 2
        inside, near = (beyond < 0) & visible, (beyond < 0.5) & visible
        if not inside.any():
            continue
        area[inside] = 1
        steps = [np.median(np.hypot(*np.gradient(axis))[inside]) for axis in (across, down)]
        cell = 2 / float(max(steps))
        if cell < _SMALLEST_CELL:
            weight[near] = 0
            continue
        spread = max(0.17, 1.4 / cell)
        off_centre = (u % 1 - 0.5) ** 2 + (v % 1 - 0.5) ** 2
        centres[inside] = np.exp(-off_centre / (2 * spread**2))[inside]
        off_edge = np.minimum(
            _distance_to_box_edge(u, v, board.regions), _distance_to_box_edge(v, u, board.regions.T)
        )
        edges[near] = np.maximum(edges, np.exp(-(off_edge**2) / (2 * spread**2)))[near]
    return (maps * 255 + 0.5).astype(np.uint8)


def _without_gutters(gutters: Gutters, positions: Floats) -> Floats:
    """Return positions along a board, in cells, with the gaps between its boxes taken out."""
    for number in range(1, gutters.gaps + 1):
        positions = positions - np.clip(positions - number * gutters.box, 0, gutters.width)
    return positions


def _distance_to_box_edge(u: Floats, v: Floats, regions: Integers) -> Floats:
    """Return the cells along `u` to the nearest line if it divides two regions, and else 1."""
    size = len(regions)
    parts = np.diff(np.pad(regions, ((0, 0), (1, 1)), constant_values=-1)) != 0
    line, row = np.clip(np.round(u), 0, size), np.clip(v, 0, size - 1)
    return np.where(parts[row.astype(int), line.astype(int)], np.abs(u - line), 1)

"""A whole picture, with the truth about it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.mesh import Mesh
from training.labels import HIDDEN
from training.synthetic import camera
from training.synthetic.board import Board, Content
from training.synthetic.clutter import draw_texture
from training.synthetic.dice import Dice
from training.synthetic.page import Page, draw_page
from training.synthetic.view import View


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    page: Page
    view: View
    page_map: Floats
    obscured: Floats

    def mesh(self, board: Board) -> Mesh:
        span = range(board.content.shape.size + 1)
        nodes = np.array([[board.place.at(column, row) for column in span] for row in span])
        return Mesh(self.view.to_picture(nodes - 0.5))

    def classes(self, board: Board) -> Integers:
        """Each cell's class, which is `hidden` where too much of its middle is lost."""
        size = board.content.shape.size
        x, y = self.mesh(board).sample(
            (np.arange(size)[:, None] + np.linspace(0.3, 0.7, 4)).ravel()
        )
        lost = cv2.remap(self.obscured, x, y, cv2.INTER_LINEAR, borderValue=(1,)) > 0.88
        share = lost.reshape(size, 4, size, 4).mean(axis=(1, 3)).ravel()
        return np.where(share > 0.2, HIDDEN, board.classes)


def render_scene(
    dice: Dice,
    content: Content | None,
    side: int,
    cell: float,
    *,
    drift: float = 0.0,
    crowded: bool = True,
    on_screen: bool = False,
    obstruction: float = 0.15,
) -> Scene:
    """A square picture with cells `cell` pixels wide, `drift` of its side off centre at most."""
    drawn_cell = cell * dice.uniform(1.0, 1.35) if cell > 20 else cell * 1.5
    size = content.shape.size if content else 9
    in_view = max(1.0, min(9, (side * (0.6 + drift) / cell) - size / 2))
    margin = in_view if dice.chance(0.6) else dice.uniform(0.3, in_view)
    page = draw_page(dice, content, drawn_cell, margin, on_screen, crowded)
    screenshot = on_screen and dice.chance(0.7)
    height, width = page.canvas.shape
    x, y = (side * (0.5 + dice.uniform(-drift, drift)) for _ in range(2))
    span = max(size * drawn_cell, 0.6 * side * drawn_cell / cell)
    view = View(dice, (width / 2, height / 2), span, (x, y), cell / drawn_cell, screenshot)
    page_map = view.page_map(side, side)
    picture = np.empty((side, side), np.float32)
    draw_texture(dice, picture)
    source = cv2.GaussianBlur(page.canvas, (3, 3), 0.4 * drawn_cell / cell)
    cv2.remap(source, page_map, None, cv2.INTER_LINEAR, picture, cv2.BORDER_TRANSPARENT)
    on_page = cv2.inRange(page_map, np.array([-1.0, -1.0]), np.array([width, height], float))
    obscured = (on_page == 0).astype(np.float32)
    if screenshot:
        pixels = camera.compress(camera.to_pixels(picture), dice.randint(60, 100))
        return Scene(pixels, page, view, page_map, obscured)
    if on_screen:
        camera.add_moire(dice, picture)
    if dice.chance(obstruction):
        obscured = np.maximum(obscured, camera.obstruct(dice, picture, cell))
    obscured = np.maximum(obscured, camera.light(dice, picture, cell))
    # Blur goes by the size of the digits: a page that nobody could read teaches nothing.
    detail = min(1.1, page.boards[0].digit_height / 0.55) ** 0.7 if content else 1
    detail *= 0.75 if content and any(content.entries) else 1
    return Scene(camera.expose(dice, picture, cell * detail), page, view, page_map, obscured)

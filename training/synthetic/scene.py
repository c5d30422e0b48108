"""A whole picture, with the truth about it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.locate.mesh import Mesh, cell_mask
from training.labels import HANDWRITTEN, HIDDEN
from training.synthetic import camera
from training.synthetic.board import DrawnBoard
from training.synthetic.clutter import draw_texture
from training.synthetic.colouring import as_rgb, pen_chroma, photographed_in_colour
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.page import SCREENS, DrawnPage, content_for_medium, draw_page
from training.synthetic.playing import marked_up, stylus_layer
from training.synthetic.view import View


@dataclass(frozen=True)
class Scene:
    """A grey or RGB picture of a page, and how it was made.

    `page_map` is (height, width, 2): the page's (x, y) at each pixel. `obscured` is (height,
    width), and near 1 where the page is covered, lost in glare or absent.
    """

    pixels: Pixels
    page: DrawnPage
    view: View
    page_map: Floats
    obscured: Floats

    def mesh(self, board: DrawnBoard) -> Mesh:
        """Return the true mesh of one of the page's boards in the picture."""
        flat = board.place.mesh(board.content.shape.side)
        return Mesh(self.view.to_picture(flat.nodes), flat.gutters)

    def classes(self, board: DrawnBoard) -> Integers:
        """Return each cell's class, which is HIDDEN where too much of its middle is obscured."""
        size = board.content.shape.side
        x, y = self.mesh(board).sample(
            (np.arange(size)[:, None] + np.linspace(0.3, 0.7, 4)).ravel()
        )
        lost = cv2.remap(self.obscured, x, y, cv2.INTER_LINEAR, borderValue=(1,)) > 0.88
        share = lost.reshape(size, 4, size, 4).mean(axis=(1, 3))[cell_mask(size)]
        return np.where(share > 0.2, HIDDEN, board.classes)


def render_scene(
    dice: Dice,
    content: Content | None,
    side: int,
    cell: float,
    *,
    drift: float = 0.0,
    crowded: bool = True,
    medium: str = "paper",
    obstruction: float = 0.15,
    careful: bool = False,
    in_colour: bool = False,
) -> Scene:
    """Return a photo or screenshot, `side` pixels square, with cells `cell` pixels wide.

    The board is off centre by at most `drift` times the side. `crowded` allows neighbouring
    puzzles, and `obstruction` is the chance of a finger or the like. A `careful` photographer aims
    straight, keeps fingers and glare away, and blurs less.
    """
    drawn_cell = cell * dice.uniform(1.0, 1.35) if cell > 20 else cell * 1.5
    size = content.shape.side if content else 9
    in_view = max(1.0, min(9, (side * (0.6 + drift) / cell) - size / 2))
    margin = in_view if dice.chance(0.6) else dice.uniform(0.3, in_view)
    content = content and content_for_medium(content, medium)
    page = draw_page(
        dice, content, drawn_cell, margin, medium, crowded=crowded, in_colour=in_colour
    )
    screenshot = medium in SCREENS and dice.chance(0.82)
    height, width = page.canvas.shape
    x, y = (side * (0.5 + dice.uniform(-drift, drift)) for _ in range(2))
    span = max(size * drawn_cell, 0.6 * side * drawn_cell / cell)
    view = View(
        dice,
        (width / 2, height / 2),
        span,
        (x, y),
        cell / drawn_cell,
        square_on=screenshot,
        rigid=medium in SCREENS,
        careful=careful,
    )
    page_map = view.page_map(side, side)
    picture = np.empty((side, side), np.float32)
    draw_texture(dice, picture)
    source = cv2.GaussianBlur(page.canvas, (3, 3), 0.4 * drawn_cell / cell)
    cv2.remap(source, page_map, None, cv2.INTER_LINEAR, picture, cv2.BORDER_TRANSPARENT)
    on_page = cv2.inRange(page_map, np.array([-1.0, -1.0]), np.array([width, height], float))
    obscured = (on_page == 0).astype(np.float32)
    chroma = page.chroma
    if chroma is not None:
        chroma = cv2.GaussianBlur(chroma, (3, 3), 0.4 * drawn_cell / cell)
        chroma = cv2.remap(chroma, page_map, None, cv2.INTER_LINEAR)
    if screenshot:
        pixels = camera.to_pixels(picture if chroma is None else as_rgb(picture, chroma))
        pixels = camera.compress(pixels, dice.choice([100, dice.randint(55, 95)]))
        return Scene(pixels, page, view, page_map, obscured)
    unlit = picture.copy()
    if medium in ("app", "terminal"):
        camera.add_moire(dice, picture)
    if dice.chance(obstruction) and not careful:
        obscured = np.maximum(obscured, camera.obstruct(dice, picture, cell))
    obscured = np.maximum(obscured, camera.light(dice, picture, cell, may_glare=not careful))
    # Blur goes by the size of the digits: a page that nobody could read teaches nothing.
    pixels = camera.expose(
        dice,
        picture,
        cell * (0.6 if careful else 1) * (_digit_size_factor(page.boards[0]) if content else 1),
    )
    if content and medium == "stylus":
        cover = cv2.remap(stylus_layer(dice, page.boards[0]), page_map, None, cv2.INTER_LINEAR)
        pixels = marked_up(dice, pixels, cover * (obscured < 0.5))
        if chroma is not None:
            chroma = chroma + cover[..., None] * pen_chroma(dice)
    if chroma is not None:
        chroma[obscured > 0.5] = 0
        pixels = photographed_in_colour(dice, pixels, unlit, chroma)
    return Scene(pixels, page, view, page_map, obscured)


def _digit_size_factor(board: DrawnBoard) -> float:
    """Return a factor for the blur, which is lower for small digits and for fine detail."""
    heights = board.places[board.classes > 0, 2]
    detail = min(1.1, float(np.median(heights)) / 0.55) ** 0.7 if len(heights) else 1
    fine = (board.writers == HANDWRITTEN).any() or board.decorated.any() or board.classes.max() > 9
    if board.sum_height:  # A killer's photo is taken so that its sums can be read.
        return min(0.6, 2.2 * board.sum_height)
    return float(detail * (0.72 if fine else 1))

"""Lays out a flat page or screen around one main Sudoku."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sudokulens.making.solutions import full_board
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.mesh import NO_GUTTERS, Gutters, Mesh
from training.synthetic.apps import draw_app
from training.synthetic.board import DrawnBoard
from training.synthetic.camera import to_pixels
from training.synthetic.clutter import draw_clutter, draw_false_grid, draw_keys
from training.synthetic.colouring import as_rgb, grey_and_chroma, paper_chroma
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.highlights import Highlights
from training.synthetic.ink import frame, write
from training.synthetic.lookalikes import SIZES, draw_lookalike
from training.synthetic.paper import add_wear
from training.synthetic.placement import Placement, Tones
from training.synthetic.playing import draw_by_hand, play_by_hand, play_own_copy
from training.synthetic.printing import print_board
from training.synthetic.samurai import draw_samurai_app, print_samurai
from training.synthetic.terminal import TextGrid
from training.synthetic.themes import Theme

MEDIA = {"paper": 57, "document": 4, "stylus": 5, "drawn": 3, "app": 26, "terminal": 5}
SCREENS = ("app", "terminal", "document")


@dataclass(frozen=True)
class DrawnPage:
    """A grey canvas and its boards. The main one, if there is one, is first and in the middle.

    `chroma` is there if the page was drawn in colour: see `colouring`.
    """

    canvas: Floats
    boards: list[DrawnBoard]
    main_mesh: Mesh  # of the main board, or of the grid that stands in its place
    chroma: Floats | None = None

    def pixels(self) -> Pixels:
        """Return the page as uint8: in RGB if it has colour, and else in grey."""
        return to_pixels(self.canvas if self.chroma is None else as_rgb(self.canvas, self.chroma))


def draw_page(
    dice: Dice,
    content: Content | None,
    cell: float,
    margin: float,
    medium: str,
    *,
    crowded: bool,
    in_colour: bool = False,
    highlights: Highlights | None = None,
) -> DrawnPage:
    """Return a page with `margin` cells of other things around the board.

    `cell` is a cell's side in pixels. Without `content`, a grid that is no Sudoku takes the board's
    place.
    """
    theme, is_themed = Theme(dice, in_colour), medium in ("app", "terminal")
    tones = theme.grey_tones if is_themed else _paper_tones(dice, medium)
    is_lookalike = content is None and dice.chance(0.65)
    other_size = dice.weighted(SIZES) if is_lookalike else dice.randint(4, 15)
    size = content.shape.side if content else other_size
    aspect, gutters = dice.log_uniform(0.72, 1.38) if dice.chance(0.15) else 1, NO_GUTTERS
    if content and medium == "terminal":
        text_grid = TextGrid(dice, content.shape)
        aspect, gutters, margin = text_grid.aspect, text_grid.gutters, max(margin, 1.1)
    elif (
        content and medium == "app" and not (content.variant or content.rules) and dice.chance(0.2)
    ):
        gap = dice.log_uniform(0.06, 0.35)
        rows, columns = content.shape.box_rows, content.shape.box_columns
        gutters = Gutters(columns, rows - 1, gap), Gutters(rows, columns - 1, gap)
    place = Placement(margin * cell, margin * cell, cell * aspect**0.5, cell / aspect**0.5, gutters)
    canvas, boards = _surrounded(dice, place, size, medium, tones, crowded)
    if content is None and not is_lookalike:
        left, top, right, bottom = (round(edge) for edge in place.box(0, 0, size, size))
        draw_false_grid(dice, canvas[top:bottom, left:right], cell, tones)
    if in_colour and is_themed:
        canvas = cv2.merge([canvas + (part - tones.paper) for part in theme.tones.paper])
        tones = theme.tones
    printed = canvas
    if is_lookalike:
        draw_lookalike(dice, canvas, place, size, tones)
    elif content:
        boards.insert(0, board := DrawnBoard(canvas, place, content))
        if medium == "app" and content.shape.is_samurai:
            draw_samurai_app(dice, board, theme)
        elif medium == "app":
            draw_app(dice, board, theme, highlights)
        elif medium == "terminal":
            text_grid.draw(dice, board, theme)
        else:
            printed = _draw_on_paper(dice, board, tones, medium)
    chroma = None
    if canvas.ndim == 3:
        canvas, chroma = grey_and_chroma(canvas)
    elif in_colour:
        chroma = paper_chroma(dice, printed, canvas, tones)
        chroma += sum(board.chroma for board in boards if board.chroma is not None)
    if medium not in SCREENS:
        add_wear(dice, canvas, place, tones)
    return DrawnPage(canvas, boards, place.mesh(size), chroma)


def _surrounded(
    dice: Dice, place: Placement, size: int, medium: str, tones: Tones, crowded: bool
) -> tuple[Floats, list[DrawnBoard]]:
    """Return a grey canvas with all that lies around the main board, and the other boards on it."""
    cell = (place.cell_width * place.cell_height) ** 0.5
    left, top, right, bottom = (round(edge) for edge in place.box(0, 0, size, size))
    canvas = np.full((bottom + top, right + left), tones.paper, np.float32)
    boards, busy = [], dice.choice([0.2, 0.8, 0.95])
    clear = round(cell) if medium == "terminal" else 0
    taken = (left - clear, top - clear, right + clear, bottom + clear)
    for area, x, y in _surroundings(dice, canvas, taken, cell):
        if crowded and medium != "terminal" and dice.chance(0.08 if medium == "app" else 0.2):
            boards.append(DrawnBoard(canvas, *_neighbour(dice, area, x, y, place, (left, top))))
            print_board(dice, boards[-1], tones)
        elif dice.chance(busy):
            draw = draw_keys if medium == "app" and dice.chance(0.35) else draw_clutter
            draw(dice, area, cell, tones)
    if dice.chance(0.25 if medium == "app" else 0.04):
        _number_strip(dice, canvas, place, size, tones)
    return canvas, boards


def _draw_on_paper(dice: Dice, board: DrawnBoard, tones: Tones, medium: str) -> Floats:
    """Draw the puzzle and then the player's writing. Return the canvas as it was in between."""
    if medium == "drawn":
        hand = draw_by_hand(dice, board, tones)
        before = board.canvas.copy()
        play_own_copy(dice, board, tones, hand)
        return board.canvas if board.disguised.all() else before
    (print_samurai if board.content.shape.is_samurai else print_board)(dice, board, tones)
    before = board.canvas.copy()
    if medium != "stylus" and any(board.content.entries):
        play_by_hand(dice, board, tones)
    return before


def content_for_medium(content: Content, medium: str) -> Content:
    """Return the content without its variant, if this medium can't show one."""
    return (
        replace(content, variant=None, rules=None) if medium in ("drawn", "terminal") else content
    )


def _paper_tones(dice: Dice, medium: str) -> Tones:
    if medium == "paper" and dice.chance(0.03):
        return Tones(dice.log_uniform(0.03, 0.45), dice.uniform(0.7, 1))
    return Tones(dice.uniform(0.7, 0.98), dice.uniform(0.02, 0.3))


def _surroundings(
    dice: Dice, canvas: Floats, box: tuple[int, int, int, int], cell: float
) -> list[tuple[Floats, int, int]]:
    """Return up to eight views of the canvas around `box`, each with its left and top."""
    left, top, right, bottom = box
    height, width = canvas.shape[:2]
    gaps = [int(cell * dice.log_uniform(0.2, 1.6)) + 1 for _ in range(4)]
    columns = [(0, left - gaps[0]), (left, right), (right + gaps[1], width)]
    rows = [(0, top - gaps[2]), (top, bottom), (bottom + gaps[3], height)]
    return [
        (canvas[y:y_end, x:x_end], x, y)
        for x, x_end in columns
        for y, y_end in rows
        if (x, y) != (left, top) and x_end > x and y_end > y
    ]


def _neighbour(
    dice: Dice, area: Floats, x: int, y: int, main: Placement, main_corner: tuple[int, int]
) -> tuple[Placement, Content]:
    """Return the next puzzle or a small printed solution, placed in `area`."""
    values = full_board(dice, CLASSIC)
    small = dice.chance(0.55)
    zoom = dice.uniform(0.28, 0.6) if small else 0.99
    width, height = main.cell_width * zoom, main.cell_height * zoom
    across = area.shape[1] / 9 if x == main_corner[0] else width
    down = area.shape[0] / 9 if y == main_corner[1] else height
    fit = min(1, across / width, down / height)
    width, height = width * fit, height * fit
    left = x + area.shape[1] - 9 * width if x < main_corner[0] else x
    top = y + area.shape[0] - 9 * height if y < main_corner[1] else y
    clues = [value if small or dice.chance(0.35) else 0 for value in values]
    return Placement(left, top, width, height), Content(CLASSIC, clues, [0] * len(clues))


def _number_strip(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    """Draw a number pad, or labels of rows or columns, in line with the board."""
    font, boxed, beside = print_font(dice), dice.chance(0.6), dice.chance(0.4)
    distance = dice.choice([-dice.uniform(1.1, 1.6), size + dice.uniform(0.2, 0.9)])
    for number in range(size):
        column, row = (distance, number) if beside else (number, distance)
        key = Placement(*place.at(column, row), place.cell_width, place.cell_height)
        if boxed:
            frame(canvas, key.box(0, 0, inset=0.1), 0.03 * key.cell_width, tones.ink)
        write(canvas, str(number + 1), font, key.at(0.5, 0.5), 0.5 * key.cell_height, tones.ink)

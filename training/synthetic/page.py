"""Lays out a flat page or screen around one main Sudoku."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, shape_of
from sudokulens.vision.arrays import Floats
from training.synthetic.board import Board, Content, draw_board
from training.synthetic.clutter import draw_clutter, draw_false_grid
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.ink import frame, write
from training.synthetic.paper import weather
from training.synthetic.puzzles import full_board
from training.synthetic.ruling import Place, Tones


@dataclass(frozen=True)
class Page:
    """The main board, if there is one, comes first and lies in the middle."""

    canvas: Floats
    boards: list[Board]
    on_screen: bool


def random_content(dice: Dice) -> Content:
    """Digits to train on. They break no rule, but need not make a proper puzzle."""
    shape = CLASSIC if dice.chance(0.93) else shape_of(*dice.choice(list(DEFAULT_BOXES.values())))
    values = full_board(dice, shape)
    printed = 1 if dice.chance(0.12) else dice.uniform(0.22, 0.6)
    played = dice.uniform(0.15, 1.2) if shape.size <= 9 and dice.chance(0.4) else 0
    clues = [value if dice.chance(printed) else 0 for value in values]
    entries = [
        value if not clue and dice.chance(played) else 0
        for value, clue in zip(values, clues, strict=True)
    ]
    return Content(shape, clues, entries)


def draw_page(
    dice: Dice, content: Content | None, cell: float, margin: float, on_screen: bool, crowded: bool
) -> Page:
    """A page with `margin` cells of other things around the board, or around a false grid."""
    tones = Tones(dice.uniform(0.7, 0.98), dice.uniform(0.02, 0.3))
    if dice.chance(0.4 if on_screen else 0.03):
        tones = Tones(dice.scale(0.03, 0.45), dice.uniform(0.7, 1))
    size = content.shape.size if content else dice.randint(7, 15)
    aspect = dice.scale(0.72, 1.38) if dice.chance(0.15) else 1
    place = Place(margin * cell, margin * cell, cell * aspect, cell)
    left, top, right, bottom = (round(edge) for edge in place.box(0, 0, size, size))
    canvas = np.full((bottom + top, right + left), tones.paper, np.float32)
    boards, busy = [], dice.choice([0.2, 0.8, 0.95])
    for area, x, y in _surroundings(dice, canvas, (left, top, right, bottom), cell):
        if crowded and dice.chance(0.2):
            neighbour = _neighbour(dice, area, x, y, place, (left, top))
            boards.append(draw_board(dice, canvas, *neighbour, tones, on_screen))
        elif dice.chance(busy):
            draw_clutter(dice, area, cell, tones)
    if content is None:
        draw_false_grid(dice, canvas[top:bottom, left:right], cell, tones)
    else:
        if dice.chance(0.2 if on_screen else 0.04):
            _number_strip(dice, canvas, place, size, tones)
        boards.insert(0, draw_board(dice, canvas, place, content, tones, on_screen))
    if not on_screen:
        weather(dice, canvas, place, tones)
    return Page(canvas, boards, on_screen)


def _surroundings(
    dice: Dice, canvas: Floats, box: tuple[int, int, int, int], cell: float
) -> list[tuple[Floats, int, int]]:
    """The eight areas around the board, each with the place of its corner."""
    left, top, right, bottom = box
    height, width = canvas.shape
    gaps = [int(cell * dice.scale(0.2, 1.6)) + 1 for _ in range(4)]
    columns = [(0, left - gaps[0]), (left, right), (right + gaps[1], width)]
    rows = [(0, top - gaps[2]), (top, bottom), (bottom + gaps[3], height)]
    return [
        (canvas[y:y_end, x:x_end], x, y)
        for x, x_end in columns
        for y, y_end in rows
        if (x, y) != (left, top) and x_end > x and y_end > y
    ]


def _neighbour(
    dice: Dice, area: Floats, x: int, y: int, main: Place, main_corner: tuple[int, int]
) -> tuple[Place, Content]:
    """The next puzzle or a small printed solution, which may run off the page."""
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
    return Place(left, top, width, height), Content(CLASSIC, clues, [0] * len(clues))


def _number_strip(dice: Dice, canvas: Floats, place: Place, size: int, tones: Tones) -> None:
    """A number pad, or labels of rows and columns, in line with the board."""
    font, boxed, beside = print_font(dice), dice.chance(0.6), dice.chance(0.4)
    distance = dice.choice([-dice.uniform(1.1, 1.6), size + dice.uniform(0.2, 0.9)])
    for number in range(size):
        column, row = (distance, number) if beside else (number, distance)
        key = Place(*place.at(column, row), place.cell_width, place.cell_height)
        if boxed:
            frame(canvas, key.box(0, 0, inset=0.1), 0.03 * key.cell_width, tones.ink)
        write(canvas, str(number + 1), font, key.at(0.5, 0.5), 0.5 * key.cell_height, tones.ink)

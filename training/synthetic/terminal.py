"""A board typed out in a terminal, where a line between boxes takes a character's room."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.locate.mesh import NO_GUTTERS, Gutters
from training.labels import PRINTED
from training.synthetic.board import DrawnBoard, Typeface
from training.synthetic.dice import Dice
from training.synthetic.fonts import terminal_font
from training.synthetic.ink import bar, write
from training.synthetic.themes import Theme

# A cell's width and height in characters, and the further columns between two boxes.
_LAYOUTS = {(2, 1, 2): 5, (1, 1, 1): 1.5, (3, 1, 1): 2, (2, 1, 1): 0.5, (4, 2, 0): 3}


class TextGrid:
    def __init__(self, dice: Dice, shape: Shape) -> None:
        self._columns, self._rows, gap = dice.weighted(_LAYOUTS)
        self.aspect = self._columns / self._rows / dice.uniform(1.75, 2.25)
        across = Gutters(shape.box_columns, shape.box_rows - 1, gap / self._columns)
        down = Gutters(shape.box_rows, shape.box_columns - 1, 1)
        self.gutters = (across, down) if gap else NO_GUTTERS

    def draw(self, dice: Dice, board: DrawnBoard, theme: Theme) -> None:
        face = Typeface(dice, board, terminal_font(dice), dice.uniform(0.52, 0.68) / self._rows)
        face.height = (
            min(face.height * 1.4, 0.66 / self._rows) if self._columns == 1 else face.height
        )
        face.stretch, face.bolder = 1, dice.choice([0, 0, 1])
        self._draw_lines(dice, board, theme, face)
        is_bold = "weight" in theme.cue and "colour" in theme.cue
        blank = dice.choice("..._-0·  ")
        for cell in range(board.size**2):
            if board.symbol(cell):
                is_clue = board.content.clues[cell]
                ink = theme.clue if is_clue else theme.entry
                board.print_symbol(cell, face, ink, 2 if is_clue and is_bold else 0)
            elif blank != " " and (blank != "0" or board.size <= 9):
                at, height = board.at(cell, *face.offset), face.height * board.place.cell_height
                write(board.canvas, blank, face.font, at, height, theme.tones.ink)
                if blank == "0":
                    board.label_symbol(cell, "0", PRINTED, (*face.offset, face.height))
        cursor = dice.randrange(board.size**2)
        if dice.chance(0.4):
            across, down = 0.5 / self._columns, 0.5 / self._rows
            box = (*board.at(cursor, -across, -down), *board.at(cursor, across, down))
            block = theme.tones.ink if dice.chance(0.6) else theme.any_colour()
            bar(board.canvas, *box, block)
            board.classes[cursor] = 0
            if board.symbol(cursor):
                board.print_symbol(cursor, face, theme.legible(theme.tones.paper, block))
        board.disguised[:] = np.array_equal(theme.clue, theme.entry)

    def _draw_lines(self, dice: Dice, board: DrawnBoard, theme: Theme, face: Typeface) -> None:
        place, size, shape = board.place, board.size, board.content.shape
        width, height = place.cell_width / self._columns, place.cell_height / self._rows
        across, down = self.gutters
        every_cell, framed = not down.width, dice.chance(0.8)
        left, top, right, bottom = place.box(0, 0, size, size)
        half_x, half_y = across.width * place.cell_width / 2, down.width * place.cell_height / 2
        lines = range(size + 1) if framed or every_cell else range(1, size)
        xs = {
            n: place.at(n - 1e-6, 0)[0] + half_x if n else left - half_x
            for n in lines
            if every_cell or n % across.box == 0
        }
        ys = {
            n: place.at(0, n - 1e-6)[1] + half_y if n else top - half_y
            for n in lines
            if every_cell or n % down.box == 0
        }
        left, right = min(left, *xs.values()), max(right, *xs.values())
        top, bottom = min(top, *ys.values()), max(bottom, *ys.values())
        ink, thin = theme.tones.between(dice.uniform(0.5, 1)), width * dice.uniform(0.05, 0.1)
        drawn, doubled = dice.chance(0.4), every_cell and dice.chance(0.7)
        dash, stroke = (0.5, 0.5) if drawn else (dice.uniform(0.22, 0.42), dice.uniform(0.36, 0.48))
        for line, y in ys.items():
            twice = doubled and line % shape.box_rows == 0
            for shift in (-2 * thin, 2 * thin) if twice else (0,):
                for x in np.arange(left + (half_x and not framed) * width / 2, right + 0.1, width):
                    bar(
                        board.canvas,
                        max(left, x - dash * width),
                        y + shift - thin,
                        min(right, x + dash * width),
                        y + shift + thin,
                        ink,
                    )
        for line, x in xs.items():
            twice = doubled and line % shape.box_columns == 0
            for shift in (-2 * thin, 2 * thin) if twice else (0,):
                for y in np.arange(
                    top + (not framed and not every_cell) * height / 2, bottom + 0.1, height
                ):
                    reach = height * (
                        0.2 if not drawn and min(abs(y - v) for v in ys.values()) < 1 else stroke
                    )
                    bar(
                        board.canvas,
                        x + shift - thin,
                        max(top - thin, y - reach),
                        x + shift + thin,
                        min(bottom + thin, y + reach),
                        ink,
                    )
        if every_cell and not doubled:
            board.regions[:] = 0

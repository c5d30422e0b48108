"""A board as it is being drawn, which collects each cell's labels."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from sudokulens.vision.arrays import Floats
from training.labels import CLASSES, HANDWRITTEN, PRINTED, UNKNOWN
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.handwriting import Handwriting
from training.synthetic.ink import Ink, write
from training.synthetic.placement import Placement

_CENTRED = 0.15  # A lone mark this near the centre is a digit but for its size.


class DrawnBoard:
    """A board's canvas, placement and content, with the labels of what has been drawn so far.

    The label arrays have a row for each cell, as in `CellLabels`. Offsets are (x, y) from a cell's
    centre. They and heights are in cells.
    """

    def __init__(self, canvas: Floats, place: Placement, content: Content) -> None:
        self.canvas, self.place, self.content = canvas, place, content
        shape = content.shape
        self.size, count = shape.size, shape.cell_count
        rows, columns = np.indices((self.size, self.size))
        self.boxes = rows // shape.box_rows * shape.box_rows + columns // shape.box_columns
        if content.rules and content.rules.regions:
            self.boxes = np.unique(list(content.rules.regions), return_inverse=True)[1]
            self.boxes = self.boxes.reshape(rows.shape)
        self.regions = self.boxes.copy()  # The boxes as drawn: all 0 if none can be seen.
        self.classes = np.zeros(count, np.int64)
        self.writers = np.full(count, UNKNOWN)
        self.places = np.zeros((count, 3), np.float32)  # Each symbol's offset and height.
        self.marks = np.zeros((count, 9), bool)
        self.mark_height = 0.0
        self.decorated = np.zeros(count, bool)
        self.filled: set[str] = set()  # The rules that flat colours show, such as "cages".
        self.needs_outlines = False  # Highlights have changed too many of those colours.
        self.chroma: Floats | None = None  # The hues of those colours, if the canvas is grey.
        self.sums = np.zeros(count, np.int64)  # Each cage's, in the cell where it is printed.
        self.sum_corner, self.sum_height = 0, 0.0
        self.sum_reach = 0.0  # from the top or the bottom of its cell
        # The entries that nothing in the picture tells from the clues.
        self.disguised = np.zeros(count, bool)

    def at(self, cell: int, x: float = 0, y: float = 0) -> tuple[float, float]:
        """Return the canvas's (x, y) for an offset from the cell's centre."""
        row, column = self.content.shape.places[cell]
        left, top = self.place.at(column + 0.5, row + 0.5)
        return left + x * self.place.cell_width, top + y * self.place.cell_height

    def box(self, cell: int, inset: float = 0) -> tuple[float, float, float, float]:
        """Return the cell's (left, top, right, bottom) on the canvas."""
        row, column = self.content.shape.places[cell]
        return self.place.box(column, row, inset=inset)

    def symbol(self, cell: int) -> str:
        value = self.content.clues[cell] or self.content.entries[cell]
        return self.content.alphabet[value - 1] if value else ""

    def print_symbol(self, cell: int, face: Typeface, ink: Ink, bolder: int = 0) -> None:
        symbol = self.symbol(cell).lower() if face.lower_case else self.symbol(cell)
        at, height = self.at(cell, *face.offset), face.height * self.place.cell_height
        font = face.own_fonts[cell] if face.own_fonts else face.font
        write(self.canvas, symbol, font, at, height, ink, face.stretch, face.bolder + bolder)
        self.label_symbol(cell, symbol, PRINTED, (*face.offset, face.height))

    def write_symbol(self, cell: int, hand: Handwriting, dice: Dice) -> None:
        x, y = dice.gauss(0, 0.065), dice.gauss(0, 0.065)
        height = hand.height * dice.uniform(0.86, 1.15)
        side = self.place.cell_height
        if self.sums[cell] and dice.chance(0.93):  # The player still needs the sum.
            is_low, is_right = divmod(self.sum_corner, 2)
            height = min(height, dice.uniform(0.92, 1.02) - self.sum_reach)
            x = abs(x) * (-1 if is_right else 1)
            y = max(y, self.sum_reach + height / 2 - 0.53) * (-1 if is_low else 1)
        hand.write(self.canvas, self.symbol(cell), self.at(cell, x, y), height * side, hand.ink)
        self.label_symbol(cell, self.symbol(cell), HANDWRITTEN, (x, y, height))

    def label_symbol(self, cell: int, symbol: str, writer: int, place: tuple[float, ...]) -> None:
        self.classes[cell], self.writers[cell] = CLASSES.index(symbol), writer
        self.places[cell] = place

    def label_marks(
        self, cell: int, marks: dict[str, tuple[float, float]], writer: int, height: float
    ) -> None:
        """Record a cell's pencil marks, which are given with their offsets."""
        self.mark_height = height
        self.marks[cell] = [digit in marks for digit in "123456789"]
        symbol, offset = next(iter(marks.items()))
        if len(marks) == 1 and max(map(abs, offset)) < _CENTRED:
            self.label_symbol(cell, symbol, writer, (*offset, height))


class Typeface:
    """The font, height, width, weight and offset of a board's printed symbols."""

    def __init__(self, dice: Dice, board: DrawnBoard, font: Path, height: float) -> None:
        aspect = board.place.cell_width / board.place.cell_height
        content = board.content
        alphabet = content.alphabet if content.mixes_fonts else content.alphabet[: board.size]
        wide = any(len(symbol) > 1 for symbol in alphabet)
        if height > 0.5 and dice.chance(0.07):  # Digits that fill their cells.
            height = dice.uniform(0.75, 0.9)
        if board.sum_height:  # They leave room for a cage's sum.
            height = min(height, dice.uniform(0.5, 0.66), 0.92 - board.sum_reach)
        self.font, self.height = font, min(height, aspect * (0.52 if wide else 0.95))
        self.stretch = dice.uniform(0.75, 1.15) if dice.chance(0.35) else 1.0
        self.bolder = dice.choice([0, 0, 0, 0, 0, 1, 1, 2])
        self.lower_case = "A" in alphabet and not content.mixes_fonts and dice.chance(0.3)
        self.own_fonts = [print_font(dice) for _ in content.clues if content.mixes_fonts]
        room = 0.5 - self.height / 2
        self.offset = dice.gauss(0, 0.025), float(np.clip(dice.gauss(0, 0.055), -room, room))
        if (overlap := board.sum_reach - room) > 0 and dice.chance(0.9):
            away = (overlap - dice.uniform(0, 0.06)) * (-1 if board.sum_corner > 1 else 1)
            self.offset = self.offset[0], away

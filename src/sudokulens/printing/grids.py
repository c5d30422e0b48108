"""One board as plain shapes: its shading, lines, cages and symbols."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sudokulens.printing.boards import PrintedBoard
from sudokulens.printing.shapes import BLACK, GREY, Element, Lines, Shading, Texts
from sudokulens.puzzle import geometry, svg
from sudokulens.puzzle.geometry import Point, Rectangle

ENTRY_INK = "#2456b3"
_WINDOW, _DIAGONAL = "#cccccc", "#777777"
_DIGIT_HEIGHT, _DIGIT_WIDTH = 0.73, 0.64  # of the font's size
# In cells. benchmarks/books.py says whether a page still reads back after a change.
_SYMBOL_SIZE, _CAGED_SYMBOL_SIZE, _TWO_DIGITS_SIZE = 0.64, 0.54, 0.52
_SUM_SIZE, _SUM_LEFT, _SUM_BASELINE, _SUM_GAP = 0.25, 0.1, 0.29, 0.04
_PAST_A_SUM = 0.36
_CAGE_INSET, _CAGE_DASHES = 0.11, (0.07, 0.05)
_MARKS_IN_A_CELL = Rectangle(0.07, 0.07, 0.86, 0.86)
_MARKS_IN_A_CAGE = Rectangle(0.15, 0.32, 0.7, 0.55)  # below the sum, and inside the outline
_THIN, _THICK, _CAGE_WIDTH, _DIAGONAL_WIDTH = 0.016, 0.1, 0.018, 0.02
_THINNEST, _THINNEST_WALL = 0.3, 1.3  # in points: what a printer still shows
_THICKEST_WALL = 3.2  # in points. More looks clumsy on a board that fills its page.


class Grid:
    """A board in its place on a page: the square `area`."""

    def __init__(self, board: PrintedBoard, area: Rectangle) -> None:
        self._board, self._area = board, area
        self._rules = replace(board.rules)  # The tables that it caches go with this copy.
        self._cell = area.width / board.rules.shape.side
        self._labels = geometry.corner_labels(self._rules)

    def elements(self, entry_ink: str = ENTRY_INK) -> Iterator[Element]:
        """Yield all that shows the board, from the lowest to the topmost."""
        rules, cell = self._rules, self._cell
        for left, top, width, height in geometry.window_rectangles(rules):
            yield Shading(Rectangle(*self._at(left, top), width * cell, height * cell), _WINDOW)
        if rules.diagonals:
            yield self._lines(self._diagonals(), _DIAGONAL_WIDTH, _DIAGONAL)
        yield self._lines(geometry.cell_lines(rules.shape), _THIN, BLACK)
        wall = min(max(_THICK * cell, _THINNEST_WALL), _THICKEST_WALL)
        yield self._lines(geometry.walls(rules), wall / cell, BLACK)
        yield from self._cages()
        yield self._symbols(self._board.givens, BLACK)
        yield self._symbols(self._board.entries, entry_ink)
        yield self._marks()

    def _at(self, across: float, down: float) -> Point:
        return self._area.left + across * self._cell, self._area.top + down * self._cell

    def _in_cell(self, cell: int, across: float, down: float) -> Point:
        row, column = self._rules.shape.places[cell]
        return self._at(column + across, row + down)

    def _lines(self, lines: Iterable[Sequence[Point]], width: float, colour: str) -> Lines:
        placed = [[self._at(*point) for point in line] for line in lines]
        return Lines(placed, max(width * self._cell, _THINNEST), colour)

    def _diagonals(self) -> Iterator[Sequence[Point]]:
        """Yield the marked diagonals, with a gap wherever one would strike out a cage's sum."""
        corners = sorted(self._rules.shape.places[cell] for cell in self._labels)
        for start, end in geometry.diagonal_lines(self._rules):
            left, top = start
            for down, across in corners:
                # Only a line that falls to the right passes through the cells' top left corners.
                if left <= across < end[0] and across - left == down - top:
                    if start != (across, down):
                        yield start, (across, down)
                    start = across + _PAST_A_SUM, down + _PAST_A_SUM
            yield start, end

    def _cages(self) -> Iterator[Element]:
        """Yield the cages' dashed outlines, and the labels in the cells' corners."""
        sizes = {
            cell: (
                _SUM_LEFT + _DIGIT_WIDTH * _SUM_SIZE * len(label) + _SUM_GAP,
                _SUM_BASELINE + _SUM_GAP,
            )
            for cell, label in self._labels.items()
        }
        outlines = [
            line
            for cage in self._rules.cages
            for line in geometry.cage_lines(self._rules.shape, cage, sizes, _CAGE_INSET)
        ]
        dash, gap = (length * self._cell for length in _CAGE_DASHES)
        yield self._lines(outlines, _CAGE_WIDTH, BLACK)._replace(dashes=(dash, gap))
        labels = [
            (self._in_cell(cell, _SUM_LEFT, _SUM_BASELINE), label)
            for cell, label in self._labels.items()
        ]
        yield Texts(labels, _SUM_SIZE * self._cell, anchor="start")

    def _symbols(self, cells: str, ink: str) -> Texts:
        size, middle = (_CAGED_SYMBOL_SIZE, 0.56) if self._labels else (_SYMBOL_SIZE, 0.5)
        size = min(size, _TWO_DIGITS_SIZE) if self._board.has_numbers else size
        baseline = middle + size * _DIGIT_HEIGHT / 2
        texts = [
            (self._in_cell(cell, 0.5, baseline), self._board.glyph(symbol))
            for cell, symbol in enumerate(cells)
            if symbol != "."
        ]
        return Texts(texts, size * self._cell, ink)

    def _marks(self) -> Texts:
        board, shape = self._board, self._rules.shape
        area = _MARKS_IN_A_CAGE if self._labels or self._rules.cages else _MARKS_IN_A_CELL
        size = svg.mark_radius(shape, area) * (1.3 if board.has_numbers else 1.65)
        texts = []
        for cell, marks in enumerate(board.marks):
            for mark in marks:
                across, down = svg.mark_place(shape, board.symbols.index(mark), area)
                place = self._in_cell(cell, across, down + size * _DIGIT_HEIGHT / 2)
                texts.append((place, board.glyph(mark)))
        return Texts(texts, size * self._cell, BLACK if board.marks_are_clues else GREY)

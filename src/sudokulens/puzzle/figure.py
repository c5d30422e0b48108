"""How a puzzle or a result shows itself: as text for `print`, and as HTML in a notebook."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from sudokulens.puzzle import svg
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.text_board import TextBoard

# The signs beside a cell are those that the command prints. Each has its shading in a notebook.
WRONG, DOUBTFUL, CORRECTED, POINTED_AT = "!", "?", "*", "<"
_SHADINGS = {WRONG: "wrong", DOUBTFUL: "doubtful", CORRECTED: "doubtful", POINTED_AT: "cell"}
# A notebook is one page, so every rule is kept to our own element.
_NOTEBOOK_STYLE = svg.STYLE.replace(".board", ".sudokulens .board") + (
    ".sudokulens .board{display:block;width:100%;max-width:var(--width)}\n"
    ".sudokulens .board .wrong{fill:#ffd5d5}\n"
    ".sudokulens .board .doubtful{fill:#ffe2b8}\n"
    ".sudokulens .board .sign{font-size:20px;font-weight:700;fill:#c4122f}\n"
    ".sudokulens p,.sudokulens li{max-width:44em;margin:.4em 0}\n"
)
_PIXELS_A_CELL, _PIXELS_A_CAGED_CELL = 40, 52


@dataclass(frozen=True)
class Figure:
    """A board with sentences under it. `board` holds the `givens` and whatever else is filled."""

    rules: Rules
    symbols: str
    givens: str
    board: str
    sentences: Sequence[str] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    signs: Mapping[str, str] = field(default_factory=dict)  # by the cell's name
    shaded_units: Sequence[str] = ()

    def as_text(self) -> str:
        """Return the board in a frame of ASCII, without its pencil marks, and the sentences."""
        shape = self.rules.shape
        cells = [
            symbol + self.signs.get(shape.cell_name(cell), "")
            for cell, symbol in enumerate(self.board)
        ]
        board = TextBoard(self.rules, cells)
        return "\n".join([str(board), *board.key(), *self.sentences])

    def as_html(self, more_html: str = "") -> str:
        """Return a `div` that brings its own style: the board, the sentences and `more_html`."""
        shape = self.rules.shape
        label = " ".join([f"A {shape.size}x{shape.size}", *self.rules.variant_names, "Sudoku"])
        drawn = svg.board_svg(self.rules, self._svg_parts(), label)
        width = shape.side * (_PIXELS_A_CAGED_CELL if self.rules.cages else _PIXELS_A_CELL)
        paragraphs = "".join(f"<p>{escape(sentence)}</p>" for sentence in self.sentences)
        return (
            f'<div class="sudokulens" style="--width:{width}px">'
            f"<style>{_NOTEBOOK_STYLE}</style>{drawn}{paragraphs}{more_html}</div>"
        )

    def _svg_parts(self) -> Iterator[str]:
        shape = self.rules.shape
        signs = {shape.cell_named(name): sign for name, sign in self.signs.items()}
        yield svg.shading(shape, "unit", self.rules.cells_in(self.shaded_units))
        yield from (svg.shading(shape, _SHADINGS[sign], [cell]) for cell, sign in signs.items())
        yield from svg.grid_lines(self.rules, self.shaded_units)
        for cell, (given, symbol) in enumerate(zip(self.givens, self.board, strict=True)):
            if symbol != ".":
                yield svg.large_symbol(shape, "filled" if given == "." else "clue", cell, symbol)
        marks = (
            (cell, self.symbols.index(mark))
            for name, noted in self.marks.items()
            if self.board[cell := shape.cell_named(name)] == "."
            for mark in noted
        )
        yield from svg.MarkLayout(self.rules).texts(self.symbols, marks)
        for cell, sign in signs.items():
            if sign != POINTED_AT:
                yield svg.text_at("sign", *svg.point_in(shape, cell, 0.85, 0.34), sign)


class ShownAsFigure(ABC):
    """Gives a class a board for `print`, and one for a notebook."""

    @abstractmethod
    def _figure(self) -> Figure: ...

    def __str__(self) -> str:
        return self._figure().as_text()

    def _repr_html_(self) -> str:
        return self._figure().as_html()


def boxed(cells: Sequence[str], box: tuple[int, int], space: str = " ") -> str:
    """Return the cells' texts in aligned columns, with a frame of `+-|` around each box."""
    box_rows, box_columns = box
    size = box_rows * box_columns
    widths = [max(map(len, cells[column::size])) for column in range(size)]
    lines = []
    for row in range(size):
        padded = [cells[row * size + column].ljust(width) for column, width in enumerate(widths)]
        parts = [
            space + space.join(padded[left : left + box_columns]) + space
            for left in range(0, size, box_columns)
        ]
        if row % box_rows == 0:
            lines.append("+".join(["", *("-" * len(part) for part in parts), ""]))
        lines.append("|".join(["", *parts, ""]))
    return "\n".join([*lines, lines[0]])

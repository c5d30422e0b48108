"""The parts of a board as SVG, from which figures and the tutor's diagrams are put together."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from html import escape

from sudokulens.puzzle.shape import Shape

# In the SVG's own units. The margin, above and to the left, holds the lines' numbers.
CELL_SIDE, _MARGIN = 60, 22
# Shapes carry the meaning as well as colours, so that a page printed in grey still reads.
STYLE = """
.board{font-family:system-ui,sans-serif;text-anchor:middle;background:#fff}
.board .label{font-size:13px;fill:#666}
.board .clue{font-size:38px;font-weight:600;fill:#111}
.board .filled{font-size:38px;fill:#2456b3}
.board .placed{font-size:40px;font-weight:700;fill:#08752f}
.board .marks{fill:#555}
.board .unit{fill:#eef3fb}
.board .cell{fill:#fff0b3}
.board .used{fill:#fff;stroke:#2456b3;stroke-width:1.6}
.board .gone{fill:#ffd5d5;stroke:#c4122f;stroke-width:1.1}
.board .thin{stroke:#aaa}
.board .thick{stroke:#111;stroke-width:3;stroke-linecap:square}
.board .strong,.board .weak{fill:none;stroke:#7a2bb5;stroke-width:2.2;opacity:.8}
.board .weak{stroke-width:1.6;stroke-dasharray:5 4}
.board .head{fill:#7a2bb5}
"""


def board_svg(shape: Shape, parts: Iterable[str], label: str, standalone: bool = False) -> str:
    """Return an `svg` element around the parts, with `label` for screen readers.

    A page that holds it needs `STYLE` once. A `standalone` file has its own copy.
    """
    side = shape.side * CELL_SIDE + _MARGIN + 3
    own_style = f' xmlns="http://www.w3.org/2000/svg"><style>{STYLE}</style' if standalone else ""
    return (
        f'<svg class="board" role="img" aria-label="{escape(label)}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {side} {side}"{own_style}>{"".join(parts)}</svg>'
    )


def shading(shape: Shape, css_class: str, cells: Iterable[int]) -> str:
    """Return a path that fills the cells, or "" if there are none."""
    corners = (point_in(shape, cell, 0, 0) for cell in cells)
    path = "".join(f"M{x:g} {y:g}h{CELL_SIDE}v{CELL_SIDE}h-{CELL_SIDE}z" for x, y in corners)
    return f'<path class="{css_class}" d="{path}"/>' if path else ""


def grid_lines(shape: Shape) -> Iterator[str]:
    """Yield the thin and the thick lines, and the numbers of the rows and columns."""
    side = shape.size * CELL_SIDE
    for css_class, rows, columns in (("thin", 1, 1), ("thick", shape.box_rows, shape.box_columns)):
        across = "".join(f"M0 {y}h{side}" for y in range(0, side + 1, rows * CELL_SIDE))
        down = "".join(f"M{x} 0v{side}" for x in range(0, side + 1, columns * CELL_SIDE))
        yield f'<path class="{css_class}" d="{across}{down}"/>'
    for number in range(shape.size):
        middle = (number + 0.5) * CELL_SIDE
        yield text_at("label", middle, -7, str(number + 1))
        yield text_at("label", -12, middle + 5, str(number + 1))


def large_symbol(shape: Shape, css_class: str, cell: int, symbol: str) -> str:
    """Return the text of a clue, an entry or an answer, in the middle of its cell."""
    return text_at(css_class, *point_in(shape, cell, 0.5, 0.73), symbol)


def pencil_marks(shape: Shape, symbols: str, marks: Iterable[tuple[int, int]]) -> Iterator[str]:
    """Yield a group of small symbols. Each of `marks` is a cell and an index into `symbols`."""
    radius = mark_radius(shape)
    yield f'<g class="marks" font-size="{1.65 * radius:.0f}">'
    for cell, digit in marks:
        x, y = point_in(shape, cell, *mark_place(shape, digit))
        yield text_at("", x, y + 0.58 * radius, symbols[digit])
    yield "</g>"


def mark_place(shape: Shape, digit: int) -> tuple[float, float]:
    """Return where the pencil mark of a digit (from 0) stands: across and down, from 0 to 1."""
    across = math.ceil(math.sqrt(shape.size))
    row, column = divmod(digit, across)
    down = math.ceil(shape.size / across)
    return 0.04 + 0.92 * (column + 0.5) / across, 0.04 + 0.92 * (row + 0.5) / down


def mark_radius(shape: Shape) -> float:
    """Return the radius of the room that one pencil mark has."""
    return 0.46 * CELL_SIDE / math.ceil(math.sqrt(shape.size))


def point_in(shape: Shape, cell: int, across: float, down: float) -> tuple[float, float]:
    """Return the x and y of a place in a cell, which `across` and `down` give from 0 to 1."""
    row, column = shape.places[cell]
    return (column + across) * CELL_SIDE, (row + down) * CELL_SIDE


def text_at(css_class: str, x: float, y: float, text: str) -> str:
    """Return a `text` element, centred on `x` and with its baseline at `y`."""
    attribute = f' class="{css_class}"' if css_class else ""
    return f'<text{attribute} x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'

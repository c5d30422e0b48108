"""The parts of a board as SVG, from which figures and the tutor's diagrams are put together."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise, starmap

from sudokulens.puzzle import geometry
from sudokulens.puzzle.geometry import Point, Rectangle
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import Shape

# In the SVG's own units. The margin, above and to the left, holds the lines' numbers.
CELL_SIDE, _MARGIN = 60, 22
# In cells, from a cell's top left corner.
_LABEL_LEFT, _LABEL_BASELINE, _LABEL_LETTER_WIDTH = 0.06, 0.22, 0.145
_HOUSE_INSET = 0.03
_MARKS_IN_A_CELL = Rectangle(0.04, 0.04, 0.92, 0.92)
_MARKS_IN_A_CAGE = Rectangle(0.13, 0.24, 0.74, 0.66)
# Shapes carry the meaning as well as colours, so that a page printed in grey still reads.
_ORDINARY_STYLE = """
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
# A window is translucent, so that a step's shading shows through it.
STYLE = f"""{_ORDINARY_STYLE}\
.board .window{{fill:#000;fill-opacity:.1}}
.board .diagonal{{stroke:#000;stroke-opacity:.22;stroke-width:2.5}}
.board .cage{{fill:none;stroke:#222;stroke-width:1.1;stroke-dasharray:3.5 2.5}}
.board .named{{fill:none;stroke:#2456b3;stroke-width:2.2}}
.board .sum{{font-size:13px;font-weight:700;text-anchor:start;fill:#111}}
.board.variant .unit{{fill:#dce8fb}}
"""


def board_svg(rules: Rules, parts: Iterable[str], label: str, standalone: bool = False) -> str:
    """Return an `svg` element around the parts, with `label` for screen readers.

    A page that holds it needs `STYLE` once. A `standalone` file has its own copy.
    """
    side = rules.shape.side * CELL_SIDE + _MARGIN + 3
    css_class, style = ("board", _ORDINARY_STYLE) if rules.is_ordinary else ("board variant", STYLE)
    own_style = f' xmlns="http://www.w3.org/2000/svg"><style>{style}</style' if standalone else ""
    return (
        f'<svg class="{css_class}" role="img" aria-label="{escape(label)}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {side} {side}"{own_style}>{"".join(parts)}</svg>'
    )


def shading(shape: Shape, css_class: str, cells: Iterable[int]) -> str:
    """Return a path that fills the cells, or "" if there are none."""
    corners = (point_in(shape, cell, 0, 0) for cell in cells)
    path = "".join(f"M{x:g} {y:g}h{CELL_SIDE}v{CELL_SIDE}h-{CELL_SIDE}z" for x, y in corners)
    return f'<path class="{css_class}" d="{path}"/>' if path else ""


def grid_lines(rules: Rules, named: Collection[str] = ()) -> Iterator[str]:
    """Yield all that shows the rules, and the numbers of the rows and columns.

    A cage that is `named` gets a solid outline, since a pattern's colour may hide its shading. So
    does a house on a board with windows, where grey print couldn't tell the two shadings apart.
    """
    for window in geometry.window_rectangles(rules):
        x, y, width, height = (length * CELL_SIDE for length in window)
        yield f'<path class="window" d="M{x:g} {y:g}h{width:g}v{height:g}h-{width:g}z"/>'
    if rules.diagonals:
        yield _path("diagonal", geometry.diagonal_lines(rules))
    yield _path("thin", geometry.cell_lines(rules.shape))
    yield _path("thick", geometry.walls(rules))
    yield from _cages(rules, named)
    for house in rules.houses if rules.windows else ():
        if house.name in named:
            polygons = geometry.outlines(rules.shape, house.cells, _HOUSE_INSET)
            yield _path("named", ([*polygon, polygon[0]] for polygon in polygons))
    for number in range(rules.shape.side):
        middle = (number + 0.5) * CELL_SIDE
        yield text_at("label", middle, -7, str(number + 1))
        yield text_at("label", -12, middle + 5, str(number + 1))


def _cages(rules: Rules, named: Collection[str]) -> Iterator[str]:
    """Yield the cages' outlines, and the labels in the cells' corners."""
    labels = geometry.corner_labels(rules)
    sizes = {
        cell: (_LABEL_LEFT + _LABEL_LETTER_WIDTH * len(label) + 0.02, _LABEL_BASELINE + 0.05)
        for cell, label in labels.items()
    }
    lines: dict[str, list[list[Point]]] = {}
    for cage in rules.cages:
        css_class = "named" if rules.name_of(cage) in named else "cage"
        lines.setdefault(css_class, []).extend(geometry.cage_lines(rules.shape, cage, sizes))
    yield from starmap(_path, lines.items())
    for cell, label in labels.items():
        yield text_at("sum", *point_in(rules.shape, cell, _LABEL_LEFT, _LABEL_BASELINE), label)


def _path(css_class: str, lines: Iterable[Sequence[Point]]) -> str:
    """Return a path through the points of each line, which are in cells."""
    moves = []
    for line in lines:
        moves.append(f"M{line[0][0] * CELL_SIDE:g} {line[0][1] * CELL_SIDE:g}")
        for (x, y), (next_x, next_y) in pairwise(line):
            right, down = (next_x - x) * CELL_SIDE, (next_y - y) * CELL_SIDE
            is_slanted = right and down
            moves.append(
                f"l{right:g} {down:g}" if is_slanted else f"h{right:g}" if right else f"v{down:g}"
            )
    return f'<path class="{css_class}" d="{"".join(moves)}"/>'


def large_symbol(shape: Shape, css_class: str, cell: int, symbol: str) -> str:
    """Return the text of a clue, an entry or an answer, in the middle of its cell."""
    return text_at(css_class, *point_in(shape, cell, 0.5, 0.73), symbol)


class MarkLayout:
    """Where pencil marks stand in the cells of one board, clear of any sums and outlines."""

    def __init__(self, rules: Rules) -> None:
        self._shape = rules.shape
        is_crowded = bool(rules.cages or geometry.corner_labels(rules))
        self._area = _MARKS_IN_A_CAGE if is_crowded else _MARKS_IN_A_CELL
        across, down = _marks_across_and_down(rules.shape)
        # The radius of the room that one mark has.
        self.radius = CELL_SIDE * min(self._area.width / across, self._area.height / down) / 2
        # Small marks fill more of their room, so that they stay legible.
        self._font_scale = 1.15 if is_crowded else 1

    def middle(self, cell: int, digit: int) -> Point:
        """Return the x and y of the mark of a digit (from 0)."""
        return point_in(self._shape, cell, *mark_place(self._shape, digit, self._area))

    def texts(self, symbols: str, marks: Iterable[tuple[int, int]]) -> Iterator[str]:
        """Yield a group of small symbols. Each of `marks` is a cell and an index into `symbols`."""
        size = self.radius * self._font_scale
        yield f'<g class="marks" font-size="{1.65 * size:.0f}">'
        for cell, digit in marks:
            x, y = self.middle(cell, digit)
            yield text_at("", x, y + 0.58 * size, symbols[digit])
        yield "</g>"


def mark_place(shape: Shape, digit: int, area: Rectangle = _MARKS_IN_A_CELL) -> Point:
    """Return where the pencil mark of a digit (from 0) stands: across and down, from 0 to 1."""
    across, down = _marks_across_and_down(shape)
    row, column = divmod(digit, across)
    return (
        area.left + area.width * (column + 0.5) / across,
        area.top + area.height * (row + 0.5) / down,
    )


def _marks_across_and_down(shape: Shape) -> tuple[int, int]:
    across = math.ceil(math.sqrt(shape.size))
    return across, math.ceil(shape.size / across)


def point_in(shape: Shape, cell: int, across: float, down: float) -> tuple[float, float]:
    """Return the x and y of a place in a cell, which `across` and `down` give from 0 to 1."""
    row, column = shape.places[cell]
    return (column + across) * CELL_SIDE, (row + down) * CELL_SIDE


def text_at(css_class: str, x: float, y: float, text: str) -> str:
    """Return a `text` element, centred on `x` and with its baseline at `y`."""
    attribute = f' class="{css_class}"' if css_class else ""
    return f'<text{attribute} x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'

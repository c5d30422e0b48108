"""The parts of a board as SVG, from which figures and the tutor's diagrams are put together."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise, starmap

from sudokulens.puzzle import geometry, pens
from sudokulens.puzzle.geometry import Point, Rectangle
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import Shape

# In the SVG's own units. The margin, above and to the left, holds the lines' numbers.
CELL_SIDE, _MARGIN = 60, 22
# In cells, from a cell's top left corner.
_LABEL_LEFT, _LABEL_BASELINE, _LABEL_LETTER_WIDTH = 0.06, 0.22, 0.145
_HOUSE_INSET = 0.03
MARKS_IN_A_CELL = Rectangle(0.04, 0.04, 0.92, 0.92)
_MARKS_IN_A_CAGE = Rectangle(0.13, 0.24, 0.74, 0.66)
_BOARD_STYLE = """
.board{font-family:system-ui,sans-serif;text-anchor:middle;background:#fff}
.board .label{font-size:13px;fill:#666}
.board .clue{font-size:38px;font-weight:600;fill:#111}
.board .filled{font-size:38px;fill:#2456b3}
.board .placed{font-size:40px;font-weight:700;fill:#08752f}
.board .numbered{font-size:35px}
.board .faded{opacity:.42}
.board .marks{fill:#555}
.board .mark,.board .inverse,.board .order{font-weight:600}
.board .thin{stroke:#aaa}
.board .thick{stroke:#111;stroke-width:3;stroke-linecap:square}
"""
# A window is translucent, so that a step's shading shows through it.
_VARIANT_STYLE = """\
.board .window{fill:#000;fill-opacity:.1}
.board .diagonal{stroke:#000;stroke-opacity:.22;stroke-width:2.5}
.board .cage{fill:none;stroke:#222;stroke-width:1.1;stroke-dasharray:3.5 2.5}
.board .sum{font-size:13px;font-weight:700;text-anchor:start;fill:#111}
"""
STYLE = f"{_BOARD_STYLE}{_VARIANT_STYLE}{pens.css_for(pens.PENS)}{pens.dark_css()}"


def board_svg(rules: Rules, parts: Iterable[str], label: str, standalone: bool = False) -> str:
    """Return an `svg` element around the parts, with `label` for screen readers.

    A page that holds it needs `STYLE` once. A `standalone` file has its own copy of what it uses.
    """
    side, content, opening = rules.shape.side * CELL_SIDE + _MARGIN + 3, "".join(parts), ""
    if standalone:
        used = pens.css_for(name for name in pens.PENS if f'class="{name}"' in content)
        style = _BOARD_STYLE + ("" if rules.is_ordinary else _VARIANT_STYLE) + used
        opening = f' xmlns="http://www.w3.org/2000/svg"><style>{style}</style'
    return (
        f'<svg class="{"board" if rules.is_ordinary else "board variant"}" role="img" '
        f'aria-label="{escape(label)}" viewBox="{-_MARGIN} {-_MARGIN} {side} {side}"{opening}>'
        f"{content}</svg>"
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


def large_symbol(shape: Shape, css_class: str, cell: int, symbol: str, lower: bool = False) -> str:
    """Return the text of a clue, an entry or an answer: in the middle of its cell, or `lower`."""
    across, down = (0.45, 0.82) if lower else (0.5, 0.73)
    return text_at(css_class, *point_in(shape, cell, across, down), symbol)


class MarkLayout:
    """Where pencil marks stand in the cells of one board, clear of any sums and outlines."""

    def __init__(self, rules: Rules) -> None:
        self._shape, self._area = rules.shape, mark_area(rules)
        self.radius = CELL_SIDE * mark_radius(rules.shape, self._area)
        # Small marks fill more of their room, so that they stay legible.
        self._font_scale = 1.15 if self._area == _MARKS_IN_A_CAGE else 1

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


def mark_area(rules: Rules) -> Rectangle:
    """Return the part of a cell in which its pencil marks stand."""
    return _MARKS_IN_A_CAGE if rules.cages or geometry.corner_labels(rules) else MARKS_IN_A_CELL


def mark_radius(shape: Shape, area: Rectangle) -> float:
    """Return the radius, in cells, of the room that one pencil mark has."""
    across, down = _marks_across_and_down(shape)
    return min(area.width / across, area.height / down) / 2


def mark_place(shape: Shape, digit: int, area: Rectangle = MARKS_IN_A_CELL) -> Point:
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

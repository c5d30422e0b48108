"""A step drawn on its board, as SVG."""

from __future__ import annotations

import math
from collections.abc import Iterator
from html import escape

from sudokulens.puzzle.shape import Shape
from sudokulens.tutor.layout import bits
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Candidates, Step, StepLink

_CELL, _EDGE = 60, 22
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


def mark_place(shape: Shape, digit: int) -> tuple[float, float]:
    """Where a pencil mark stands in its cell, from 0 to 1 across and down."""
    across = math.ceil(math.sqrt(shape.size))
    row, column = divmod(digit, across)
    down = math.ceil(shape.size / across)
    return 0.04 + 0.92 * (column + 0.5) / across, 0.04 + 0.92 * (row + 0.5) / down


def diagram(position: Position, givens: str, step: Step | None, standalone: bool = False) -> str:
    """In a page, `STYLE` is needed once. A `standalone` file holds its own."""
    drawing, side = _Drawing(position, step or Step(text="")), position.layout.size * _CELL
    own = f' xmlns="http://www.w3.org/2000/svg"><style>{STYLE}</style' * standalone
    label = escape(f"The board, showing: {step.technique}" if step else "The board")
    parts = [*drawing.shading(), *drawing.lines(), *drawing.links(), *drawing.symbols(givens)]
    return (
        f'<svg class="board" role="img" aria-label="{label}" '
        f'viewBox="{-_EDGE} {-_EDGE} {side + _EDGE + 3} {side + _EDGE + 3}"{own}>'
        f"{''.join(parts)}</svg>"
    )


class _Drawing:
    def __init__(self, position: Position, step: Step) -> None:
        self._position, self._step, self._shape = position, step, position.layout.shape
        self._radius = 0.46 * _CELL / math.ceil(math.sqrt(self._shape.size))

    def shading(self) -> Iterator[str]:
        shape, step = self._shape, self._step
        named = [unit for n, unit in enumerate(shape.units) if shape.unit_name(n) in step.units]
        is_about_units = all(len({symbol for _, symbol in each}) == 1 for each in step.sets)
        in_units = sorted({cell for unit in named for cell in unit}) if is_about_units else []
        for kind, cells in (("unit", in_units), ("cell", map(shape.cell_named, step.cells))):
            squares = (self._at(cell, 0, 0) for cell in cells)
            path = "".join(f"M{x:g} {y:g}h{_CELL}v{_CELL}h-{_CELL}z" for x, y in squares)
            yield f'<path class="{kind}" d="{path}"/>' * bool(path)

    def lines(self) -> Iterator[str]:
        shape = self._shape
        side = shape.size * _CELL
        for kind, rows, columns in (("thin", 1, 1), ("thick", shape.box_rows, shape.box_columns)):
            across = "".join(f"M0 {y}h{side}" for y in range(0, side + 1, rows * _CELL))
            down = "".join(f"M{x} 0v{side}" for x in range(0, side + 1, columns * _CELL))
            yield f'<path class="{kind}" d="{across}{down}"/>'
        for number in range(shape.size):
            middle = (number + 0.5) * _CELL
            yield _text("label", middle, -7, str(number + 1))
            yield _text("label", -12, middle + 5, str(number + 1))

    def links(self) -> Iterator[str]:
        return map(self._arrow, self._step.links)

    def symbols(self, givens: str) -> Iterator[str]:
        position, step, radius = self._position, self._step, self._radius
        placed = {self._shape.cell_named(name): symbol for name, symbol in step.placements}
        for cell, symbol in enumerate(position.board()):
            if cell in placed or symbol != ".":
                kind = "placed" if cell in placed else "filled" if givens[cell] == "." else "clue"
                yield _text(kind, *self._at(cell, 0.5, 0.73), placed.get(cell, symbol))
        ringed = [each for some in step.sets for each in some] * (not placed)
        for name, symbol in dict.fromkeys(map(tuple, ringed)):
            x, y = self._middle([[name, symbol]])
            yield f'<circle class="used" cx="{x:.0f}" cy="{y:.0f}" r="{radius:.1f}"/>'
        for each in step.eliminations:
            x, y = (at - radius for at in self._middle([each]))
            side = round(2 * radius)
            struck_square = f"M{x:.0f} {y:.0f}h{side}v{side}h-{side}zm0 {side}l{side}-{side}"
            yield f'<path class="gone" d="{struck_square}"/>'
        yield f'<g class="marks" font-size="{1.65 * radius:.0f}">'
        for candidate in bits(position.alive):
            digit, cell = divmod(candidate, position.layout.count)
            if cell not in placed:
                x, y = self._at(cell, *mark_place(self._shape, digit))
                yield _text("", x, y + 0.58 * radius, position.symbols[digit])
        yield "</g>"

    def _arrow(self, link: StepLink) -> str:
        """Bowed, so that links along one line stay apart and clear of the marks between."""
        start, end = (complex(*self._middle(node)) for node in (link["start"], link["end"]))
        length = abs(end - start)
        if length < 3 * self._radius:
            return ""
        bend = (start + end) / 2 + 1j * (end - start) / length * min(0.3 * length, 26)
        inward = [(bend - point) / abs(bend - point) for point in (start, end)]
        start, end = start + inward[0] * self._radius, end + inward[1] * self._radius
        barbs = [end + inward[1] * turn for turn in (9 + 4j, 9 - 4j)]
        curve = "M{} Q{} {}".format(*map(_point, (start, bend, end)))
        head = "M{} L{} {}z".format(*map(_point, (end, *barbs)))
        kind = "strong" if link["strong"] else "weak"
        return f'<path class="{kind}" d="{curve}"/><path class="head" d="{head}"/>'

    def _at(self, cell: int, across: float, down: float) -> tuple[float, float]:
        row, column = divmod(cell, self._shape.size)
        return (column + across) * _CELL, (row + down) * _CELL

    def _middle(self, node: Candidates) -> tuple[float, float]:
        shape, symbols = self._shape, self._position.symbols
        points = [
            self._at(shape.cell_named(n), *mark_place(shape, symbols.index(s))) for n, s in node
        ]
        return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _text(kind: str, x: float, y: float, text: str) -> str:
    named = f' class="{kind}"' * bool(kind)
    return f'<text{named} x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'


def _point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"

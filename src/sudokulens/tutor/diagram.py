"""A step drawn on its board of candidates, as SVG."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sudokulens.puzzle import svg
from sudokulens.tutor.layout import bits
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Candidates, Step, StepLink


def diagram(
    position: Position,
    givens: str,
    step: Step | None,
    standalone: bool = False,
    stage: int | None = None,
) -> str:
    """Return an `svg` element that shows the step, if any, in the position before it.

    A page that holds it needs `svg.STYLE` once. A `standalone` file has its own copy.
    """
    if step and stage is not None:
        step = replace(step, links=step.links[: step.stages[stage]["links"]])
    rules, drawing = position.layout.rules, _Diagram(position, step or Step(text=""))
    label = f"The board, showing: {step.technique}" if step else "The board"
    lines = svg.grid_lines(rules, step.units if step else ())
    parts = [*drawing.shading(), *lines, *drawing.links(), *drawing.symbols(givens)]
    return svg.board_svg(rules, parts, label, standalone)


class _Diagram:
    """Each public method yields the SVG elements of one layer."""

    def __init__(self, position: Position, step: Step) -> None:
        self._position, self._step, self._shape = position, step, position.layout.shape
        self._marks = svg.MarkLayout(position.layout.rules)
        self._radius = self._marks.radius

    def shading(self) -> Iterator[str]:
        shape, step, rules = self._shape, self._step, self._position.layout.rules
        is_about_units = all(len({symbol for _, symbol in each}) == 1 for each in step.sets)
        # A row or a box is easy to find by its name. A region, a window or a cage is not.
        if is_about_units or not rules.is_ordinary:
            yield svg.shading(shape, "unit", rules.cells_in(step.units))
        yield svg.shading(shape, "cell", map(shape.cell_named, step.cells))

    def links(self) -> Iterator[str]:
        return map(self._arrow, self._step.links)

    def symbols(self, givens: str) -> Iterator[str]:
        position, step, shape, radius = self._position, self._step, self._shape, self._radius
        placed = {shape.cell_named(name): symbol for name, symbol in step.placements}
        for cell, symbol in enumerate(position.board()):
            if cell in placed or symbol != ".":
                kind = "placed" if cell in placed else "filled" if givens[cell] == "." else "clue"
                yield svg.large_symbol(shape, kind, cell, placed.get(cell, symbol))
        ringed = [] if placed else [each for some in step.sets for each in some]
        for name, symbol in dict.fromkeys(map(tuple, ringed)):
            x, y = self._middle([[name, symbol]])
            yield f'<circle class="used" cx="{x:.0f}" cy="{y:.0f}" r="{radius:.1f}"/>'
        for each in step.eliminations:
            x, y = (at - radius for at in self._middle([each]))
            side = round(2 * radius)
            struck_square = f"M{x:.0f} {y:.0f}h{side}v{side}h-{side}zm0 {side}l{side}-{side}"
            yield f'<path class="gone" d="{struck_square}"/>'
        candidates = (divmod(each, shape.cell_count) for each in bits(position.candidates))
        marks = ((cell, digit) for digit, cell in candidates if cell not in placed)
        yield from self._marks.texts(position.symbols, marks)

    def _arrow(self, link: StepLink) -> str:
        """Return the link's arrow, or "" if its ends are too close for one.

        It is bowed, so that links along one line stay apart and clear of the marks between.
        Points are complex numbers here, since a turn is then a multiplication.
        """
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

    def _middle(self, node: Candidates) -> tuple[float, float]:
        """Return the mean x and y of the candidates' pencil marks."""
        shape, symbols = self._shape, self._position.symbols
        points = [
            self._marks.middle(shape.cell_named(name), symbols.index(mark)) for name, mark in node
        ]
        return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"

"""A step drawn on its board, as SVG."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from sudokulens.puzzle import geometry, svg
from sudokulens.puzzle.shape import Shape
from sudokulens.tutor.layout import bits
from sudokulens.tutor.pictures.composing import scene_of, scene_of_run
from sudokulens.tutor.pictures.scene import Scene
from sudokulens.tutor.pictures.sketch import Curve, Disc, Element, Line, Sketch, Tint
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

_SUM_MIDDLE = 0.2 + 0.15j  # in its cell
_BASELINE = 0.35  # below the middle of a digit, as a share of its font's size


def diagram(
    position: Position,
    givens: str,
    step: Step | None,
    standalone: bool = False,
    stage: int | None = None,
) -> str:
    """Return an `svg` element that shows the step in the position before it.

    It has only the candidates that the step talks about or, without a step, all of them. `stage`
    is an index into the step's `stages`: the links then end with that one's, which stand out.
    A page that holds it needs `svg.STYLE` once. A `standalone` file has its own copy.
    """
    if step:
        scene = scene_of(position, step, stage)
        label = f"The board, showing: {step.title or step.technique or step.text}"
    else:
        scene, label = Scene(keeps_places=True), "The board"
        scene.mark(position.candidates, "")
    return _svg(position, givens, scene, label, standalone)


def diagram_of_run(position: Position, givens: str, steps: Sequence[Step], first: int) -> str:
    """Return an `svg` element with the digits that these steps place, numbered from `first`."""
    label = f"The board, showing the digits of steps {first} to {first + len(steps) - 1}"
    return _svg(position, givens, scene_of_run(position, steps, first), label, standalone=False)


def _svg(position: Position, givens: str, scene: Scene, label: str, standalone: bool) -> str:
    rules, shape = position.layout.rules, position.layout.shape
    sums = (complex(*shape.places[cell][::-1]) for cell in geometry.corner_labels(rules))
    area = svg.mark_area(rules)
    sketch = Sketch(scene, shape, position.symbols, area, (at + _SUM_MIDDLE for at in sums))
    parts = [
        *(_element(shape, each) for each in sketch.under()),
        *svg.grid_lines(rules),
        *_digits(position, givens, scene),
        *(_element(shape, each) for each in sketch.over()),
    ]
    return svg.board_svg(rules, parts, label, standalone)


def _digits(position: Position, givens: str, scene: Scene) -> Iterator[str]:
    """Yield the large digits: those that were there, and those that the scene places."""
    shape, faded = position.layout.shape, []
    for cell, symbol in enumerate(position.board()):
        if symbol != ".":
            text = svg.large_symbol(
                shape, "filled" if givens[cell] == "." else "clue", cell, symbol
            )
            if scene.faded >> cell & 1:
                faded.append(text)
            else:
                yield text
    if faded:
        yield f'<g class="faded">{"".join(faded)}</g>'
    for each in bits(scene.placed):
        kind, cell = "placed numbered" if scene.order else "placed", each % shape.cell_count
        yield svg.large_symbol(shape, kind, cell, position.symbol(each), lower=bool(scene.order))


def _element(shape: Shape, element: Element) -> str:
    if isinstance(element, Tint):
        return svg.shading(shape, element.pen, element.cells)
    if isinstance(element, Line):
        closing = "z" if element.points[0] == element.points[-1] else ""
        points = element.points[: len(element.points) - len(closing)]
        return f'<path class="{element.pen}" d="M{" ".join(map(_point, points))}{closing}"/>'
    if isinstance(element, Curve):
        start, bend, end = map(_point, element[1:])
        return f'<path class="{element.pen}" d="M{start}Q{bend} {end}"/>'
    centre = element.centre * svg.CELL_SIDE
    if isinstance(element, Disc):
        place = f'cx="{centre.real:.1f}" cy="{centre.imag:.1f}"'
        return f'<circle class="{element.pen}" {place} r="{element.radius * svg.CELL_SIDE:.1f}"/>'
    size = element.size * svg.CELL_SIDE
    place = f'x="{centre.real:.1f}" y="{centre.imag + _BASELINE * size:.1f}"'
    text = escape(element.text)
    return f'<text class="{element.pen}" {place} font-size="{size:.0f}">{text}</text>'


def _point(point: complex) -> str:
    return f"{round(point.real * svg.CELL_SIDE, 1):g} {round(point.imag * svg.CELL_SIDE, 1):g}"

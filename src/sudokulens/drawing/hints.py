"""Draws one step of a hint into the player's own picture, and no more than its level tells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from PIL import Image

from sudokulens.drawing.overlay import draw_check, has_dark_paper, veil_marks, write_answers
from sudokulens.drawing.painter import FlatBoard
from sudokulens.drawing.sums import TOP_LEFT, cells_with_sums, marks_area, sum_area
from sudokulens.puzzle.board import digits_of
from sudokulens.tutor.hinting import Hint
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.pictures.composing import scene_of
from sudokulens.tutor.pictures.parts import mask_of
from sudokulens.tutor.pictures.scene import Scene
from sudokulens.tutor.pictures.sketch import Element, Sketch
from sudokulens.tutor.position import Position
from sudokulens.vision.decide.verdict import PictureReading


def draw_hint(
    image: Image.Image, reading: PictureReading, hint: Hint, index: int, stage: int | None = None
) -> None:
    """Draw the hint's step with that index into `image`, and its candidates and mistakes.

    With `stage`, an index into the step's `stages`, it is drawn only as far as that.
    """
    if hint.mistakes or not hint.steps:
        draw_check(image, reading, hint.mistakes)
    if not (hint.steps or hint.candidates):
        return
    position, scene = _scene(reading, hint, index, stage)
    shape, layout, sums = reading.shape, position.layout, cells_with_sums(reading)
    area = sum_area(reading.sum_corner or TOP_LEFT)
    middle = complex(area.left + area.width / 2, area.top + area.height / 2)
    taken = [complex(*shape.places[cell][::-1]) + middle for cell in sums]
    sketch = Sketch(scene, shape, reading.glyphs, marks_area(reading), taken)
    on_dark = has_dark_paper(image, reading)

    def lay(elements: Iterable[Element], kept_clear: Iterable[int]) -> None:
        flat = FlatBoard(shape, reading.mesh, on_dark)
        flat.paint(elements)
        for cell in kept_clear:
            flat.clear(cell, area)
        flat.lay_into(image)

    # What earlier steps of the sequence placed is not on the page either.
    blank = union(1 << cell for cell, symbol in enumerate(digits_of(reading)) if symbol == ".")
    to_write = bits(scene.placed | position.placed & layout.any_digit_at(blank))
    written = {c % shape.cell_count: reading.glyphs[c // shape.cell_count] for c in to_write}
    veil_marks(image, reading, {each % shape.cell_count for each in scene.marks})
    lay(sketch.under(), ())  # A tint hides no sum.
    write_answers(image, reading, written, on_dark)
    lay(sketch.over(), sums)


def _scene(
    reading: PictureReading, hint: Hint, index: int, stage: int | None
) -> tuple[Position, Scene]:
    """Return the position before that step, and the step's scene with any candidates asked for."""
    if with_positions := hint.steps_with_positions():
        position = with_positions[index][0]
    else:
        position = Position.of(reading.all_rules, reading.symbols, _without_doubts(reading))
    scene = scene_of(position, hint.steps[index], stage) if hint.steps else Scene()
    if hint.candidates:
        named = [[name, symbol] for name, some in hint.candidates.items() for symbol in some]
        answered = position.layout.any_digit_at(position.layout.cells_of(scene.placed))
        asked = mask_of(position, named) & position.candidates & ~answered
        marks = dict.fromkeys(bits(asked), "") | scene.marks
        scene = replace(scene, marks=marks, keeps_places=True, crossed=0, untold=0)
    return position, scene


def _without_doubts(reading: PictureReading) -> str:
    """Return the clues and the entries, but for those entries that are hard to read."""
    doubtful = set(map(reading.shape.cell_named, reading.uncertain))
    digits = enumerate(zip(reading.givens, digits_of(reading), strict=True))
    return "".join(clue if cell in doubtful else digit for cell, (clue, digit) in digits)

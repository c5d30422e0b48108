"""Draws one step of a hint into the player's own picture, and no more than its level tells."""

from __future__ import annotations

from PIL import Image

from sudokulens.drawing.overlay import draw_check, has_dark_paper, veil_marks, write_answers
from sudokulens.drawing.painter import FlatBoard
from sudokulens.drawing.sums import TOP_LEFT, cells_with_sums, marks_area, sum_area
from sudokulens.puzzle.board import digits_of
from sudokulens.tutor.hinting import Hint
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.scene import Scene, mask_of, scene_of
from sudokulens.tutor.sketch import Sketch
from sudokulens.vision.decide.verdict import PictureReading


def draw_hint(image: Image.Image, reading: PictureReading, hint: Hint, index: int = 0) -> None:
    """Draw the hint's step with that index into `image`, and its candidates and mistakes."""
    if hint.mistakes or not hint.steps:
        draw_check(image, reading, hint.mistakes)
    if not (hint.steps or hint.candidates):
        return
    shape, board = reading.shape, digits_of(reading)
    if with_positions := hint.steps_with_positions():
        position = with_positions[index][0]
    else:
        position = Position.of(reading.all_rules, reading.symbols, _without_doubts(reading))
    scene = scene_of(position, hint.steps[index]) if hint.steps else Scene()
    asked = mask_of(position, [[name, s] for name, some in hint.candidates.items() for s in some])
    scene.keeps_places = bool(asked)
    answered = position.layout.any_digit_at(position.layout.cells_of(scene.placed))
    scene.marks = dict.fromkeys(bits(asked & position.candidates & ~answered), "") | scene.marks
    # What earlier steps of the sequence placed is not on the page either.
    written = {
        cell: reading.glyphs[digit]
        for digit, cell in (
            divmod(c, shape.cell_count) for c in bits(position.placed | scene.placed)
        )
        if board[cell] == "." or scene.placed >> digit * shape.cell_count + cell & 1
    }
    marked = position.layout.cells_of(union(1 << candidate for candidate in scene.marks))
    veil_marks(image, reading, bits(marked))
    write_answers(image, reading, written)
    _paint(image, reading, scene)


def _without_doubts(reading: PictureReading) -> str:
    """Return the clues and the entries, but for those entries that are hard to read."""
    doubtful = set(map(reading.shape.cell_named, reading.uncertain))
    digits = enumerate(zip(reading.givens, digits_of(reading), strict=True))
    return "".join(clue if cell in doubtful else digit for cell, (clue, digit) in digits)


def _paint(image: Image.Image, reading: PictureReading, scene: Scene) -> None:
    """Paint the scene's shapes. Only its tints lie over a killer's sums."""
    shape, area = reading.shape, sum_area(reading.sum_corner or TOP_LEFT)
    sums = cells_with_sums(reading)
    middle = complex(area.left + area.width / 2, area.top + area.height / 2)
    taken = [
        complex(*shape.places[cell][::-1]) + middle + by for cell in sums for by in (-0.1, 0.1)
    ]
    sketch = Sketch(scene, shape, reading.glyphs, marks_area(reading), taken)
    on_dark = has_dark_paper(image, reading)
    for elements, kept_clear in ((sketch.under(), []), (sketch.over(), sums)):
        flat = FlatBoard(shape, reading.mesh, on_dark)
        flat.paint(elements)
        for cell in kept_clear:
            flat.clear(cell, area)
        flat.lay_into(image)

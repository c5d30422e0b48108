"""Samurais in pictures and clips."""

from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import sudokulens
from sudokulens import Reader, Tracker
from sudokulens.learning.shown import axes_of, sighting_as_shown
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.shape import SAMURAI
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.locate.samurai import samurai_of_boards
from sudokulens.vision.sources.picture import open_picture
from tests.boards import MARGIN, PUZZLE, SOLUTION, page, printed
from training.synthetic.dice import Dice
from training.synthetic.samurai import proper_samurai

CELL = 28
CLUES, ANSWER = (text_of(values, SYMBOLS) for values in proper_samurai(Dice("a samurai"), 125))
EMPTY = [cell for cell, clue in enumerate(CLUES) if clue == "."]


def centre(cell):
    row, column = SAMURAI.places[cell]
    return MARGIN + (column + 0.5) * CELL, MARGIN + (row + 0.5) * CELL


def box(cell):
    x, y = centre(cell)
    return x - CELL / 2, y - CELL / 2, x + CELL / 2, y + CELL / 2


def samurai(entries=None):
    image = Image.new("RGB", (2 * MARGIN + SAMURAI.side * CELL,) * 2, "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(0.7 * CELL)
    for cell, (row, column) in enumerate(SAMURAI.places):
        left, top, *_ = box(cell)
        pen.rectangle(box(cell), outline="black")
        if row % 3 == column % 3 == 0:
            pen.rectangle((left - 1, top - 1, left + 3 * CELL + 1, top + 3 * CELL + 1), None, 0, 2)
        pen.text(centre(cell), CLUES[cell].strip("."), "black", font, anchor="mm")
    for cell, symbol in (entries or {}).items():
        pen.text(centre(cell), symbol, "#2050d0", font, anchor="mm")
    return image


@cache
def plain_reading():
    [reading] = sudokulens.read(samurai())
    return reading


def test_five_boards_are_read_as_one_puzzle():
    reading = plain_reading()
    assert (reading.status, reading.givens, reading.solution) == ("solved", CLUES, ANSWER)
    assert reading.to_dict()["rules"] == {"samurai": True}
    centres = [centre(cell) for cell in range(SAMURAI.cell_count)]
    assert np.abs(reading.mesh.cell_axes[:, 0] - centres).max() < 0.1 * CELL


def test_a_turned_photo_is_read_upright():
    photo = samurai().rotate(97, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    assert [reading.solution for reading in sudokulens.read(photo)] == [ANSWER]


def test_a_wrong_entry_is_blamed_and_the_right_ones_are_not():
    entries, wrong = {cell: ANSWER[cell] for cell in EMPTY[::5]}, EMPTY[-2]
    entries[wrong] = str(int(ANSWER[wrong]) % 9 + 1)
    [reading] = sudokulens.read(samurai(entries))
    assert reading.givens == CLUES
    assert sudokulens.check(reading).mistakes == [SAMURAI.cell_name(wrong)]


def test_covered_clues_are_named_and_can_be_fixed():
    image, covered = samurai(), SAMURAI.rectangle(18, 12, 3, 9)
    cropped = image.crop((0, 0, image.width, box(covered[0])[1] + 2))
    [reading] = sudokulens.read(cropped)
    assert (reading.status, reading.cause) == ("uncertain", "cut_off")
    below = range(SAMURAI.cell_named("r19c1"), SAMURAI.cell_count)
    fixes = [f"{SAMURAI.cell_name(cell)}={CLUES[cell]}" for cell in below]
    [reading] = Reader().read(cropped, fix=fixes)
    assert (reading.status, reading.solution) == ("solved", ANSWER)


@pytest.mark.parametrize("cells", [(0, 0, 11, 11), (4, 4, 17, 17), (0, 10, 21, 21)])
def test_a_part_of_a_samurai_is_no_ordinary_puzzle(cells):
    [reading] = sudokulens.read(samurai().crop([MARGIN + CELL * n for n in cells]))
    assert (reading.shape, reading.status, reading.cause) == (SAMURAI, "uncertain", "cut_off")


def test_four_puzzles_placed_like_its_corners_stay_apart():
    board, far = printed(PUZZLE, cell=CELL), 12 * CELL
    places = [(x, y) for x in (0, far) for y in (0, far)]
    readings = sudokulens.read(page((far + board.width,) * 2, *((board, at) for at in places)))
    assert [reading.solution for reading in readings] == [SOLUTION] * 4


def test_the_tracker_writes_the_answer_into_the_empty_cells():
    tracker, image = Tracker(), samurai()
    for step in range(4):
        tracked = tracker.track(image.rotate(0, translate=(6 - 2 * step, 0), fillcolor="white"))
    assert [grid.solution for grid in tracked.grids] == [ANSWER]
    drawn = tracked.draw().astype(int)
    is_blue = Image.fromarray(drawn[..., 2] - drawn[..., 0] > 60)
    written = [cell for cell in range(len(CLUES)) if is_blue.crop(box(cell)).getbbox()]
    assert written == EMPTY


def test_the_app_can_point_at_it_again_for_a_lesson():
    shown = {"box": [3, 3], "axes": axes_of(plain_reading().mesh)}
    sighting = sighting_as_shown(Reader().pipeline, open_picture(samurai()), shown)
    assert text_of(sighting.evidence.clues, SYMBOLS) == CLUES


def test_its_stages_are_saved(tmp_path):
    Reader().read(samurai(), debug=tmp_path)
    rows = (tmp_path / "grid1-cells.csv").read_text().splitlines()[1:]
    assert "".join(row.split(",")[1] for row in rows) == CLUES


def test_five_boards_make_a_samurai_only_where_they_overlap_as_its_boards_do():
    whole = Mesh.square(np.arange(SAMURAI.side + 1.0) * CELL)
    boards = [whole.part(top, left, SAMURAI.size) for top, left in SAMURAI.boards.values()]
    assert samurai_of_boards(boards[::-1]).nodes == pytest.approx(whole.nodes, abs=0.5)
    assert samurai_of_boards([*boards[1:], Mesh(boards[0].nodes - 3 * CELL)]) is None

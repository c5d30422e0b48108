from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sudokulens import InputError, Reading, draw, read
from sudokulens.drawing.overlay import CORRECTED, DOUBTFUL
from sudokulens.puzzle.shape import CLASSIC
from tests.boards import EXAMPLE, PUZZLE, SOLUTION, cell_box, changed, digits, printed

NAMES = [CLASSIC.cell_name(cell) for cell in range(81)]


def touched(before, after):
    return [n for n in NAMES if before.crop(cell_box(n, 3)) != after.crop(cell_box(n, 3))]


def colours(image, name):
    return {colour for _, colour in image.crop(cell_box(name)).getcolors(10_000)}


def test_only_the_empty_cells_are_drawn_in():
    image = printed()
    drawn = draw(image, read(image))
    assert touched(image, drawn) == [n for n, c in zip(NAMES, PUZZLE, strict=True) if c == "."]
    assert image == printed()


@pytest.mark.parametrize("symmetry", list(Image.Transpose))
def test_the_answer_stands_upright_in_its_cells(symmetry):
    with Image.open(EXAMPLE) as photo:
        image = photo.transpose(symmetry)
    drawn = draw(image, read(image))
    assert drawn.size == image.size
    assert [digits(reading) for reading in read(drawn)] == [SOLUTION]


@pytest.mark.parametrize(
    ("paper", "ink"), [("white", "black"), ("#999", "black"), ("#222", "white")]
)
def test_digits_are_smooth_and_stand_out(paper, ink):
    image = printed(paper=paper, ink=ink)
    shades = np.asarray(draw(image, read(image)).crop(cell_box("r1c2", 4)).convert("L"))
    assert np.ptp(shades) > 90
    assert len(np.unique(shades)) > 12


def test_corrected_and_doubtful_cells_are_marked():
    image = printed()
    change = {"cell": "r1c1", "seen": "1", "now": "7"}
    drawn = draw(image, replace(read(image)[0], corrected=[change], uncertain=["r2c2"]))
    assert [name for name in NAMES if CORRECTED in colours(drawn, name)] == ["r1c1"]
    assert DOUBTFUL in colours(drawn, "r2c2")


def test_a_best_guess_is_not_drawn():
    image = printed()
    guess = replace(read(image)[0], status="uncertain", uncertain=["r2c2"])
    assert touched(image, draw(image, guess)) == ["r2c2"]


def test_clashing_clues_are_marked():
    image = printed(changed(PUZZLE, r1c2="7"))
    assert touched(image, draw(image, read(image))) == ["r1c1", "r1c2"]


def test_a_reading_without_its_picture_is_refused():
    with pytest.raises(InputError, match="came from a picture"):
        draw(printed(), Reading(**read(printed())[0].to_dict()))

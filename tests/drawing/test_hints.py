"""Hints drawn into the player's picture."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sudokulens import draw, hint, read
from sudokulens.api.frame_drawing import GridDrawing
from sudokulens.drawing.layer import _caption
from sudokulens.drawing.panels import panels_of
from sudokulens.tutor.lessons import example_position
from sudokulens.tutor.steps import Step
from tests.boards import PUZZLE, cell_box, played, printed
from tests.commands import run
from tests.drawing.test_overlay import NAMES, touched

BOX_3 = [f"r{row}c{column}" for row in (1, 2, 3) for column in (7, 8, 9)]


@pytest.fixture(scope="module")
def start():
    image = printed()
    return image, read(image)[0]


@pytest.fixture(scope="module")
def stuck():
    image = printed(example_position("XY-Chain")[1].board())
    sequence = hint(read(image)[0], 3)
    assert len(sequence.steps) > 1
    return image, sequence


def test_each_level_is_drawn_as_far_as_it_tells(start):
    image, reading = start
    drawn = [touched(image, draw(image, hint(reading, level))) for level in range(4)]
    assert drawn[0] == [name for name, clue in zip(NAMES, PUZZLE, strict=True) if clue == "4"]
    assert drawn[1] == drawn[2] == BOX_3
    assert {*BOX_3, "r3c2", "r3c4", "r5c8", "r9c7"} < set(drawn[3])


def test_a_tint_has_its_own_colour_and_no_seams():
    image = printed(paper="#b0b0b0")
    drawn = np.asarray(draw(image, hint(read(image)[0], 2)).crop(cell_box("r2c8", 4)), int)
    assert np.abs(drawn - (153, 168, 189)).max() <= 2  # a fifth of the way to the pen's blue


def test_candidates_are_drawn_into_every_empty_cell(start):
    image, reading = start
    drawn = draw(image, hint(reading, 0, candidates=True))
    assert touched(image, drawn) == [n for n, c in zip(NAMES, PUZZLE, strict=True) if c in ".4"]


def test_a_wrong_entry_is_ringed_and_its_clash_shown():
    image = played({"r1c2": "3"})
    reading = read(image)[0]
    assert touched(image, draw(image, hint(reading, 1))) == ["r1c2"]
    assert len(touched(image, draw(image, hint(reading, 3)))) > 8


def test_several_steps_become_panels_but_a_list_does_not(stuck, monkeypatch):
    image, sequence = stuck
    panels = panels_of(image, sequence.reading, sequence)
    assert len(panels) == len(sequence.steps)
    assert draw(image, sequence).width >= 2 * panels[0].width > image.width
    assert draw(image, replace(sequence, is_list=True)).size == image.size
    assert draw(image, [sequence, sequence.reading]).height > draw(image, sequence).height
    nudges = replace(sequence, steps=[Step(text="Look.", units=["box 1"])] * 5, _positions=[])
    monkeypatch.setattr("sudokulens.drawing.panels.MOST_PANELS", 3)
    assert len(panels_of(image, sequence.reading, nudges)) == 3


def test_a_document_keeps_its_page_and_gets_the_first_step(stuck, tmp_path):
    image, sequence = stuck
    image.save(path := tmp_path / "scans.tif", save_all=True, append_images=[image])
    assert run("hint", path, "--level", 3, "--page", 1, "-o", tmp_path / "out.tif").exit_code == 0
    with Image.open(tmp_path / "out.tif") as page:
        assert page.size == image.size
        assert set(sequence.steps[0].cells) <= set(touched(image, page.convert("RGB")))


def test_a_frame_gets_the_step_and_the_stage_that_it_asks_for(stuck):
    image, sequence = stuck

    def cells(step, stage=None):
        frame = np.array(image)
        GridDrawing(sequence.reading, sequence, step, stage).lay(frame, sequence.reading.mesh)
        return set(touched(image, Image.fromarray(frame)))

    assert cells(0, 0) < cells(0) != cells(len(sequence.steps) - 1)
    assert set(sequence.steps[0].cells) <= cells(0)


def test_a_long_caption_is_set_smaller_rather_than_cut():
    words = "r1c1 is not 5, " * 24
    band = _caption(words, 480, 20)
    assert len(band) < 160
    assert not np.array_equal(band, _caption(words[:-3] + "7, ", 480, 20))

"""From pictures to readings, with the bundled models."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from sudokulens import InputError, Reader, Reading, read, solve
from sudokulens.vision.network import BUNDLED_MODELS
from tests.boards import (
    CELL,
    MARGIN,
    PUZZLE,
    SECOND,
    SOLUTION,
    cell_box,
    changed,
    page,
    printed,
    with_solution,
)

SYMMETRIES = [None, *Image.Transpose]


def turned(image, symmetry):
    return image if symmetry is None else image.transpose(symmetry)


def test_the_fields_of_a_reading():
    [reading] = read(printed())
    assert (reading.size, reading.box, reading.symbols) == (9, [3, 3], "123456789")
    assert (reading.givens, reading.entries, reading.marks) == (PUZZLE, "." * 81, {})
    expected = [[40, 40], [490, 40], [490, 490], [40, 490]]
    assert np.abs(np.subtract(reading.corners, expected)).max() <= 4
    assert len(reading.confidence) == 81
    assert 0.9 < min(reading.confidence) <= max(reading.confidence) <= 1
    assert solve(reading).solution == reading.solution == SOLUTION


def test_a_reading_survives_json_and_pickle():
    [reading] = read(printed())
    assert Reading(**json.loads(json.dumps(reading.to_dict()))).to_dict() == reading.to_dict()
    assert pickle.loads(pickle.dumps(reading)) == reading


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_turned_and_mirrored_pages_keep_their_reading_order(symmetry):
    readings = read(turned(with_solution(), symmetry))
    assert [(r.givens, r.status) for r in readings] == [(SOLUTION, "solved"), (SECOND, "solved")]


def test_corners_start_at_r1c1_when_upside_down():
    [reading] = read(printed().rotate(180))
    assert reading.corners[0] == pytest.approx([490, 490], abs=4)
    assert reading.corners[1] == pytest.approx([40, 490], abs=4)


@pytest.mark.parametrize("angle", [12, 45, 110, 222])
def test_any_angle(angle):
    tilted = printed().rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    assert [reading.solution for reading in read(tilted)] == [SOLUTION]


def test_a_page_of_six_is_read_row_by_row():
    puzzles = [PUZZLE.translate(str.maketrans(f"9{n}", f"{n}9")) for n in range(1, 7)]
    corners = [(550 * (n % 2), 560 * (n // 2) + 15 * (1 - n % 2)) for n in range(6)]
    sheet = page((1100, 1700), *zip(map(printed, puzzles), corners, strict=True))
    assert [reading.givens for reading in read(sheet)] == puzzles


def test_a_small_grid_on_a_large_page():
    assert [r.solution for r in read(page((3000, 4000), (printed(cell=28), (2100, 900))))] == [
        SOLUTION
    ]


def test_light_print_on_dark_paper():
    assert [r.solution for r in read(printed(paper="#202428", ink="#e8e8e8"))] == [SOLUTION]


def test_a_neighbour_that_runs_off_the_picture_is_left_out():
    sheet = page((900, 530), (printed(), (0, 0)), (printed(SECOND), (505, 0)))
    assert [reading.givens for reading in read(sheet)] == [PUZZLE]


def test_a_cut_off_row_is_not_taken_for_empty():
    [reading] = read(printed().crop((0, 0, 530, MARGIN + 8 * CELL + 8)))
    assert reading.status == "uncertain"
    assert reading.uncertain == [f"r9c{column}" for column in range(1, 10)]


@pytest.mark.parametrize(("cell", "status"), [("r5c4", "uncertain"), ("r2c7", "solved")])
def test_a_covered_clue(cell, status):
    image = printed()
    ImageDraw.Draw(image).ellipse(cell_box(cell, inset=-9), "#a07860")
    [reading] = read(image.filter(ImageFilter.GaussianBlur(1)))
    assert (reading.status, reading.uncertain) == (status, [cell])


@pytest.mark.parametrize(
    ("board", "status"),
    [(changed(PUZZLE, r1c2="7"), "unsolvable"), (changed(PUZZLE, r1c1="."), "multiple")],
)
def test_a_misprint_is_reported_and_not_mended(board, status):
    [reading] = read(printed(board))
    assert (reading.givens, reading.status, reading.solution) == (board, status, None)


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (9000, 2), "white"),
        Image.new("RGB", (640, 480), "white"),
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (480, 640), np.uint8)),
        printed("." * 81),
        printed("CROSSWORD" * 9),
        printed("112211121" * 9),
    ],
    ids=["dot", "strip", "white", "noise", "blank grid", "letters", "table"],
)
def test_pictures_without_a_sudoku(image):
    assert read(image) == []


def test_fixes_go_to_the_puzzle_and_not_its_printed_solution():
    solution, puzzle = Reader().read(with_solution(), fix=["r1c1=9e"])
    assert (solution.entries[0], puzzle.entries[0]) == (".", "9")


def test_choosing_a_grid():
    assert [r.givens for r in Reader().read(with_solution(), grid=2)] == [SECOND]
    with pytest.raises(InputError, match="no grid 3: the picture has 2"):
        Reader().read(with_solution(), grid=3)


def test_one_reader_serves_many_threads():
    reader, pictures = Reader(threads=2), [printed(), printed(SECOND), with_solution()] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader.read, pictures)) == [reader.read(p) for p in pictures]


def test_a_reader_needs_a_thread():
    with pytest.raises(ValueError, match="at least 1"):
        Reader(threads=0)


def test_the_models_are_small_and_name_no_source_file():
    models = [path.read_bytes() for path in BUNDLED_MODELS.glob("*.onnx")]
    assert 0 < sum(map(len, models)) < 5_000_000
    assert not any(b"networks.py" in model for model in models)

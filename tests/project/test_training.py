import subprocess
import sys

import numpy as np
import pytest

from sudokulens.making.solutions import full_board
from sudokulens.puzzle.rules import CLASSIC_RULES, ordinary
from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, shape_of
from sudokulens.solvers.engine import search
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.board.network import BoardReader
from sudokulens.vision.board.tokens import TOKEN_LENGTH
from sudokulens.vision.cells.cutting import normalise_cells
from sudokulens.vision.cells.recognizer import NetworkRecognizer
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.network import BUNDLED_MODELS, OnnxNetwork
from sudokulens.vision.rules.network import RuleNetworks
from tests.boards import ROOT
from tests.commands import records, run
from training.page_samples import page_sample
from training.photos import photos
from training.programs.screenshots import missing_programs
from training.sample import render
from training.samples import cell_sample, joined
from training.synthetic.dice import Dice
from training.synthetic.puzzles import proper_puzzle

needs_fonts = pytest.mark.usefixtures("fonts")


@pytest.mark.parametrize("box", DEFAULT_BOXES.values())
def test_full_boards_break_no_rule(box):
    board = full_board(Dice("test"), shape_of(*box))
    assert all(board)
    assert clashes(ordinary(shape_of(*box)), board) == []


def test_proper_puzzles_have_one_solution():
    clues, solution = proper_puzzle(Dice("test"), CLASSIC, fewest_clues=30)
    assert 81 - clues.count(0) == 30
    assert search(CLASSIC_RULES, clues).solutions == [tuple(solution)]


@needs_fonts
@pytest.mark.parametrize("flat", [False, True])
def test_the_sample_is_as_labelled_and_needs_no_outside_data(tmp_path, monkeypatch, flat):
    monkeypatch.delenv("SUDOKULENS_DATA", raising=False)
    render(tmp_path, count=3, seed=1, flat=flat)
    [score] = records(run("compare", tmp_path, "--locator", "lattice", "--json"))
    assert score["cells_right"] > 0.98 * score["cells"] > 0


@needs_fonts
@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("sample", [page_sample, lambda seed: cell_sample(seed)[0]])
def test_a_seed_decides_the_picture(sample):
    assert np.array_equal(sample("one")[0], sample("one")[0])
    assert not np.array_equal(sample("one")[0], sample("two")[0])


@needs_fonts
@pytest.mark.usefixtures("data")
def test_rendered_cells_show_what_their_labels_say():
    cells = joined([cell_sample(f"test {number}")[0] for number in range(20)])
    as_type = normalise_cells(cells.type_crops, cells.type_contrast)
    for model, inputs, truth in (
        ("cells.onnx", normalise_cells(cells.crops, cells.contrast), cells.classes),
        ("print.onnx", as_type, cells.classes_on_board),
    ):
        [logits] = OnnxNetwork(BUNDLED_MODELS / model, 1).run(inputs, ["classes"])
        assert np.mean(logits.argmax(axis=1) == truth) > 0.8


@pytest.mark.usefixtures("data")
def test_no_puzzle_is_both_trained_on_and_held_back():
    trained, held = ({p.classes.tobytes() for p in photos(held_back=h)} for h in (False, True))
    assert len(trained) > len(held) > 10
    assert not trained & held


@needs_fonts
@pytest.mark.usefixtures("data")
def test_a_tiny_run_gives_models_that_the_package_can_load(tmp_path):
    pytest.importorskip("torch", reason="needs the extra train")
    if lacking := missing_programs():
        pytest.skip(f"needs {', '.join(lacking)}")
    # Only the cell networks have to learn anything. A second process would load PyTorch again.
    options = ["--scale", "0.004", "--board-scale", "0.001", "--jobs", "1"]
    command = [sys.executable, "-m", "training", *options, "--folder", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    photo = next(photos(held_back=True))
    scores = NetworkRecognizer(tmp_path / "models", 1).recognize(photo.grey(), photo.mesh())
    assert np.mean(scores.values.argmax(axis=1) == photo.classes) > 0.75
    locator = OnnxNetwork(tmp_path / "models" / "locator.onnx", 1)
    assert locator.run(np.zeros((1, 1, 48, 320), np.float32), ["maps"])[0].shape == (1, 3, 24, 160)
    outputs = BoardReader(tmp_path / "models").run(np.zeros((36, TOKEN_LENGTH), np.float32))
    assert outputs.contents.shape == (36, 4)
    networks, colour = RuleNetworks(tmp_path / "models"), np.zeros((240, 240, 3), np.uint8)
    mesh = Mesh.square(np.linspace(20, 220, 7))
    assert networks.read_board(colour, mesh).across.shape == (2, 6, 5)
    assert networks.read_sums(colour, mesh, np.arange(3), corner=0)[1].shape == (3, 100)

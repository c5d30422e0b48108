"""The screenshots of real programs show what their labels say."""

import json

import numpy as np
import pytest

import sudokulens
from training.programs.screenshots import missing_programs, take_screenshots


def digits(grid):
    """Return each cell's clue or entry. The reader can't always tell the two apart."""
    return [max(pair) for pair in zip(grid["givens"], grid["entries"], strict=True)]


def test_each_program_shows_the_labelled_game(tmp_path):
    if lacking := missing_programs():
        pytest.skip(f"needs {', '.join(lacking)}")
    take_screenshots(tmp_path, seed=2, games=4)
    rows = list(map(json.loads, (tmp_path / "labels.jsonl").read_text("utf-8").splitlines()))
    assert [(row["tags"][0], len(row["grids"])) for row in rows[::2]] == [
        ("solo-default", 1),
        ("gnome-sudoku-light", 1),
        ("ksudoku-egyptian", 1),
        ("keen-default", 0),
    ]
    for row in rows:
        for grid in row["grids"]:
            seen = sudokulens.read(tmp_path / row["file"])[0].to_dict()
            assert digits(seen) == digits(grid)
            assert seen["box"] == grid["box"]
            assert np.allclose(seen["corners"], grid["corners"], atol=3)

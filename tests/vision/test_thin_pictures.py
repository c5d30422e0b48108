"""OpenCV samples no picture with a side over 32,767 pixels."""

import pytest
from PIL import Image

from tests.boards import PUZZLE, printed
from tests.commands import records, run
from tests.web.test_api import client_of


@pytest.mark.parametrize("size", [(1, 40_000), (40_000, 1), (2, 70_000)])
def test_a_thin_picture_holds_no_sudoku_and_the_next_is_read(tmp_path, size):
    thin, board = tmp_path / "thin.png", tmp_path / "board.png"
    Image.new("L", size, "white").save(thin)
    printed().save(board)
    result = run("solve", thin, board, "--json")
    assert [[grid["givens"] for grid in r["grids"]] for r in records(result)] == [[], [PUZZLE]]
    assert (result.exit_code, "No Sudoku was found" in result.stderr) == (1, True)
    with client_of() as client:
        response = client.post("/api/read", files={"file": thin.read_bytes()})
    assert (response.status_code, response.json()["grids"]) == (200, [])

"""Lessons from the page: from the very cells that it showed, and taken back one by one."""

import json

import numpy as np
import pytest

import sudokulens
from sudokulens.learning.shown import axes_of, sighting_as_shown
from sudokulens.learning.store import Store
from sudokulens.vision.locate.mesh import Gutters, Mesh
from sudokulens.vision.sources.picture import open_picture
from tests.boards import PUZZLE, SECOND, page, printed
from tests.web.test_api import client_of, encoded, upload

TWO_GRIDS = encoded(page((1100, 540), (printed(PUZZLE), (0, 0)), (printed(SECOND), (560, 0))))


def shown(client, number):
    grid = upload(client, "read", TWO_GRIDS).json()["grids"][number - 1]
    return {"box": grid["box"], "axes": grid["axes"]}


def learn(client, grid, fix):
    return upload(client, "learn", TWO_GRIDS, fix=fix, shown=json.dumps(grid))


def test_the_cell_that_was_shown_is_the_one_that_is_learnt():
    client = client_of()
    learn(client, shown(client, 2), "r1c4=9c")
    learn(client, shown(client, 1), "r1c4=.")
    cells = Store("default").sample(9, 9)
    assert sorted((cell.label, cell.seen) for cell in cells) == [("", ""), ("9", "9")]


def test_a_grid_whose_boxes_stand_apart_is_found_again_in_place():
    class Echo:
        def examine(self, _picture, grid):
            return grid

    mesh = Mesh(Mesh.square(20 + 40 * np.arange(10.0)).nodes, (Gutters(3, 2, 1.0), Gutters()))
    grid = {"box": [3, 3], "axes": axes_of(mesh)}
    found = sighting_as_shown(Echo(), open_picture(printed()), grid)
    assert np.abs(found.mesh.cell_axes - mesh.cell_axes).max() < 0.5


@pytest.mark.parametrize(
    "change",
    [
        lambda grid: grid | {"box": [1, 9]},
        lambda grid: grid | {"axes": grid["axes"][1:]},
        lambda grid: grid | {"axes": [[0] * 6] * 81},
        lambda grid: grid | {"axes": [[5, 5, 9, 0, 0, 9]] * 81},
        lambda grid: (
            grid | {"axes": grid["axes"][::-1]}
        ),  # Upside down, its cells have other names.
        lambda _: [],
    ],
)
def test_a_grid_that_is_not_there_teaches_nothing(change):
    client = client_of()
    assert learn(client, change(shown(client, 1)), "r1c1=7").status_code == 422
    assert sudokulens.Profile().lessons() == []


def test_one_lesson_is_taken_back_and_the_later_ones_stay():
    client = client_of()
    first, second = (learn(client, shown(client, 1), fix).json() for fix in ("r1c1=7", "r1c6=3"))
    revision, named = Store("default").revision(), {"number": 1, "time": first["time"]}
    replies = [client.post("/api/unlearn", json=each) for each in (named | {"time": ""}, named)]
    assert [reply.json()["was_there"] for reply in replies] == [False, True]
    assert [lesson.number for lesson in sudokulens.Profile().lessons()] == [second["number"]]
    assert Store("default").revision() != revision

"""The library, the command, the web API and the tracker say the same of the same input."""

import io
import json

import pytest

import sudokulens
from sudokulens.api.records import reading_in
from tests.boards import PUZZLE, SOLUTION, changed, page, played, printed, with_solution
from tests.commands import records, run
from tests.web.test_api import client_of

RIGHT = {"r1c3": "9", "r9c1": "6", "r5c5": "3", "r1c4": "6"}
PICTURES = {
    "fresh": printed,
    "played": lambda: played(RIGHT),
    "with a mistake": lambda: played(RIGHT | {"r1c2": "8"}),
    "with marks": lambda: played(RIGHT, marks={"r1c2": "15", "r2c1": "29"}),
    "with a clue missing": lambda: played(RIGHT, board=changed(PUZZLE, r1c1=".")),
    "beside a solution": with_solution,
    "a solution alone": lambda: printed(SOLUTION),
    "cut off": lambda: page(
        (720, 540), (printed(SOLUTION, cell=22), (0, 130)), (printed(), (330, 0))
    ),
}
TEXTS = {
    "a line": PUZZLE,
    "unsolvable": changed(PUZZLE, r1c2="7"),
    "several solutions": changed(PUZZLE, r1c1="."),
    "a game": f"[Puzzle]\n{PUZZLE}\n[State]\n{changed(PUZZLE, r1c2='8', **RIGHT)}",
}
# The web API is sent no picture with a board, so its answer says nothing of one.
OF_THE_PICTURE = {"corners", "number", "corrected", "rule_signs"}
# The tracker adds many frames up, so its place and its confidence differ a little.
OF_ONE_FRAME = {"corners", "confidence", "number"}


def without(grid, keys):
    return {key: value for key, value in grid.items() if key not in keys}


@pytest.mark.parametrize("name", [*PICTURES, *TEXTS])
@pytest.mark.parametrize("command", ["read", "check", "hint"])
def test_every_face_agrees(name, command, tmp_path):
    file = io.BytesIO(TEXTS.get(name, "").encode())
    if name in PICTURES:
        PICTURES[name]().save(file, "PNG")
    (path := tmp_path / "input").write_bytes(file.getvalue())
    [reading] = [each for each in sudokulens.read(path) if each.main]
    result = reading if command == "read" else getattr(sudokulens, command)(reading)
    expected = json.loads(json.dumps(result.to_dict()))

    [printed_record] = records(run(command, "--json", path))
    assert [grid for grid in printed_record["grids"] if grid["main"]] == [expected]

    client = client_of()
    grids = client.post("/api/read", files={"file": file.getvalue()}).json()["grids"]
    [grid] = [each for each in grids if each["main"]]
    if command == "read":
        assert without(grid, {"axes", "glyphs", "notes"}) == expected
    else:
        [answer] = client.post(f"/api/{command}", json=grid).json()["grids"]
        assert without(answer, OF_THE_PICTURE) == without(expected, OF_THE_PICTURE)

    if name in PICTURES:
        tracker = sudokulens.Tracker("solve" if command == "read" else command)
        tracked = [tracker.track(path) for _ in range(4)][-1]
        [followed] = [each.to_dict() for each in tracked.grids if reading_in(each).main]
        assert without(followed, OF_ONE_FRAME) == without(expected, OF_ONE_FRAME)

"""Gathers what a samurai shows: its five boards are read one by one, and judged together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sudokulens.puzzle.shape import CLASSIC, SAMURAI
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.board.network import (
    BoardInput,
    BoardReader,
    board_input,
)
from sudokulens.vision.board.sighting import Sighting, judge_board
from sudokulens.vision.cells.scores import CellScores, Recognizer
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import TURNS, Mesh
from sudokulens.vision.sources.picture import Picture

# The samurai's cell for each cell of the five boards in turn. A shared one comes twice.
_CELLS = np.concatenate([SAMURAI.rectangle(*at, 9, 9) for at in SAMURAI.boards.values()])
_FIRST = np.unique(_CELLS, return_index=True)[1]
_LAST = len(_CELLS) - 1 - np.unique(_CELLS[::-1], return_index=True)[1]


def sight_samurai(
    recognizer: Recognizer, reader: BoardReader, picture: Picture, mesh: Mesh
) -> Sighting | None:
    """Return what the samurai at `mesh` shows, or None if it is no Sudoku."""
    mesh, boards = _upright_boards(recognizer, picture, mesh)
    inputs = [board_input(picture, LocatedGrid(CLASSIC, each.mesh), each) for each in boards]
    is_cut_off = np.concatenate([each.is_cut_off for each in inputs])
    tokens = np.concatenate([each.tokens for each in inputs])
    outputs = reader.run(tokens)
    seen = BoardInput(
        _joined(tokens),
        SAMURAI,
        _joined_scores([each.scores for each in inputs], mesh),
        inputs[0].alphabets,
        is_cut_off[_FIRST],
        "regular",
    )
    outputs = outputs._replace(
        contents=_joined(outputs.contents),
        sharpness=_joined(outputs.sharpness),
        entries=_joined(outputs.entries),
    )
    read_marks = partial(recognizer.read_marks, picture.grey, mesh)
    return judge_board(outputs, reader.thresholds, seen, read_marks)


def _upright_boards(
    recognizer: Recognizer, picture: Picture, mesh: Mesh
) -> tuple[Mesh, list[CellScores]]:
    """Return the mesh turned so that most boards' symbols stand upright, and the boards' scores."""
    boards = [recognizer.recognize(picture.grey, part) for part in _parts(mesh)]
    votes = Counter[int]()
    for part, board in zip(_parts(mesh), boards, strict=True):
        votes[_turn(part, board.mesh)] += part.size**2 - len(_outside(part, picture))
    if turn := votes.most_common()[0][0]:
        mesh = mesh.turned(turn)
        boards = [recognizer.recognize(picture.grey, part) for part in _parts(mesh)]
    return mesh, list(map(_in_place, boards, _parts(mesh)))


def _parts(mesh: Mesh) -> list[Mesh]:
    return [mesh.part(top, left, SAMURAI.size) for top, left in SAMURAI.boards.values()]


def _outside(mesh: Mesh, picture: Picture) -> Integers:
    return mesh.cells_outside(*picture.grey.shape[::-1])


def _turn(before: Mesh, after: Mesh) -> int:
    """Return which of the `TURNS` makes one mesh of the other."""
    return min(range(TURNS), key=lambda t: np.abs(before.turned(t).corners - after.corners).sum())


def _in_place(board: CellScores, mesh: Mesh) -> CellScores:
    """Return the board's scores or, if it alone was read another way up, every cell as hidden."""
    if not _turn(mesh, board.mesh):
        return board
    return replace(board, mesh=mesh, values=0 * board.values, hidden=np.ones_like(board.hidden))


def _joined(rows: Floats) -> Floats:
    """Return a row for each cell, given those of the five boards. Shared ones are averaged."""
    return np.asarray((rows[_FIRST] + rows[_LAST]) / 2)


def _joined_scores(boards: Sequence[CellScores], mesh: Mesh) -> CellScores:
    def stacked(name: str) -> Floats:
        return np.concatenate([getattr(board, name) for board in boards])

    averaged = ("shades", "values", "hidden", "handwriting_logits", "first_impressions", "places")
    return CellScores(
        mesh=mesh,
        crops=stacked("crops")[_FIRST],
        on_screen=2 * sum(board.on_screen for board in boards) > len(boards),
        glyphs=boards[0].glyphs,
        **{name: _joined(stacked(name)) for name in averaged},
    )

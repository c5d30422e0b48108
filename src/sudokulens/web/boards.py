"""The routes that take a board."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter

import sudokulens
from sudokulens.drawing.diagram import diagram
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.writing import FORMATS, losses, write
from sudokulens.tutor.explaining import staged
from sudokulens.web.messages import (
    Answer,
    Board,
    ExplainRequest,
    Export,
    ExportRequest,
    HintRequest,
    Reply,
    answer,
)
from sudokulens.web.workers import Workers


def board_routes(workers: Workers) -> APIRouter:
    router = APIRouter()

    @router.post("/solve", response_model=Answer)
    async def solve(board: Board) -> Reply:
        """The clues' only solution, or why there is none."""
        return answer(None, [await workers.do(lambda: board.reading().to_dict())])

    @router.post("/check", response_model=Answer)
    async def check(board: Board) -> Reply:
        """The wrong entries, and no right digit."""
        return answer(None, [await workers.do(lambda: sudokulens.check(board.reading()).to_dict())])

    @router.post("/hint", response_model=Answer)
    async def hint(board: HintRequest) -> Reply:
        """The easiest next step, as far as the level goes."""
        found = await workers.do(lambda: sudokulens.hint(board.reading(), board.level))
        return answer(None, [found.to_dict()])

    @router.post("/explain", response_model=Answer)
    async def explain(board: ExplainRequest) -> Reply:
        """Every step, and a rating."""
        return await workers.do(lambda: answer(None, [_explained(board)]))

    @router.post("/export", response_model=Export)
    async def export(board: ExportRequest) -> Reply:
        """The board as text, or as a link that opens it elsewhere."""
        return await workers.do(lambda: _exported(board))

    return router


def _explained(board: ExplainRequest) -> dict[str, Any]:
    explanation = sudokulens.explain(board.reading())
    grid = explanation.to_dict()
    if board.diagrams:
        for record, (position, step) in zip(grid["steps"], staged(explanation), strict=True):
            record["diagram"] = diagram(position, explanation.reading.givens, step)
    return grid


def _exported(board: ExportRequest) -> Reply:
    if not (kind := FORMATS.get(board.format)):
        raise InputError(f"The format must be one of {', '.join(FORMATS)}.")
    puzzle = board.puzzle()
    text = write(puzzle, board.format)
    whole = f"{kind.opening}{text}\n{kind.closing}".strip()
    return Reply({"text": whole, "left_out": losses(puzzle, board.format, text)})

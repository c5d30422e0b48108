"""The routes of the web API. Each hands its request to the service, on a worker's thread."""

import json
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from sudokulens.api.records import Json
from sudokulens.learning.store import Taught
from sudokulens.puzzle.errors import InputError
from sudokulens.web.messages import (
    Answer,
    Board,
    ExplainRequest,
    Export,
    ExportRequest,
    Families,
    HintRequest,
    Judgement,
    JudgeRequest,
    MakeRequest,
    PracticeRequest,
    PrintedPage,
    PrintRequest,
    Reply,
    RulesReport,
    TechniqueLesson,
    TechniqueRequest,
    UnlearnRequest,
    Unlearnt,
)
from sudokulens.web.service import Service
from sudokulens.web.workers import Workers

_LONGEST_FIELD = 20_000  # in characters of JSON. A 16x16 board's axes take about 12,000.
_WRONG_CORNERS = "The corners must be JSON, such as [[0, 0], [9, 0], ...]."
_WRONG_SHOWN = "The field shown must be JSON, with a grid's box and axes."

Page = Annotated[int, Form(ge=1, description="Of a PDF or TIFF.")]
Corners = Annotated[
    str, Form(description="Where the grid is, if it isn't found: [[x, y], ...] around it.")
]


def board_routes(workers: Workers, service: Service) -> APIRouter:
    """Return the routes that take JSON: a board, a wish, or a technique's name."""
    router = APIRouter()

    async def reply(call: Callable[[Json], Json], request: BaseModel) -> Reply:
        return await workers.do(lambda: Reply(call(request.model_dump())))

    @router.post("/solve", response_model=Answer)
    async def solve(board: Board) -> Reply:
        """The clues' only solution, or why there is none."""
        return await reply(service.solve, board)

    @router.post("/check", response_model=Answer)
    async def check(board: Board) -> Reply:
        """The wrong entries, and no right digit."""
        return await reply(service.check, board)

    @router.post("/hint", response_model=Answer)
    async def hint(board: HintRequest) -> Reply:
        """The way to the next digit as far as the level goes, or the answer about one cell."""
        return await reply(service.hint, board)

    @router.post("/explain", response_model=Answer)
    async def explain(board: ExplainRequest) -> Reply:
        """Every step, and a rating."""
        return await reply(service.explain, board)

    @router.post("/technique", response_model=TechniqueLesson)
    async def technique(request: TechniqueRequest) -> Reply:
        """A technique's lesson, with an example."""
        return await reply(service.technique, request)

    @router.post("/techniques", response_model=Families)
    async def techniques() -> Reply:
        """The techniques that can be practised, by family."""
        return Reply(service.techniques({}))

    @router.post("/make", response_model=Answer)
    async def make(wish: MakeRequest) -> Reply:
        """One new puzzle, with its grade."""
        return await reply(service.make, wish)

    @router.post("/practice", response_model=Answer)
    async def practice(request: PracticeRequest) -> Reply:
        """A game at the position where the technique is next."""
        return await reply(service.practice, request)

    @router.post("/judge", response_model=Judgement)
    async def judge(move: JudgeRequest) -> Reply:
        """Whether a move follows by the technique, is true for another reason, or is wrong."""
        return await reply(service.judge, move)

    @router.post("/print", response_model=PrintedPage)
    async def print_page(board: PrintRequest) -> Reply:
        """The board as a page to print."""
        return await reply(service.print_page, board)

    @router.post("/export", response_model=Export)
    async def export(board: ExportRequest) -> Reply:
        """The board as text, or as a link that opens it elsewhere."""
        return await reply(service.export, board)

    @router.post("/rules", response_model=RulesReport)
    async def rules(board: Board) -> Reply:
        """What is wrong with the rules, or the combinations left for each cage."""
        return await reply(service.rules, board)

    return router


def file_routes(workers: Workers, service: Service) -> APIRouter:
    """Return the routes that take an uploaded file, and the one that takes its lesson back."""
    router = APIRouter()

    @router.post("/read", response_model=Answer)
    async def read(file: UploadFile, page: Page = 1, corners: Corners = "") -> Reply:
        """The grids of a picture, of one page of a PDF or TIFF, or of a short text."""
        outline = _parsed(corners, _WRONG_CORNERS)
        return Reply(
            await workers.do(lambda: service.read(file.file.read(), file.filename, page, outline))
        )

    @router.post(
        "/picture",
        response_class=Response,
        responses={200: {"content": {"image/jpeg": {}}}, 204: {"description": "The file is text."}},
    )
    async def picture(file: UploadFile, page: Page = 1) -> Response:
        """As a JPEG, for a browser that can't show it. `X-Pages` counts a PDF's or TIFF's."""
        if not (shown := await workers.do(lambda: service.picture(file.file.read(), page))):
            return Response(status_code=204)
        jpeg, count = shown
        return Response(jpeg, 200, {"X-Pages": str(count)}, "image/jpeg")

    @router.post("/learn", response_model=Taught)
    async def learn(
        file: UploadFile,
        fix: Annotated[list[str], Form(description="Such as r2c4=7e.")],
        grid: Annotated[int | None, Form(ge=1)] = None,
        page: Page = 1,
        corners: Corners = "",
        shown: Annotated[str, Form(description="The `box` and `axes` of a grid, as JSON.")] = "",
    ) -> Reply:
        """Stores these cells of the picture as a lesson. Not on a public server."""
        refuse_unless_it_learns()
        place = page, _parsed(corners, _WRONG_CORNERS), _parsed(shown, _WRONG_SHOWN)
        return Reply(await workers.do(lambda: service.learn(file.file.read(), fix, grid, *place)))

    @router.post("/unlearn", response_model=Unlearnt)
    async def unlearn(lesson: UnlearnRequest) -> Reply:
        """Takes a lesson back."""
        refuse_unless_it_learns()
        return Reply(await workers.do(lambda: service.unlearn(lesson.model_dump())))

    def refuse_unless_it_learns() -> None:
        if service.profile is None:
            raise HTTPException(403, "This server doesn't learn.")

    return router


def _parsed(field: str, complaint: str) -> Any:  # noqa: ANN401
    """Return the form field's JSON, or None if it is empty."""
    try:
        return json.loads(field[:_LONGEST_FIELD]) if field else None
    except (ValueError, RecursionError):
        raise InputError(complaint) from None

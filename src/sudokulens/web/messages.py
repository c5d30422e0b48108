"""What the routes take and give. These classes are the OpenAPI schema."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from sudokulens.api.records import record, to_json
from sudokulens.puzzle.results import Cause, Status

_EXAMPLE = "7....3....365..7.1.4..7.....6..5.2...952...47.2.9...5...2.....8..481.672......49."
_Line = Annotated[str, Field(max_length=1024)]
_Short = Annotated[str, Field(max_length=32)]
_Cells = Annotated[list[_Short], Field(max_length=256)]


class Board(BaseModel):
    """The fields of the library's `Puzzle`, and those of a grid that hold its doubts."""

    model_config = ConfigDict(strict=True)
    givens: _Line = Field(examples=[_EXAMPLE])
    entries: _Line | None = None
    marks: dict[str, _Short] | None = Field(None, max_length=256)
    box: list[Annotated[int, Field(ge=2, le=8)]] | None = Field(None, min_length=2, max_length=2)
    symbols: _Short | None = None
    status: Status | None = None
    reason: _Line | None = None
    cause: Cause | None = None
    confidence: list[Annotated[float, Field(ge=0, le=1)]] | None = Field(None, max_length=256)
    uncertain: _Cells = []
    unsure_roles: _Cells = []
    unsure_marks: _Cells = []
    printed_solution: bool = False
    own_grid_cut_off: bool = False


class HintRequest(Board):
    level: int = Field(1, ge=1, le=3)


class ExplainRequest(Board):
    diagrams: bool = Field(False, description="Adds `diagram`, an SVG element, to each step.")
    rating_only: bool = Field(False, description="Leaves the steps out.")


class ExportRequest(Board):
    format: _Short = Field("line", description="A name that `read --format` takes.")


class UnlearnRequest(BaseModel):
    """Two fields of the lesson that `learn` returned."""

    model_config = ConfigDict(strict=True)
    number: int
    time: _Short


class Unlearnt(BaseModel):
    was_there: bool


class Grid(BaseModel):
    """A check, a hint and an explanation add their own keys."""

    model_config = ConfigDict(extra="allow")
    size: int
    box: list[int]
    symbols: str
    givens: str
    entries: str
    marks: dict[str, str]
    corners: list[list[int]] | None
    confidence: list[float] | None
    corrected: list[dict[Literal["cell", "seen", "now"], str]]
    uncertain: list[str]
    status: Status
    reason: str | None
    solution: str | None
    cause: Cause | None
    number: int
    main: bool
    printed_solution: bool
    own_grid_cut_off: bool
    unsure_roles: list[str]
    unsure_marks: list[str]
    printed_as_numbers: bool
    assumed_symbol: str | None
    rule_signs: str | None


class Answer(BaseModel):
    model_config = ConfigDict(extra="allow")
    source: str | None
    error: str | None
    grids: list[Grid]


class Export(BaseModel):
    text: str
    left_out: list[str]


class Reply(JSONResponse):
    def render(self, content: object) -> bytes:
        return to_json(content, compact=True).encode()


def refusal(status: int, sentence: str) -> Reply:
    headers = {"Retry-After": "2"} if status in (429, 503) else None
    return Reply(record(None, error=sentence), status, headers)

"""What the routes take and give. These classes are the OpenAPI schema."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from sudokulens.api.records import record, to_json
from sudokulens.making.practice_moves import Outcome
from sudokulens.puzzle.results import Cause, Status
from sudokulens.puzzle.shape import SAMURAI
from sudokulens.tutor.rating import DIFFICULTY_BELOW

_EXAMPLE = "7....3....365..7.1.4..7.....6..5.2...952...47.2.9...5...2.....8..481.672......49."
_MOST_CELLS = SAMURAI.cell_count
_Line = Annotated[str, Field(max_length=1024)]
_Short = Annotated[str, Field(max_length=32)]
_Cells = Annotated[list[_Short], Field(max_length=_MOST_CELLS)]
_Seed = Annotated[int, Field(ge=0, le=2**53)]
_Candidates = Annotated[
    list[Annotated[list[_Short], Field(min_length=2, max_length=2)]],
    Field(max_length=9 * _MOST_CELLS, examples=[[["r4c5", "7"]]]),
]


class Cage(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")
    sum: int | None = None
    cells: _Cells


class Rules(BaseModel):
    """What differs from an ordinary Sudoku. Any other key is refused by its name."""

    model_config = ConfigDict(strict=True, extra="allow")
    samurai: bool | None = None
    regions: _Line | None = Field(None, description="A letter for each cell.")
    diagonals: list[_Short] | None = Field(None, max_length=2, examples=[["main", "anti"]])
    windows: bool | None = None
    cages: list[Cage] | None = Field(None, max_length=_MOST_CELLS)


class UnsureRule(BaseModel):
    """A sum in one cell, or the edge between two, that may be misread."""

    model_config = ConfigDict(strict=True)
    kind: Literal["sum", "cage", "region"]
    cells: list[_Short] = Field(min_length=1, max_length=2)
    fix: _Short = Field(description="How it was read, as `--fix` has it.", examples=["r2c4=15s"])


class Board(BaseModel):
    """The fields of the library's `Puzzle`, and those of a grid that hold its doubts."""

    model_config = ConfigDict(strict=True)
    givens: _Line = Field(examples=[_EXAMPLE])
    entries: _Line | None = None
    marks: dict[str, _Short] | None = Field(None, max_length=_MOST_CELLS)
    marks_are_clues: bool = Field(False, description="As in a Sukaku.")
    clue_marks: dict[str, _Short] | None = Field(
        None, max_length=_MOST_CELLS, description="A Sukaku's own, if `marks` are the player's."
    )
    box: list[Annotated[int, Field(ge=2, le=8)]] | None = Field(None, min_length=2, max_length=2)
    symbols: _Short | None = None
    rules: Rules | _Short | None = Field(None, description="Or names, such as `diagonal,windows`.")
    status: Status | None = None
    reason: _Line | None = None
    cause: Cause | None = None
    confidence: list[Annotated[float, Field(ge=0, le=1)]] | None = Field(
        None, max_length=_MOST_CELLS
    )
    uncertain: _Cells = []
    unsure_roles: _Cells = []
    unsure_marks: _Cells = []
    unsure_rules: list[UnsureRule] = Field([], max_length=5 * _MOST_CELLS)
    draft_rules: Rules | None = None
    printed_solution: bool = False
    own_grid_cut_off: bool = False


class HintRequest(Board):
    level: int = Field(1, ge=0, le=3)
    cell: _Short | None = Field(None, description="Asks for the way to a cell, such as `r4c5`.")
    why_not: _Short | None = Field(
        None, description="Asks why not `r4c5=7`, or why the entry in `r4c5` is wrong."
    )
    candidates: bool = Field(False, description="Adds each empty cell's `candidates`.")
    diagrams: bool = Field(False, description="At level 3, adds an SVG `diagram` to each step.")


class ExplainRequest(Board):
    diagrams: bool = Field(False, description="Adds an SVG `diagram` to each step, and `runs`.")
    rating_only: bool = Field(False, description="Leaves the steps out.")


class TechniqueRequest(BaseModel):
    model_config = ConfigDict(strict=True)
    name: _Line = Field(description="A step's `technique`, or another name.", examples=["X-Wing"])


class Example(BaseModel):
    """A step, with all its other keys."""

    model_config = ConfigDict(extra="allow")
    text: str
    diagram: str


class TechniqueLesson(BaseModel):
    name: str
    family: str
    slug: str
    paragraphs: list[str]
    also_called: list[str]
    rating: float
    needs: str | None
    facts: str = Field(description="The three fields above, in sentences.")
    example: Example
    can_practise: bool


class Family(BaseModel):
    name: str
    techniques: list[str]


class Families(BaseModel):
    families: list[Family]


class MakeRequest(BaseModel):
    model_config = ConfigDict(strict=True)
    difficulty: _Short | None = Field(None, examples=list(DIFFICULTY_BELOW))
    size: int = Field(9, ge=4, le=16)
    rules: _Short | None = Field(None, examples=["killer", "jigsaw", "diagonal", "windows"])
    seed: _Seed | None = None


class PracticeRequest(TechniqueRequest):
    seed: _Seed | None = None


class JudgeRequest(Board):
    """The board as it was before the move, and the move."""

    technique: _Line = Field(examples=["X-Wing"])
    placements: _Candidates = []
    eliminations: _Candidates = []
    diagrams: bool = Field(False, description="Draws the `step`, or else the technique's simplest.")


class Judgement(BaseModel):
    outcome: Outcome
    message: str
    step: dict[str, Any] | None
    missed: list[list[str]]
    mistakes: list[str]


class PrintRequest(Board):
    paper: Literal["A4", "Letter"] = "A4"
    with_entries: bool = False
    difficulty: _Short | None = Field(None, description="If it is known, which spares grading.")


class PrintedPage(BaseModel):
    svg: str


class ExportRequest(Board):
    format: _Short = Field("line", description="A name that `read --format` takes.")


class UnlearnRequest(BaseModel):
    """Two fields of the lesson that `learn` returned."""

    model_config = ConfigDict(strict=True)
    number: int
    time: _Short


class Unlearnt(BaseModel):
    was_there: bool


class RulesReport(BaseModel):
    fault: str | None = Field(description="What is wrong with the rules, in a sentence.")
    combinations: dict[str, list[str]] = Field(
        description="By the name of each cage with a sum, the sets of symbols that are left for it."
    )


class Suggestion(BaseModel):
    """`suggested_rules` as the `rules` to add, with a sentence and a button's label."""

    rules: Rules
    text: str
    label: str


class Grid(BaseModel):
    """A check, a hint and an explanation add their own keys."""

    model_config = ConfigDict(extra="allow")
    size: int
    box: list[int]
    symbols: str
    givens: str
    entries: str
    marks: dict[str, str]
    rules: Rules | None
    corners: list[list[int]] | None
    confidence: list[float] | None
    corrected: list[dict[Literal["cell", "seen", "now"], str]]
    uncertain: list[str]
    status: Status
    reason: str | None
    solution: str | None
    cause: Cause | None
    suggested_rules: str | None
    suggestion: Suggestion | None = None
    number: int
    main: bool
    printed_solution: bool
    own_grid_cut_off: bool
    unsure_roles: list[str]
    unsure_marks: list[str]
    unsure_rules: list[UnsureRule]
    draft_rules: Rules | None = Field(description="The rules as seen, if no puzzle can have them.")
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

"""What solving and reading give back."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypedDict

from sudokulens.puzzle.board import Board, Puzzle, figure_of
from sudokulens.puzzle.figure import CORRECTED, DOUBTFUL, Figure, ShownAsFigure
from sudokulens.puzzle.notes import RESTS_ON_MARKS, notes_on
from sudokulens.puzzle.rules import Cage, Rules, RulesJson
from sudokulens.puzzle.wording import counted

Status = Literal["solved", "multiple", "unsolvable", "timeout", "uncertain"]
# Why a reading is `uncertain`.
Cause = Literal[
    "doubtful_cells", "doubtful_rules", "cut_off", "added_rules", "irregular_boxes",
    "unknown_letter", "too_few_looks",
]  # fmt: skip


class UnsureRule(TypedDict):
    """A sum in one cell, or the edge between two, that may be misread. `fix` is as it was read."""

    kind: str  # "sum", "cage" or "region"
    cells: list[str]
    fix: str  # as `--fix` has it


class Correction(TypedDict):
    """A cell that was changed so that the clues fit: the symbol `seen`, and the one used `now`."""

    cell: str
    seen: str
    now: str


@dataclass(frozen=True)
class Verdict:
    """Whether a puzzle's clues have exactly one solution. Unless `solved`, `reason` says why.

    If they have several, `suggested_rules` is the value of `--rules` that would leave exactly one.
    With `marks_are_clues`, the digits alone have several, and this is the verdict with the marks.
    """

    status: Status
    reason: str | None
    solution: str | None
    suggested_rules: str | None = field(default=None, kw_only=True, repr=False)
    marks_are_clues: bool = field(default=False, kw_only=True, repr=False)


@dataclass(frozen=True)
class Result(Verdict, ShownAsFigure):
    """What `solve` returns: the `status`, `reason` and `solution` of a puzzle's clues."""

    _puzzle: Puzzle = field(repr=False, compare=False)

    @property
    def solution_rows(self) -> list[list[int]] | None:
        """`solution` as rows of numbers from 1, or None if there is none."""
        return self._puzzle.rows_of(self.solution) if self.solution else None

    def _figure(self) -> Figure:
        is_sukaku = self.marks_are_clues
        clues = replace(
            figure_of(self._puzzle),
            board=self._puzzle.givens,
            marks=self._puzzle.marks if is_sukaku else {},
            sentences=[RESTS_ON_MARKS] if is_sukaku and self.status == "solved" else [],
        )
        return _with_verdict(clues, self)


@dataclass(frozen=True, kw_only=True, repr=False)
class Reading(Board, ShownAsFigure):
    """One grid. The fields are those of the JSON output (docs/commands.md), with the same types.

    `page` is set for a file with pages. In the JSON it stands on the line, so `to_dict` leaves it
    out.
    """

    size: int
    box: list[int]
    symbols: str
    givens: str
    entries: str
    marks: dict[str, str]
    rules: RulesJson | None = None
    corners: list[list[int]] | None
    confidence: list[float] | None
    corrected: list[Correction]
    uncertain: list[str]
    status: Status
    reason: str | None
    solution: str | None
    cause: Cause | None = None
    suggested_rules: str | None = None
    marks_are_clues: bool = False  # As in a Sukaku: the digits alone have several solutions.
    # Its place among the grids of its picture.
    number: int = 1
    main: bool = True
    printed_solution: bool = False
    own_grid_cut_off: bool = False
    # Doubts that don't touch the answer, but limit what the player may be told.
    unsure_roles: list[str] = field(default_factory=list)
    unsure_marks: list[str] = field(default_factory=list)
    unsure_rules: list[UnsureRule] = field(default_factory=list)
    draft_rules: RulesJson | None = None  # The rules as they look, if no puzzle can have those.
    # How it is printed.
    printed_as_numbers: bool = False
    assumed_symbol: str | None = None
    rule_signs: str | None = None
    page: int | None = None

    @property
    def glyphs(self) -> list[str]:
        """The symbols as the puzzle prints them."""
        numbers = [str(number) for number in range(1, self.size + 1)]
        return numbers if self.printed_as_numbers else list(self.symbols)

    @property
    def solution_rows(self) -> list[list[int]] | None:
        """`solution` as rows of numbers from 1, or None if there is none."""
        return self.rows_of(self.solution) if self.solution else None

    @property
    def rules_in_doubt(self) -> bool:
        """Whether its regions or cages may be misread, so that nothing can be held against them."""
        return self.cause in ("doubtful_rules", "irregular_boxes")

    @property
    def rules_as_seen(self) -> Rules:
        """The rules to show: the draft if there is one, which is not fit to solve by."""
        if not (draft := self.draft_rules):
            return self.all_rules
        cages = (
            Cage(cage.get("sum"), tuple(map(self.shape.cell_named, cage["cells"])))
            for cage in draft.get("cages") or ()
        )
        return replace(self.all_rules, regions=draft.get("regions"), cages=tuple(cages))

    def to_dict(self) -> dict[str, Any]:
        """Return a copy of the fields, as the JSON output has them for a grid."""
        names = (each.name for each in fields(Reading) if each.name != "page")
        return {name: deepcopy(getattr(self, name)) for name in names}

    def __repr__(self) -> str:
        clues, entries = (len(board.replace(".", "")) for board in (self.givens, self.entries))
        facts = [
            " ".join([f"{self.size}x{self.size}", *self.rules_as_seen.variant_names]),
            self.status,
            counted(clues, "clue"),
            counted(entries, "entry", "entries") if entries else None,
            f"{counted(len(self.uncertain), 'cell')} in doubt" if self.uncertain else None,
            "a printed solution" if self.printed_solution else None,
            f"page {self.page}" if self.page else None,
        ]
        return f"<Reading: {', '.join(filter(None, facts))}>"

    def _figure(self) -> Figure:
        return _with_verdict(figure_as_read(self), self)


def figure_as_read(reading: Reading) -> Figure:
    """Return the figure of what was read, with a sign at each doubtful or corrected cell."""
    corrected = [change["cell"] for change in reading.corrected]
    keys = [
        f"{sign} {meaning}: {', '.join(cells)}."
        for sign, meaning, cells in (
            (DOUBTFUL, "In doubt", reading.uncertain),
            (CORRECTED, "Corrected so that the clues fit", corrected),
        )
        if cells
    ]
    signs = dict.fromkeys(reading.uncertain, DOUBTFUL) | dict.fromkeys(corrected, CORRECTED)
    figure = replace(figure_of(reading), rules=reading.rules_as_seen, signs=signs)
    return replace(figure, sentences=[*keys, *notes_on(reading)])


def _with_verdict(figure: Figure, result: Result | Reading) -> Figure:
    """Return the figure with the verdict. A solution is filled in only if it is vouched for."""
    if result.status == "solved" and result.solution:
        return replace(figure, board=result.solution, sentences=["Solved.", *figure.sentences])
    return replace(figure, sentences=[result.reason or result.status, *figure.sentences])

"""What solving and reading give back."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypedDict

Status = Literal["solved", "multiple", "unsolvable", "timeout", "uncertain"]
# Why a reading is `uncertain`.
Cause = Literal[
    "doubtful_cells", "cut_off", "added_rules", "irregular_boxes", "unknown_letter", "too_few_looks"
]


class Correction(TypedDict):
    cell: str
    seen: str
    now: str


@dataclass(frozen=True)
class Result:
    """The verdict on a puzzle's clues. Unless it is `solved`, `reason` says why."""

    status: Status
    reason: str | None
    solution: str | None


@dataclass(frozen=True, kw_only=True)
class Reading:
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
    corners: list[list[int]] | None
    confidence: list[float] | None
    corrected: list[Correction]
    uncertain: list[str]
    status: Status
    reason: str | None
    solution: str | None
    cause: Cause | None = None
    # Its place among the grids of its picture.
    number: int = 1
    main: bool = True
    printed_solution: bool = False
    own_grid_cut_off: bool = False
    # Doubts that don't touch the answer, but limit what the player may be told.
    unsure_roles: list[str] = field(default_factory=list)
    unsure_marks: list[str] = field(default_factory=list)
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

    def to_dict(self) -> dict[str, Any]:
        names = (each.name for each in fields(Reading) if each.name != "page")
        return {name: deepcopy(getattr(self, name)) for name in names}

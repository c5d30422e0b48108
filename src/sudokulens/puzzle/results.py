"""What solving and reading give back."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Any, Literal, TypedDict

Status = Literal["solved", "multiple", "unsolvable", "timeout", "uncertain"]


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
    """One grid. The fields are those of the JSON output, with the same types.

    `page` is set for a PDF. In the JSON it stands on the line, so `to_dict` leaves it out.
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
    page: int | None = None

    def to_dict(self) -> dict[str, Any]:
        names = (field.name for field in fields(Reading) if field.name != "page")
        return {name: deepcopy(getattr(self, name)) for name in names}

"""Builds the JSON that the commands print and the web API sends (docs/commands.md)."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Feedback

Json: TypeAlias = dict[str, Any]


def record(
    source: str | None,
    grids: Iterable[Reading | Feedback | Json] = (),
    *,
    place: Mapping[str, object] | None = None,
    error: str | None = None,
    **more: object,
) -> Json:
    """Return one object of the output. `place` names its page, line, frame or game."""
    listed = [] if error else [grid if isinstance(grid, dict) else grid.to_dict() for grid in grids]
    return {"source": source, **(place or {}), "error": error, "grids": listed, **more}


def to_json(content: object, *, compact: bool = False) -> str:
    """Return one line of ASCII, in which any text survives. NaN, which JSON lacks, is an error."""
    return json.dumps(content, allow_nan=False, separators=(",", ":") if compact else None)


def reading_in(result: Reading | Feedback) -> Reading:
    """Return the reading itself, or the one that a check, a hint or an explanation is about."""
    return result.reading if isinstance(result, Feedback) else result

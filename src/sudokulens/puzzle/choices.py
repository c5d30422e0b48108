"""What a user has said about an input, beyond what it shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sudokulens.puzzle.fixes import Fix

Corners: TypeAlias = Sequence[Sequence[float]]


@dataclass(frozen=True, kw_only=True)
class Choices:
    grid: int | None = None  # Only this one is wanted, counted from 1.
    page: int | None = None
    fixes: Sequence[Fix] = ()
    playing: bool = False  # A fix of an empty cell in a solved grid is then the player's entry.
    classic: bool = False  # The rules are the ordinary ones, whatever seems to say otherwise.
    corners: Corners | None = None  # Where a grid is that isn't found by itself.

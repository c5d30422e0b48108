"""What a user has said about an input, beyond what it shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from sudokulens.puzzle.errors import require_whole_numbers, stated, wrong_type
from sudokulens.puzzle.fixes import Fix, RuleFix
from sudokulens.puzzle.rows import is_list_or_array
from sudokulens.puzzle.stated_rules import StatedRules

Corners: TypeAlias = Sequence[Sequence[float]]


@dataclass(frozen=True, kw_only=True)
class Choices:
    """The options of `read` that concern one input, in the form that every face passes on."""

    grid: int | None = None  # Only this one is wanted, counted from 1.
    page: int | None = None
    fixes: Sequence[Fix] = ()
    rule_fixes: Sequence[RuleFix] = ()
    playing: bool = False  # A fix of an empty cell in a solved grid is then the player's entry.
    rules: StatedRules = field(default_factory=StatedRules)
    corners: Corners | None = None  # Where a grid is that isn't found by itself.

    @property
    def has_fixes(self) -> bool:
        return bool(self.fixes or self.rule_fixes)

    def __post_init__(self) -> None:
        require_whole_numbers(**stated(grid=self.grid, page=self.page))
        if self.corners is not None and not is_list_or_array(self.corners):
            raise wrong_type("four points (x, y) for `corners`", self.corners)

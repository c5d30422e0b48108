"""What the picture says of each cell, before the solution has any say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from sudokulens.puzzle.fixes import Fix
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.alphabet import Alphabet
from sudokulens.vision.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Evidence:
    """`values[cell]` is a distribution over empty and the symbols, unless the cell is `unseen`.

    `entry_odds[cell]` is the probability that a symbol there is the player's.
    """

    shape: Shape
    alphabet: Alphabet
    values: Floats
    entry_odds: Floats
    unseen: Floats
    marks: dict[int, str] = field(default_factory=dict)
    marks_are_sure: bool = True
    extra_rules: str | None = None

    @property
    def symbols(self) -> str:
        return self.alphabet.symbols

    @property
    def digits(self) -> Integers:
        return np.asarray(self.values.argmax(axis=1))

    @property
    def clues(self) -> Integers:
        return np.where(self.entry_odds > 0.5, 0, self.digits)

    @property
    def clue_odds(self) -> Floats:
        """Like `values`, but of the clue alone: an entry counts as no clue."""
        odds: Floats = self.values * (1 - self.entry_odds[:, None])
        odds[:, 0] += self.entry_odds
        return odds

    def fixed(self, fixes: Iterable[Fix]) -> Evidence:
        new = replace(
            self,
            values=self.values.copy(),
            entry_odds=self.entry_odds.copy(),
            unseen=self.unseen.copy(),
        )
        for fix in fixes:
            cell, value = fix.resolve(self.shape, self.symbols)
            new.entry_odds[cell] = fix.makes_entry(bool(new.digits[cell] != new.clues[cell]))
            new.values[cell] = np.arange(new.values.shape[1]) == value
            new.unseen[cell] = False
        return new

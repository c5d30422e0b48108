"""What the picture says of each cell, before the rules of Sudoku have any say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sudokulens.puzzle.fixes import Fix
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.recognizer import CellScores

_NO_PEN_IN_SIGHT = -3.0  # added to the log-odds of handwriting


@dataclass(frozen=True, eq=False)
class Evidence:
    """`values[cell]` is a distribution over empty and the symbols, unless the cell is `unseen`."""

    shape: Shape
    symbols: str
    values: Floats
    handwritten: Floats
    unseen: Floats

    @classmethod
    def from_scores(cls, shape: Shape, scores: CellScores, cut_off: Integers) -> Evidence:
        illegible = scores.hidden + scores.foreign
        unseen = illegible > 0.5
        unseen[cut_off] = True
        # A cell that may be illegible may hold anything.
        values = scores.values + illegible[:, None] / scores.values.shape[1]
        values[unseen] = np.eye(values.shape[1])[0]
        logits = scores.handwriting_logits.astype(np.float64)
        # One odd digit among print is more likely a blurred clue than the player's only entry.
        if not ((logits > 3) & (values[:, 1:].max(axis=1) > 0.5)).any():
            logits += _NO_PEN_IN_SIGHT
        return cls(shape, scores.symbols, values, (1 + np.tanh(logits / 2)) / 2, unseen)

    @property
    def digits(self) -> Integers:
        return np.asarray(self.values.argmax(axis=1))

    @property
    def clues(self) -> Integers:
        return np.where(self.handwritten > 0.5, 0, self.digits)

    @property
    def clue_odds(self) -> Floats:
        """Like `values`, but of the clue alone: a handwritten digit counts as no clue."""
        odds: Floats = self.values * (1 - self.handwritten[:, None])
        odds[:, 0] += self.handwritten
        return odds

    def fixed(self, fixes: Iterable[Fix]) -> Evidence:
        new = replace(
            self,
            values=self.values.copy(),
            handwritten=self.handwritten.copy(),
            unseen=self.unseen.copy(),
        )
        for fix in fixes:
            cell, value = fix.resolve(self.shape, self.symbols)
            new.handwritten[cell] = fix.makes_entry(bool(new.digits[cell] != new.clues[cell]))
            new.values[cell] = np.arange(new.values.shape[1]) == value
            new.unseen[cell] = False
        return new

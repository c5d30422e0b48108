"""How an app recolours a game in progress: the selected digit, wrong entries and clashes."""

from __future__ import annotations

from dataclasses import dataclass

from sudokulens.solvers.verdict import clashes
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.ink import Ink
from training.synthetic.themes import Theme

SELECTION_STYLES = ("tinted", "cell white on blue", "twins white on blue", "twins recoloured")
ERROR_STYLES = {
    "unmarked": 4, "wrong in red": 2, "clashing entries in red": 1, "clashes in red": 2,
    "clashes on red": 1, "clashes white on red": 0.5,
}  # fmt: skip
_BLUE_HUE = 0.6


@dataclass(frozen=True)
class Highlights:
    """The selected cell, the wrong entries, and one of each kind of style above."""

    selected: int | None
    wrong: tuple[int, ...]
    selection_style: str
    error_style: str

    def apply(
        self, dice: Dice, content: Content, theme: Theme, backgrounds: list[Ink]
    ) -> dict[int, Ink]:
        """Repaint `backgrounds` in place, and return the new ink of each recoloured cell."""
        digits = [max(pair) for pair in zip(content.clues, content.entries, strict=True)]
        white = theme.clue * 0 + 1
        inks: dict[int, Ink] = {}
        if self.selection_style == "twins recoloured":
            inks = dict.fromkeys(self._selection(digits), theme.accent(dice.random()))
        elif self.selection_style != "tinted":
            blue = theme.solid(_BLUE_HUE)
            for cell in self._selection(digits):
                backgrounds[cell], inks[cell] = blue, white
        red, tint = theme.solid(0), dice.uniform(0.2, 0.45)
        for cell in self._errors(content, digits):
            if self.error_style == "clashes on red":
                backgrounds[cell] = backgrounds[cell] + (red - backgrounds[cell]) * tint
            elif self.error_style == "clashes white on red":
                backgrounds[cell], inks[cell] = red, white
            else:
                inks[cell] = theme.error
        return inks

    def _selection(self, digits: list[int]) -> list[int]:
        if self.selected is None:
            return []
        if not digits[self.selected] or not self.selection_style.startswith("twins"):
            return [self.selected]
        return [cell for cell, digit in enumerate(digits) if digit == digits[self.selected]]

    def _errors(self, content: Content, digits: list[int]) -> list[int]:
        if self.error_style == "unmarked":
            return []
        if self.error_style == "wrong in red":
            return list(self.wrong)
        clashing = sorted({cell for _, cells in clashes(content.shape, digits) for cell in cells})
        if self.error_style == "clashing entries in red":
            return [cell for cell in clashing if content.entries[cell]]
        return clashing

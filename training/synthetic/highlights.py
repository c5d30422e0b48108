"""How an app recolours a game in progress: the selected digit, wrong entries and clashes."""

from __future__ import annotations

from dataclasses import dataclass, field

from sudokulens.puzzle.rules import ordinary
from sudokulens.solvers.verdict import clashes
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.ink import Ink
from training.synthetic.themes import Theme

SELECTION_STYLES = {
    "tinted": 10, "cell white on blue": 1.5, "cell recoloured": 0.4, "twins white on blue": 1.5,
    "twins recoloured": 1.5, "twins circled": 0.8, "twins on bright tiles": 1, "twins bold": 0.5,
}  # fmt: skip
ERROR_STYLES = {
    "unmarked": 4, "wrong in red": 2, "clashing entries in red": 1, "clashes in red": 2,
    "clashes on red": 1, "clashes white on red": 0.5, "wrong on red": 1, "wrong crossed": 0.5,
}  # fmt: skip
_BLUE_HUE = 0.6


@dataclass
class Emphasis:
    """The cells that are drawn otherwise than their role would have it."""

    inks: dict[int, Ink] = field(default_factory=dict)
    errors: list[int] = field(default_factory=list)
    circled: list[int] = field(default_factory=list)
    crossed: list[int] = field(default_factory=list)
    bold: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Highlights:
    """The selected cell, the wrong entries, and one of each kind of style above."""

    selected: int | None
    wrong: tuple[int, ...]
    selection_style: str
    error_style: str

    @classmethod
    def at_random(cls, dice: Dice, content: Content) -> Highlights:
        digits = _digits(content)
        filled = [cell for cell, digit in enumerate(digits) if digit]
        choices = filled if filled and dice.chance(0.4) else range(len(digits))
        if any(content.entries) and dice.chance(0.35):  # The cell that was just filled in.
            choices = [cell for cell, entry in enumerate(content.entries) if entry]
        selected = dice.choice(choices) if dice.chance(0.7) else None
        wrong = tuple(cell for cell in _clashing(content) if content.entries[cell])
        return cls(selected, wrong, dice.weighted(SELECTION_STYLES), dice.weighted(ERROR_STYLES))

    def apply(self, dice: Dice, content: Content, theme: Theme, backgrounds: list[Ink]) -> Emphasis:
        """Repaint `backgrounds` in place, and return what else changes in which cells."""
        cells, white, emphasis = self._selection(_digits(content)), theme.clue * 0 + 1, Emphasis()
        if self.selection_style.endswith("recoloured"):
            emphasis.inks = dict.fromkeys(cells, theme.accent(dice.random()))
        elif self.selection_style.endswith("white on blue"):
            blue = theme.solid(_BLUE_HUE if dice.chance(0.6) else dice.random())
            for cell in cells:
                backgrounds[cell], emphasis.inks[cell] = blue, white
        elif self.selection_style == "twins on bright tiles":
            bright = white + (theme.solid(dice.uniform(0.08, 0.55)) - white) * dice.uniform(
                0.4, 0.9
            )
            for cell in cells:
                backgrounds[cell] = bright
        elif self.selection_style == "twins circled":
            emphasis.circled = cells
        elif self.selection_style == "twins bold":
            emphasis.bold = cells
        red, tint = theme.solid(0), dice.uniform(0.2, 0.45)
        emphasis.errors = self._errors(content)
        for cell in emphasis.errors:
            if self.error_style == "clashes white on red":
                backgrounds[cell], emphasis.inks[cell] = red, white
            elif self.error_style.endswith("on red"):
                backgrounds[cell] = backgrounds[cell] + (red - backgrounds[cell]) * tint
            elif self.error_style == "wrong crossed":
                emphasis.crossed.append(cell)
            else:
                emphasis.inks[cell] = theme.error
        return emphasis

    def _selection(self, digits: list[int]) -> list[int]:
        if self.selected is None:
            return []
        if not digits[self.selected] or not self.selection_style.startswith("twins"):
            return [self.selected]
        return [cell for cell, digit in enumerate(digits) if digit == digits[self.selected]]

    def _errors(self, content: Content) -> list[int]:
        if self.error_style == "unmarked":
            return []
        if self.error_style.startswith("wrong"):
            return list(self.wrong)
        if self.error_style == "clashing entries in red":
            return [cell for cell in _clashing(content) if content.entries[cell]]
        return _clashing(content)


def _digits(content: Content) -> list[int]:
    return [max(pair) for pair in zip(content.clues, content.entries, strict=True)]


def _clashing(content: Content) -> list[int]:
    if content.mixes_fonts:
        return []
    found = clashes(content.rules or ordinary(content.shape), _digits(content))
    return sorted({cell for _, cells in found for cell in cells})

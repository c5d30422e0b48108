"""An app's colours."""

from __future__ import annotations

import colorsys

import numpy as np

from sudokulens.vision.arrays import Floats
from training.synthetic.dice import Dice
from training.synthetic.ink import Ink
from training.synthetic.placement import Tones

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_LEGIBLE = 0.2  # in brightness
_CUES = {
    "colour": 5, "colour and weight": 1.5, "colour and background": 0.7, "colour and font": 0.5,
    "weight": 0.9, "shade": 0.9, "shade and weight": 0.4, "background": 1, "font": 0.25,
    "background and weight": 0.3, "disc": 0.4, "": 0.4,
}  # fmt: skip
_ENTRY_HUES = (0.6, 0.6, 0.6, 0.55, 0.66, 0.33, 0.45, 0.08, 0.75)


class Theme:
    """Random colours for paper, clues, entries and errors.

    A seed gives the same theme in colour and in grey.
    """

    def __init__(self, dice: Dice, in_colour: bool) -> None:
        self._dice, self._in_colour = dice, in_colour
        self.cue = dice.weighted(_CUES)  # What tells a clue from an entry, or "" for nothing.
        self.is_dark = dice.chance(0.33)
        tint = dice.choice([0, 0, 0, 0.08, 0.2])
        if self.is_dark:
            paper = self._colour(dice.choice([0, tint, 0.7]), dice.log_uniform(0.03, 0.55))
        else:
            paper = self._colour(tint, 1 if dice.chance(0.6) else dice.uniform(0.75, 1))
        plain = self._colour(tint, dice.uniform(0.75, 1) if self.is_dark else dice.uniform(0, 0.35))
        if dice.chance(0.12):  # Grey print.
            plain = paper + (plain - paper) * dice.uniform(0.55, 0.85)
        hue = dice.choice(_ENTRY_HUES) if dice.chance(0.8) else dice.random()
        coloured = self._vivid(hue, paper)
        if dice.chance(0.2):  # A muted colour, such as navy.
            coloured += (plain - coloured) * dice.uniform(0.2, 0.5)
        clue, entry = (plain, coloured) if dice.chance(0.88) else (coloured, plain)
        if dice.chance(0.08):
            clue, entry = self._vivid(hue + dice.uniform(0.2, 0.8), paper), coloured
        if "shade" in self.cue:
            entry = paper + (clue - paper) * dice.uniform(0.4, 0.72)
            clue, entry = (clue, entry) if dice.chance(0.75) else (entry, clue)
        elif "colour" not in self.cue:
            entry = clue
        self._paper = paper
        self.tones = Tones(self._on_canvas(paper), self._on_canvas(plain))
        self.grey_tones = Tones(_brightness(paper), _brightness(plain))
        self.clue, self.entry = self._on_canvas(clue), self._on_canvas(entry)
        self.error = self._on_canvas(self._vivid(0, paper))

    def any_colour(self) -> Ink:
        dice = self._dice
        return self._on_canvas(self._colour(dice.choice([0, 0.4, 0.8, 1]), dice.uniform(0.3, 1)))

    def accent(self, hue: float) -> Ink:
        """Return a vivid ink that shows on the paper."""
        return self._on_canvas(self._vivid(hue, self._paper))

    def solid(self, hue: float) -> Ink:
        """Return a strong background, on which white shows."""
        strength, value = self._dice.uniform(0.65, 1), self._dice.uniform(0.6, 0.9)
        return self._on_canvas(np.array(colorsys.hsv_to_rgb(hue, strength, value), np.float32))

    def wash(self, under: Ink, low: float, high: float) -> Ink:
        """Return `under` with a random tint laid over it, of an opacity up to `high`."""
        dice = self._dice
        tint = self._on_canvas(
            self._colour(dice.choice([0, 0.6, 1]), 0.9 if self.is_dark else 0.55)
        )
        return under + (tint - under) * dice.uniform(low, high) * (0.55 if self.is_dark else 0.85)

    def legible(self, ink: Ink, under: Ink) -> Ink:
        """Return `ink`, or black or white if it wouldn't show on `under`."""
        if abs(_brightness(ink) - _brightness(under)) >= _LEGIBLE:
            return ink
        return ink * 0 + float(_brightness(under) < 0.6)

    def _vivid(self, hue: float, paper: Floats) -> Floats:
        dice = self._dice
        strength, value = (
            dice.uniform(0.55, 1),
            dice.uniform(0.85, 1) if self.is_dark else dice.uniform(0.55, 0.95),
        )
        ink = np.array(
            colorsys.hsv_to_rgb((hue + dice.gauss(0, 0.02)) % 1, strength, value), np.float32
        )
        while abs(_brightness(ink - paper)) < 1.3 * _LEGIBLE:
            ink += (self.is_dark - ink) * 0.15
        return ink

    def _colour(self, saturation: float, value: float) -> Floats:
        return np.array(colorsys.hsv_to_rgb(self._dice.random(), saturation, value), np.float32)

    def _on_canvas(self, colour: Floats) -> Ink:
        return colour if self._in_colour else _brightness(colour)


def _brightness(ink: Ink) -> float:
    return float(ink @ _LUMA if np.ndim(ink) else ink)

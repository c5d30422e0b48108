"""What the textbook recognisers share: each is only a classifier of digits that were cut out."""

from __future__ import annotations

from pathlib import Path
from string import ascii_letters

import numpy as np

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.arrays import Floats, Integers, Pixels, log_softmax
from sudokulens.vision.cells.backgrounds import background_shades, is_screenshot
from sudokulens.vision.cells.cutting import cut_cells
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.textbook.digits import cut_digits, show_cells

MODELS = Path(__file__).with_name("models")
# The later stages expect a column for every glyph. Only those of 1 to 9 are ever above 0.
_GLYPHS = (*map(str, range(1, 17)), "0", *ascii_letters)
_USUAL_PLACE = (0, 0, 0.55)  # a digit's x, y and height, in cells
_SURELY_NOT = -9.0  # a logit of handwriting, of pencil marks or of a sign
_LEAST_DOUBT = 0.001  # No such method is ever as sure as its scores say.
_CLEARLY_UPRIGHT = 0.85  # the digits' mean probability, from which no other turn is tried
_TURNED_DISCOUNT = 0.92  # Most pictures are upright.


class DigitRecognizer:
    """A `Recognizer` of the digits 1 to 9, all taken for print. A subclass gives the `scores`."""

    def __init__(self, name: str) -> None:
        self._name = name
        with np.load(MODELS / f"{name}.npz") as arrays:
            self.model: dict[str, Floats] = dict(arrays)

    def scores(self, digits: Floats) -> Floats:
        """Return the scores of a speck and of 1 to 9 (digits x 10), for digits from `cut_digits`.

        Times the model's `sharpness`, they are logits.
        """
        raise NotImplementedError

    def recognize(self, grey: Pixels, mesh: Mesh, may_turn: bool = True) -> CellScores:
        if mesh.size > 9:
            raise InputError(f"The recognizer {self._name} knows only the digits 1 to 9.")
        mesh, digits, values = self._read_upright(grey, mesh, may_turn)
        show_cells("digits", digits)
        crops, count = cut_cells(grey, mesh), len(values)
        shades, has_symbol = background_shades(crops), values[:, 0] < 0.5
        impressions = np.full((count, 5), _SURELY_NOT)
        impressions[has_symbol, 0], impressions[:, -1] = -_SURELY_NOT, 1
        return CellScores(
            mesh=mesh,
            crops=crops,
            shades=shades,
            on_screen=is_screenshot(crops, shades),
            glyphs=list(_GLYPHS),
            values=np.pad(values, ((0, 0), (0, len(_GLYPHS) - 9))),
            hidden=np.zeros(count),
            handwriting_logits=np.full(count, _SURELY_NOT),
            first_impressions=impressions,
            places=np.tile(_USUAL_PLACE, (count, 1)),
        )

    def read_marks(self, grey: Pixels, mesh: Mesh, cells: Integers) -> Floats:
        """Return zeros (cells x 9): these methods know no pencil marks."""
        return np.zeros((len(cells), 9))

    def _read_upright(
        self, grey: Pixels, mesh: Mesh, may_turn: bool
    ) -> tuple[Mesh, Floats, Floats]:
        """Return the mesh, the digits and their probabilities at the turn that reads best."""
        digits = cut_digits(grey, mesh)
        values = self._probabilities(digits)
        sureness = [values[:, 1:].max(axis=1).sum()]  # by quarter turn
        if may_turn and sureness[0] < _CLEARLY_UPRIGHT * digits.any(axis=(1, 2)).sum():
            for turn in (1, 2, 3):
                turned = self._probabilities(np.ascontiguousarray(np.rot90(digits, turn, (1, 2))))
                sureness.append(turned[:, 1:].max(axis=1).sum() * _TURNED_DISCOUNT)
        if turn := int(np.argmax(sureness)):
            # Cut them again, since a 1 on its side passes for a scrap of a line.
            mesh = mesh.turned(turn)
            digits = cut_digits(grey, mesh)
            values = self._probabilities(digits)
        return mesh, digits, values

    def _probabilities(self, digits: Floats) -> Floats:
        """Return the probabilities of empty and of 1 to 9 (cells x 10)."""
        values, has_ink = np.eye(10)[np.zeros(len(digits), int)], digits.any(axis=(1, 2))
        if has_ink.any():
            logits = self.model["sharpness"] * self.scores(digits[has_ink])
            values[has_ink] = np.exp(log_softmax(logits)) * (1 - _LEAST_DOUBT) + _LEAST_DOUBT / 10
        return values

"""What a recogniser returns for a grid: the probabilities of what each cell holds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.locate.mesh import Mesh


@dataclass(frozen=True, eq=False)
class CellScores:
    """One grid's cells, each judged on its own. Every array has a row for each cell of `mesh`.

    A glyph is a symbol as it is printed, such as "7", "g" or "12". A cell's `values` and its
    `hidden` add up to 1.
    """

    mesh: Mesh  # turned so that the symbols stand upright
    crops: Pixels  # cells x CROP_SIDE x CROP_SIDE
    shades: Floats  # the grey level behind each symbol
    on_screen: bool  # whether the picture is a screenshot, not a photo
    glyphs: list[str]
    values: Floats  # cells x (1 + glyphs): the probability of an empty cell, then of each glyph
    hidden: Floats  # the probability that the cell is covered or illegible
    handwriting_logits: Floats  # above 0 for handwriting, below 0 for print
    # cells x 5: before any second look, the logits of a symbol, of handwriting, of pencil marks
    # and of a variant's sign, and 1 unless the cell was skipped as blank
    first_impressions: Floats
    places: Floats  # cells x 3: the symbol's x and y from the centre and its height, in cells


class Recognizer(Protocol):
    def recognize(self, grey: Pixels, mesh: Mesh, may_turn: bool = True) -> CellScores:
        """Return the scores of the grid that lies at `mesh` in a picture (height x width).

        If it `may_turn` the mesh, it does so where the symbols don't stand upright.
        """

    def read_marks(self, grey: Pixels, mesh: Mesh, cells: Integers) -> Floats:
        """Return the probabilities of the pencil marks 1 to 9 in `cells` (cells x 9)."""

"""Where a board lies on its canvas, and in what tones."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sudokulens.vision.locate.mesh import NO_GUTTERS, Gutters, Mesh
from training.synthetic.ink import Ink


@dataclass(frozen=True)
class Placement:
    """A board's top left corner and cell size on its canvas, in pixels."""

    left: float
    top: float
    cell_width: float
    cell_height: float
    gutters: tuple[Gutters, Gutters] = NO_GUTTERS

    def at(self, column: float, row: float) -> tuple[float, float]:
        """Return the canvas's (x, y) for a position on the board, given in cells."""
        across, down = self.gutters
        column += across.width * min(max(column // across.box, 0), across.gaps)
        row += down.width * min(max(row // down.box, 0), down.gaps)
        return self.left + column * self.cell_width, self.top + row * self.cell_height

    def box(
        self, column: int, row: int, columns: int = 1, rows: int = 1, inset: float = 0
    ) -> tuple[float, float, float, float]:
        """Return (left, top, right, bottom) of a block of cells, shrunk by `inset` cells."""
        left, top = self.at(column + 0.5, row + 0.5)
        right, bottom = self.at(column + columns - 0.5, row + rows - 0.5)
        across, down = (0.5 - inset) * self.cell_width, (0.5 - inset) * self.cell_height
        return left - across, top - down, right + across, bottom + down

    def mesh(self, size: int) -> Mesh:
        """Return the mesh of a board of this size on the canvas."""
        left, top, right, bottom = self.box(0, 0, size, size)
        spans = np.linspace(left, right, size + 1), np.linspace(top, bottom, size + 1)
        return Mesh(np.stack(np.meshgrid(*spans), axis=-1) - 0.5, self.gutters)


@dataclass(frozen=True)
class Tones:
    paper: Ink
    ink: Ink

    def between(self, strength: float) -> Ink:
        """Return the tone at `strength`, from 0 for the paper to 1 for the ink."""
        return self.paper + (self.ink - self.paper) * strength

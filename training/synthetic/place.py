"""Where a board lies on its canvas, and in what tones."""

from __future__ import annotations

from dataclasses import dataclass

from sudokulens.vision.locate.mesh import NO_GUTTERS, Gutters
from training.synthetic.ink import Ink


@dataclass(frozen=True)
class Place:
    left: float
    top: float
    cell_width: float
    cell_height: float
    gutters: tuple[Gutters, Gutters] = NO_GUTTERS

    def at(self, column: float, row: float) -> tuple[float, float]:
        across, down = self.gutters
        column += across.width * min(max(column // across.box, 0), across.gaps)
        row += down.width * min(max(row // down.box, 0), down.gaps)
        return self.left + column * self.cell_width, self.top + row * self.cell_height

    def box(
        self, column: int, row: int, columns: int = 1, rows: int = 1, inset: float = 0
    ) -> tuple[float, float, float, float]:
        left, top = self.at(column + 0.5, row + 0.5)
        right, bottom = self.at(column + columns - 0.5, row + rows - 0.5)
        across, down = (0.5 - inset) * self.cell_width, (0.5 - inset) * self.cell_height
        return left - across, top - down, right + across, bottom + down


@dataclass(frozen=True)
class Tones:
    paper: Ink
    ink: Ink

    def between(self, strength: float) -> Ink:
        return self.paper + (self.ink - self.paper) * strength

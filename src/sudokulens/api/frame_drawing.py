"""Draws a tracked grid's result into frame after frame. Tracking alone needs none of this."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from PIL import Image

from sudokulens.api.drawing import draw_result
from sudokulens.drawing.layer import Layer, pitch_for
from sudokulens.drawing.overlay import Colour
from sudokulens.tutor.checking import Feedback
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh

_NEW_LIGHT = 45  # in grey levels


class GridDrawing:
    """One result's layer, which is drawn again only when the light or the grid's size changes.

    Of a hint it shows one step: the one whose index is `step`, as far as its `stage`.
    """

    def __init__(
        self,
        reading: PictureReading,
        feedback: Feedback | None,
        step: int = 0,
        stage: int | None = None,
    ) -> None:
        self._reading, self._feedback, self._step = reading, feedback, step
        self._stage = stage
        self._layer: Layer | None = None
        self._paper: Colour = (0, 0, 0)

    def lay(self, frame: Pixels, mesh: Mesh) -> None:
        """Draw into the frame, in place, where the grid now lies."""
        paper = _paper(frame, mesh)
        is_relit = abs(sum(paper) - sum(self._paper)) > 3 * _NEW_LIGHT
        if is_relit or not self._layer or not 0.6 < pitch_for(mesh) / self._layer.pitch < 1.2:
            self._paper = paper
            self._layer = Layer(replace(self._reading, mesh=mesh), paper, self._draw)
        self._layer.lay(frame, mesh)

    def _draw(self, image: Image.Image, flat: PictureReading) -> None:
        # Their flags would flicker.
        plain = replace(flat, uncertain=[], corrected=[], unsure_rules=[])
        draw_result(image, self._feedback or plain, plain, self._step, self._stage)


def _paper(frame: Pixels, mesh: Mesh) -> Colour:
    """Return the page's median colour near the corners of cells, where no symbol stands."""
    points = 0.7 * mesh.cell_corners[:, 0] + 0.3 * mesh.cell_axes[:, 0]
    x, y = points.clip(0, np.array(frame.shape[1::-1]) - 1).astype(int).T
    red, green, blue = np.sort(frame[y, x], axis=0)[len(points) // 2].tolist()
    return red, green, blue

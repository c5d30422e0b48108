"""For flat, cropped pictures: Hough lines are erased, and what is left is placed by its boxes."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Integers, Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show
from sudokulens.vision.textbook.boards import OneBoardLocator, drawn_on, ink_in


class Method(OneBoardLocator):
    def find(self, grey: Pixels) -> Mesh | None:
        edges = cv2.Canny(grey, 15, 40)
        lines = cv2.HoughLines(edges, 1, np.pi / 36, int(0.4 * min(grey.shape)))
        places, angles = np.reshape([] if lines is None else lines, (-1, 2)).T
        columns, rows = (places[np.abs(angles - a) < 0.01].astype(int) for a in (0, np.pi / 2))
        if min(len(columns), len(rows)) < 2:
            return None
        ink, reach = ink_in(grey, 41, 12), np.arange(-4, 5)[:, None]
        ink[(rows + reach).clip(0, len(ink) - 1)] = 0
        ink[:, (columns + reach).clip(0, len(ink.T) - 1)] = 0
        show("without-lines", lambda: ink)
        low, high = np.transpose([_ends(columns), _ends(rows)])
        pitch = np.maximum(high - low, 9) / 9
        contours, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
        boxes = boxes[(boxes[:, 3] > 0.25 * pitch[1]) & (boxes[:, 2:] < pitch).all(axis=1)]
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        show("boxes", lambda: drawn_on(grey, [box[:2] + box[2:] * square for box in boxes]))
        centres = boxes[:, :2] + boxes[:, 2:] / 2
        cells = (centres - low) // pitch
        is_central = np.abs((centres - low) / pitch - cells - 0.5) < 0.25
        inside = ((cells >= 0) & (cells < 9) & is_central).all(axis=1)
        if any(len(np.unique(along)) < 3 for along in cells[inside].T):
            return None
        (across, left), (down, top) = (
            np.polyfit(cells[inside, axis] + 0.5, centres[inside, axis], 1) for axis in (0, 1)
        )
        return Mesh.within((left, top) + 9 * square * (across, down))


def _ends(lines: Integers) -> tuple[float, float]:
    """Eight lines are a board without a border."""
    span = int(np.ptp(lines))
    beyond = span / 7 if (np.diff(np.sort(lines)) > span / 16).sum() == 7 else 0
    return lines.min() - beyond, lines.max() + beyond

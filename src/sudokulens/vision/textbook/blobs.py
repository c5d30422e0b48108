"""For flat, cropped pictures: Hough lines are erased, and what is left is placed by its boxes."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Pixels
from sudokulens.vision.mesh import Mesh
from sudokulens.vision.stages import show
from sudokulens.vision.textbook.boards import OneBoardLocator, drawn_on, ink_in


class Method(OneBoardLocator):
    def find(self, grey: Pixels) -> Mesh | None:
        ink, side = ink_in(grey, 41, 12), min(grey.shape)
        segments = cv2.HoughLinesP(ink, 1, np.pi / 2, side // 2, None, side // 2, 3)
        if segments is None:
            return None
        ends = segments.reshape(-1, 2, 2)
        cv2.polylines(ink, list(ends), False, (0,), 5)
        show("without-lines", lambda: ink)
        low, high = ends.min(axis=(0, 1)), ends.max(axis=(0, 1))
        pitch = np.maximum(high - low, 9) / 9
        contours, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
        boxes = boxes[(boxes[:, 3] > 0.25 * pitch[1]) & (boxes[:, 2:] < pitch).all(axis=1)]
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        show("boxes", lambda: drawn_on(grey, [box[:2] + box[2:] * square for box in boxes]))
        centres = boxes[:, :2] + boxes[:, 2:] / 2
        cells = (centres - low) // pitch
        inside = ((cells >= 0) & (cells < 9)).all(axis=1)
        if any(len(np.unique(along)) < 3 for along in cells[inside].T):
            return None
        (across, left), (down, top) = (
            np.polyfit(cells[inside, axis] + 0.5, centres[inside, axis], 1) for axis in (0, 1)
        )
        return Mesh.within((left, top) + 9 * square * (across, down))

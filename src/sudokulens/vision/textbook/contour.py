"""Blur, threshold, the largest contour, its four corners, and a perspective warp."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show
from sudokulens.vision.textbook.boards import OneBoardLocator, drawn_on, ink_in

_CANDIDATES = 5  # the largest contours
_SIMPLIFYING = 0.03  # how far a polygon may stray from its contour, as a share of that one's length


class ContourLocator(OneBoardLocator):
    def __init__(self, threshold: str = "adaptive") -> None:
        self._is_adaptive = threshold == "adaptive"

    def find(self, grey: Pixels) -> Mesh | None:
        if self._is_adaptive:
            ink = ink_in(grey)
        else:
            blurred = cv2.GaussianBlur(grey, (5, 5), 0)
            _, ink = cv2.threshold(blurred, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
        show("threshold", lambda: ink)
        contours, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        largest = sorted(contours, key=cv2.contourArea, reverse=True)[:_CANDIDATES]
        show("contours", lambda: drawn_on(grey, list(largest)))
        for contour in largest:
            tolerance = _SIMPLIFYING * cv2.arcLength(contour, True)
            corners = cv2.approxPolyDP(contour, tolerance, True)[:, 0]
            if len(corners) == 4 and cv2.isContourConvex(corners):
                offsets = corners - corners.mean(axis=0)
                clockwise = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
                return Mesh.within(clockwise)
        return None

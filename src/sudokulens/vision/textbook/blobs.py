"""For flat, cropped pictures: erases the Hough lines, and fits the grid to the digits' boxes."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show
from sudokulens.vision.textbook.boards import OneBoardLocator, drawn_on, ink_in

_CANNY_THRESHOLDS = 15, 40
_ANGLE_STEP = np.pi / 36
_SHORTEST_LINE = 0.4  # of the picture's shorter side
_INK_WINDOW, _INK_MARGIN = 41, 12  # in pixels, and in grey levels
_ERASED_BESIDE_A_LINE = 4  # pixels
_SHORTEST_DIGIT, _OFF_CENTRE = 0.25, 0.25  # in cells
_FEWEST_FILLED_LINES = 3  # rows, and columns
_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


class BlobLocator(OneBoardLocator):
    def find(self, grey: Pixels) -> Mesh | None:
        columns, rows = _straight_lines(grey)
        if min(len(columns), len(rows)) < 2:
            return None
        top_left, bottom_right = np.transpose([_borders(columns), _borders(rows)])
        pitch = np.maximum(bottom_right - top_left, 9) / 9
        centres = _digit_centres(grey, columns, rows, pitch)
        cells = (centres - top_left) // pitch
        is_central = np.abs((centres - top_left) / pitch - cells - 0.5) < _OFF_CENTRE
        inside = ((cells >= 0) & (cells < 9) & is_central).all(axis=1)
        if any(len(np.unique(along)) < _FEWEST_FILLED_LINES for along in cells[inside].T):
            return None
        (across, left), (down, top) = (
            np.polyfit(cells[inside, axis] + 0.5, centres[inside, axis], 1) for axis in (0, 1)
        )
        return Mesh.within((left, top) + 9 * _UNIT_SQUARE * (across, down))


def _straight_lines(grey: Pixels) -> tuple[Integers, Integers]:
    """Return the x of each upright line, and the y of each level one."""
    edges = cv2.Canny(grey, *_CANNY_THRESHOLDS)
    lines = cv2.HoughLines(edges, 1, _ANGLE_STEP, int(_SHORTEST_LINE * min(grey.shape)))
    distances, angles = np.reshape([] if lines is None else lines, (-1, 2)).T
    upright, level = (np.abs(angles - wanted) < _ANGLE_STEP / 2 for wanted in (0, np.pi / 2))
    return distances[upright].astype(int), distances[level].astype(int)


def _digit_centres(grey: Pixels, columns: Integers, rows: Integers, pitch: Floats) -> Floats:
    """Return the centres (count x 2) of the digit-sized blobs that are left without the lines."""
    ink = ink_in(grey, _INK_WINDOW, _INK_MARGIN)
    reach = np.arange(-_ERASED_BESIDE_A_LINE, _ERASED_BESIDE_A_LINE + 1)[:, None]
    ink[(rows + reach).clip(0, len(ink) - 1)] = 0
    ink[:, (columns + reach).clip(0, len(ink.T) - 1)] = 0
    show("without-lines", lambda: ink)
    contours, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
    boxes = boxes[(boxes[:, 3] > _SHORTEST_DIGIT * pitch[1]) & (boxes[:, 2:] < pitch).all(axis=1)]
    show("boxes", lambda: drawn_on(grey, [box[:2] + box[2:] * _UNIT_SQUARE for box in boxes]))
    return np.asarray(boxes[:, :2] + boxes[:, 2:] / 2)


def _borders(lines: Integers) -> tuple[float, float]:
    """Return where the board starts and ends along one axis.

    Eight distinct lines are those of a board without a border, which goes on for a cell each way.
    """
    span = int(np.ptp(lines))
    gaps = (np.diff(np.sort(lines)) > span / 16).sum()  # A thick line is found more than once.
    beyond = span / 7 if gaps == 7 else 0
    return lines.min() - beyond, lines.max() + beyond

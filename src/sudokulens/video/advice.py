"""Tells the user how to hold the camera, while there is no answer."""

from __future__ import annotations

from sudokulens.video.track import Track
from sudokulens.vision.arrays import Pixels

_DARK = 70  # the grey level of the brightest tenth
_SMALL_CELL, _SMALL_CELL_WITH_A_SUM = 17, 36  # in pixels
_FAST = 0.12  # in cells a frame


def advice(grey: Pixels, track: Track | None) -> str | None:
    """Return a sentence of advice for an unsolved `track`, or for a frame without one."""
    sample = grey[:: len(grey) // 24 + 1, :: grey.shape[1] // 24 + 1]
    if (sample > _DARK).mean() < 0.1:
        return "More light, please."
    if not track:
        return "Show a whole Sudoku, and hold still."
    reading = track.reading
    if len(track.mesh.cells_outside(*grey.shape[::-1])):
        return "Show the whole grid."
    if reading.status != "uncertain" or reading.cause == "added_rules":
        return reading.reason
    if track.mesh.cell_side < (_SMALL_CELL_WITH_A_SUM if reading.sum_corner else _SMALL_CELL):
        return "Move closer."
    return (
        "Hold still." if track.speed > _FAST or not track.has_been_read_enough else reading.reason
    )

"""Cuts each cell's digit out by its contour, as the textbook recognisers take it.

A digit is SIDE x SIDE pixels of ink from 0 to 1, centred as in MNIST. An empty cell is all 0.
"""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels, unit_rows
from sudokulens.vision.cells.cutting import flatten
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show

SIDE, _INKED_SIDE = 28, 20
_PITCH = 48  # pixels a cell, in which the sizes below are given
_MIDDLE = slice(12, 36)  # of a cell
_WIDER_THAN_A_STROKE = 17
_STROKE_PIXELS = 15  # A digit has at least so many at its full depth.
_SHORTEST_CONTOUR, _OFF_CENTRE, _SHORTEST_DIGIT = 9, 11, 11
_FAINTEST, _FAINTEST_SHARE = 0.03, 0.3  # a digit's depth, and its share of the board's usual one
_INKED = 0.42  # of the digit's own depth


def cut_digits(grey: Pixels, mesh: Mesh) -> Floats:
    """Return every cell's digit, row by row (cells x SIDE x SIDE)."""
    depth = _ink_depth(flatten(grey, mesh, _PITCH, 0))
    show("ink", lambda: (255 * depth / max(depth.max(), 1e-3)).astype(np.uint8))
    by_row_and_column = depth.reshape(mesh.size, _PITCH, mesh.size, _PITCH).swapaxes(1, 2)
    cells = by_row_and_column.reshape(-1, _PITCH, _PITCH)
    peaks = np.sort(cells[:, _MIDDLE, _MIDDLE].reshape(len(cells), -1))[:, -_STROKE_PIXELS]
    faintest = max(_FAINTEST, _FAINTEST_SHARE * np.percentile(peaks, 85))
    digits = np.zeros((len(cells), SIDE, SIDE), np.float32)
    for cell in np.flatnonzero(peaks > faintest):
        digits[cell] = _central_blobs(cells[cell] / peaks[cell])
    return digits


def _ink_depth(flat: Pixels) -> Floats:
    """Return by what share each pixel of a flat board is darker than the paper, lines aside."""
    flat = cv2.GaussianBlur(flat, (3, 3), 0)
    low, middle, high = np.percentile(flat[::3, ::3], [2, 50, 98])
    is_light_on_dark = high - middle > 3 * (middle - low)
    flat = 255 - flat if is_light_on_dark else flat
    window = np.ones((_WIDER_THAN_A_STROKE, _WIDER_THAN_A_STROKE), np.uint8)
    paper = cv2.blur(cv2.morphologyEx(flat, cv2.MORPH_CLOSE, window), (9, 9))
    depth = np.maximum(1 - flat / np.maximum(paper, 1, dtype=np.float32), 0)
    for kernel in ((1, _PITCH), (_PITCH, 1)):  # No digit has a stroke as long as a cell.
        depth -= cv2.morphologyEx(depth, cv2.MORPH_OPEN, np.ones(kernel, np.uint8))
    # An unsharp mask, which opens the loops of a blurred 8.
    return np.asarray(np.maximum(2 * depth - cv2.GaussianBlur(depth, (0, 0), 3), 0))


def _central_blobs(cell: Floats) -> Floats:
    """Return the digit that is made of the blobs which come near the cell's centre."""
    inked = (cell > _INKED).astype(np.uint8)
    inked[:2] = inked[-2:] = inked[:, :3] = inked[:, -3:] = 0  # What is left of the lines.
    mask = np.zeros_like(inked)
    for contour in cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        is_central = np.abs(contour - _PITCH / 2).max(axis=2).min() < _OFF_CENTRE
        if is_central and len(contour) >= _SHORTEST_CONTOUR:
            cv2.drawContours(mask, [contour], 0, (1,), cv2.FILLED)
    ink = np.minimum(cell, 1) * cv2.dilate(mask, np.ones((3, 3), np.uint8))
    return centred(ink, _SHORTEST_DIGIT)


def centred(ink: Floats, least_height: int = 1) -> Floats:
    """Return ink from 0 to 1, of any size, as a digit. It is all 0 if under `least_height`."""
    left, top, width, height = cv2.boundingRect((ink > _INKED).astype(np.uint8))
    if height < least_height:
        return np.zeros((SIDE, SIDE), np.float32)
    zoom = _INKED_SIDE / max(width, height)
    x, y = (
        (SIDE - 1) / 2 - zoom * (at + (length - 1) / 2)
        for at, length in ((left, width), (top, height))
    )
    return cv2.warpAffine(
        ink.astype(np.float32), np.array([[zoom, 0, x], [0, zoom, y]]), (SIDE, SIDE)
    )


def halved(digits: Floats) -> Floats:
    """Return each digit shrunk to 14 x 14 pixels, as a row of length 1 (digits x 196)."""
    rows = digits.reshape(-1, SIDE // 2, 2, SIDE // 2, 2).mean(axis=(2, 4)).reshape(len(digits), -1)
    return unit_rows(rows)


def show_cells(name: str, cells: Floats) -> None:
    """Show digits to `--debug` as one picture, nine to a row."""

    def sheet() -> Pixels:
        padded = np.pad(cells, ((0, -len(cells) % 9), (1, 1), (1, 1)), constant_values=0.3)
        rows = [np.hstack(list(row)) for row in np.split(padded, len(padded) // 9)]
        return np.asarray(255 * np.vstack(rows), np.uint8)

    show(name, sheet)

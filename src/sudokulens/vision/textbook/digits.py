"""What the textbook recognisers share: a digit is cut out by its contour, then classified."""

from __future__ import annotations

from pathlib import Path
from string import ascii_letters

import cv2
import numpy as np

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.arrays import Floats, Pixels, log_softmax, unit_rows
from sudokulens.vision.cells.backgrounds import background_shades, is_screenshot
from sudokulens.vision.cells.cutting import cut_cells, flatten
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show

MODELS = Path(__file__).with_name("models")
SIDE, _INKED_SIDE = 28, 20  # as in MNIST
GLYPHS = (*map(str, range(1, 17)), "0", *ascii_letters)
_PITCH = 48
_LEAST_DOUBT = 0.001  # No such method is ever as sure as its scores say.


class DigitRecognizer:
    """It reads the digits 1 to 9, all as clues."""

    def __init__(self, name: str) -> None:
        self._name = name
        with np.load(MODELS / f"{name}.npz") as arrays:
            self.model: dict[str, Floats] = dict(arrays)

    def scores(self, digits: Floats) -> Floats:
        """For a speck, and for 1 to 9. The model's `sharpness` turns them into logits."""
        raise NotImplementedError

    def recognize(self, grey: Pixels, mesh: Mesh) -> CellScores:
        if mesh.size > 9:
            raise InputError(f"The recognizer {self._name} knows only the digits 1 to 9.")
        mesh, digits, values = self._upright(grey, mesh)
        show_cells("digits", digits)
        crops, count = cut_cells(grey, mesh), len(values)
        shades, places = background_shades(crops), np.tile([0, 0, 0.55], (count, 1))
        glyphs, nothing = list(GLYPHS), np.zeros(count)
        values = np.pad(values, ((0, 0), (0, len(glyphs) - 9)))
        return CellScores(
            mesh, crops, shades, is_screenshot(crops, shades), glyphs, values, nothing,
            nothing - 9, np.zeros((count, 9)), nothing, places, clear=0,
        )  # fmt: skip

    def _upright(self, grey: Pixels, mesh: Mesh) -> tuple[Mesh, Floats, Floats]:
        """The quarter turn in which the digits read best."""
        digits, tries = cut_digits(grey, mesh), []
        for turn in range(4):
            values = self._probabilities(np.ascontiguousarray(np.rot90(digits, turn, (1, 2))))
            tries.append((values[:, 1:].max(axis=1).sum() * (0.92 if turn else 1), turn, values))
            if tries[0][0] >= 0.85 * digits.any(axis=(1, 2)).sum():
                break
        _, turn, values = max(tries, key=lambda each: each[0])
        if turn:  # Cut anew, since a 1 on its side passes for a scrap of a line.
            digits = cut_digits(grey, mesh.turned(turn))
            values = self._probabilities(digits)
        return mesh.turned(turn), digits, values

    def _probabilities(self, digits: Floats) -> Floats:
        values, found = np.eye(10)[np.zeros(len(digits), int)], digits.any(axis=(1, 2))
        if found.any():
            probabilities = np.exp(
                log_softmax(self.model["sharpness"] * self.scores(digits[found]))
            )
            values[found] = probabilities * (1 - _LEAST_DOUBT) + _LEAST_DOUBT / 10
        return values


def cut_digits(grey: Pixels, mesh: Mesh) -> Floats:
    """For each cell, the ink of its central blobs from 0 to 1, centred. Empty cells are all 0."""
    flat = cv2.GaussianBlur(flatten(grey, mesh, _PITCH, 0), (3, 3), 0)
    low, middle, high = np.percentile(flat[::3, ::3], [2, 50, 98])
    flat = 255 - flat if high - middle > 3 * (middle - low) else flat
    paper = cv2.blur(cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((17, 17), np.uint8)), (9, 9))
    depth = np.maximum(1 - flat / np.maximum(paper, 1, dtype=np.float32), 0)
    for kernel in ((1, _PITCH), (_PITCH, 1)):  # No digit has a stroke as long as a cell.
        depth -= cv2.morphologyEx(depth, cv2.MORPH_OPEN, np.ones(kernel, np.uint8))
    depth = np.maximum(2 * depth - cv2.GaussianBlur(depth, (0, 0), 3), 0)  # Opens a blurred 8.
    show("ink", lambda: (255 * depth / max(depth.max(), 1e-3)).astype(np.uint8))
    cells = (
        depth.reshape(mesh.size, _PITCH, mesh.size, _PITCH)
        .swapaxes(1, 2)
        .reshape(-1, _PITCH, _PITCH)
    )
    peaks = np.sort(cells[:, 12:36, 12:36].reshape(len(cells), -1))[:, -15]
    faintest = max(0.03, 0.3 * np.percentile(peaks, 85))
    blank = np.zeros((SIDE, SIDE), np.float32)
    return np.array(
        [_digit(c / p) if p > faintest else blank for c, p in zip(cells, peaks, strict=True)]
    )


def _digit(cell: Floats) -> Floats:
    inked = (cell > 0.42).astype(np.uint8)
    inked[:2] = inked[-2:] = inked[:, :3] = inked[:, -3:] = 0
    mask = np.zeros_like(inked)
    for contour in cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if len(contour) > 8 and np.abs(contour - _PITCH / 2).max(axis=2).min() < 11:
            cv2.drawContours(mask, [contour], 0, (1,), cv2.FILLED)
    return centred(np.minimum(cell, 1) * cv2.dilate(mask, np.ones((3, 3), np.uint8)), least=11)


def centred(ink: Floats, least: int = 1) -> Floats:
    left, top, width, height = cv2.boundingRect((ink > 0.42).astype(np.uint8))
    if height < least:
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
    """Each as a vector of 14 x 14 pixels, of length 1."""
    rows = digits.reshape(-1, SIDE // 2, 2, SIDE // 2, 2).mean(axis=(2, 4)).reshape(len(digits), -1)
    return unit_rows(rows)


def show_cells(name: str, cells: Floats) -> None:
    def sheet() -> Pixels:
        padded = np.pad(cells, ((0, -len(cells) % 9), (1, 1), (1, 1)), constant_values=0.3)
        rows = [np.hstack(list(row)) for row in np.split(padded, len(padded) // 9)]
        return np.asarray(255 * np.vstack(rows), np.uint8)

    show(name, sheet)

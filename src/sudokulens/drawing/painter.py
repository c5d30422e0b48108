"""Paints a sketch's shapes on a flat board, and lays that into a picture, cell by cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw

from sudokulens.drawing.stencils import write_centred
from sudokulens.puzzle.geometry import Rectangle
from sudokulens.puzzle.pens import PENS, Colour, Pen
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.svg import CELL_SIDE
from sudokulens.tutor.pictures.sketch import Curve, Disc, Element, Line, Text, Tint, dashes_of
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.mesh import Mesh

_SUPERSAMPLING = 2
_SMALLEST_CELL, _LARGEST_BOARD = 32, 1500  # in pixels
_CURVE_PIECES = 16
_LINE_WEIGHT = 1.25  # A photo is busier than a diagram, so its lines are heavier.


class FlatBoard:
    """A transparent board to paint on. Its colours are multiplied by their opacity."""

    def __init__(self, shape: Shape, mesh: Mesh, on_dark: bool) -> None:
        self._shape, self._mesh, self._on_dark = shape, mesh, on_dark
        side = round(np.clip(mesh.cell_side, _SMALLEST_CELL, _LARGEST_BOARD / shape.side))
        self._pitch = _SUPERSAMPLING * side
        # The four channels are RGBA, but Pillow blends each alike only in a mode without alpha.
        self._image = Image.new("CMYK", (shape.side * self._pitch,) * 2)

    def paint(self, elements: Iterable[Element]) -> None:
        """Paint the shapes, each over the one before."""
        for element in elements:
            pen = PENS[element.pen]
            if isinstance(element, Tint):
                for row, column in (self._shape.places[cell] for cell in element.cells):
                    whole = Image.new("L", (self._pitch,) * 2, 255)
                    self._through(whole, complex(column, row) * self._pitch, pen.fill, pen)
            elif isinstance(element, Text):
                mask = _text_mask(element.text, round(element.size * self._pitch))
                corner = element.centre * self._pitch - complex(*mask.size) / 2
                self._through(mask, corner, pen.fill, pen)
            else:
                self._trace([point * self._pitch for point in _points(element)], pen)

    def clear(self, cell: int, area: Rectangle) -> None:
        """Rub out what has been painted in a part of a cell."""
        row, column = self._shape.places[cell]
        left, top = column + area.left, row + area.top
        # A pixel more all round, since warping blurs the edge.
        x, y = (round(at * self._pitch) - _SUPERSAMPLING for at in (left, top))
        width, height = (round(at * self._pitch) + 2 * _SUPERSAMPLING for at in area[2:])
        self._image.paste(0, (x, y, x + width, y + height))

    def lay_into(self, image: Image.Image) -> None:
        """Draw what has been painted into `image`, with each cell where the mesh has it."""
        flat, side = np.asarray(self._image), self._pitch
        for (row, column), corners in zip(self._shape.places, self._mesh.cell_corners, strict=True):
            tile = flat[row * side : (row + 1) * side, column * side : (column + 1) * side]
            if tile[..., 3].any():
                small = (max(1, min(side, round(self._mesh.cell_side))),) * 2
                _lay(image, cv2.resize(tile, small, interpolation=cv2.INTER_AREA), corners)

    def _trace(self, points: list[complex], pen: Pen) -> None:
        """Fill the polygon and draw the line, as far as the pen does either."""
        unit = self._pitch / CELL_SIDE * _LINE_WEIGHT
        width = max(1, round(pen.width * unit))
        xs, ys = [point.real for point in points], [point.imag for point in points]
        corner = complex(int(min(xs)) - width, int(min(ys)) - width)
        size = (int(max(xs) - corner.real) + width + 2, int(max(ys) - corner.imag) + width + 2)
        points = [point - corner for point in points]
        if pen.fill:
            ImageDraw.Draw(mask := Image.new("L", size)).polygon(_pairs(points), 255)
            self._through(mask, corner, pen.fill, pen)
        if pen.line:
            draw = ImageDraw.Draw(mask := Image.new("L", size))
            dashes = pen.dashes and dashes_of(points, *(length * unit for length in pen.dashes))
            for piece in map(_pairs, dashes or [points]):
                draw.line(piece, 255, width, "curve")
                for end in (piece[0], piece[-1]):
                    draw.circle(end, (width - 1) / 2, 255)
            self._through(mask, corner, pen.line, pen)

    def _through(self, mask: Image.Image, corner: complex, colour: Colour | None, pen: Pen) -> None:
        assert colour
        if pen.opacity < 1:
            mask = mask.point([round(shade * pen.opacity) for shade in range(256)])
        ink = ImageColor.getcolor(colour[self._on_dark], "RGBA")
        self._image.paste(ink, (round(corner.real), round(corner.imag)), mask)


def _points(element: Line | Curve | Disc) -> Sequence[complex]:
    if isinstance(element, Curve):
        return [element.at(n / _CURVE_PIECES) for n in range(_CURVE_PIECES + 1)]
    if isinstance(element, Disc):
        return list(element.centre + element.radius * np.exp(1j * np.linspace(0, 2 * np.pi, 29)))
    return element.points


def _pairs(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


@lru_cache(maxsize=128)
def _text_mask(text: str, size: int) -> Image.Image:
    mask = Image.new("L", (size * (len(text) + 1), 2 * size))
    write_centred(ImageDraw.Draw(mask), text, (mask.width / 2, size), size, 255)
    return mask


def _lay(image: Image.Image, tile: Pixels, corners: Floats) -> None:
    """Draw a cell's tile onto its `corners` (4 x 2). Each pixel is one cell's, so no seam shows."""
    low = np.maximum(np.floor(corners.min(axis=0)), 0).astype(int)
    high = np.minimum(np.ceil(corners.max(axis=0)) + 1, image.size).astype(int)
    if (high <= low).any():
        return
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * len(tile) - 0.5
    warp = cv2.getPerspectiveTransform(square, (corners - low).astype(np.float32))
    size = (high - low).tolist()
    warped = cv2.warpPerspective(tile, warp, size, borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.warpPerspective(np.ones(tile.shape[:2], np.uint8), warp, size, flags=0)
    drawn = Image.frombytes("RGBa", size, (warped * inside[..., None]).tobytes()).convert("RGBA")
    image.paste(drawn.convert("RGB"), (int(low[0]), int(low[1])), drawn.getchannel("A"))

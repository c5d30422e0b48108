"""A drawing made once on a flat board, and then laid quickly into frame after frame."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens.drawing.overlay import Colour
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh, cell_mask

_CLEAR = (255, 255, 255)
_SMALLEST_CAPTION = 11  # in pixels


class _Sprite(NamedTuple):
    """What is drawn in one cell. The frame is multiplied by `kept` / 255, and `ink` is added.

    Both are (height, width, 3).
    """

    cell: int
    corners: Floats  # in the cell, from 0 to 1
    kept: Pixels
    ink: Pixels


def pitch_for(mesh: Mesh) -> int:
    """Return the side in pixels at which to draw a layer's cells for this mesh.

    It goes up in steps, so that a layer serves many frames. It stays near the side of the mesh's
    own cells, so that warping keeps the drawing smooth.
    """
    return round(1.5 ** math.ceil(math.log(np.clip(mesh.cell_side, 12, 190), 1.5)))


class Layer:
    """What `draw` puts on a flat, transparent copy of the board, kept as a sprite for each cell."""

    def __init__(
        self,
        reading: PictureReading,
        paper: Colour,
        draw: Callable[[Image.Image, PictureReading], None],
    ) -> None:
        size, self.pitch = reading.shape.side, pitch_for(reading.mesh)
        span = np.arange(size + 1) * self.pitch - 0.5
        image = Image.new("RGBA", (size * self.pitch,) * 2, (*paper, 0))
        draw(image, replace(reading, mesh=Mesh.square(span)))
        tiles = np.asarray(image).reshape(size, self.pitch, size, self.pitch, 4).swapaxes(1, 2)
        sprites = enumerate(tiles[cell_mask(size)])
        self._sprites = [_sprite(cell, tile, paper) for cell, tile in sprites if tile[..., 3].any()]

    def lay(self, frame: Pixels, mesh: Mesh) -> None:
        """Draw it into an RGB frame in place, with each cell where `mesh` has it."""
        if not self._sprites:
            return
        u, v = np.array([sprite.corners for sprite in self._sprites]).transpose(2, 0, 1)
        blend = np.stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v], axis=2)
        quads = blend @ mesh.cell_corners[[sprite.cell for sprite in self._sprites]]
        lows = np.floor(quads.min(axis=1)).clip(0, frame.shape[1::-1]).astype(int)
        highs = np.ceil(quads.max(axis=1) + 1).clip(0, frame.shape[1::-1]).astype(int)
        quads = (quads - lows[:, None]).astype(np.float32)
        for sprite, quad, (left, top), (right, bottom) in zip(
            self._sprites, quads, lows.tolist(), highs.tolist(), strict=True
        ):
            if right > left and bottom > top:
                warp = cv2.getPerspectiveTransform(_outline(*sprite.ink.shape[:2]), quad)
                size, under = (right - left, bottom - top), frame[top:bottom, left:right]
                kept = cv2.warpPerspective(sprite.kept, warp, size, borderValue=_CLEAR)
                ink = cv2.warpPerspective(sprite.ink, warp, size)
                cv2.add(cv2.multiply(under, kept, scale=1 / 255), ink, under)


def _sprite(cell: int, tile: Pixels, paper: Colour) -> _Sprite:
    """Return the sprite of what is drawn in a cell's RGBA `tile`, cut to its bounding box."""
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(tile[..., 3]))
    used = tile[top : top + height, left : left + width]
    kept = np.repeat(255 - used[..., 3:], 3, axis=2)
    ink = (used[..., :3] - kept / 255 * paper).round().clip(0, 255).astype(np.uint8)
    return _Sprite(cell, (_outline(height, width) + 0.5 + (left, top)) / len(tile), kept, ink)


@lru_cache(maxsize=256)
def _outline(height: int, width: int) -> Floats:
    """Return the four outer corners (4 x 2) of an image, with pixels' centres at whole numbers."""
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5


def write_caption(frame: Pixels, text: str) -> None:
    """Write the text into the frame in place, on a dark band along the bottom."""
    letters = _caption(text, frame.shape[1], max(12, round(min(frame.shape[:2]) / 24)))
    band = frame[-len(letters) :]
    cv2.add(band // 3, letters[: len(band)], band)


@lru_cache(maxsize=8)
def _caption(text: str, width: int, size: int) -> Pixels:
    """Return the text in white on black, as an RGB array of that width.

    A long text is set smaller than `size`, so that its band stays about as high.
    """
    size = min(size, max(_SMALLEST_CAPTION, int(math.sqrt(8.5 * size * width / len(text)))))
    lines = textwrap.wrap(text, max(8, int(1.85 * width / size)))
    image = Image.new("RGB", (width, round(size * (1.25 * len(lines) + 0.7))))
    middle, font = (width / 2, image.height / 2), ImageFont.load_default(size)
    ImageDraw.Draw(image).text(middle, "\n".join(lines), "white", font, "mm", size // 4, "center")
    return np.asarray(image)

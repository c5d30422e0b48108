"""Films a still picture with a moving camera, and knows where its grid is in each frame."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Mask, Pixels
from sudokulens.vision.locate.mesh import Mesh, project

_SHUTTER = 0.5  # of the time between frames
_MAX_EXPOSURES = 10
_SHARP = 0.06  # in cells


class Sheet(NamedTuple):
    """A picture, grey or RGB, and its grid."""

    pixels: Pixels
    mesh: Mesh


class Pose(NamedTuple):
    """The camera at one moment.

    `x` and `y` shift the board, in sides of the board. That side is `zoom` times the frame's
    shorter side. `turn` is in radians, `light` multiplies the brightness, and `sheet` is the index
    of the picture shown.
    """

    x: float = 0
    y: float = 0
    turn: float = 0
    zoom: float = 0.7
    tilt: tuple[float, float] = (0, 0)
    defocus: float = 0  # in cells
    finger: tuple[float, float] | None = None  # its tip, from the board's middle
    light: float = 1
    sheet: int = 0


class FilmedFrame(NamedTuple):
    """A (height, width, 3) RGB frame, and the truth about its grid."""

    pixels: Pixels
    mesh: Mesh
    sheet: int
    share_shown: float  # of the cells
    is_sharp: bool


CameraPath = Callable[[float], Pose]  # the pose at a frame's number, which may be fractional


def film(
    sheets: Sequence[Sheet],
    path: CameraPath,
    frames: int,
    size: tuple[int, int] = (640, 480),
    noise: float = 3,
) -> Iterator[FilmedFrame]:
    """Yield `frames` frames of (width, height) `size`, with motion blur, defocus and noise."""
    width, height = size
    random = np.random.default_rng(frames)
    grain = random.normal(0, noise, (height + 64, width + 64)).astype(np.float32)
    for number in range(frames):
        pose = path(number)
        sheet, warp = sheets[pose.sheet], _warp(sheets[pose.sheet], pose, size)
        mesh = Mesh(project(warp, sheet.mesh.nodes))
        picture, streak = _exposed(sheet, path, number, size)
        covered = _lay_finger(picture, mesh, pose.finger)
        picture = cv2.GaussianBlur(picture, (0, 0), max(0.5, pose.defocus * mesh.cell_side))
        top, left = random.integers(64, size=2)
        speckle = grain[top : top + height, left : left + width]
        picture = picture * pose.light + (speckle if picture.ndim == 2 else speckle[..., None])
        pixels = picture.clip(0, 255).astype(np.uint8)
        covered[mesh.cells_outside(width, height)] = True
        yield FilmedFrame(
            pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB),
            mesh,
            pose.sheet,
            1 - float(covered.mean()),
            streak / mesh.cell_side + 2 * pose.defocus < _SHARP,
        )


def hand_held(number: float, shake: float = 1, seed: float = 0) -> Pose:
    """Return the pose at a frame, from a few slow waves, as a hand drifts and trembles."""

    def wave(phase: float) -> float:
        parts = ((0.05, 1), (0.13, 0.4), (0.47, 0.1))
        return shake * sum(
            strength * math.sin(speed * number * (1 + phase / 20) + 7 * phase / speed + seed)
            for speed, strength in parts
        )

    tilt = (0.08 * wave(4), 0.08 * wave(5))
    return Pose(0.05 * wave(0), 0.04 * wave(1), 0.06 * wave(2), 0.68 + 0.02 * wave(3), tilt)


def _warp(sheet: Sheet, pose: Pose, size: tuple[int, int]) -> Floats:
    """Return the 3x3 homography from the sheet to the frame."""
    (x, y), side = sheet.mesh.centre, math.sqrt(sheet.mesh.area)
    cos, sin, scale = math.cos(pose.turn), math.sin(pose.turn), pose.zoom * min(size)
    to_board = np.array([[1, 0, -x], [0, 1, -y], [0, 0, side]])
    turned = np.array([[cos, -sin, 0], [sin, cos, 0], [*pose.tilt, 1]])
    middle = size[0] / 2 + pose.x * scale, size[1] / 2 + pose.y * scale
    to_frame = np.array([[scale, 0, middle[0]], [0, scale, middle[1]], [0, 0, 1]])
    return np.asarray(to_frame @ turned @ to_board)


def _exposed(
    sheet: Sheet, path: CameraPath, number: int, size: tuple[int, int]
) -> tuple[Floats, float]:
    """Return the mean of the views while the shutter is open, and the blur's length in pixels."""

    def warp(moment: float) -> Floats:
        return _warp(sheet, path(number + _SHUTTER * moment), size)

    first, last = (project(warp(moment), sheet.mesh.corners) for moment in (-0.5, 0.5))
    streak = float(np.linalg.norm(last - first, axis=1).mean())
    exposures = min(_MAX_EXPOSURES, 1 + int(streak / 1.5))
    total = np.zeros((size[1], size[0], *sheet.pixels.shape[2:]), np.float32)
    for moment in (np.arange(exposures) + 0.5) / exposures - 0.5:
        total += cv2.warpPerspective(sheet.pixels, warp(moment), size, borderValue=(110, 85, 60))
    return total / exposures, streak


def _lay_finger(picture: Floats, mesh: Mesh, tip: tuple[float, float] | None) -> Mask:
    """Draw a finger on the picture, and return a (cells,) mask of those that it covers."""
    if tip is None:
        return np.zeros(mesh.size**2, bool)
    mask, side = np.zeros(picture.shape[:2], np.uint8), math.sqrt(mesh.area)
    start, end = (mesh.centre + side * (np.array(tip) + reach) for reach in (0, (1, 2)))
    cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), (1,), int(side / 6))
    picture[mask > 0] = (205, 150, 125) if picture.ndim == 3 else 160
    x, y = mesh.cell_axes[:, 0].clip(0, np.array(mask.shape[::-1]) - 1).astype(int).T
    return np.asarray(mask[y, x] > 0)

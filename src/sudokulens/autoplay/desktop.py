"""What playing needs of a desktop. Positions are in points, the pointer's own coordinates."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np

from sudokulens.vision.arrays import Floats, Pixels

Point = tuple[int, int]


class PlayError(Exception):
    """The game can't go on. The message is a sentence for the user."""


class TakenOverError(PlayError):
    """The person wants their mouse and keyboard back."""


class Rectangle(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def within(self, other: Rectangle) -> Rectangle | None:
        """Return the part that lies inside `other`, or None if they don't overlap."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return (
            Rectangle(left, top, right - left, bottom - top)
            if right > left and bottom > top
            else None
        )


class Screenshot(NamedTuple):
    """A capture of `region`, as (height, width, 3) RGB `pixels`.

    On a scaled display there are more pixels than the region has points.
    """

    pixels: Pixels
    region: Rectangle

    @property
    def scale(self) -> float:
        """The number of pixels to a point."""
        return float(self.pixels.shape[1] / self.region.width)

    def on_desktop(self, points: Floats) -> Floats:
        """Convert (..., 2) positions in the pixels to points on the desktop."""
        return np.asarray((points + 0.5) / self.scale - 0.5 + self.region[:2])

    def in_pixels(self, points: Floats) -> Floats:
        """Convert (..., 2) points on the desktop to positions in the pixels."""
        return np.asarray((points - self.region[:2] + 0.5) * self.scale - 0.5)


class InputEvent(NamedTuple):
    """The user's click at a `point`, or their press of a `key` such as `ctrl+n`."""

    time: float
    point: Point | None = None
    key: str | None = None


class Desktop(Protocol):
    """The screen, mouse, keyboard and clock. `SystemDesktop` is the real one."""

    def monitors(self) -> list[Rectangle]: ...
    def grab(self, region: Rectangle) -> Screenshot: ...
    def pointer(self) -> Point: ...
    def move(self, point: Point) -> None: ...
    def click(self) -> None: ...
    def now(self) -> float: ...
    def sleep(self, seconds: float) -> None: ...

    def tap(self, key: str) -> None:
        """Press and release a key or a combination, such as `5` or `ctrl+n`."""

    def events(self) -> list[InputEvent]:
        """Return the clicks and keys since the last call, which may include our own."""

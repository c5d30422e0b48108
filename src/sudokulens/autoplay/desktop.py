"""What playing needs of a desktop. Places are in the pointer's own coordinates."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np

from sudokulens.vision.arrays import Floats, Pixels

Point = tuple[int, int]


class PlayError(Exception):
    """The game can't go on. The message is a sentence for the user."""


class TakenOverError(PlayError):
    """The person wants their mouse and keyboard back."""


class Region(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def within(self, other: Region) -> Region | None:
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return (
            Region(left, top, right - left, bottom - top) if right > left and bottom > top else None
        )


class Shot(NamedTuple):
    """On a scaled display, the RGB `pixels` outnumber the region's points."""

    pixels: Pixels
    region: Region

    @property
    def scale(self) -> float:
        return float(self.pixels.shape[1] / self.region.width)

    def on_desktop(self, points: Floats) -> Floats:
        return np.asarray((points + 0.5) / self.scale - 0.5 + self.region[:2])

    def in_pixels(self, points: Floats) -> Floats:
        return np.asarray((points - self.region[:2] + 0.5) * self.scale - 0.5)


class Event(NamedTuple):
    """A person's click at a `point`, or their key, such as `ctrl+n`."""

    time: float
    point: Point | None = None
    key: str | None = None


class Desktop(Protocol):
    def monitors(self) -> list[Region]: ...
    def grab(self, region: Region) -> Shot: ...
    def pointer(self) -> Point: ...
    def move(self, point: Point) -> None: ...
    def click(self) -> None: ...
    def now(self) -> float: ...
    def sleep(self, seconds: float) -> None: ...

    def tap(self, key: str) -> None:
        """Such as `5` or `ctrl+n`. It leaves no key held."""

    def events(self) -> list[Event]:
        """The clicks and keys since the last call, which may include our own."""

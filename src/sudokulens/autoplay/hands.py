"""Moves, clicks and types at a pace, and lets go as soon as the person takes over."""

from __future__ import annotations

import math

from sudokulens.autoplay.desktop import Desktop, Event, Point, TakenOverError

_NUDGE = 6  # in points. A scaled display rounds, and a desk trembles.
_SLICE, _SLOWEST = 0.02, 0.6  # in seconds
_GLANCE, _LONGEST_MOVE = 0.002, 0.5  # in seconds


class Hands:
    def __init__(self, desktop: Desktop, pace: float) -> None:
        self.desktop, self.pace = desktop, pace
        self._left_at: Point | None = None
        self._heard: list[Event] = []

    def move(self, point: Point) -> None:
        """Returns once the pointer is there.

        On macOS a move takes effect a moment later, and a click lands where the pointer still is.
        """
        self._heed()
        self.desktop.move(point)
        self._left_at = point
        deadline = self.desktop.now() + _LONGEST_MOVE
        while self._has_strayed() and self.desktop.now() < deadline:
            self.desktop.sleep(_GLANCE)
            self._heed_escape()
        if self._has_strayed():
            raise TakenOverError("Stopped, since the mouse was moved, or can't be moved.")

    def click(self, point: Point) -> None:
        self.move(point)
        self.desktop.click()
        self.wait(self.pace)

    def tap(self, key: str) -> None:
        self._heed()
        self.desktop.tap(key)
        self.wait(self.pace)

    def wait(self, seconds: float) -> None:
        end = self.desktop.now() + seconds
        while (left := end - self.desktop.now()) > 0:
            self.desktop.sleep(min(left, _SLICE))
            self._heed()

    def slow_down(self) -> None:
        self.pace = max(self.pace, min(_SLOWEST, 1.5 * self.pace + 0.01))

    def let_go(self) -> None:
        """The mouse is the person's, until the next move."""
        self._left_at = None
        self._heed()
        self._heard.clear()

    def heard(self) -> list[Event]:
        """Since `let_go`."""
        return self._heard

    def _has_strayed(self) -> bool:
        left_at = self._left_at
        return left_at is not None and math.dist(self.desktop.pointer(), left_at) > _NUDGE

    def _heed(self) -> None:
        self._heed_escape()
        if self._has_strayed():
            raise TakenOverError("Stopped, since the mouse was moved.")

    def _heed_escape(self) -> None:
        events = self.desktop.events()
        if any(event.key and event.key.endswith("esc") for event in events):
            raise TakenOverError("Stopped, since Esc was pressed.")
        if self._left_at is None:
            self._heard = [*self._heard, *events][-50:]

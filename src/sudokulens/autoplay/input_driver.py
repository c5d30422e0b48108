"""Moves, clicks and types at a steady pace, and stops as soon as the user takes over."""

from __future__ import annotations

import math

from sudokulens.autoplay.desktop import Desktop, InputEvent, Point, TakenOverError

_POINTER_TOLERANCE = 6  # in points. A scaled display rounds, and a resting mouse can jitter.
_POLL_INTERVAL, _SLOWEST_PACE = 0.02, 0.6  # in seconds
_POINTER_POLL_INTERVAL, _LONGEST_MOVE = 0.002, 0.5  # in seconds


class InputDriver:
    """Sends input to the desktop, with a pause of `pace` seconds after each click and key.

    Its actions and waits raise TakenOverError if the user has pressed Esc or moved the mouse.
    """

    def __init__(self, desktop: Desktop, pace: float) -> None:
        self.desktop, self.pace = desktop, pace
        self._left_at: Point | None = None
        self._events: list[InputEvent] = []

    def move(self, point: Point) -> None:
        """Move the pointer, and wait until it is there.

        On macOS a move takes effect a moment later, and a click lands where the pointer still is.
        """
        self._stop_if_taken_over()
        self.desktop.move(point)
        self._left_at = point
        deadline = self.desktop.now() + _LONGEST_MOVE
        while self._pointer_is_elsewhere() and self.desktop.now() < deadline:
            self.desktop.sleep(_POINTER_POLL_INTERVAL)
            self._stop_on_escape()
        if self._pointer_is_elsewhere():
            raise TakenOverError("Stopped, since the mouse was moved, or can't be moved.")

    def click(self, point: Point) -> None:
        self.move(point)
        self.desktop.click()
        self.wait(self.pace)

    def tap(self, key: str) -> None:
        self._stop_if_taken_over()
        self.desktop.tap(key)
        self.wait(self.pace)

    def wait(self, seconds: float) -> None:
        end = self.desktop.now() + seconds
        while (left := end - self.desktop.now()) > 0:
            self.desktop.sleep(min(left, _POLL_INTERVAL))
            self._stop_if_taken_over()

    def slow_down(self) -> None:
        """Lengthen the pause, for a game that drops input."""
        self.pace = max(self.pace, min(_SLOWEST_PACE, 1.5 * self.pace + 0.01))

    def release_mouse(self) -> None:
        """Let the user move the mouse until our next `move`, and start to record their input."""
        self._left_at = None
        self._stop_if_taken_over()
        self._events.clear()

    def events_since_release(self) -> list[InputEvent]:
        """Return the user's latest clicks and keys since `release_mouse`."""
        return self._events

    def _pointer_is_elsewhere(self) -> bool:
        left_at = self._left_at
        return (
            left_at is not None and math.dist(self.desktop.pointer(), left_at) > _POINTER_TOLERANCE
        )

    def _stop_if_taken_over(self) -> None:
        self._stop_on_escape()
        if self._pointer_is_elsewhere():
            raise TakenOverError("Stopped, since the mouse was moved.")

    def _stop_on_escape(self) -> None:
        events = self.desktop.events()
        if any(event.key and event.key.endswith("esc") for event in events):
            raise TakenOverError("Stopped, since Esc was pressed.")
        if self._left_at is None:
            self._events = [*self._events, *events][-50:]

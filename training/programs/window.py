"""A program's window: sizing it, pointing into it and capturing it."""

from __future__ import annotations

import time
from pathlib import Path

from PIL import Image, ImageGrab

from training.desktops import Screen, soon
from training.synthetic.dice import Dice

SCREEN_SIZE = "1400x1100"
_TITLE_BAR = 24  # pixels of the window manager's frame above a window
_IDLE_CHECKS, _SECONDS_BETWEEN_CHECKS = 20, 0.015


class Window:
    """The window of `program`, once it has opened."""

    def __init__(self, screen: Screen, program: str) -> None:
        self._screen, self._id = screen, screen.window(program)
        self._status = Path("/proc", self._xdotool("getwindowpid", self._id).strip(), "status")
        soon(self._is_idle)

    def resize(self, width: int, height: int) -> None:
        """Ask for that size. The program may keep to a larger one."""
        self._xdotool("windowmove", self._id, 0, 0, "windowsize", self._id, width, height)
        soon(self._is_idle)

    def point(self, dice: Dice) -> None:
        """Move the pointer to a random place that is clear of the menus."""
        width, height = self._size()
        x, y = (round(side * dice.uniform(0.2, 0.92)) for side in (width, height))
        self._xdotool("mousemove", "--window", self._id, x, y)

    def click(self, button: int) -> None:
        self._xdotool("click", "--delay", 0, button)

    def press(self, *keys: str) -> None:
        self._xdotool("key", *keys)

    def capture(self) -> Image.Image:
        """Return the window with its frame, once the program has finished drawing."""
        soon(self._is_idle)
        width, height = self._size()
        return ImageGrab.grab(
            (0, 0, width, height + _TITLE_BAR), xdisplay=f":{self._screen.display}"
        )

    def _is_idle(self) -> bool:
        """Whether the program stays asleep for a while. A still window may be half drawn."""
        for _ in range(_IDLE_CHECKS):
            time.sleep(_SECONDS_BETWEEN_CHECKS)
            if "State:\tS" not in self._status.read_text("utf-8"):
                return False
        return True

    def _size(self) -> tuple[int, int]:
        lines = self._xdotool("getwindowgeometry", "--shell", self._id).split()
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    def _xdotool(self, *words: object) -> str:
        return self._screen.run("xdotool", *words)

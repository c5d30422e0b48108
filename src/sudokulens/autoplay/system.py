"""The real desktop, through mss and pynput."""

from __future__ import annotations

import os
import sys
import time
from collections import deque
from contextlib import ExitStack
from importlib import import_module
from typing import Any, Self

import cv2
import numpy as np

from sudokulens.autoplay.desktop import InputEvent, Point, Rectangle, Screenshot
from sudokulens.puzzle.errors import InputError

_MODIFIERS = ("ctrl", "alt", "shift", "cmd")
_WAYLAND = (
    "Wayland lets no program see or drive other windows. Log in with an X11 session, such as "
    "'GNOME on Xorg', and try again."
)
_PERMISSIONS = (
    "macOS hasn't allowed this. In System Settings, under Privacy & Security, add your terminal to "
    "Screen Recording and to Accessibility, and start it again."
)


class SystemDesktop:
    def __init__(self) -> None:
        _refuse_what_cannot_work()
        self._closing = ExitStack()
        self._events: deque[InputEvent] = deque(maxlen=1000)
        self._held: set[str] = set()
        try:
            # First, since on Windows it makes the process aware of scaling, for the pointer too.
            self._screen = self._closing.enter_context(import_module("mss").MSS())
            self._mice, self._keys = (import_module(f"pynput.{n}") for n in ("mouse", "keyboard"))
        except Exception as error:  # Each system's backend raises its own kinds.
            self._closing.close()
            raise InputError("There is no desktop to play on: no display can be opened.") from error
        self._mouse, self._keyboard = self._mice.Controller(), self._keys.Controller()

    def __enter__(self) -> Self:
        for listener in (
            self._keys.Listener(self._on_press, self._on_release),
            self._mice.Listener(on_click=self._on_click),
        ):
            self._closing.enter_context(listener)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def monitors(self) -> list[Rectangle]:
        return [Rectangle(*map(each.get, Rectangle._fields)) for each in self._screen.monitors[1:]]

    def grab(self, region: Rectangle) -> Screenshot:
        pixels = np.asarray(self._screen.grab(region._asdict()))
        return Screenshot(cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGB), region)

    def pointer(self) -> Point:
        x, y = self._mouse.position
        return round(x), round(y)

    def move(self, point: Point) -> None:
        self._mouse.position = point

    def click(self) -> None:
        try:
            self._mouse.press(self._mice.Button.left)
        finally:
            self._mouse.release(self._mice.Button.left)

    def tap(self, key: str) -> None:
        """Send a character as itself, so that the keyboard's layout doesn't matter."""
        names = [name if len(name) == 1 else self._keys.Key[name] for name in key.split("+")]
        with ExitStack() as held:
            for name in names:
                held.callback(self._keyboard.release, name)
                self._keyboard.press(name)

    def events(self) -> list[InputEvent]:
        return [self._events.popleft() for _ in range(len(self._events))]

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def _on_click(self, x: float, y: float, button: object, is_pressed: bool) -> None:
        if is_pressed and button == self._mice.Button.left:
            self._events.append(InputEvent(self.now(), point=(round(x), round(y))))

    def _on_press(self, key: object) -> None:
        if (name := self._name_of(key)) in _MODIFIERS:
            self._held.add(name)
        elif name:
            chord = [each for each in _MODIFIERS if each in self._held]
            self._events.append(InputEvent(self.now(), key="+".join([*chord, name])))

    def _on_release(self, key: object) -> None:
        self._held.discard(self._name_of(key))

    def _name_of(self, key: Any) -> str:  # noqa: ANN401
        if isinstance(key, self._keys.Key):
            return str(key.name).removesuffix("_l").removesuffix("_r")
        character = getattr(key, "char", None) or ""
        # Windows reports Ctrl with a letter as a control character.
        return (chr(ord(character) + 96) if "" < character < " " else character).lower()


def _refuse_what_cannot_work() -> None:
    if sys.platform == "darwin":
        may_see = import_module("Quartz").CGPreflightScreenCaptureAccess()
        if not (may_see and import_module("HIServices").AXIsProcessTrusted()):
            raise InputError(_PERMISSIONS)
    elif os.environ.get("WAYLAND_DISPLAY"):
        raise InputError(_WAYLAND)

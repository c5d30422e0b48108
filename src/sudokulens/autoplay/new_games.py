"""Parses, records and performs the keys and clicks that start a new game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.autoplay.desktop import InputEvent, PlayError, Point
from sudokulens.autoplay.input_driver import InputDriver
from sudokulens.autoplay.screen_reader import ScreenBoard, ScreenReader
from sudokulens.puzzle.errors import InputError
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.sources.picture import open_picture

PRESETS = {
    "solo": "n",
    "gnome": "wait 0.5; alt+a; wait 0.7; alt+e",
    "ksudoku": "wait 0.5; enter; ctrl+n; wait 0.5; alt+a; wait 1; enter",
}
_KEY = re.compile(
    r"((ctrl|alt|shift|cmd)\+)*([^\s+]|enter|space|tab|backspace|delete|up|down|left|right|home|end"
    r"|f[1-9]|f1[0-2])"
)
_NUMBER = r"(-?\d{1,2}(?:\.\d+)?|-?\.\d+)"
_BETWEEN_STEPS, _WAIT_FOR_BUTTON, _LONGEST_RECORDED_WAIT = 0.35, 5, 1.5  # in seconds
_SAME_BUTTON = 0.85  # in correlation


class NewGameStep(NamedTuple):
    """One of: a `key`, a click at a `place` or on a `button`, or a wait of `seconds`.

    `place` is as in `ScreenBoard.at`. `button` is a file's name and its grey picture.
    """

    key: str | None = None
    place: tuple[float, float] | None = None
    button: tuple[str, Pixels] | None = None
    seconds: float = 0


def parse_steps(text: str) -> list[NewGameStep]:
    """Return the steps of a `--new-game` value, which is a preset's name or a list with `;`."""
    parts = PRESETS.get(text.strip().lower(), text).split(";")
    if not (steps := [_parse_step(part.strip()) for part in parts if part.strip()]):
        raise InputError("There is no step in it.")
    return steps


def _parse_step(text: str) -> NewGameStep:
    plain = " ".join(text.lower().replace(",", " ").split()) or text
    if _KEY.fullmatch(plain):
        return NewGameStep(key=plain)
    if match := re.fullmatch(f"click {_NUMBER} {_NUMBER}", plain):
        return NewGameStep(place=(float(match[1]), float(match[2])))
    if match := re.fullmatch(f"wait {_NUMBER}", plain):
        return NewGameStep(seconds=float(match[1]))
    if plain.startswith("button "):
        name = text[6:].strip()
        try:
            grey = open_picture(name).grey
        except InputError as error:
            raise InputError(f"{name!r}: {error}") from None
        if grey.min() == grey.max():
            raise InputError(f"{name!r} is all one colour, and would match anywhere.")
        return NewGameStep(button=(name, grey))
    raise InputError(
        f"{text!r} is no step. Give one of {', '.join(PRESETS)} or record, or steps such as "
        "'ctrl+n; wait 0.5; click 0.5 1.1; button easy.png'."
    )


def events_as_steps(events: Sequence[InputEvent], board: ScreenBoard) -> str:
    """Return the user's clicks and keys as text that `parse_steps` accepts."""
    (left, top), (right, bottom), steps = board.at(0, 0), board.at(1, 1), []
    usable = [event for event in events if event.point or _KEY.fullmatch(event.key or "")]
    for before, event in zip([None, *usable], usable, strict=False):
        pause = event.time - before.time if before else _LONGEST_RECORDED_WAIT / 2
        steps.append(f"wait {min(pause, _LONGEST_RECORDED_WAIT):.1f}")
        if event.point:
            x, y = event.point
            steps.append(
                f"click {(x - left) / (right - left):.3f} {(y - top) / (bottom - top):.3f}"
            )
        else:
            steps.append(str(event.key))
    return "; ".join(steps)


def take_steps(
    steps: Sequence[NewGameStep], board: ScreenBoard, screen: ScreenReader, driver: InputDriver
) -> None:
    for step in steps:
        driver.wait(step.seconds or _BETWEEN_STEPS * (not step.button))
        if step.key:
            driver.tap(step.key)
        elif step.place:
            driver.click(_on_screen(board.at(*step.place), screen))
        elif step.button:
            driver.click(_find_button(*step.button, screen, driver))


def _on_screen(point: Point, screen: ScreenReader) -> Point:
    """Return `point`, or raise PlayError if it is outside what may be clicked."""
    x, y = point
    if not any(0 <= x - r.left < r.width and 0 <= y - r.top < r.height for r in screen.regions):
        raise PlayError(f"The click for a new game, at {point}, is off the screen or its --region.")
    return point


def _find_button(name: str, picture: Pixels, screen: ScreenReader, driver: InputDriver) -> Point:
    """Wait for `picture` to appear on the screen, and return its centre."""
    end = driver.desktop.now() + _WAIT_FOR_BUTTON
    while driver.desktop.now() < end:
        for shot in screen.capture_all():
            grey = cv2.cvtColor(shot.pixels, cv2.COLOR_RGB2GRAY)
            if all(np.greater_equal(grey.shape, picture.shape)):
                _, best, _, corner = cv2.minMaxLoc(
                    cv2.matchTemplate(grey, picture, cv2.TM_CCOEFF_NORMED)
                )
                if best > _SAME_BUTTON:
                    x, y = shot.on_desktop(
                        np.add(corner, np.divide(picture.shape[::-1], 2))
                    ).tolist()
                    return round(x), round(y)
        driver.wait(0.1)
    raise PlayError(f"The button {name!r} did not appear within {_WAIT_FOR_BUTTON} seconds.")

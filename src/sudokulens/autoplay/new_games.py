"""The way to a new game, as a short list of keys and clicks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.autoplay.desktop import Event, PlayError, Point
from sudokulens.autoplay.eyes import Board, Eyes
from sudokulens.autoplay.hands import Hands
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
_BETWEEN_STEPS, _FOR_A_BUTTON, _LONGEST_RECORDED_WAIT = 0.35, 5, 1.5  # in seconds
_SAME_BUTTON = 0.85  # in correlation


class Action(NamedTuple):
    key: str | None = None
    place: tuple[float, float] | None = None
    button: tuple[str, Pixels] | None = None
    seconds: float = 0


def parse_steps(text: str) -> list[Action]:
    parts = PRESETS.get(text.strip().lower(), text).split(";")
    if not (steps := [_step(part.strip()) for part in parts if part.strip()]):
        raise InputError("There is no step in it.")
    return steps


def _step(text: str) -> Action:
    plain = " ".join(text.lower().replace(",", " ").split()) or text
    if _KEY.fullmatch(plain):
        return Action(key=plain)
    if match := re.fullmatch(f"click {_NUMBER} {_NUMBER}", plain):
        return Action(place=(float(match[1]), float(match[2])))
    if match := re.fullmatch(f"wait {_NUMBER}", plain):
        return Action(seconds=float(match[1]))
    if plain.startswith("button "):
        name = text[6:].strip()
        try:
            grey = open_picture(name).grey
        except InputError as error:
            raise InputError(f"{name!r}: {error}") from None
        if grey.min() == grey.max():
            raise InputError(f"{name!r} is all one colour, and would match anywhere.")
        return Action(button=(name, grey))
    raise InputError(
        f"{text!r} is no step. Give one of {', '.join(PRESETS)} or record, or steps such as "
        "'ctrl+n; wait 0.5; click 0.5 1.1; button easy.png'."
    )


def recorded(events: Sequence[Event], board: Board) -> str:
    """What a person did, as steps."""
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


def take_steps(steps: Sequence[Action], board: Board, eyes: Eyes, hands: Hands) -> None:
    for step in steps:
        hands.wait(step.seconds or _BETWEEN_STEPS * (not step.button))
        if step.key:
            hands.tap(step.key)
        elif step.place:
            hands.click(_on_screen(board.at(*step.place), eyes))
        elif step.button:
            hands.click(_button(*step.button, eyes, hands))


def _on_screen(point: Point, eyes: Eyes) -> Point:
    x, y = point
    if not any(0 <= x - r.left < r.width and 0 <= y - r.top < r.height for r in eyes.regions):
        raise PlayError(f"The click for a new game, at {point}, is off the screen or its --region.")
    return point


def _button(name: str, picture: Pixels, eyes: Eyes, hands: Hands) -> Point:
    end = hands.desktop.now() + _FOR_A_BUTTON
    while hands.desktop.now() < end:
        for shot in eyes.shots():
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
        hands.wait(0.1)
    raise PlayError(f"The button {name!r} did not appear within {_FOR_A_BUTTON} seconds.")

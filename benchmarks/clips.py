"""The rendered clips of the video benchmark: what is filmed, and how the camera moves."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from benchmarks.boards import played_puzzle
from sudokulens.puzzle.board import SYMBOLS, text_of
from training.synthetic.dice import Dice
from training.synthetic.film import CameraPath, Pose, Sheet, hand_held
from training.synthetic.scene import render_scene

FRAMES = 90


def puzzle_sheet(seed: str, cell: int = 44) -> tuple[Sheet, str]:
    """Return a careful photo of a page, in a font kept out of training, and its solution."""
    dice = Dice(f"benchmark clip {seed}", held_out=True)
    content, solution = played_puzzle(dice, 0, 0)
    scene = render_scene(dice, content, 16 * cell, cell, crowded=False, careful=True)
    return Sheet(scene.pixels, scene.mesh(scene.page.boards[0])), text_of(solution, SYMBOLS)


def _swell(number: float, start: float, end: float) -> float:
    """Return a value that rises from 0 to 1 and falls back, between frames `start` and `end`."""
    return math.sin(math.pi * min(max((number - start) / (end - start), 0), 1)) ** 2


def _still(_pose: Pose, _number: float) -> Pose:
    return Pose(turn=0.05, tilt=(0.05, 0.1))


def _shaken(pose: Pose, number: float) -> Pose:
    jolt = 0.16 * _swell(number, 15, 90)
    return pose._replace(x=jolt * math.sin(0.45 * number), y=0.6 * jolt * math.cos(0.6 * number))


def _turned(pose: Pose, number: float) -> Pose:
    return pose._replace(turn=math.tau * max(0, number - 15) / 75, zoom=0.6)


def _steep(pose: Pose, number: float) -> Pose:
    swell = _swell(number, 10, 90)
    return pose._replace(tilt=(0.3 * swell, -0.55 * swell), zoom=0.68 - 0.3 * swell)


def _half_out(pose: Pose, number: float) -> Pose:
    return pose._replace(x=0.92 * _swell(number, 12, 60), zoom=0.7 + 0.6 * _swell(number, 55, 90))


def _finger(pose: Pose, number: float) -> Pose:
    return pose._replace(finger=(0.3 * math.sin(number / 9), 0.7 - _swell(number, 12, 90)))


def _away(pose: Pose, number: float) -> Pose:
    return pose._replace(x=3 * _swell(number, 20, 70))


def _next_page(pose: Pose, number: float) -> Pose:
    return pose._replace(sheet=int(number >= FRAMES / 2))


def _unfocused(pose: Pose, number: float) -> Pose:
    return pose._replace(defocus=0.14 * (_swell(number, -25, 25) + _swell(number, 40, 85)))


def _never_sharp(pose: Pose, _number: float) -> Pose:
    return pose._replace(defocus=0.085, light=0.5)


MOVES: dict[str, Callable[[Pose, float], Pose]] = {
    "still": _still, "hand-held": lambda pose, _: pose, "shaken": _shaken, "a full turn": _turned,
    "steep": _steep, "half out of frame": _half_out, "a finger": _finger, "away and back": _away,
    "the next page": _next_page, "out of focus": _unfocused, "never sharp": _never_sharp,
}  # fmt: skip


def path_of(move: str, seed: float) -> CameraPath:
    hand = partial(hand_held, seed=seed)
    return lambda number: MOVES[move](hand(number), number)

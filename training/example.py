"""Renders an example: a photo-like picture of a newspaper's puzzle page, or a game in an app."""

from __future__ import annotations

import argparse
import math
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from sudokulens import Tracker
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.mesh import Mesh
from training.synthetic.board import DrawnBoard
from training.synthetic.camera import to_pixels
from training.synthetic.clutter import draw_text
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.film import Pose, Sheet, film, hand_held
from training.synthetic.fonts import font_files
from training.synthetic.ink import bar, write
from training.synthetic.page import draw_page
from training.synthetic.paper import add_wear
from training.synthetic.placement import Placement, Tones
from training.synthetic.printing import print_board
from training.synthetic.puzzles import proper_puzzle
from training.synthetic.view import View

_WIDTH, _HEIGHT = 960, 1040
_FRAMES = 44


def _page(dice: Dice, clues: list[int]) -> Floats:
    tones, place = Tones(0.9, 0.1), Placement(330, 330, 80, 80)
    page = np.full((1450, 1140), tones.paper, np.float32)
    headline = font_files("C059-Bold.otf")[0]
    write(page, "Sudoku", headline, (530, 235), 68, tones.ink)
    bar(page, 40, 150, 1052, 158, tones.ink)
    for area in (page[190:1420, 10:285], page[1100:1420, 330:1050], page[10:130, 40:1050]):
        draw_text(Dice("column"), area, 23, 0.25)
    print_board(dice, DrawnBoard(page, place, Content(CLASSIC, clues, [0] * 81)), tones)
    add_wear(dice, page, place, tones)
    return page


def _photograph(dice: Dice, page: Floats) -> Pixels:
    shape = (_HEIGHT, _WIDTH)
    grain = cv2.resize(dice.noise(14, 260), (_WIDTH, _HEIGHT), interpolation=cv2.INTER_CUBIC)
    photo = ((1 + 0.08 * grain)[..., None] * (0.45, 0.3, 0.18)).astype(np.float32)
    tinted = (page[..., None] * (1, 0.965, 0.89)).astype(np.float32)
    view = View(dice, (690, 690), 720, (0.5 * _WIDTH, 0.52 * _HEIGHT), 0.86)
    page_map = view.page_map(_WIDTH, _HEIGHT)
    cv2.remap(tinted, page_map, None, cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)
    rows, columns = np.indices(shape, np.float32)
    shadow = 1 - 0.17 * (
        1 + np.tanh((rows - 0.9 * columns - 330 + 50 * dice.smooth_noise(shape, 300)) / 45)
    )
    photo *= (shadow * (1 + 0.04 * dice.smooth_noise(shape, 400)))[..., None]
    return to_pixels(cv2.GaussianBlur(photo, (0, 0), 0.8) + 0.012 * dice.noise(*shape)[..., None])


def _screenshot(dice: Dice, clues: list[int], solution: list[int]) -> Pixels:
    """Return a half-solved game in an app, with a wrong entry in r1c2 that breaks no rule yet."""
    entries = [0 if clues[n] or n % 3 != 2 else value for n, value in enumerate(solution)]
    entries[1] = 8
    content = Content(CLASSIC, clues, entries)
    return draw_page(dice, content, 60, 0.5, "app", crowded=False, in_colour=True).pixels()


def _save_animation(page: Floats, path: Path) -> None:
    """Film the page, and save the frames with the tracker's overlay as an animation."""
    span = 330 + 80 * np.arange(10.0)
    tinted = to_pixels(cv2.GaussianBlur(page, (0, 0), 1)[..., None] * (1, 0.965, 0.89))
    sheet, tracker = Sheet(tinted, Mesh.square(span)), Tracker()

    def path_of_camera(number: float) -> Pose:
        pose, phase = hand_held(2 * number), math.tau * number / _FRAMES
        swing, slide = math.sin(phase / 2) ** 2, 1.2 * max(0, 1 - number / 9) ** 2
        return pose._replace(x=slide + 0.25 * math.sin(2 * phase) * swing, turn=0.9 * swing**2)

    shots = film([sheet], path_of_camera, _FRAMES, (300, 324), noise=0)
    first, *rest = (Image.fromarray(tracker.track(shot.pixels).draw()) for shot in shots)
    first.save(path, save_all=True, append_images=rest, duration=80, loop=0, quality=40)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--app", action="store_true")
    parser.add_argument("--live", action="store_true", help="an animation, as WebP")
    options = parser.parse_args()
    clues, solution = proper_puzzle(Dice("example"), CLASSIC, fewest_clues=30)
    dice = Dice(f"page {options.seed}")
    if options.live:
        _save_animation(_page(dice, clues), options.output)
    elif options.app:
        Image.fromarray(_screenshot(dice, clues, solution)).save(options.output, quality=82)
    else:
        pixels = _photograph(Dice(f"photo {options.seed}"), _page(dice, clues))
        Image.fromarray(pixels).save(options.output, quality=82)
    print(text_of(clues, SYMBOLS))


if __name__ == "__main__":
    main()

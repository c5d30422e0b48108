"""Digits as the textbook recognisers cut them out. The label 0 is a speck in an empty cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.textbook.digits import centred, cut_digits
from training.photos import filled_in, photos
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.handwriting import digit_samples
from training.synthetic.scene import render_scene

LabelledBoard = tuple[Pixels, Mesh, Integers]


class Digits(NamedTuple):
    """(n, SIDE, SIDE) pictures of ink from 0 to 1, and their (n,) labels. `|` joins two sets."""

    pictures: Floats
    labels: Integers

    def __or__(self, other: Digits) -> Digits:
        return Digits(*map(np.concatenate, zip(self, other, strict=True)))

    def random_subset(self, count: int) -> Digits:
        chosen = np.random.default_rng(count).permutation(len(self.labels))[:count]
        return Digits(self.pictures[chosen], self.labels[chosen])


def cached_digits(path: Path, boards: Iterable[LabelledBoard]) -> Digits:
    """Return the digits cut from `boards`. They are saved in `path`, and reused if it exists."""
    if not path.exists():
        parts = [(cut_digits(grey, mesh), labels) for grey, mesh, labels in boards]
        pictures, labels = map(np.concatenate, zip(*parts, strict=True))
        found = pictures.any(axis=(1, 2)) & (labels <= 9)
        np.savez(path, pictures[found].astype(np.float16), labels[found])
    with np.load(path) as kept:
        return Digits(kept["arr_0"].astype(np.float32), kept["arr_1"])


def rendered(count: int, seed: str, played: float = 0) -> Iterator[LabelledBoard]:
    for number in range(count):
        dice = Dice(f"textbook {seed} {number}")
        clues = [dice.randint(1, 9) * dice.chance(0.7 - played / 2) for _ in range(81)]
        entries = [0 if clue else dice.randint(1, 9) * dice.chance(played) for clue in clues]
        cell, medium = dice.uniform(30, 46), dice.choice(["paper", "paper", "document"])
        scene = render_scene(
            dice, Content(CLASSIC, clues, entries), 4 * int(3.2 * cell), cell,
            crowded=False, medium="stylus" if played and number % 2 else medium, careful=True,
        )  # fmt: skip
        board = scene.page.boards[0]
        yield scene.pixels, scene.mesh(board), scene.classes(board)


def photographed(*, held_back: bool, played: bool = False) -> Iterator[LabelledBoard]:
    """Yield the training photos without handwriting or, if `played`, filled in by stylus."""
    for photo in photos(held_back=held_back):
        if photo.path.parent.name == "wicht-train":
            zoom = min(1, 50 / photo.mesh().cell_side)
            grey = cv2.resize(photo.grey(), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            mesh = photo.mesh().scaled(zoom)
            for copy in range(3 * played):
                written, truth = filled_in(
                    Dice(f"{photo.path.name} {copy}"), grey, mesh, photo.truth()
                )
                yield written, mesh, truth.classes
            if not played:
                yield grey, mesh, photo.classes


def mnist() -> Digits:
    """Return MNIST's training digits without the 0s, which a 9x9 Sudoku doesn't have."""
    samples = digit_samples("mnist", held_out=False)[1:]
    pictures = [centred(sample / np.float32(255)) for digit in samples for sample in digit]
    return Digits(np.array(pictures), np.repeat(np.arange(1, 10), list(map(len, samples))))

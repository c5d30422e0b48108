"""Times `sudokulens.read` on rendered photos of killers, in turn with ordinary ones as large."""

from __future__ import annotations

import time
from statistics import median, quantiles

import cv2

import sudokulens
from benchmarks.boards import played_puzzle
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Pixels
from training.rule_samples import variant_picture
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.layouts import proper_variant

_PAIRS, _CELL_SIDE = 40, 60


def photos(number: int) -> list[Pixels]:
    """Return a photo of a killer without clues, and one of an ordinary puzzle."""
    dice = Dice(f"benchmark killer time {number}", held_out=True)
    rules, clues, _ = proper_variant(dice, CLASSIC, ["killer"], 0)
    killer = Content(CLASSIC, clues, [0] * len(clues), variant="killer", rules=rules)
    return [
        variant_picture(dice, content, "paper", _CELL_SIDE, careful=True, room=1.3).pixels
        for content in (killer, played_puzzle(dice, 0, 0)[0])
    ]


def seconds_to_read(pixels: Pixels) -> float:
    start = time.perf_counter()
    sudokulens.read(pixels)
    return time.perf_counter() - start


def main() -> None:
    cv2.setNumThreads(1)
    pairs = [photos(number) for number in range(_PAIRS)]
    sudokulens.read(pairs[0][0])  # The first call loads the networks.
    killers, ordinary = zip(*([*map(seconds_to_read, pair)] for pair in pairs), strict=True)
    usual = median(ordinary)
    print(f"An ordinary photo takes {1000 * usual:.0f} ms, the median of {_PAIRS}.")
    print(f"A killer's median is {median(killers) / usual:.1f} x that,", end=" ")
    print(f"and nine in ten take at most {quantiles(killers, n=10)[-1] / usual:.1f} x.")


if __name__ == "__main__":
    main()

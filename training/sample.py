"""Renders labelled pictures for `sudokulens compare`, in fonts kept out of training."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from PIL import Image

from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Pixels
from training.synthetic.camera import to_pixels
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.page import draw_page
from training.synthetic.puzzles import proper_puzzle
from training.synthetic.scene import render_scene


def _picture(dice: Dice, clues: list[int], flat: bool) -> Pixels:
    content, cell = Content(CLASSIC, clues, [0] * len(clues)), dice.uniform(34, 50)
    if flat:
        return to_pixels(draw_page(dice, content, cell, 0.2, "document", crowded=False).canvas)
    return render_scene(
        dice, content, 4 * int(3.4 * cell), cell, crowded=False, careful=True
    ).pixels


def render(folder: Path, count: int, seed: int, flat: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.jsonl").open("w", encoding="utf-8") as labels:
        for number in range(1, count + 1):
            dice, name = Dice(f"sample {seed} {number}", held_out=True), f"{number:03}.png"
            clues, _ = proper_puzzle(dice, CLASSIC, fewest_clues=dice.randint(26, 36))
            Image.fromarray(_picture(dice, clues, flat)).save(folder / name)
            record = {"file": name, "grids": [{"givens": text_of(clues, SYMBOLS)}]}
            print(json.dumps(record), file=labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty one")
    parser.add_argument("--pictures", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--flat", action="store_true", help="cropped boards, without a camera")
    options = parser.parse_args()
    if options.folder.is_file() or any(options.folder.glob("*")):
        parser.error(f"{options.folder} is in use. Name a new or empty folder.")
    render(options.folder, options.pictures, options.seed, options.flat)


if __name__ == "__main__":
    main()

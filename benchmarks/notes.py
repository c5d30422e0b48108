"""Counts the handwritten notes in the held-back photos that are taken for entries, or are read."""

from __future__ import annotations

from collections import Counter

import numpy as np
from PIL import Image

import sudokulens
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.shape import CLASSIC
from training.photos import Photo, photos

_COLUMNS = ("cells with notes", "not taken for digits", "read", "read where there are none")


def judge(photo: Photo) -> Counter[str]:
    with Image.open(photo.path) as image:
        readings = sudokulens.read(np.asarray(image.convert("RGB")))
    noted = {CLASSIC.cell_name(cell): cell for cell in np.flatnonzero(photo.marked == 1).tolist()}
    tally = Counter({"cells with notes": len(noted)})
    for reading in (each for each in readings if each.main and each.size == CLASSIC.size):
        tally["not taken for digits"] = sum(digits_of(reading)[c] == "." for c in noted.values())
        tally["read"] = len(reading.marks.keys() & noted)
        tally["read where there are none"] = len(reading.marks.keys() - noted)
    return tally


if __name__ == "__main__":
    total = sum(map(judge, photos(held_back=True)), Counter[str]())
    for column in _COLUMNS:
        print(f"{column}: {total[column]}")

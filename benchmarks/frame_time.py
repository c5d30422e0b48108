"""Times `sudokulens.read` on the decoded 640 x 480 photos of wicht-test, with one thread.

A baseline runs after each read, so that their ratio holds on a machine whose speed varies. It is
the start of the textbook method, which outlines and flattens a board but reads no digit.
"""

from __future__ import annotations

import argparse
import time
from collections import defaultdict
from statistics import median

import cv2
import numpy as np
from PIL import Image

import sudokulens
from sudokulens.vision.arrays import Pixels
from training.data import data_folder

_FRAME_SIZE = (640, 480)
_BOARD_SIDE = 450


def outline_and_flatten(frame: Pixels) -> None:
    smooth = cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), (5, 5), 0)
    method, polarity = cv2.ADAPTIVE_THRESH_GAUSSIAN_C, cv2.THRESH_BINARY_INV
    ink = cv2.adaptiveThreshold(smooth, 255, method, polarity, blockSize=11, C=2)
    outlines = cv2.findContours(ink, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)[0]
    x, y, width, height = cv2.boundingRect(max(outlines, key=cv2.contourArea))
    to_frame = np.array([[width / _BOARD_SIDE, 0, x], [0, height / _BOARD_SIDE, y], [0, 0, 1]])
    cv2.warpPerspective(frame, np.linalg.inv(to_frame), (_BOARD_SIDE, _BOARD_SIDE))


def load_frames() -> list[Pixels]:
    """Return the photos of the wanted size, each as (480, 640, 3) RGB."""
    frames = []
    for path in sorted((data_folder() / "pictures" / "wicht-test").glob("*.jpg")):
        with Image.open(path) as photo:
            if photo.size == _FRAME_SIZE:
                frames.append(np.asarray(photo.convert("RGB")))
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="over all the photos")
    options = parser.parse_args()
    frames = load_frames()
    if not frames or options.rounds < 1:
        parser.error("Nothing to time: it needs a round, and the photos of pictures/wicht-test.")
    cv2.setNumThreads(1)
    sudokulens.read(frames[0])  # The first call loads the networks.
    seconds = defaultdict(list)
    for frame in frames * options.rounds:
        for name, work in (("read", sudokulens.read), ("baseline", outline_and_flatten)):
            start = time.perf_counter()
            work(frame)
            seconds[name].append(time.perf_counter() - start)
    read, baseline = median(seconds["read"]), median(seconds["baseline"])
    print(f"The median of {len(frames)} frames: {1000 * read:.1f} ms to read,")
    print(f"{read / baseline:.1f} x the baseline's {1000 * baseline:.1f} ms")


if __name__ == "__main__":
    main()

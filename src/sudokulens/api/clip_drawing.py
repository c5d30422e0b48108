"""Draws the frames of a saved clip, with each answer also in the frames before it was known."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import cv2

from sudokulens.api.overlays import GridInView, Overlay, paint
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.results import Reading
from sudokulens.video.frames import Frame
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.correction_search import CLEARLY_PRINTED

if TYPE_CHECKING:
    from sudokulens.api.tracking import Tracked
    from sudokulens.video.recording import Recording

_MOST_FRAMES, _MOST_BYTES = 300, 100_000_000  # that are held back
_PATIENCE = 30  # in frames without a doubtful grid, after which none is waited for
_JPEG_QUALITY = 95  # Far finer than the clip's own encoding, at about a tenth of the memory.
# The share of an early view's digits or cages that the solved one has too. Blur makes a 6 a 5, or
# an 8 a 3, while another puzzle agrees in about one digit of twenty.
_SAME_PUZZLE = 0.6


@dataclass
class _HeldFrame:
    jpeg: Pixels
    time: Fraction
    grids: list[GridInView]


class Backfill:
    """Passes each tracked frame on to `write`, in order, with its answers and without advice.

    A frame with a grid in doubt is held back, and gets the answer once that puzzle has one. The
    oldest goes on without it when too many are held. Call `flush` after the last frame.
    """

    def __init__(self, write: Callable[[Frame], None]) -> None:
        self._write = write
        self._held: deque[_HeldFrame] = deque()
        self._offered: list[Overlay] = []
        self._frames_without_doubt = 0

    def add(self, tracked: Tracked, time: Fraction) -> None:
        """Take the next frame, and write those that need wait no longer."""
        grids = list(tracked.in_view)
        overlays = [grid.overlay for grid in grids if grid.overlay]
        for overlay in (each for each in overlays if each not in self._offered):
            for held in self._held:
                held.grids = [_answered(grid, overlay) for grid in held.grids]
        self._offered = overlays
        self._frames_without_doubt = 0 if _waits(grids) else self._frames_without_doubt + 1
        while self._held and not self._keeps_waiting():
            self._release()
        if self._held or _waits(grids):
            self._held.append(_HeldFrame(_packed(tracked.frame), time, grids))
        else:
            self._draw(tracked.frame.copy(), time, grids)

    def flush(self) -> None:
        """Write every frame that is still held back."""
        while self._held:
            self._release()

    def _keeps_waiting(self) -> bool:
        """Whether the oldest frame may yet get an answer, and there is room for another."""
        size = sum(held.jpeg.nbytes for held in self._held)
        has_room = len(self._held) < _MOST_FRAMES and size < _MOST_BYTES
        return has_room and self._frames_without_doubt <= _PATIENCE and _waits(self._held[0].grids)

    def _release(self) -> None:
        held = self._held.popleft()
        self._draw(_unpacked(held.jpeg), held.time, held.grids)

    def _draw(self, pixels: Pixels, time: Fraction, grids: list[GridInView]) -> None:
        paint(pixels, grids, next((grid.part.caption for grid in grids if grid.reading.main), None))
        self._write(Frame(pixels, time))


@contextmanager
def backfilling(file: Recording | None) -> Iterator[Backfill | None]:
    """Yield a `Backfill` that writes to the file, if there is one, and flush it at the end."""
    frames = Backfill(file.add) if file else None
    yield frames
    if frames:
        frames.flush()


def _waits(grids: list[GridInView]) -> bool:
    return any(map(_is_in_doubt, grids))


def _is_in_doubt(grid: GridInView) -> bool:
    return not grid.overlay and grid.reading.status == "uncertain"


def _answered(grid: GridInView, overlay: Overlay) -> GridInView:
    """Return the grid with the overlay, if it has none and is that puzzle."""
    if _is_in_doubt(grid) and is_early_view(grid.reading, overlay.reading):
        return GridInView(grid.reading, overlay, overlay.parts[0])
    return grid


def is_early_view(early: Reading, solved: Reading) -> bool:
    """Return whether a doubtful reading shows the puzzle that was solved later, the same way up.

    Being followed as one grid doesn't prove it, since a page can be turned while it is blurred.
    So no clear digit may differ, and most of all that was read must agree.
    """
    if (early.shape, early.printed_solution) != (solved.shape, solved.printed_solution):
        return False
    cells = zip(digits_of(early), digits_of(solved), early.confidence or (), strict=True)
    read = [(digit == later, sure) for digit, later, sure in cells if digit != "."]
    if any(sure >= CLEARLY_PRINTED for is_same, sure in read if not is_same):
        return False
    agreements = [is_same for is_same, _ in read]
    if len(agreements) < early.size:  # A killer may have no digits to be known by.
        agreements += [cage in solved.all_rules.cages for cage in early.rules_as_seen.cages]
    return sum(agreements) >= max(_SAME_PUZZLE * len(agreements), early.size)


def _packed(pixels: Pixels) -> Pixels:
    in_bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", in_bgr, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]


def _unpacked(jpeg: Pixels) -> Pixels:
    pixels = cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)
    assert pixels is not None
    return pixels

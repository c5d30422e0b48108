"""Measures tracking: on real clips, on rendered ones, and its speed and memory.

python -m benchmarks.video real|rendered|speed|memory
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np

import sudokulens
from benchmarks.clips import FRAMES, MOVES, path_of, puzzle_sheet
from benchmarks.command import measure
from sudokulens.video.clips import Clip
from sudokulens.video.frames import Frame, StreamSettings
from sudokulens.video.recording import Recording
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.decide.verdict import PictureReading
from training.data import data_folder
from training.synthetic.film import film, hand_held

_VIDEO = [sys.executable, "-m", "sudokulens", "video", "--no-personal"]


def _answers(tracker: sudokulens.Tracker, pixels: Pixels) -> list[PictureReading]:
    grids = tracker.track(pixels).grids
    return [grid for grid in grids if isinstance(grid, PictureReading) and grid.status == "solved"]


def real() -> None:
    folder = data_folder() / "video"
    print("| Clip | Frames | First answer | With the overlay | After the first | Wrong |")
    print("|---" * 6 + "|")
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        tracker, right = (
            sudokulens.Tracker(),
            sudokulens.solve(label["grids"][0]["givens"]).solution,
        )
        with Clip(str(folder / label["file"])) as clip:
            frames = [_answers(tracker, item.pixels) for item in clip if isinstance(item, Frame)]
        shown = [bool(answers) for answers in frames]
        first = shown.index(True)
        wrong = sum(answer.solution != right for answers in frames for answer in answers)
        print(
            f"| {label['file'][-11:-4]} | {len(frames)} | {first} | {np.mean(shown):.0%} "
            f"| {np.mean(shown[first:]):.0%} | {wrong} |"
        )


@dataclass
class _ClipScore:
    waits: list[int] = field(default_factory=list)  # frames from sharp to answered, for each page
    unsolved: int = 0
    held: list[bool] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)
    jitter: float = 0
    wrong: int = 0


def follow(move: str, seed: int) -> _ClipScore:
    """Track one rendered clip of this camera move, and return its measurements."""
    sheets, solutions = zip(*(puzzle_sheet(f"{move} {seed} {n}") for n in (0, 1)), strict=True)
    tracker, score = sudokulens.Tracker(), _ClipScore()
    sharp: dict[int, int] = {}
    answered: dict[int, int] = {}
    offsets: list[Floats] = []
    pages = set()
    for number, shot in enumerate(film(sheets, path_of(move, seed), FRAMES)):
        answers = _answers(tracker, shot.pixels)
        right = [each for each in answers if each.solution == solutions[shot.sheet]]
        score.wrong += len(answers) - len(right)
        pages.add(shot.sheet)
        if shot.is_sharp and shot.share_shown == 1:
            sharp.setdefault(shot.sheet, number)
        if right:
            answered.setdefault(shot.sheet, number)
        if shot.sheet in answered and shot.share_shown >= 0.5:
            score.held.append(bool(right))
            if right:
                offsets.append(right[0].mesh.corners - shot.mesh.corners)
                error = np.linalg.norm(offsets[-1], axis=1).mean() / shot.mesh.cell_side
                score.errors.append(float(error))
    score.waits = [max(0, at - sharp[page]) for page, at in answered.items() if page in sharp]
    score.unsolved = len(pages - answered.keys())
    if move == "still" and len(offsets) > 1:
        score.jitter = float(np.sqrt((np.diff(offsets, axis=0) ** 2).sum(axis=2).mean()))
    return score


def rendered(clips: int) -> None:
    print("| Camera | Pages solved | Longest wait | Overlay held | Corner error | Wrong |")
    print("|---" * 6 + "|")
    with multiprocessing.get_context("spawn").Pool(None, cv2.setNumThreads, (1,)) as pool:
        table = {move: pool.starmap(follow, [(move, n) for n in range(clips)]) for move in MOVES}
    for name, scores in (*table.items(), ("all", [s for row in table.values() for s in row])):
        pages = len(scores) + clips * (name in ("the next page", "all"))
        wait = max((wait for score in scores for wait in score.waits), default="")
        held, errors = (
            np.mean([value for score in scores for value in getattr(score, column)])
            for column in ("held", "errors")
        )
        print(
            f"| {name} | {pages - sum(score.unsolved for score in scores)}/{pages} | {wait} "
            f"| {held:.1%} | {errors:.1%} | {sum(score.wrong for score in scores)} |"
        )
    print(f"\nJitter when still: at most {max(s.jitter for s in table['still']):.2f} pixels")


def _hand_held(size: tuple[int, int], frames: int, seed: int = 0) -> Iterable[Pixels]:
    sheet, _ = puzzle_sheet(f"speed {seed}", cell=size[1] // 12)
    return (shot.pixels for shot in film([sheet], hand_held, frames, size))


def _write(path: Path, size: tuple[int, int], frames: int) -> None:
    """Write a clip of `frames` frames, which repeats five seconds forwards and backwards."""
    shots = list(_hand_held(size, 150))
    with Recording(path, "mp4", StreamSettings(tick=Fraction(1, 30))) as file:
        for number in range(frames):
            file.add(Frame(shots[abs((number + 149) % 298 - 149)], Fraction(number, 30)))


def _through_the_command(size: tuple[int, int], frames: int) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of `video -o` on such a clip."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "in.mp4")
        # A child's peak memory starts at its parent's, so the frames are made elsewhere.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(_write, (source, size, frames))
        return measure([*_VIDEO, str(source), "-o", str(Path(scratch, "out.mp4"))])


def speed() -> None:
    cv2.setNumThreads(1)
    for seed in range(5):
        tracker, times = sudokulens.Tracker(), []
        for pixels in _hand_held((1280, 720), 120, seed):
            start = time.perf_counter()
            tracker.track(pixels).draw()
            middle = time.perf_counter()
            sudokulens.read(pixels)
            times.append((middle - start, time.perf_counter() - middle))
        tracking, reading = 1e3 * np.mean(times[30:], axis=0)
        print(f"720p: tracking and drawing {tracking:.1f} ms, reading {reading:.1f} ms, ", end="")
        print(f"ratio {tracking / reading:.2f}")
    took, _ = _through_the_command((1920, 1080), 600)
    print(f"1080p, video -o: {600 / took:.0f} frames a second, start-up included")


def memory() -> None:
    peaks = [_through_the_command((640, 480), minutes * 1800)[1] for minutes in (1, 10)]
    print(f"1 minute: {peaks[0]:.0f} MB; 10: {peaks[1]:.0f} MB, ratio {peaks[1] / peaks[0]:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["real", "rendered", "speed", "memory"])
    parser.add_argument("--clips", type=int, default=6, help="rendered for each kind of move")
    options = parser.parse_args()
    parts = {"real": real, "speed": speed, "memory": memory}
    parts.get(options.part, lambda: rendered(options.clips))()

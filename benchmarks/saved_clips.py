"""When the answer appears in a saved clip: `python -m benchmarks.saved_clips`."""

from __future__ import annotations

import json
from fractions import Fraction

import sudokulens
from sudokulens.api.clip_drawing import Backfill
from sudokulens.api.overlays import GridInView
from sudokulens.video.clips import Clip
from sudokulens.video.frames import Frame
from sudokulens.vision.arrays import Pixels
from training.data import data_folder


class _Answers(Backfill):
    """Notes each frame's answers in place of drawing them. A grid without one has None."""

    def __init__(self) -> None:
        super().__init__(lambda _: None)
        self.frames: list[list[str | None]] = []

    def _draw(self, pixels: Pixels, time: Fraction, grids: list[GridInView]) -> None:
        self.frames.append([g.overlay.reading.solution if g.overlay else None for g in grids])


def main() -> None:
    folder = data_folder() / "video"
    print("| Clip | First tracked | First answer | Tracked frames | Without the answer | Wrong |")
    print("|---" * 6 + "|")
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        right = sudokulens.solve(label["grids"][0]["givens"]).solution
        tracker, answers = sudokulens.Tracker(), _Answers()
        with Clip(str(folder / label["file"])) as clip:
            for frame in (item for item in clip if isinstance(item, Frame)):
                answers.add(tracker.track(frame.pixels), frame.time)
        answers.flush()
        tracked = [number for number, each in enumerate(answers.frames) if each]
        answered = [number for number, each in enumerate(answers.frames) if any(each)]
        wrong = sum(answer not in (None, right) for each in answers.frames for answer in each)
        print(
            f"| {label['file'][-11:-4]} | {tracked[0]} | {answered[0]} | {len(tracked)} "
            f"| {len(tracked) - len(answered)} | {wrong} |"
        )


if __name__ == "__main__":
    main()

"""The stages of a training run. Each resumes from what an earlier attempt left."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from sudokulens.vision.arrays import Floats
from training.export import export_blank, export_cells, export_locator, export_marks
from training.fitting import FULL_RATE, TrainingPlan
from training.quantize import QUANTIZED, SCENES, quantize, rendered_batches
from training.render import SHARD, load_shards, render_shard
from training.samples import CellSamples, MarkSamples, joined
from training.train_cells import train_blank, train_cells, train_hands, train_marks, train_print
from training.train_locator import train_locator

_SHARDS = {"pages": 30, "cells": 56, "notes": 10, "photos": 8}
# The longest come first, so that the cores finish together.
STEPS = {
    "hands": 19_000, "print": 18_000, "cells": 16_000, "locator": 9_000, "marks": 12_000,
    "blank": 8_000,
}  # fmt: skip


@dataclass(frozen=True)
class TrainingRun:
    """One run's settings. `scale` multiplies the amount of data and the number of steps."""

    folder: Path
    seed: int
    scale: float
    start_from: Path | None = None
    rate: float = FULL_RATE

    @property
    def models(self) -> Path:
        return self.folder / "models"

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.scale))

    def take_screenshots(
        self, name: str, take: Callable[[Path, int, int], None], games: int
    ) -> None:
        """Have `take` fill the folder `name`, unless an earlier attempt has."""
        if not (folder := self.folder / name).exists():
            partial = folder.with_suffix(".part")
            take(partial, self.seed, self.scaled(games))
            partial.replace(folder)

    def shards(self) -> list[tuple[str, int]]:
        return [(kind, n) for kind, count in _SHARDS.items() for n in range(self.scaled(count))]

    def render(self, kind: str, number: int) -> None:
        pictures = min(SHARD, self.scaled(_SHARDS[kind] * SHARD))
        render_shard(self.folder, kind, self.seed, number, pictures)

    def train(self, name: str) -> None:
        """Train a network in `STEPS`, and export it to `models`, in 8 bits if it gains."""
        steps, model = self.scaled(STEPS[name]), self.models / f"{name}.onnx"
        checkpoint = self.folder / f"{name}-{self.seed}-{steps}.pt"
        start = self.start_from and self.start_from / model.name
        plan = TrainingPlan(steps, self.seed, checkpoint, start, self.rate)
        if name == "locator":
            pictures, maps = self._load("pages", ["pictures", "maps"])
            export_locator(train_locator(pictures, maps, plan), model)
        elif name == "marks":
            parts = (self._load(kind, MarkSamples._fields) for kind in ("cells", "notes"))
            marks = MarkSamples(*map(np.concatenate, zip(*parts, strict=True)))
            export_marks(train_marks(marks, plan), model)
        elif name == "blank":
            export_blank(train_blank(self._cells(), plan), model)
        elif name == "hands":
            export_cells(train_hands(self._cells(), plan), model)
        else:
            train = train_cells if name == "cells" else train_print
            export_cells(train(self._cells(), plan), model)
        if name in QUANTIZED:
            quantize(model, model, rendered_batches(name, min(SCENES, self.scaled(20 * SCENES))))

    def _load(self, kind: str, names: Iterable[str]) -> list[Floats]:
        return load_shards(self.folder, kind, self.seed, self.scaled(_SHARDS[kind]), names)

    def _cells(self) -> CellSamples:
        return joined(
            [CellSamples(*self._load(kind, CellSamples._fields)) for kind in ("cells", "photos")]
        )


def prepare_process() -> None:
    """Set up logging, and one thread: that is faster for such small networks, and repeatable."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Attention makes numbers so tiny that they slow a CPU down.
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("training").setLevel(logging.INFO)

"""The stages of a training run. Each goes on from what an earlier attempt left."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from pathlib import Path

import cv2
import torch

from training.export import export_blank, export_cells, export_locator
from training.photos import photo_cells, photos
from training.render import load_shards, render_shard
from training.samples import Cells, joined
from training.train_cells import train_blank, train_cells
from training.train_locator import train_locator

_SHARDS = {"pages": 72, "cells": 84}
_STEPS = {"locator": 14_000, "cells": 24_000, "blank": 30_000}
_PHOTO_COPIES = 12


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    scale: float

    @property
    def models(self) -> Path:
        return self.folder / "models"

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.scale))

    def shards(self) -> list[tuple[str, int]]:
        return [(kind, n) for kind, count in _SHARDS.items() for n in range(self.scaled(count))]

    def render(self, kind: str, number: int) -> None:
        render_shard(self.folder, kind, self.seed, number)

    def train(self, name: str) -> None:
        steps, model = self.scaled(_STEPS[name]), self.models / f"{name}.onnx"
        checkpoint = self.folder / f"{name}-{self.seed}-{steps}.pt"
        if name == "locator":
            pages = load_shards(self.folder, "pages", self.seed, self.scaled(_SHARDS["pages"]))
            locator = train_locator(*pages, steps=steps, seed=self.seed, checkpoint=checkpoint)
            export_locator(locator, model)
        elif name == "cells":
            cells = train_cells(self._cells(), steps=steps, seed=self.seed, checkpoint=checkpoint)
            export_cells(cells, model)
        else:
            blank = train_blank(self._cells(), steps=steps, seed=self.seed, checkpoint=checkpoint)
            export_blank(blank, model)

    def _cells(self) -> Cells:
        rendered = load_shards(self.folder, "cells", self.seed, self.scaled(_SHARDS["cells"]))
        real = [
            cells
            for photo in photos(held_back=False)
            for cells in photo_cells(photo, self.seed, self.scaled(_PHOTO_COPIES))
        ]
        return joined([Cells(*rendered), *real])


def prepare_process() -> None:
    """One thread a process: it is faster for networks this small, and repeatable."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("training").setLevel(logging.INFO)

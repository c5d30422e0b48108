"""Renders the training sets to disk, in shards, so that an interrupted run goes on."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from sudokulens.vision.arrays import Floats
from training.page_samples import page_sample
from training.photos import photo_cells, photos
from training.samples import cell_sample

SHARD = 250


def render_shard(folder: Path, kind: str, seed: int, number: int) -> None:
    """Write one shard of "pages", "cells" or "photos", unless it exists."""
    path = _shard_path(folder, kind, seed, number)
    if path.exists():
        return
    name = f"{kind} {seed} {number}"
    if kind == "photos":
        rows = [cells._asdict() for p in photos(held_back=False) for cells in photo_cells(p, name)]
    else:
        rows = [_sample(kind, f"{name} {index}") for index in range(SHARD)]
    columns: dict[str, Any] = {
        name: np.concatenate([row[name] for row in rows]) for name in rows[0]
    }
    partial = path.with_suffix(".part.npz")
    np.savez(partial, **columns)
    partial.replace(path)


def _sample(kind: str, seed: str) -> dict[str, Floats]:
    if kind == "pages":
        picture, maps = page_sample(seed)
        return {"pictures": picture[None], "maps": maps[None]}
    cells, marks = cell_sample(seed)
    return cells._asdict() | marks._asdict()


def load_shards(
    folder: Path, kind: str, seed: int, count: int, names: Iterable[str]
) -> list[Floats]:
    """Return an array for each of `names`, joined over the first `count` shards."""

    def part(number: int, name: str) -> Floats:
        with np.load(_shard_path(folder, kind, seed, number)) as shard:
            return np.asarray(shard[name])

    return [np.concatenate([part(number, name) for number in range(count)]) for name in names]


def _shard_path(folder: Path, kind: str, seed: int, number: int) -> Path:
    return folder / f"{kind}-{seed}-{number:04}.npz"

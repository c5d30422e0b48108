"""Renders the training sets to disk, in shards, so that an interrupted run goes on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sudokulens.vision.arrays import Floats
from training.samples import cell_sample, joined, page_sample

SHARD = 250


def render_shard(folder: Path, kind: str, seed: int, number: int) -> None:
    path = _shard_path(folder, kind, seed, number)
    if path.exists():
        return
    seeds = [f"{kind} {seed} {number} {index}" for index in range(SHARD)]
    if kind == "pages":
        columns = [np.stack(column) for column in zip(*map(page_sample, seeds), strict=True)]
    else:
        columns = list(joined([cell_sample(seed) for seed in seeds]))
    partial = path.with_suffix(".part.npz")
    np.savez(partial, *columns)
    partial.replace(path)


def load_shards(folder: Path, kind: str, seed: int, count: int) -> list[Floats]:
    def shards() -> Iterator[list[Floats]]:
        for number in range(count):
            with np.load(_shard_path(folder, kind, seed, number)) as shard:
                yield list(shard.values())

    return [np.concatenate(column) for column in zip(*shards(), strict=True)]


def _shard_path(folder: Path, kind: str, seed: int, number: int) -> Path:
    return folder / f"{kind}-{seed}-{number:04}.npz"

"""Renders the training sets to disk, in shards, so that an interrupted run goes on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from sudokulens.vision.arrays import Floats
from training.board_pictures import BoardPicture, photo_picture, rendered_picture, screenshots
from training.board_samples import BoardSamples, board_samples
from training.page_samples import page_sample
from training.photos import photo_cells, photos
from training.rule_samples import RuleSample, SumSamples, rule_sample
from training.rule_screenshots import screenshot_samples
from training.samples import cell_sample, note_sample

SHARD = 250
_LOCATED, _LOCATED_IN_CALIBRATION = 0.1, 0.7  # The other pictures come with their board's place.


def render_shard(folder: Path, kind: str, seed: int, number: int, pictures: int) -> None:
    """Write one shard of "pages", "cells", "notes" or "photos", unless it exists.

    A shard of "photos" has every training photo, and any other so many rendered `pictures`.
    """
    path = _shard_path(folder, kind, seed, number)
    if path.exists():
        return
    name = f"{kind} {seed} {number}"
    if kind == "photos":
        rows = [cells._asdict() for p in photos(held_back=False) for cells in photo_cells(p, name)]
    else:
        rows = [_sample(kind, f"{name} {index}") for index in range(pictures)]
    _save(path, {name: np.concatenate([row[name] for row in rows]) for name in rows[0]})


def render_board_shard(folder: Path, kind: str, seed: int, number: int, most: int) -> None:
    """Write one shard for the board network, of at `most` so many pictures, unless it exists.

    Its `kind` is "boards", "board-photos", "board-screenshots" or "board-calibration". The
    networks in the folder's `models` read the pictures, and its `screenshots` has the screenshots.
    """
    path, name = _shard_path(folder, kind, seed, number), f"{kind} {seed} {number}"
    if path.exists():
        return
    pictures: Iterable[BoardPicture]
    if kind == "board-photos":
        pictures = (photo_picture(photo, name) for photo in photos(held_back=False))
    elif kind == "board-screenshots":
        pictures = screenshots(folder / "screenshots", name)
    else:
        to_locate = _LOCATED_IN_CALIBRATION if kind == "board-calibration" else _LOCATED
        pictures = (rendered_picture(f"{name} {index}", to_locate) for index in range(SHARD))
    by_size = board_samples(islice(pictures, most), folder / "models")
    columns = {
        f"{size} {field}": column
        for size, samples in by_size.items()
        for field, column in samples._asdict().items()
    }
    _save(path, columns)


def render_rule_shard(folder: Path, seed: int, number: int, boards: int = SHARD) -> None:
    """Write one shard for the rules network and the sum network, unless it exists."""
    if (path := _shard_path(folder, "rules", seed, number)).exists():
        return
    _save_rule_samples(path, (rule_sample(f"rules {seed} {number} {n}") for n in range(boards)))


def render_rule_screenshot_shard(folder: Path, seed: int, number: int) -> None:
    """Write such a shard from the pictures in the folder's `variant-screenshots`."""
    if not (path := _shard_path(folder, "rule-screenshots", seed, number)).exists():
        _save_rule_samples(path, screenshot_samples(folder / "variant-screenshots", path.stem))


def _save_rule_samples(path: Path, pairs: Iterable[tuple[RuleSample, SumSamples]]) -> None:
    samples, sums = zip(*pairs, strict=True)
    columns = {
        name: np.concatenate(rows)
        for name, rows in zip(SumSamples._fields, zip(*sums, strict=True), strict=True)
    }
    for size in {len(sample.regions) for sample in samples}:
        alike = (sample for sample in samples if len(sample.regions) == size)
        for name, rows in zip(RuleSample._fields, zip(*alike, strict=True), strict=True):
            columns[f"{size} {name}"] = np.stack(rows)
    _save(path, columns)


def load_rule_shards(
    folder: Path, seed: int, shards: Iterable[tuple[str, int]]
) -> list[RuleSample]:
    """Return the rules network's samples in these shards, stacked for each board size."""
    paths = [_shard_path(folder, kind, seed, number) for kind, number in shards]
    return [RuleSample(*columns) for columns in _joined_by_size(paths, RuleSample._fields)]


def load_board_shards(
    folder: Path, seed: int, shards: Iterable[tuple[str, int]]
) -> list[BoardSamples]:
    """Return the samples of these shards, each a kind and a number, joined for each board size."""
    paths = [_shard_path(folder, kind, seed, number) for kind, number in shards]
    return [BoardSamples(*columns) for columns in _joined_by_size(paths, BoardSamples._fields)]


def _joined_by_size(paths: list[Path], fields: Sequence[str]) -> list[list[Floats]]:
    """Return, for each board size, each field joined over the shards. Its key is "SIZE FIELD"."""
    by_size: dict[str, list[list[Floats]]] = {}
    for path in paths:
        with np.load(path) as shard:
            for size in sorted({key.split()[0] for key in shard if " " in key}):
                by_size.setdefault(size, []).append([shard[f"{size} {field}"] for field in fields])
    return [list(map(np.concatenate, zip(*parts, strict=True))) for parts in by_size.values()]


def _save(path: Path, columns: dict[str, Any]) -> None:
    partial = path.with_suffix(".part.npz")
    np.savez(partial, **columns)
    partial.replace(path)


def _sample(kind: str, seed: str) -> dict[str, Floats]:
    if kind == "pages":
        picture, maps = page_sample(seed)
        return {"pictures": picture[None], "maps": maps[None]}
    if kind == "notes":
        return note_sample(seed)._asdict()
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

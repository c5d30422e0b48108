"""Fits the recogniser to a profile, and keeps the fit until the lessons or the models change."""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from zipfile import BadZipFile

import numpy as np

from sudokulens import __version__
from sudokulens.files import replacing
from sudokulens.learning.crops import as_a_board
from sudokulens.learning.heads import CELL_HEAD, HANDWRITING_HEAD, Head, fit_head
from sudokulens.learning.store import Store, TaughtCell
from sudokulens.puzzle.errors import InputError
from sudokulens.vision.cells.personal_heads import HeadInputs, PersonalHeads
from sudokulens.vision.cells.recognizer import NetworkRecognizer

# Of one symbol and role, and in all. They bound the time to fit and to read.
_MOST_ALIKE, _MOST_CELLS = 70, 800
_BATCH = 256  # as many as the largest board has


def personalised(recognizer: NetworkRecognizer, store: Store) -> NetworkRecognizer:
    """Return the recogniser with heads fitted to the store's lessons, or as it is without any."""
    if not (revision := store.revision()):
        return recognizer
    key = f"{revision} {recognizer.version} {__version__}"
    heads = _cached(store, key)
    if not heads and (heads := _fitted(recognizer, store)):
        _keep(store, key, heads)
    if not heads:
        return recognizer
    return recognizer.with_personal_heads(PersonalHeads(*(head.logits for head in heads)))


def _fitted(recognizer: NetworkRecognizer, store: Store) -> list[Head]:
    """Return the heads in the order of `PersonalHeads`, or none if no cell can be used."""
    classes = ["", *recognizer.glyphs]
    if not (cells := [c for c in store.sample(_MOST_ALIKE, _MOST_CELLS) if c.label in classes]):
        return []
    try:
        inputs = _head_inputs(recognizer, cells)
    except (TypeError, ValueError) as error:
        raise store.damaged(error) from error
    labels = np.array([classes.index(cell.label) for cell in cells])
    # The handwriting network sees only handwritten symbols, and has no class for empty.
    written = inputs.may_be_handwritten & (labels > 0)
    for_handwriting = inputs.hand_features, np.zeros(len(cells)), inputs.hand_logits, labels - 1
    return [
        fit_head(CELL_HEAD, inputs.cell_features, inputs.by_hand, inputs.cell_logits, labels),
        fit_head(HANDWRITING_HEAD, *(part[written] for part in for_handwriting)),
    ]


def _head_inputs(recognizer: NetworkRecognizer, cells: list[TaughtCell]) -> HeadInputs:
    batches = []
    for start in range(0, len(cells), _BATCH):
        batch = cells[start : start + _BATCH]
        contrasts = np.array([cell.contrast for cell in batch], float)
        batches.append(
            recognizer.head_inputs(*as_a_board([cell.crop for cell in batch]), contrasts)
        )
    return HeadInputs(*map(np.concatenate, zip(*batches, strict=True)))


def _cached(store: Store, key: str) -> list[Head]:
    """Return the heads that `_keep` wrote under this key, or none if they are stale or broken."""
    with (
        suppress(OSError, ValueError, KeyError, EOFError, BadZipFile),
        store.cache.open("rb") as file,
        np.load(file) as kept,
    ):
        if kept["key"] == key:
            arrays = (kept[f"arr_{number}"] for number in count())
            return [Head(*(next(arrays) for _ in Head._fields)) for _ in PersonalHeads._fields]
    return []


def _keep(store: Store, key: str, heads: list[Head]) -> None:
    """Write the heads to the cache. If that fails, they are only fitted again next time."""
    with suppress(InputError), replacing(store.cache) as partial, partial.open("wb") as file:
        np.savez(file, *(part for head in heads for part in head), key=key)

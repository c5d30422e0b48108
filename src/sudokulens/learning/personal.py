"""Fits the recogniser to a profile, and keeps the fit until the lessons or the models change."""

from __future__ import annotations

from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from sudokulens import __version__
from sudokulens.files import replacing
from sudokulens.learning.crops import as_a_board
from sudokulens.learning.heads import AT_A_GLANCE, CLOSE_UP, Head, fit_head
from sudokulens.learning.store import Store, TaughtCell
from sudokulens.puzzle.errors import InputError
from sudokulens.vision.cells.personal_heads import HeadInputs, PersonalHeads
from sudokulens.vision.cells.recognizer import NetworkRecognizer

_MOST_ALIKE, _MOST_CELLS = 70, 800  # They bound the time to fit and to read.
_BATCH = 256  # as many as the largest board has


def personalised(recognizer: NetworkRecognizer, store: Store) -> NetworkRecognizer:
    if not (revision := store.revision()):
        return recognizer
    key = f"{revision} {recognizer.version} {__version__}"
    heads = _cached(store, key)
    if not heads and (heads := _fitted(recognizer, store)):
        _keep(store, key, heads)
    return (
        recognizer.with_personal_heads(PersonalHeads(*(head.logits for head in heads)))
        if heads
        else recognizer
    )


def _fitted(recognizer: NetworkRecognizer, store: Store) -> list[Head]:
    classes = ["", *recognizer.glyphs]
    if not (cells := [c for c in store.sample(_MOST_ALIKE, _MOST_CELLS) if c.label in classes]):
        return []
    try:
        seen = _described(recognizer, cells)
    except (TypeError, ValueError) as error:
        raise store.damaged(error) from error
    labels = np.array([classes.index(cell.label) for cell in cells])
    close = seen.hand_features, np.zeros(len(cells)), seen.hand_logits, labels - 1
    written = seen.may_be_handwritten & (labels > 0)
    return [
        fit_head(AT_A_GLANCE, seen.cell_features, seen.by_hand, seen.cell_logits, labels),
        fit_head(CLOSE_UP, *(part[written] for part in close)),
    ]


def _described(recognizer: NetworkRecognizer, cells: list[TaughtCell]) -> HeadInputs:
    batches = []
    for start in range(0, len(cells), _BATCH):
        batch = cells[start : start + _BATCH]
        contrasts = np.array([cell.contrast for cell in batch], float)
        batches.append(
            recognizer.head_inputs(*as_a_board([cell.crop for cell in batch]), contrasts)
        )
    return HeadInputs(*map(np.concatenate, zip(*batches, strict=True)))


def _cached(store: Store, key: str) -> list[Head]:
    with (
        suppress(OSError, ValueError, KeyError, EOFError, BadZipFile),
        store.cache.open("rb") as file,
        np.load(file) as kept,
    ):
        if kept["key"] == key:
            return [Head(*(kept[f"arr_{4 * head + n}"] for n in range(4))) for head in range(2)]
    return []


def _keep(store: Store, key: str, heads: list[Head]) -> None:
    # Without it, the fit is only made again.
    with suppress(InputError), replacing(store.cache) as partial, partial.open("wb") as file:
        np.savez(file, *(part for head in heads for part in head), key=key)

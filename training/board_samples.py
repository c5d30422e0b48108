"""Reads pictures as far as the board network's input, and labels that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.board.alphabet import symbol_shares
from sudokulens.vision.board.network import SIGNS, SIGNS_IN_CELLS, SYMBOL, BoardInput, board_input
from sudokulens.vision.board.tokens import LEAST_PROBABILITY
from sudokulens.vision.cells.recognizer import NetworkRecognizer
from sudokulens.vision.locate.locator import LatticeLocator
from sudokulens.vision.network import OnnxNetwork
from sudokulens.vision.sources.picture import open_frame
from training.board_pictures import BoardPicture, TrueBoard
from training.labels import UNKNOWN

_SIGNS_OF_VARIANTS = {
    None: None, "jigsaw": None, "diagonal": "a line along a diagonal",
    "shaded diagonal": "a shaded diagonal", "windows": "shaded windows",
}  # fmt: skip
_SAME_CORNER = 0.6  # in cells


class BoardSamples(NamedTuple):
    """Boards of one size. The first five arrays are boards x cells, and labels may be UNKNOWN."""

    tokens: Floats  # x TOKEN_LENGTH
    symbol_logits: Floats  # x size: from the cell networks, in the true alphabet
    contents: Integers
    symbols: Integers  # the index in the alphabet
    is_entry: Integers
    alphabets: Integers  # the index in `ALPHABET_KINDS`
    signs: Integers  # the index in `SIGNS`
    verdicts: Integers  # boards x 2: whether it is a Sudoku, and whether a jigsaw


def board_samples(pictures: Iterable[BoardPicture], models: Path) -> dict[int, BoardSamples]:
    """Return the samples by the size of the board, as the networks in `models` see them."""
    by_size: dict[int, list[BoardSamples]] = {}
    for picture in pictures:
        for seen in _inputs(picture, models):
            by_size.setdefault(seen.shape.size, []).append(_labelled(seen, picture.board))
    return {
        size: BoardSamples(*map(np.stack, zip(*samples, strict=True)))
        for size, samples in by_size.items()
    }


@cache
def _stages(models: Path) -> tuple[LatticeLocator, NetworkRecognizer]:
    return LatticeLocator(OnnxNetwork(models / "locator.onnx", 1)), NetworkRecognizer(models, 1)


def _inputs(labelled: BoardPicture, models: Path) -> Iterator[BoardInput]:
    """Yield the input for the true board if it is found, or without one for each false grid."""
    (locator, recognizer), truth = _stages(models), labelled.board
    picture = open_frame(labelled.pixels)
    for grid in [labelled.grid] if labelled.grid else locator.locate(picture.grey):
        if grid.shape.is_samurai or (truth and not grid.mesh.contains(truth.corners.mean(axis=0))):
            continue
        scores = recognizer.recognize(picture.grey, grid.mesh)
        if truth:
            error = np.abs(scores.mesh.corners - truth.corners).max() / scores.mesh.cell_side
            if error > _SAME_CORNER or grid.shape.cell_count != len(truth.values):
                continue
        yield board_input(picture, grid, scores)


def _labelled(seen: BoardInput, truth: TrueBoard | None) -> BoardSamples:
    """Return one board's sample, whose arrays lack the axis of boards."""
    tokens, unknown = seen.tokens.astype(np.float16), np.full(len(seen.tokens), UNKNOWN, np.int8)
    logits = np.zeros((len(tokens), seen.shape.size), np.float16)
    if not truth:
        labels = np.array(UNKNOWN), np.array(UNKNOWN), np.array([0, UNKNOWN])
        return BoardSamples(tokens, logits, unknown, unknown, unknown, *labels)
    symbols, kind = unknown, UNKNOWN
    has_symbol = (truth.contents == SYMBOL) & ~seen.is_cut_off
    for index, alphabet in enumerate(seen.alphabets):
        if alphabet and alphabet.glyphs == truth.alphabet:
            shares = symbol_shares(alphabet, seen.scores.glyphs, seen.scores.values)
            logits[:], kind = np.log(shares + LEAST_PROBABILITY), index
            symbols = np.where(has_symbol, truth.values - 1, unknown)
    return BoardSamples(
        tokens,
        logits,
        np.where(seen.is_cut_off, unknown, truth.contents).astype(np.int8),
        symbols.astype(np.int8),
        np.where(has_symbol, truth.is_entry, unknown).astype(np.int8),
        np.array(kind),
        np.array(SIGNS.index(_SIGNS_OF_VARIANTS.get(truth.variant, SIGNS_IN_CELLS))),
        np.array([1, truth.variant == "jigsaw"]),
    )

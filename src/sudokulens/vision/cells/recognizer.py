"""Gives the probabilities of what each cell holds."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels, log_softmax, sigmoid
from sudokulens.vision.cells.backgrounds import background_shades, is_screenshot
from sudokulens.vision.cells.calibration import Calibration
from sudokulens.vision.cells.close_ups import hand_logits, print_logits, usual_print
from sudokulens.vision.cells.cutting import (
    MARKS_SIDE,
    board_contrast,
    cut_cells,
    cut_squares,
    normalise_cells,
)
from sudokulens.vision.cells.false_symbols import demote_faint_symbols, demote_small_symbols
from sudokulens.vision.locate.mesh import Mesh, opposite
from sudokulens.vision.network import NetworkLoader, OnnxNetwork

_OUTPUTS = ("classes", "handwritten", "extras", "place", "turn", "features")
_LOUDEST_VOTE = -5.0
_UPRIGHT_LEAD = 2.0  # Most pictures are upright, and a few symbols may read either way.
_BEYOND_DOUBT = 0.99
_SURELY_EMPTY = 0.99
_LITTLE_DOUBT = 0.1  # in misreadings expected of a whole board
_CLEAR_WRITER = 1.5  # in log-odds
_FEW_HANDS = 4  # cells
_FEW_EMPTY = 0.2  # of the cells
_COVERED_ON_SCREEN = 0.1  # against a photo, with its fingers and glare


@dataclass(frozen=True, eq=False)
class CellScores:
    """A row for each cell of `mesh`, which is turned so that the symbols stand upright.

    `values[:, 0]` is the probability of an empty cell and `values[:, n]` that of the nth glyph;
    `hidden` makes up the rest. `marks` has the probabilities of the pencil marks 1 to 9, and
    `decorated` that of a variant's signs. `places` is each symbol's offset and height, in cells.
    `shades` is the grey level behind each symbol. `clear` is the probability above which this
    recogniser sees a symbol clearly.
    """

    mesh: Mesh
    crops: Pixels
    shades: Floats
    on_screen: bool
    glyphs: list[str]
    values: Floats
    hidden: Floats
    handwriting_logits: Floats
    marks: Floats
    decorated: Floats
    places: Floats
    clear: float = 0.8


class Recognizer(Protocol):
    def recognize(self, grey: Pixels, mesh: Mesh) -> CellScores: ...


class PersonalHeads(NamedTuple):
    """From features, and the logits of handwriting, to what lessons add to the logits."""

    at_a_glance: Callable[[Floats, Floats], Floats]  # to those of empty, each glyph and hidden
    close_up: Callable[[Floats, Floats], Floats]  # to those of each glyph, in handwriting


class Description(NamedTuple):
    """The logits that `PersonalHeads` add to, and their features, for cells on their own."""

    glance: Floats
    glance_features: Floats
    close_up: Floats
    close_up_features: Floats
    by_hand: Floats

    @property
    def is_handwritten(self) -> Floats:
        return np.asarray(self.by_hand > -_CLEAR_WRITER)


class _Glance(NamedTuple):
    """The cell network's outputs, with zeros for the cells that were passed over."""

    shades: Floats
    on_screen: bool
    inked: Floats
    classes: Floats
    handwritten: Floats
    extras: Floats
    place: Floats
    turn: Floats
    features: Floats

    @property
    def doubt(self) -> float:
        return float(-log_softmax(self.classes[self.inked]).max(axis=1).sum())

    def described(self, cells: Integers) -> tuple[Floats, Floats]:
        return self.features[cells], self.handwritten[cells]


class NetworkRecognizer:
    """Spends time only where it is needed.

    A tiny network passes over the bare cells, and a larger one reads the rest. Two more look
    closer at doubtful print and at handwriting, and the last reads pencil marks.
    """

    def __init__(self, models: Path, threads: int, load: NetworkLoader = OnnxNetwork) -> None:
        self._blank = load(models / "blank.onnx", 1)
        self._cells = load(models / "cells.onnx", threads)
        self._print = load(models / "print.onnx", threads)
        self._hands = load(models / "hands.onnx", threads)
        self._marks = load(models / "marks.onnx", threads)
        self._calibration = Calibration(**json.loads((models / "cells.json").read_bytes()))
        self._personal_heads: PersonalHeads | None = None

    @property
    def glyphs(self) -> list[str]:
        return self._calibration.glyphs

    @property
    def version(self) -> str:
        """Changes with whatever `describe` depends on."""
        return f"{self._cells.checksum} {self._hands.checksum} {self._calibration}"

    def with_personal_heads(self, heads: PersonalHeads) -> NetworkRecognizer:
        personal = copy.copy(self)
        personal._personal_heads = heads
        return personal

    def describe(
        self, sheet: Pixels, mesh: Mesh, cells: Integers, contrasts: Floats
    ) -> Description:
        """`contrasts` are those of the boards that the cells came from."""
        inputs = normalise_cells(cut_cells(sheet, mesh)[cells], contrasts)
        classes, handwritten, _, places, _, features = self._cells.run(inputs, _OUTPUTS)
        everywhere = _spread(places, np.isin(np.arange(mesh.size**2), cells))
        closer, _, close_features = hand_logits(self._hands, sheet, mesh, cells, everywhere)
        far, near = self._calibration.hand_blend
        blended = far * classes[:, 1:-1] + near * closer
        calibrated = self._calibrated(classes)
        return Description(calibrated, features, blended, close_features, handwritten)

    def recognize(self, grey: Pixels, mesh: Mesh) -> CellScores:
        crops = cut_cells(grey, mesh)
        glance = self._glance(crops)
        # The symbols decide which way is up, since a picture's EXIF tag can be stale.
        votes = np.maximum(log_softmax(glance.turn), _LOUDEST_VOTE).sum(axis=0)
        if votes.max() > votes[0] + _UPRIGHT_LEAD:
            turned = mesh.turned(opposite(int(votes.argmax())))
            turned_crops = cut_cells(grey, turned)
            second = self._glance(turned_crops)
            if second.doubt < glance.doubt:  # Many letters look like others turned round.
                mesh, crops, glance = turned, turned_crops, second
        probabilities = self._probabilities(glance)
        values, hidden = probabilities[:, :-1], probabilities[:, -1]
        marked, decorated = (sigmoid(glance.extras) * glance.inked[:, None]).T
        seemed_empty = values[:, 0].copy()
        handwriting = self._look_closer(grey, mesh, glance, values)
        demote_small_symbols(values, glance.place[:, 2], glance.handwritten > 0, marked)
        marked = np.maximum(marked, values[:, 0] - seemed_empty)
        if not glance.on_screen:
            demote_faint_symbols(values, crops, glance.shades)
        return CellScores(
            mesh,
            crops,
            glance.shades,
            glance.on_screen,
            self._calibration.glyphs,
            values,
            hidden,
            handwriting / self._calibration.handwriting_temperature,
            self._read_marks(grey, mesh, marked, glance.inked & (values[:, 0] > 0.5)),
            decorated,
            glance.place,
        )

    def _glance(self, crops: Pixels) -> _Glance:
        inputs = normalise_cells(crops, board_contrast(crops))
        [emptiness] = self._blank.run(inputs, ["empty"])
        inked = emptiness < self._calibration.blank_threshold
        shades = background_shades(crops)
        on_screen = is_screenshot(crops, shades)
        inked |= on_screen  # Its faintest ink is still meant.
        inked[emptiness.argmin()] = True  # The network takes no empty batch.
        outputs = self._cells.run(inputs[inked], _OUTPUTS)
        return _Glance(shades, on_screen, inked, *(_spread(output, inked) for output in outputs))

    def _calibrated(self, classes: Floats) -> Floats:
        calibration = self._calibration
        return np.asarray(classes / calibration.class_temperature + calibration.class_biases)

    def _probabilities(self, glance: _Glance) -> Floats:
        calibration, logits = self._calibration, self._calibrated(glance.classes)
        if self._personal_heads:
            logits[glance.inked] += self._personal_heads.at_a_glance(
                *glance.described(glance.inked)
            )
        # On a board that is all but full, a doubtful cell is the less likely to be empty.
        empty_share = np.mean(~glance.inked | (logits.argmax(axis=1) == 0))
        logits[:, 0] += np.log(min(1, (empty_share + 0.02) / _FEW_EMPTY))
        logits[:, -1] += np.log(_COVERED_ON_SCREEN) * glance.on_screen
        probabilities = np.exp(log_softmax(logits))
        probabilities[~glance.inked] = 0
        probabilities[~glance.inked, 0] = 1 - calibration.blank_error
        probabilities[~glance.inked, -1] = calibration.blank_error
        return probabilities

    def _look_closer(self, grey: Pixels, mesh: Mesh, glance: _Glance, values: Floats) -> Floats:
        """Shares out `values` anew. Returns the logits of handwriting."""
        has_symbol, handwriting = values[:, 1:].sum(axis=1), glance.handwritten.copy()
        # Alone, an odd letter or a huddle of marks may pass for handwriting. Not on a clean board.
        hands = int(np.sum((has_symbol > _SURELY_EMPTY) & (handwriting > 2 * _CLEAR_WRITER)))
        leaning = np.log(min(1, (hands + 0.1) / _FEW_HANDS))
        as_hand = values.copy()
        self._read_print(grey, mesh, glance, values, hands < _FEW_HANDS)
        if hands < _FEW_HANDS:
            has_symbol, as_hand = values[:, 1:].sum(axis=1), values.copy()
        elif values[:, 10:].sum() < 0.1 * has_symbol.sum():  # Among printed digits, no letter is.
            is_odd = values[:, 10:].sum(axis=1) > 0.5
            handwriting[is_odd] = np.maximum(handwriting[is_odd], 2 * _CLEAR_WRITER)
        cells = np.flatnonzero((has_symbol > 0.1) & (handwriting + leaning > -_CLEAR_WRITER))
        if len(cells):
            closer, handwritten, features = hand_logits(
                self._hands, grey, mesh, cells, glance.place
            )
            far, near = self._calibration.hand_blend
            logits = far * glance.classes[cells, 1:-1] + near * closer
            if self._personal_heads:
                logits += self._personal_heads.close_up(features, np.zeros(len(cells)))
            as_hand[cells, 1:] = np.exp(log_softmax(logits)) * has_symbol[cells, None]
            handwriting[cells] = (handwriting[cells] + handwritten) / 2
            is_hand = sigmoid(2 * (handwriting[cells, None] + leaning))
            values[cells] += is_hand * (as_hand - values)[cells]
        return handwriting

    def _read_print(
        self, grey: Pixels, mesh: Mesh, glance: _Glance, values: Floats, is_clean: bool
    ) -> None:
        has_symbol, visible = values[:, 1:].sum(axis=1), values.sum(axis=1)
        printed = np.flatnonzero((has_symbol > 0.5) & (glance.handwritten < 0))
        if not len(printed):
            return
        usual = usual_print(glance.place, printed)
        is_plain = values[:, 0] > _SURELY_EMPTY * visible
        if mesh.size <= 9 and values[printed, 10:].sum() < 1 and not glance.on_screen:
            if (visible - values.max(axis=1)).sum() < _LITTLE_DOUBT:
                return
            is_plain[usual] = values[usual, 1:10].max(axis=1) > _BEYOND_DOUBT * visible[usual]
        elif mesh.size > 9:  # A tiny number of two digits passes for pencil marks.
            is_plain &= glance.extras[:, 0] < 0
        may_be_print = (glance.handwritten < _CLEAR_WRITER) | (has_symbol < 0.1) | is_clean
        cells = np.flatnonzero(glance.inked & may_be_print & ~is_plain)
        if len(cells):
            far, near = self._calibration.print_blend
            closer = print_logits(self._print, grey, mesh, cells, usual, glance.place)
            logits = far * glance.classes[cells, :-1] + near * closer
            if self._personal_heads:
                logits += self._personal_heads.at_a_glance(*glance.described(cells))[:, :-1]
            values[cells] = np.exp(log_softmax(logits)) * visible[cells, None]

    def _read_marks(self, grey: Pixels, mesh: Mesh, marked: Floats, empty: Floats) -> Floats:
        """If any cell plainly has marks, others may have faint ones."""
        marks = np.zeros((len(marked), 9))
        if mesh.size <= 9 and (marked[empty] > 0.5).any():
            cells = np.flatnonzero(empty)
            inputs = normalise_cells(cut_squares(grey, mesh, cells, MARKS_SIDE))
            marks[cells] = sigmoid(self._marks.run(inputs, ["marks"])[0])
        return marks


def _spread(rows: Floats, where: Floats) -> Floats:
    spread = np.zeros((len(where), *rows.shape[1:]), rows.dtype)
    spread[where] = rows
    return spread

"""Runs the print and handwriting networks on close-ups, helped by the rest of the board.

`places` has a row for every cell of the board: its symbol's x, y and height, in cells.
"""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels, log_softmax
from sudokulens.vision.cells.cutting import (
    cut_as_type,
    cut_close_ups,
    normalise_cells,
    type_contrast,
)
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.network import Network

_FULL_SIZE_SLACK = 0.08  # in cells
_CONTRAST_SAMPLES = 7  # cells, at most
_ZOOMS = (0.9, 1.0, 1.12)  # The mean of several close-ups of handwriting errs less than one.
_HOOKED_IN_TRAINING = 0.3  # the share of the 1s that have an upstroke
_SURELY_A_ONE = 0.9  # a probability
_PRIOR_ONES = 0.5  # as how many of a player's 1s the share in training counts


def full_size_print(places: Floats, printed: Integers) -> Integers:
    """Return those of the `printed` cells that are full size. The rest may be lone pencil marks."""
    heights = places[printed, 2]
    usual_height = np.sort(heights)[len(heights) * 2 // 3]
    return np.asarray(printed[heights >= usual_height - _FULL_SIZE_SLACK])


def print_logits(
    network: Network, grey: Pixels, mesh: Mesh, cells: Integers, full_size: Integers, places: Floats
) -> Floats:
    """Return the print network's logits of empty and each glyph (`cells` x (1 + glyphs)).

    A board's print is all alike, so each cell is cut at the size, place and contrast of the
    `full_size` cells' symbols.
    """
    samples = full_size[:: len(full_size) // _CONTRAST_SAMPLES + 1]
    usual_place = np.median(places[full_size], axis=0)
    crops = cut_as_type(grey, mesh, np.append(cells, samples), usual_place)
    inputs = normalise_cells(crops[: len(cells)], type_contrast(crops[len(cells) :]))
    return network.run(inputs, ["classes"])[0][:, :-1]


def hand_logits(
    network: Network, grey: Pixels, mesh: Mesh, cells: Integers, places: Floats
) -> tuple[Floats, Floats, Floats]:
    """Return the handwriting network's outputs, with a row for each of `cells`.

    They are the glyphs' logits, the logit of handwriting against print, and the features.
    """
    zooms = _ZOOMS if len(cells) > 2 else (1.0,)
    squares = np.concatenate([places[cells] * (1, 1, zoom) for zoom in zooms])
    inputs = normalise_cells(cut_close_ups(grey, mesh, np.tile(cells, len(zooms)), squares))
    classes, handwritten, features = (
        output.reshape(len(zooms), len(cells), *output.shape[1:]).mean(axis=0)
        for output in network.run(inputs, ["classes", "handwritten", "features"])
    )
    return with_ones_joined(classes, _hooked_share(classes)), handwritten, features


def with_ones_joined(classes: Floats, hooked_share: float = _HOOKED_IN_TRAINING) -> Floats:
    """Return the glyphs' logits (cells x glyphs), from those of the handwriting network's classes.

    Its last class is a hooked 1, with an upstroke. That is added to the plain 1, weighted for a
    writer who hooks `hooked_share` of their 1s.
    """
    logits = classes[:, 1:-1].copy()
    logits[:, 0] = np.logaddexp(
        classes[:, 1] + np.log((1 - hooked_share) / (1 - _HOOKED_IN_TRAINING)),
        classes[:, -1] + np.log(hooked_share / _HOOKED_IN_TRAINING),
    )
    return logits


def _hooked_share(classes: Floats) -> float:
    """Return the share of this player's 1s that are hooked: one's hooked 1 is another's 7."""
    plain, hooked = np.exp(log_softmax(classes))[:, [1, -1]].T
    ones = plain + hooked > _SURELY_A_ONE
    seen = (hooked[ones] / (plain + hooked)[ones]).sum()
    return float((seen + _HOOKED_IN_TRAINING * _PRIOR_ONES) / (ones.sum() + _PRIOR_ONES))

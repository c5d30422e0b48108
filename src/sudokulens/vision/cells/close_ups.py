"""Closer looks at the cells that a glance leaves in doubt, each helped by the rest of the board."""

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

_TYPE_SAMPLES = 7
_SPANS = (0.9, 1.0, 1.12)  # Several close-ups of handwriting err less than one.
_HOOKED_IN_TRAINING = 0.3  # the share of the 1s


def usual_print(places: Floats, printed: Integers) -> Integers:
    """Those of the cells that are full size. The rest may be lone pencil marks."""
    heights = places[printed, 2]
    return np.asarray(printed[heights >= np.sort(heights)[len(heights) * 2 // 3] - 0.08])


def print_logits(
    network: Network, grey: Pixels, mesh: Mesh, cells: Integers, usual: Integers, places: Floats
) -> Floats:
    """Of empty and each glyph. A board's print is all alike, in size, place and strength."""
    samples = usual[:: len(usual) // _TYPE_SAMPLES + 1]
    crops = cut_as_type(grey, mesh, np.append(cells, samples), np.median(places[usual], axis=0))
    inputs = normalise_cells(crops[: len(cells)], type_contrast(crops[len(cells) :]))
    return network.run(inputs, ["classes"])[0][:, :-1]


def hand_logits(
    network: Network, grey: Pixels, mesh: Mesh, cells: Integers, places: Floats
) -> tuple[Floats, Floats, Floats]:
    """Of each glyph, and of being handwriting; and the features behind them."""
    spans = _SPANS if len(cells) > 2 else (1.0,)
    squares = np.concatenate([places[cells] * (1, 1, span) for span in spans])
    inputs = normalise_cells(cut_close_ups(grey, mesh, np.tile(cells, len(spans)), squares))
    classes, handwritten, features = (
        output.reshape(len(spans), len(cells), *output.shape[1:]).mean(axis=0)
        for output in network.run(inputs, ["classes", "handwritten", "features"])
    )
    return with_ones_joined(classes, _hooked_share(classes)), handwritten, features


def with_ones_joined(classes: Floats, hooked_share: float = _HOOKED_IN_TRAINING) -> Floats:
    """The glyphs' logits. The network's last class is a 1 with an upstroke."""
    logits = classes[:, 1:-1].copy()
    logits[:, 0] = np.logaddexp(
        classes[:, 1] + np.log((1 - hooked_share) / (1 - _HOOKED_IN_TRAINING)),
        classes[:, -1] + np.log(hooked_share / _HOOKED_IN_TRAINING),
    )
    return logits


def _hooked_share(classes: Floats) -> float:
    """One person's hooked 1 is another's 7, and this player's other 1s show which they write."""
    plain, hooked = np.exp(log_softmax(classes))[:, [1, -1]].T
    ones = plain + hooked > 0.9
    seen = (hooked[ones] / (plain + hooked)[ones]).sum()
    return float((seen + _HOOKED_IN_TRAINING / 2) / (ones.sum() + 0.5))

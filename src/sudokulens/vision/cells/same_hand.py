"""Reads handwriting as a whole: one person's digits resemble each other.

A doubtful digit leans towards what its lookalikes on the board were read as. The solution has no
say in that.
"""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, log_softmax, unit_rows

_FEWEST_CELLS = 8
# The cosine between two cells' features at which one gives the other a full vote, and how steeply
# the vote grows with it.
_ALIKE, _STEEPNESS = 0.7, 8.0
_PRIOR_VOTE = 0.1  # for every glyph, so that the only one of its kind can still be read
_WEIGHT = 1.3  # of the votes, against the network's own logits


def with_likeness(logits: Floats, features: Floats) -> Floats:
    """Return the glyphs' logits (cells x glyphs), with the votes of the other cells added.

    `features` are the handwriting network's (cells x features).
    """
    if len(logits) < _FEWEST_CELLS:
        return logits
    directions = unit_rows(features - features.mean(axis=0))  # What all share is the pen.
    votes = np.exp(_STEEPNESS * (directions @ directions.T - _ALIKE))
    np.fill_diagonal(votes, 0)
    probabilities = np.exp(log_softmax(logits))
    voters = probabilities.sum(axis=0) - probabilities + 1
    mean_vote = (votes @ probabilities + _PRIOR_VOTE) / voters
    return np.asarray(logits + _WEIGHT * np.log(mean_vote))

"""Weighs the board network's hypotheses about which symbols are the clues.

The network sees looks alone. Here each hypothesis is also weighed by whether its clues are a proper
puzzle, which a setter's nearly always are.
"""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.rules import Rules
from sudokulens.vision.arrays import Floats, log_softmax, sigmoid
from sudokulens.vision.board.network import BoardInput
from sudokulens.vision.board.tokens import COLUMNS
from sudokulens.vision.decide.evidence import RoleHypothesis
from sudokulens.vision.decide.role_search import IMPROPER_PRIOR, chance_of_proper

_FULL = 0.9  # of the cells. A few of a printed solution's small digits may be lost.
_PLAUSIBLE = 1e-3  # a hypothesis's probability, below which it is dropped
# Where all the digits look like clues, an improper puzzle is commoner than otherwise: an app may
# show a wrong entry just as it shows a clue.
_IMPROPER_PRIOR_IF_ALIKE = 0.03
# Of random digits from a solution, 30 are a proper puzzle once in 100 times, and 42 every other.
# So the fewer the clues, the more it says that they are one. These give that in log-odds.
_PROPER_BY_CHANCE, _WORTH_OF_PROPER, _MOST_FOR_PROPER = 0.52, 25.0, 5.0


def role_hypotheses(
    rules: Rules, values: Floats, entry_logits: Floats, hypothesis_logits: Floats, is_whole: bool
) -> list[RoleHypothesis]:
    """Return the plausible hypotheses, the likeliest first.

    `values` are as in `Evidence`, and the logits as in `BoardOutputs`. Unless the board
    `is_whole`, with no unknown rules and no unseen cells, its clues need not be a proper puzzle.
    """
    entry_probabilities = [*sigmoid(entry_logits).T, np.zeros(len(values))]
    weights = np.exp(log_softmax(hypothesis_logits[None])[0]).tolist()
    hypotheses = _plausible(list(map(RoleHypothesis, weights, entry_probabilities)))
    if len(hypotheses) == 1:
        return hypotheses
    return _plausible(
        [
            RoleHypothesis(weight * _likelihood(rules, values, is_entry, is_whole), is_entry)
            for weight, is_entry in hypotheses
        ]
    )


def is_print_in_one_ink(
    seen: BoardInput, values: Floats, is_entry: Floats, second_ink: float
) -> bool:
    """Whether a photo shows a full grid whose likely entries are printed in the clues' own hue.

    That is a printed solution, which may show its puzzle's clues in bold or shaded. The network
    takes many of those for photos of finished games. `second_ink` is the least difference of hue.
    """
    has_symbol = values[:, 0] < 0.5
    entries, clues = has_symbol & (is_entry > 0.5), has_symbol & (is_entry <= 0.5)
    if seen.scores.on_screen or has_symbol.mean() < _FULL or not (entries.any() and clues.any()):
        return False
    hues = seen.tokens[:, COLUMNS["unlit_ink"]][:, 1:]
    difference = np.linalg.norm(hues[entries].mean(axis=0) - hues[clues].mean(axis=0))
    return bool(np.median(seen.scores.handwriting_logits[entries]) < 0 and difference < second_ink)


def _plausible(hypotheses: list[RoleHypothesis]) -> list[RoleHypothesis]:
    """Return those with enough of the total weight, in order, with weights that add up to 1."""
    least = _PLAUSIBLE * sum(each.weight for each in hypotheses)
    kept = sorted((each for each in hypotheses if each.weight > least), key=lambda h: -h.weight)
    total = sum(each.weight for each in kept)
    return [each._replace(weight=each.weight / total) for each in kept]


def _likelihood(rules: Rules, values: Floats, is_entry: Floats, is_whole: bool) -> float:
    """Return how well the digits agree with one hypothesis about their roles."""
    proper, left_open = chance_of_proper(rules, values, is_entry)
    surprise = _WORTH_OF_PROPER * (_PROPER_BY_CHANCE - np.mean((1 - values[:, 0]) * (1 - is_entry)))
    worth = float(np.exp(min(max(surprise, 0), _MOST_FOR_PROPER)))
    improper = IMPROPER_PRIOR if is_entry.any() else _IMPROPER_PRIOR_IF_ALIKE
    return worth * proper + (0 if is_whole else left_open) + improper

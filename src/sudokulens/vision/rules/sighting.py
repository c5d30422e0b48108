"""Gathers what the two networks for rules see on one board."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, log_softmax, sigmoid
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.rules.evidence import KILLER, RuleEvidence, house_masks
from sudokulens.vision.rules.network import HIGHEST_SUM, RuleNetworks
from sudokulens.vision.sources.picture import Picture

_MAY_HAVE_SUM = -7.0  # the logit from which a cell's corner gets a closer look
_MOST_SURE = 14.0  # the logit of a sum being there or not. Two networks' errors go together.
_RARER_THAN_IN_TRAINING = 1.5  # in logits. Most boards that the network saw were variants.
_CLEARLY_BETTER = 0.5  # one legibility over another, both being negative


class RuleSighting(NamedTuple):
    evidence: RuleEvidence
    is_sudoku: float  # a probability
    digits: Floats  # cells x 10: the log-probabilities of no digit, and of 1 to 9
    corner: int  # where the sums stand, as in `CORNERS`

    @property
    def legibility(self) -> float:
        """The mean log-probability of the sums as they are read, which is low on a turned board."""
        shown = self.evidence.has_sum > 0
        return float(self.evidence.sums[shown].max(axis=1).mean()) if shown.any() else -np.inf


def sight_rules(networks: RuleNetworks, picture: Picture, mesh: Mesh, shape: Shape) -> RuleSighting:
    """Return what the board at `mesh` shows of its rules."""
    mesh = mesh.scaled(picture.colour.shape[1] / picture.grey.shape[1])
    outputs, masks = networks.read_board(picture.colour, mesh), house_masks(shape)
    region_edges, cage_edges = np.hstack(
        [outputs.across.reshape(2, -1), outputs.down.reshape(2, -1)]
    )
    caged, has_sum = outputs.cages.reshape(2, -1).copy()
    is_sudoku, kinds, other_signs = np.split(outputs.verdicts, [1, 3])
    other_signs = other_signs - _RARER_THAN_IN_TRAINING
    corner = int(outputs.corners.argmax())
    sums = np.full((shape.cell_count, HIGHEST_SUM + 1), -np.log(HIGHEST_SUM + 1))
    if kinds[KILLER] > 0 and len(cells := np.flatnonzero(has_sum > _MAY_HAVE_SUM)):
        shown, sums[cells] = networks.read_sums(picture.colour, mesh, cells, corner)
        has_sum[cells] = (has_sum[cells] + shown) / 2
    if np.sum(has_sum > 0) < shape.size / 2:  # So few may be specks, unless all else says cages.
        kinds[KILLER] -= 2 * _RARER_THAN_IN_TRAINING
    evidence = RuleEvidence(
        kinds=kinds,
        houses=(outputs.houses.reshape(masks.shape) * masks).sum(axis=1) / masks.sum(axis=1),
        other_signs=other_signs,
        region_edges=region_edges,
        cage_edges=cage_edges,
        caged=caged,
        has_sum=has_sum.clip(-_MOST_SURE, _MOST_SURE),
        sums=sums,
    )
    digits = log_softmax(outputs.digits.reshape(10, -1).T)
    return RuleSighting(evidence, float(sigmoid(is_sudoku)[0]), digits, corner)


def mesh_for_sums(
    networks: RuleNetworks, picture: Picture, mesh: Mesh, shape: Shape, before: RuleSighting
) -> Mesh | None:
    """Return `mesh` turned or straightened, if the sums then read far better than `before`.

    Cages and pencil marks can mislead the locator into bending a flat board.
    """
    meshes = [*(mesh.turned(turn) for turn in range(4)), mesh.straightened()]
    legibilities = [sight_rules(networks, picture, each, shape).legibility for each in meshes]
    best = int(np.argmax(legibilities))
    return meshes[best] if legibilities[best] > _CLEARLY_BETTER * before.legibility else None

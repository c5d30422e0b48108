import numpy as np
import pytest

from sudokulens.making.regions import jigsaw_regions
from sudokulens.puzzle.shape import CLASSIC, shape_of
from sudokulens.vision.rules.evidence import edges_of
from sudokulens.vision.rules.partitions import groups_as_seen, likeliest_partitions
from training.synthetic.dice import Dice

TILINGS_BY_TETROMINOES = 117  # of a 4x4 board


def of_size(size):
    return lambda cells, is_whole: len(cells) == size if is_whole else len(cells) <= size


def test_every_partition_is_made_once(monkeypatch):
    monkeypatch.setattr("sudokulens.vision.rules.partitions._BEAMS", ((10**6, 100),))
    shape = shape_of(2, 2)
    found = likeliest_partitions(shape, np.zeros(len(edges_of(shape))), of_size(4))
    assert len({tuple(groups) for _, groups in found}) == len(found) == TILINGS_BY_TETROMINOES
    assert [weight for weight, _ in found] == pytest.approx([0.5**24] * len(found))


@pytest.mark.parametrize("seed", range(5))
def test_the_regions_sizes_mend_several_misread_edges(seed):
    dice, edges = Dice(f"partitions {seed}"), edges_of(CLASSIC)
    labels = np.array(jigsaw_regions(dice, CLASSIC))
    logits = np.where(labels[edges[:, 0]] != labels[edges[:, 1]], 5.0, -5.0)
    regions = groups_as_seen(CLASSIC, logits)
    logits[dice.sample(np.flatnonzero(logits > 0).tolist(), 6)] = -1
    assert len(groups_as_seen(CLASSIC, logits)) < len(regions) == 9
    assert likeliest_partitions(CLASSIC, logits, of_size(9))[0].groups == regions

import numpy as np
import pytest

from sudokulens.vision.board.rule_signs import _has_a_diagonal_line
from sudokulens.vision.cells.false_symbols import demote_faint_symbols


def after_demotion(*others):
    """The first cell's probability of a symbol. Each is (ink, probability of empty)."""
    cells = [*others, *[(20, 0)] * 8]
    crops = np.full((len(cells), 32, 32), 200, np.uint8)
    for crop, (ink, _) in zip(crops, cells, strict=True):
        crop[8:24, 15:18] = ink
    values = np.array([[empty, 1 - empty] for _, empty in cells], float)
    demote_faint_symbols(values, crops, np.full(len(cells), 200, np.float32))
    assert values.sum(axis=1) == pytest.approx(1)
    return values[0, 1]


def test_a_doubtful_faint_symbol_among_black_ones_is_show_through():
    assert after_demotion((160, 0.2)) < 0.1


def test_a_doubtful_black_symbol_stays():
    assert after_demotion((20, 0.2)) == pytest.approx(0.8)


def test_a_faint_symbol_stays_on_a_board_that_plainly_has_others():
    assert after_demotion((160, 0.2), (160, 0), (160, 0)) == pytest.approx(0.8)


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_line_as_faint_as_the_noise_is_seen_along_a_whole_diagonal(is_mirrored):
    cells = np.random.default_rng(1).normal(200, 3, (9, 9, 32, 32))
    assert not _has_a_diagonal_line(9, cells.reshape(81, 32, 32).astype(np.uint8))
    cells[range(9), range(9)] -= 3.5 * np.eye(32)
    cells = cells[:, ::-1, :, ::-1] if is_mirrored else cells
    assert _has_a_diagonal_line(9, cells.reshape(81, 32, 32).astype(np.uint8))

import numpy as np

from sudokulens.vision.cells.same_hand import with_likeness

ONE, SEVEN = 0, 6


def first_cell_after_votes(first_looks_like, lead_of_seven):
    """A digit between 1 and 7, on a board with four sure ones of each of nine digits."""
    digits = np.append(first_looks_like, np.repeat(np.arange(9), 4))
    logits = 12.0 * np.eye(9)[digits]
    logits[0, [ONE, SEVEN]] = 12, 12 + lead_of_seven
    noise = np.random.default_rng(1).normal(0, 0.1, (len(digits), 9))
    return with_likeness(logits, np.eye(9)[digits] + noise)[0].argmax()


def test_a_doubtful_digit_is_read_like_the_ones_that_it_resembles():
    assert first_cell_after_votes(ONE, lead_of_seven=1) == ONE
    assert first_cell_after_votes(SEVEN, lead_of_seven=-1) == SEVEN


def test_a_plain_digit_is_not_outvoted():
    assert first_cell_after_votes(ONE, lead_of_seven=10) == SEVEN

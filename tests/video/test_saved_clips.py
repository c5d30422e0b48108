"""The frames of a saved clip, and stepping through a hint."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from sudokulens import Tracker, read
from sudokulens.api import clip_drawing
from sudokulens.api.clip_drawing import Backfill, is_early_view
from sudokulens.tutor.lessons import example_position
from tests.boards import PUZZLE, SECOND, changed, printed
from tests.films import blue_pixels, frames


def saved(pictures, mode="solve"):
    """Return the frames that are written, and how many had been after each was added."""
    tracker, written, counts = Tracker(mode), [], []
    backfill = Backfill(written.append)
    for number, pixels in enumerate(pictures):
        backfill.add(tracker.track(pixels), Fraction(number))
        counts.append(len(written))
    backfill.flush()
    assert [frame.time for frame in written] == list(range(len(pictures)))
    return [frame.pixels for frame in written], counts


def is_untouched(drawn, pixels):
    return np.abs(drawn.astype(int) - pixels).max() < 40


def test_the_answer_is_there_from_the_first_frame_and_advice_never():
    blank = np.full((360, 400, 3), 200, np.uint8)
    pictures = [blank, *frames(4)]
    drawn, counts = saved(pictures)
    assert np.array_equal(drawn[0], blank)
    assert all(blue_pixels(each) > 1000 for each in drawn[1:])
    assert all(is_untouched(a[-12:], b[-12:]) for a, b in zip(drawn, pictures, strict=True))
    assert counts == [1, 1, 1, 4, 5]


def test_a_hints_caption_is_there_from_the_first_frame():
    pictures = frames(3)
    assert saved(pictures, "hint")[0][0][-12:].mean() < 0.6 * pictures[0][-12:].mean()


def test_a_puzzle_that_was_only_glimpsed_gets_no_answer_and_not_the_next_ones():
    pictures = [*frames(2), *frames(4, image=printed(SECOND))]
    drawn, _ = saved(pictures)
    assert all(map(is_untouched, drawn[:2], pictures))
    assert all(blue_pixels(each) > 1000 for each in drawn[2:])


def test_an_early_view_must_agree_in_every_clear_digit_and_in_most_others():
    [solved] = read(printed())

    def early(givens, sure):
        return replace(solved, givens=givens, confidence=[sure] * 81)

    twin = changed(PUZZLE, r1c1="1")
    assert is_early_view(early(twin, 0.6), solved)
    assert not is_early_view(early(twin, 0.99), solved)
    assert not is_early_view(early(SECOND, 0.6), solved)
    assert not is_early_view(early(PUZZLE[:9] + "." * 72, 0.99), solved)


@pytest.mark.parametrize("limit", ["_MOST_FRAMES", "_MOST_BYTES", "_PATIENCE"])
def test_frames_are_not_held_back_beyond_a_limit(monkeypatch, limit):
    monkeypatch.setattr(clip_drawing, limit, 1)
    blank = np.full((360, 400, 3), 200, np.uint8)
    assert saved([*frames(2), blank, blank])[1][-1] == 4


def test_more_goes_through_the_levels_and_then_each_step_and_stage():
    board = example_position("XY-Chain")[1].board()
    pixels, tracker = np.asarray(printed(board)), Tracker()
    for _ in range(3):
        tracker.track(pixels)
    for level in range(4):
        tracker.more()
        tracked = tracker.track(pixels)
        assert (tracker.mode, tracker.level) == ("hint", level)
    steps = tracked.grids[0].steps
    texts = [text for s in steps for text in [s.text, *(each["text"] for each in s.stages)]]
    assert len(texts) > len(steps)
    pictures = set()
    for text in [*texts, texts[0]]:
        assert tracked.message.endswith(text)
        pictures.add(tracked.draw()[:350].tobytes())
        tracker.more()
        tracked = tracker.track(pixels)
    assert len(pictures) > len(steps)
    tracker.step(-2)
    assert tracker.track(pixels).message.endswith(texts[-1])

"""The tracker, on rendered frames."""

import json
import math

import numpy as np
import pytest
from PIL import Image

from sudokulens import InputError, Tracker, read, solve
from sudokulens.video.clips import Clip
from sudokulens.video.frames import Frame
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, page, played, printed
from tests.films import blue_pixels, frames, sheet
from training.synthetic.film import Pose, film, hand_held

SIZE = (480, 400)


def answers(tracked):
    return [grid.solution for grid in tracked.grids if grid.solution]


def followed(path, count, *images, mode="solve"):
    tracker, sheets = Tracker(mode), [sheet(image) for image in images or [None]]
    return [(shot, tracker.track(shot.pixels)) for shot in film(sheets, path, count, SIZE)]


def corner_error(shot, tracked):
    offsets = np.array(tracked.grids[0].corners) - shot.mesh.corners - 0.5
    return np.linalg.norm(offsets, axis=1).mean() / shot.mesh.cell_side


def after_a_pause(number):
    return max(0, number - 4)


@pytest.mark.parametrize(
    "path",
    [
        hand_held,
        lambda n: Pose(turn=after_a_pause(n) * math.tau / 36, zoom=0.62),
        lambda n: Pose(x=0.85 * math.sin(after_a_pause(n) * math.pi / 36)),
        lambda n: Pose(finger=(0, 0.8 - after_a_pause(n) / 36)),
        lambda n: Pose(defocus=0.15 * math.sin(after_a_pause(n) * math.pi / 36)),
    ],
    ids=["hand-held", "a full turn", "half out of frame", "a finger", "blur"],
)
def test_the_answer_stays_on_the_page(path):
    shown = followed(path, 41)[4:]
    assert [answers(tracked) for _, tracked in shown] == [[SOLUTION]] * len(shown)
    assert np.mean([corner_error(*pair) for pair in shown]) < 0.05


def test_a_still_page_has_a_still_answer():
    nodes = [tracked.grids[0].mesh.corners for _, tracked in followed(lambda _: Pose(), 20)[4:]]
    assert np.abs(np.diff(nodes, axis=0)).max() < 0.5


def test_nothing_is_drawn_or_given_before_the_reading_is_vouched_for():
    (_, first), *_, (_, last) = followed(hand_held, 5)
    assert (first.grids[0].status, answers(first), blue_pixels(first.draw())) == (
        "uncertain",
        [],
        0,
    )
    assert (first.message, last.message) == ("Hold still.", None)
    assert blue_pixels(last.draw()) > 1000


def test_drawing_leaves_the_frame_alone():
    shot, tracked = followed(hand_held, 4)[-1]
    assert blue_pixels(tracked.draw()) > blue_pixels(shot.pixels) == 0


def test_the_next_page_gets_its_own_answer_and_the_first_is_remembered():
    shown = followed(lambda n: Pose(sheet=int(5.5 < n < 12.5)), 14, printed(), printed(SECOND))
    found = [answers(tracked) for _, tracked in shown]
    assert [SOLUTION] not in found[6:13]
    assert (found[5], found[12], found[13]) == ([SOLUTION], [solve(SECOND).solution], [SOLUTION])


def test_a_page_with_one_other_clue_loses_the_old_answer():
    other = printed(changed(PUZZLE, r1c1="2"))
    found = [answers(t) for _, t in followed(lambda n: Pose(sheet=int(n > 5.5)), 40, None, other)]
    assert found[5] == [SOLUTION]
    assert [SOLUTION] not in found[7:]


def test_a_puzzle_that_comes_back_upside_down_is_taken_up_at_once():
    def path(number):
        return Pose() if number < 5.5 else Pose(x=9) if number < 9.5 else Pose(turn=3)

    shown = followed(path, 11)
    assert [answers(tracked) for _, tracked in shown[9:]] == [[], [SOLUTION]]
    assert corner_error(*shown[-1]) < 0.05


def test_each_of_two_grids_gets_its_own_answer():
    picture, tracker = (
        page((1060, 530), (printed(), (0, 0)), (printed(SECOND), (530, 0))),
        Tracker(),
    )
    tracked = [tracker.track(picture) for _ in range(4)][-1]
    assert set(answers(tracked)) == {SOLUTION, solve(SECOND).solution}


def test_cells_are_read_that_no_one_frame_shows_together():
    shown = followed(lambda n: Pose(finger=(0.2, 0.1) if round(n) // 3 % 2 else (-0.3, 0.1)), 12)
    assert not any(each.status == "solved" for shot, _ in shown for each in read(shot.pixels))
    assert answers(shown[-1][1]) == [SOLUTION]


def test_a_mistake_is_ringed_as_it_is_written():
    right = {"r1c3": "9", "r9c1": "6", "r5c5": "3", "r4c1": "4", "r7c1": "9"}
    pages = played(right), played(right | {"r1c2": "8"})
    shown = followed(lambda n: Pose(zoom=0.9, sheet=int(n > 5.5)), 30, *pages, mode="check")
    before, after = shown[5][1], shown[-1][1]
    assert (before.grids[0].mistakes, after.grids[0].mistakes) == ([], ["r1c2"])
    assert after.grids[0].to_dict()["solution"] is None
    assert not np.array_equal(after.draw(), shown[-1][0].pixels)


def test_a_hint_gives_no_digit_below_level_3_and_the_mode_can_change():
    tracker = Tracker("hint")
    for pixels in frames(4):
        tracked = tracker.track(pixels)
    record = tracked.grids[0].to_dict()
    assert (record["solution"], record["hint"]["placements"]) == (None, [])
    assert tracked.message.startswith("Look at")
    tracker.level = 3
    assert tracker.track(pixels).grids[0].hint.placements
    tracker.mode = "solve"
    assert answers(tracker.track(pixels)) == [SOLUTION]


@pytest.mark.parametrize(
    ("pose", "advice"),
    [
        (Pose(x=9), "Show a whole Sudoku"),
        (Pose(light=0.03), "More light"),
        (Pose(x=0.58), "whole grid"),
    ],
)
def test_advice(pose, advice):
    assert advice in followed(lambda _: pose, 4)[-1][1].message


def test_frames_may_change_size_or_be_tiny():
    tracker = Tracker()
    for pixels in (*frames(4), np.zeros((1, 1, 3), np.uint8), Image.new("L", (3, 900))):
        assert tracker.track(pixels).draw().shape[2] == 3
    assert answers(tracker.track(frames(1, (641, 479))[0])) == [SOLUTION]


def test_wrong_calls():
    with pytest.raises(ValueError, match="mode must be"):
        Tracker("play")
    with pytest.raises(InputError):
        Tracker().track(b"no picture")


def test_real_clips_are_solved_and_never_wrongly(data):
    for label in map(json.loads, (data / "video" / "labels.jsonl").read_text().splitlines()):
        tracker = Tracker()
        with Clip(str(data / "video" / label["file"])) as clip:
            found = [answers(tracker.track(f.pixels)) for f in clip if isinstance(f, Frame)]
        assert {each for frame in found for each in frame} == {
            solve(label["grids"][0]["givens"]).solution
        }
        assert np.mean(list(map(bool, found))) > 0.75

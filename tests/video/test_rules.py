"""A variant's rules over many frames, on made-up evidence."""

from dataclasses import replace

import numpy as np

from sudokulens.video import verdicts
from sudokulens.video.track import Track
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.locate.locator import LocatedGrid
from tests.boards import PUZZLE, SOLUTION, changed, printed
from tests.films import sheet
from tests.made_up_rules import EMPTY, broken_jigsaw, killer, observed, seen, swapped_sums

MESH, GREY = sheet().mesh, np.asarray(printed(mode="L"))


class Frame(Sighting):
    mesh = MESH


def followed(first, *later):
    track = Track(GREY, LocatedGrid(first.shape, MESH), Frame(None, first), True)
    assert all(track.add_observation(GREY, Frame(None, each)) for each in later)
    return track


def test_frames_that_each_miss_some_sums_make_a_whole_killer():
    cages = killer().cages
    names = [killer().shape.cell_name(cage.cells[0]) for cage in cages]
    blur = dict.fromkeys(range(1, 46), 1 / 45)
    views = [observed(seen(killer(), **dict.fromkeys(names[n::3], blur))) for n in range(3)]
    assert not followed(*[views[0]] * 3).is_solved
    assert followed(*views).reading.solution == SOLUTION


def test_what_a_finger_covers_has_no_vote():
    covered = observed(swapped_sums(), unseen=["r1c1", "r1c3"])
    track = followed(covered, covered, covered, covered, observed(seen(killer())))
    assert (track.reading.rules, track.reading.solution) == (killer().to_json(), SOLUTION)


def test_the_rules_are_seldom_searched_and_no_more_once_they_are_known(monkeypatch):
    searches, decide = [], verdicts.decide

    def counted(evidence, *arguments, **keywords):
        searches.append(bool(evidence.seen_rules))
        return decide(evidence, *arguments, **keywords)

    monkeypatch.setattr(verdicts, "decide", counted)
    assert followed(*[observed(swapped_sums())] * 30).reading.cause == "doubtful_rules"
    assert 4 < sum(searches) < 12
    searches.clear()
    written = observed(seen(killer()), changed(EMPTY, r5c5="1"), pen={"r5c5": 1})
    reading = followed(*[observed(seen(killer()))] * 10, *[written] * 3).reading
    assert (reading.solution, reading.entries[40], sum(searches)) == (SOLUTION, "1", 2)


def test_other_cages_are_another_puzzle():
    track = followed(*[observed(seen(killer()))] * 3)
    assert not track.add_observation(GREY, Frame(None, observed(seen(killer(1)))))


def test_an_answer_goes_when_its_sums_turn_out_to_be_others():
    track = followed(*[observed(seen(killer()))] * 3, *[observed(swapped_sums())] * 12)
    assert (track.reading.status, track.reading.solution) == ("uncertain", None)


def test_regions_end_an_ordinary_answer_but_not_in_a_single_frame():
    plain, jigsaw = observed(None, PUZZLE), observed(broken_jigsaw(), PUZZLE)
    assert followed(*[plain] * 6, jigsaw).is_solved
    assert followed(*[plain] * 6, *[jigsaw] * 4).reading.cause == "irregular_boxes"


def test_a_grid_that_is_cut_off_says_nothing_against_its_rules():
    cut_off = replace(observed(None, unseen=[f"r9c{n}" for n in range(1, 10)]), is_cut_off=True)
    assert followed(*[observed(seen(killer()))] * 3, *[cut_off] * 30).evidence.seen_rules

"""The floors that the figures on real pictures in docs/accuracy.md must not fall below."""

from collections import Counter
from functools import cache

import pytest

from benchmarks.real_pictures import FOLDERS, score_folder
from sudokulens import Reader

COUNTS = ("exact", "with clues told from entries", "solved")
# A little under the figures, since libraries' versions decode and resize pictures differently.
FLOORS = {
    "wicht-test": (39, 39, 39),
    "wicht-mixed-test": (35, 35, 38),
    "photos": (54, 52, 52),
    "screens": (35, 33, 27),
}


@cache
def counts_by_picture(folder):
    return dict(score_folder(folder, Reader()))


def pictures_with(fault, folder):
    return [name for name, counts in counts_by_picture(folder).items() if counts[fault]]


@pytest.mark.parametrize("name", FOLDERS)
def test_puzzles_are_read_and_solved(data, name):
    total = sum(counts_by_picture(data / "pictures" / name).values(), Counter())
    for count, floor in zip(COUNTS, FLOORS[name], strict=True):
        assert total[count] >= floor, count


@pytest.mark.parametrize("name", [*FOLDERS, "variants"])
def test_no_wrong_answer_is_vouched_for(data, name):
    assert pictures_with("silently wrong", data / "pictures" / name) == []


@pytest.mark.parametrize("name", ["photos", "screens"])
def test_no_grid_is_found_where_there_is_none(data, name):
    assert pictures_with("pictures without a grid", data / "pictures" / name)
    assert pictures_with("false grids", data / "pictures" / name) == []

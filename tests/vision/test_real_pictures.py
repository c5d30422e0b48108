"""The floors that the figures on real pictures in docs/accuracy.md must not fall below."""

from collections import Counter
from functools import cache

import pytest

from benchmarks import notes
from benchmarks.real_pictures import FOLDERS, score_folder
from sudokulens import Reader
from training.photos import photos

COUNTS = ("exact", "with clues told from entries", "solved")
# A little under the figures, since libraries' versions decode and resize pictures differently.
FLOORS = {
    "wicht-test": (39, 39, 39),
    "wicht-mixed-test": (36, 36, 38),
    "photos": (54, 54, 53),
    "screens": (36, 34, 29),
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


def test_variants_are_solved_by_their_own_rules(data):
    total = sum(counts_by_picture(data / "pictures" / "variants").values(), Counter())
    assert total["solved"] >= 12


@pytest.mark.parametrize("name", [*FOLDERS, "variants"])
def test_no_wrong_answer_is_vouched_for(data, name):
    assert pictures_with("silently wrong", data / "pictures" / name) == []


@pytest.mark.parametrize("name", ["photos", "screens", "variants"])
def test_no_grid_is_found_where_there_is_none(data, name):
    assert pictures_with("pictures without a grid", data / "pictures" / name)
    assert pictures_with("false grids", data / "pictures" / name) == []


def test_a_books_printed_solutions_with_bold_clues_are_no_finished_games(data):
    reader = Reader()
    files = sorted((data / "pictures" / "kubiesa-train").glob("*_1.jpg"))
    others = [each for file in files for each in reader.read(file) if not each.main]
    assert len(others) >= 10
    assert all(each.printed_solution for each in others)


def test_handwritten_notes_are_read_and_not_taken_for_entries(data):
    total = sum(map(notes.judge, photos(held_back=True)), Counter())
    assert total["not taken for digits"] >= 0.97 * total["cells with notes"] > 0
    assert total["read"] >= 0.7 * total["cells with notes"]

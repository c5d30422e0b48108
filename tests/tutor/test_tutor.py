import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

import sudokulens
from sudokulens import Puzzle
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.tutor.layout import bits
from tests.boards import PUZZLE, SECOND, SOLUTION, cell_box, changed, played
from tests.commands import records, run
from training.techniques_page import examples

EXAMPLES = examples()
EMPTY = "." * 81


def entries_of(givens, board):
    return "".join("." if clue != "." else digit for clue, digit in zip(givens, board, strict=True))


def stuck_at(name, with_marks=True):
    """The position in which this technique is the easiest."""
    givens, position = EXAMPLES[name]
    marks = {
        position.cell_name(cell): "".join(str(digit + 1) for digit in bits(position.options[cell]))
        for cell in bits(position.empty)
    }
    return Puzzle(givens, entries_of(givens, position.board()), marks if with_marks else None)


def test_each_level_tells_more():
    where, what, step = (sudokulens.hint(stuck_at("X-Wing"), level).hint for level in (1, 2, 3))
    assert (where.units, where.technique, where.cells) == (["row 2", "row 9"], None, [])
    assert (what.technique, what.cells) == ("X-Wing", ["r2c2", "r2c7", "r9c2", "r9c7"])
    assert where.eliminations == what.eliminations == []
    assert step.eliminations == [["r7c7", "9"]]


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("every", [False, True])
@pytest.mark.parametrize("name", ["Full House", "Naked Single", "XY-Wing", "BUG+1"])
def test_a_low_hint_names_no_symbol(name, every, level):
    """With letters for symbols, any leak stands out."""
    puzzle, letters = stuck_at(name, False), str.maketrans("123456789", "ÀÁÂÃÄÅÆÇÈ")
    boards = (text.translate(letters) for text in (puzzle.givens, puzzle.entries))
    result = sudokulens.hint(Puzzle(*boards, symbols="ÀÁÂÃÄÅÆÇÈ"), level, every=every).to_dict()
    assert result["hint"]
    for known in ("givens", "entries", "symbols"):
        del result[known]
    assert not re.search("[À-È]", json.dumps(result, ensure_ascii=False))


def test_a_wrong_entry_comes_first():
    result = sudokulens.hint(Puzzle(PUZZLE, changed(EMPTY, r1c2="8", r1c3="9")), 2)
    assert (result.mistakes, result.hint, result.steps) == (["r1c2"], None, [])
    assert "r1c2" in result.message


def test_without_marks_a_hint_runs_on_to_a_placement():
    puzzle = stuck_at("X-Wing", with_marks=False)
    result = sudokulens.hint(puzzle, 3)
    [[cell, digit]] = result.hint.placements
    assert sudokulens.solve(puzzle).solution[CLASSIC.cell_named(cell)] == digit
    assert result.hint.eliminations
    assert [bool(step.placements) for step in result.steps[-2:]] == [False, True]


def test_marks_count_only_where_every_empty_cell_has_them():
    puzzle = stuck_at("X-Wing")
    partly = replace(puzzle, marks=dict(list(puzzle.marks.items())[1:]))
    assert sudokulens.hint(partly, 3).hint == sudokulens.hint(stuck_at("X-Wing", False), 3).hint
    assert not sudokulens.hint(puzzle, 3).hint.placements


def test_full_marks_that_lost_the_right_digit_are_pointed_out_and_partial_ones_are_not():
    puzzle = stuck_at("X-Wing")
    right = sudokulens.solve(puzzle).solution[CLASSIC.cell_named("r7c7")]
    lost = {"r7c7": puzzle.marks["r7c7"].replace(right, "")}
    result = sudokulens.hint(replace(puzzle, marks=puzzle.marks | lost))
    assert (result.mistakes, result.hint) == (["r7c7"], None)
    assert sudokulens.hint(replace(puzzle, marks=lost)).mistakes == []


def test_marks_in_a_picture_count_only_if_they_were_surely_read():
    puzzle = stuck_at("Skyscraper")
    entries = {CLASSIC.cell_name(c): d for c, d in enumerate(puzzle.entries) if d != "."}
    [reading] = sudokulens.read(played(entries, marks=puzzle.marks, board=puzzle.givens))
    assert sudokulens.hint(reading, 3).hint == sudokulens.hint(puzzle, 3).hint
    assert sudokulens.hint(replace(reading, unsure_marks=["r1c2"]), 3).hint.placements


def test_following_the_hints_solves_the_puzzle():
    givens, entries = EXAMPLES["Alternating Chain"][0], EMPTY
    for _ in range(givens.count(".")):
        [[cell, digit]] = sudokulens.hint(Puzzle(givens, entries), 3).hint.placements
        entries = changed(entries, **{cell: digit})
    assert "Congratulations" in sudokulens.hint(Puzzle(givens, entries)).message
    assert "Congratulations" in sudokulens.explain(Puzzle(givens, entries)).message


@pytest.mark.parametrize("name", ["X-Wing", "x wing", "FISH", "Skyscraper, x-wings"])
def test_a_technique_can_be_left_out_by_any_of_its_names(name):
    assert sudokulens.hint(stuck_at("X-Wing"), 2, without=[name]).hint.technique != "X-Wing"


def test_leaving_a_technique_out_changes_the_steps_and_not_the_rating():
    usual, other = (sudokulens.explain(PUZZLE, without=w) for w in ([], ["hidden single"]))
    assert "Hidden Single" in {step.technique for step in usual.steps}
    assert "Hidden Single" not in {step.technique for step in other.steps}
    assert usual.rating == other.rating


@pytest.mark.parametrize("command", ["hint", "explain"])
def test_an_unknown_technique_is_a_wrong_call(command):
    result = run(command, PUZZLE, "--without", "Z-Wing")
    assert result.exit_code == 2
    assert "'Z-Wing' is not a technique" in result.stderr


def test_all_lists_several_techniques_easiest_first():
    [record] = records(run("hint", PUZZLE, "--all", "--level", 3, "--json"))
    names = [step["technique"] for step in record["grids"][0]["steps"]]
    assert names[0] == "Hidden Single"
    assert len(set(names)) > 3


@pytest.mark.parametrize("command", ["hint", "explain"])
@pytest.mark.parametrize(
    ("puzzle", "status"), [(EMPTY, "multiple"), (changed(PUZZLE, r1c2="7"), "unsolvable")]
)
def test_an_improper_puzzle_gets_its_reason_and_no_steps(command, puzzle, status):
    result = run(command, puzzle, "--json")
    [grid] = records(result)[0]["grids"]
    assert (result.exit_code, grid["status"], grid["steps"]) == (1, status, [])
    assert grid["reason"][:30] in run(command, puzzle).stdout


@pytest.mark.parametrize(
    ("name", "rating", "word"),
    [("XY-Wing", 4.2, "hard"), ("BUG+1", 5.6, "very hard")],
)
def test_the_rating_is_that_of_the_hardest_step(name, rating, word):
    explanation = sudokulens.explain(EXAMPLES[name][0])
    assert (explanation.hardest, explanation.rating, explanation.difficulty) == (name, rating, word)


def test_an_explanation_starts_from_the_right_entries():
    explanation = sudokulens.explain(Puzzle(PUZZLE, changed(EMPTY, r1c2="8", r1c3="9")))
    placed = dict(pair for step in explanation.steps for pair in step.placements)
    assert explanation.mistakes == ["r1c2"]
    assert (placed["r1c2"], "r1c3" in placed) == (SOLUTION[1], False)


def test_a_list_is_rated_a_line_each(tmp_path):
    (path := tmp_path / "list.txt").write_text("\n".join([PUZZLE, PUZZLE[1:], EMPTY, SECOND]))
    lines = run("explain", path, "--rating-only").stdout.splitlines()
    easy = sudokulens.explain(PUZZLE)
    assert lines[:3] == [
        f"{easy.rating}\t{easy.difficulty}\t{easy.hardest}\t{path}, line 1",
        f"error\t\t\t{path}, line 2",
        f"multiple\t\t\t{path}, line 3",
    ]
    assert len(lines) == 4


def test_the_terminal_shows_the_candidates_before_an_elimination():
    output = run("explain", EXAMPLES["Skyscraper"][0]).stdout
    assert re.search(r"\d-2 [^.]*\+\n\d+\. Skyscraper: ", output)
    assert output.index("its hardest technique is") < output.index("Singles: r")


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.seen = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.seen.append((tag, dict(attributes)))


def test_the_page_stands_alone_and_a_file_name_stays_text(tmp_path):
    givens = EXAMPLES["Skyscraper"][0]
    (path := tmp_path / "<img src=x>&.txt").write_text(givens)
    assert run("explain", path, "--html", tmp_path / "steps.html").exit_code == 0
    text = (tmp_path / "steps.html").read_text(encoding="utf-8")
    tags = Tags(text).seen
    assert "&lt;img src=x&gt;&amp;.txt" in text
    assert not [tag for tag, given in tags if tag == "script" or "src" in given]
    assert all(given.get("href", "#").startswith("#") for _, given in tags)
    assert [tag for tag, _ in tags].count("svg") == len(sudokulens.explain(givens).runs()) + 2
    assert {"strong", "weak", "gone"} <= {given.get("class") for _, given in tags}


def test_the_page_never_overwrites_its_input(tmp_path):
    (path := tmp_path / "puzzle.txt").write_text(PUZZLE)
    assert run("explain", path, "--html", path).exit_code == 2
    assert path.read_text() == PUZZLE


def test_a_hint_is_drawn_where_it_points_and_the_digit_only_at_level_3(tmp_path):
    played({"r1c3": "9"}).save(path := tmp_path / "game.png")
    [[cell, _]] = sudokulens.hint(sudokulens.read(path)[0], 3).hint.placements
    spreads = []
    for level in (1, 2, 3):
        assert run("hint", path, "--level", level, "-o", tmp_path / "hint.png").exit_code == 0
        inside = np.asarray(Image.open(tmp_path / "hint.png").crop(cell_box(cell, 12)))
        assert inside[..., 2].mean() < 240
        spreads.append(inside.reshape(-1, 3).std(axis=0).max())
    assert max(spreads[:2]) < 3 < 20 < spreads[2]


@pytest.mark.parametrize("command", ["hint", "explain"])
def test_a_mistake_exits_1(command):
    assert run(command, PUZZLE, "--fix", "r1c2=8e").exit_code == 1


def test_an_explanation_names_the_doubtful_entry_that_it_leaves_out():
    [reading] = sudokulens.read(played({"r1c2": "8", "r1c3": "9"}))
    explanation = sudokulens.explain(replace(reading, confidence=[0.95] * 81))
    assert (explanation.mistakes, explanation.uncertain) == ([], ["r1c2"])
    assert explanation.message == "The steps leave out the entries that are hard to read: r1c2."

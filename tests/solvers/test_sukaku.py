"""Puzzles whose pencil marks are clues, and marks that must never be taken for clues."""

import json
from dataclasses import replace
from random import Random

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.puzzle.board import puzzle_in, values_of
from sudokulens.puzzle.formats.writing import FORMATS, write
from sudokulens.puzzle.notes import RESTS_ON_MARKS
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers import engine, propagation
from tests.boards import PUZZLE, SOLUTION, changed
from tests.commands import records, run

EMPTY = "." * 81
NAMES = [CLASSIC.cell_name(cell) for cell in range(81)]


def marks_with(extras, seed):
    """The solution's digit in each cell, and so many others."""
    random = Random(seed)
    return {
        name: "".join(sorted([digit, *random.sample([d for d in "123456789" if d != digit], n)]))
        for name, digit in zip(NAMES, SOLUTION, strict=True)
        for n in [random.choice(extras)]
    }


def as_line(marks):
    return "".join(d if d in marks[name] else "." for name in NAMES for d in "123456789")


def as_grid(marks):
    return "\n".join(" ".join(marks[name] for name in NAMES[r : r + 9]) for r in range(0, 81, 9))


MARKS = marks_with([1, 2], 0)
SUKAKU = as_line(MARKS)
DAMAGED = changed(PUZZLE, r1c1=".", r1c6=".", r2c2=".", r2c3=".")
NOTES = {name: MARKS[name] for name, clue in zip(NAMES, DAMAGED, strict=True) if clue == "."}


@pytest.fixture(params=["native", "python"])
def either_solver(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(engine, "native", None)
    elif not engine.native:
        pytest.skip("The native solver isn't built.")


@pytest.mark.parametrize("written", [as_line, as_grid])
@pytest.mark.parametrize("extras", [[1, 2], [0, 1, 2, 3], [0, 1, 1, 1, 2, 8]])
def test_a_sukaku_is_solved_with_its_marks(either_solver, written, extras):
    result = sudokulens.solve(written(marks_with(extras, 0)))
    assert (result.solution, result.marks_are_clues) == (SOLUTION, True)
    assert RESTS_ON_MARKS in " ".join(str(result).split())


def test_the_count_is_that_of_the_digits_solutions_which_fit_the_marks(either_solver):
    rows = ["1234", "3412", "2143", "4321"]
    boards = [""]
    for cell in range(16):
        peers = [peer for peer in Puzzle("".join(rows)).all_rules.peers[cell] if peer < cell]
        boards = [b + d for b in boards for d in "1234" if all(b[peer] != d for peer in peers)]
    counts = set()
    for seed in range(30):
        random = Random(seed)
        held = ["".join(random.sample("1234", random.choice([2, 3, 4]))) for _ in range(16)]
        marks = {f"r{cell // 4 + 1}c{cell % 4 + 1}": each for cell, each in enumerate(held)}
        count = sum(all(map(str.__contains__, held, board)) for board in boards)
        puzzle = Puzzle("." * 16, marks=marks)
        assert engine.tally(puzzle, 1000)[1] == count
        assert (
            sudokulens.solve(puzzle).status == ["unsolvable", "solved", "multiple"][min(count, 2)]
        )
        counts.add(min(count, 2))
    assert counts == {0, 1, 2}


@pytest.mark.skipif(not engine.native, reason="The native solver isn't built.")
def test_the_core_makes_the_same_guesses_and_refuses_masks_that_do_not_fit():
    rules, clues = Puzzle(EMPTY).all_rules, values_of(EMPTY, "123456789")
    allowed = engine.marks_as_clues(Puzzle(EMPTY, marks=marks_with([4, 5], 1)))
    for masks in (allowed, [0, *allowed[1:]]):
        options = {"limit": 5, "budget": 200, "allowed": masks}
        assert engine.search(rules, clues, **options) == propagation.search(rules, clues, **options)
    with pytest.raises(ValueError, match="don't fit"):
        engine.search(rules, clues, allowed=allowed[1:])


def test_wrong_marks_change_nothing_where_the_digits_have_one_solution(either_solver):
    puzzle = Puzzle(PUZZLE, marks=dict.fromkeys(NAMES, "12"), marks_are_clues=True)
    assert sudokulens.solve(puzzle) == sudokulens.solve(PUZZLE)
    assert engine.tally(puzzle, 9) == (SOLUTION, 1)


def test_marks_that_miss_a_cell_or_rule_nothing_out_are_no_clues():
    plain = sudokulens.solve(DAMAGED)
    assert plain.status == "multiple"
    for marks in (dict(list(NOTES.items())[1:]), dict.fromkeys(NOTES, "123456789")):
        assert sudokulens.solve(Puzzle(DAMAGED, marks=marks)) == plain


def test_the_answer_to_a_damaged_puzzle_says_that_it_rests_on_the_marks():
    line = json.dumps({"givens": DAMAGED, "marks": NOTES})
    result = run("solve", line)
    assert (result.exit_code, RESTS_ON_MARKS in result.stdout) == (0, True)
    assert RESTS_ON_MARKS in run("solve", "-", input=f"{line}\n{line}\n").stderr
    assert RESTS_ON_MARKS in sudokulens.check(line).message
    assert sudokulens.solve_many([line, SUKAKU]) == [None, SOLUTION]


def test_marks_from_a_picture_are_never_clues():
    [typed] = sudokulens.read(json.dumps({"givens": DAMAGED}).encode())
    seen = replace(typed, marks=NOTES, corners=[[0, 0], [9, 0], [9, 9], [0, 9]])
    without_the_key = {k: v for k, v in seen.to_dict().items() if k != "marks_are_clues"}
    texts = json.dumps(seen.to_dict()), json.dumps(without_the_key), write(puzzle_in(seen), "json")
    assert {sudokulens.solve(each).status for each in (seen, *texts)} == {"multiple"}
    assert engine.tally(puzzle_in(seen))[1] == 2
    assert engine.only_solution(Puzzle(DAMAGED, marks=NOTES)) is None
    with pytest.raises(TypeError, match="marks_are_clues"):
        Puzzle(DAMAGED, marks_are_clues="no")


def test_the_commands_take_a_sukaku_and_its_json_reads_back():
    solved = run("solve", SUKAKU, "--json", "--count", 5)
    [grid] = records(solved)[0]["grids"]
    assert (grid["solution"], grid["count"], grid["marks_are_clues"]) == (SOLUTION, 1, True)
    for text in (solved.stdout, run("read", SUKAKU).stdout):
        assert run("solve", "-", input=text).stdout == SOLUTION + "\n"
    checked = run("check", SUKAKU, "--json", "--fix", "r1c1=7", "--fix", "r1c2=2")
    assert records(checked)[0]["grids"][0]["mistakes"] == ["r1c2"]
    assert "takes only ordinary" in run("solve", SUKAKU, "--solver", "backtracking").stderr


def test_a_format_keeps_a_sukakus_marks_or_refuses_it():
    puzzle, refused = Puzzle(EMPTY, marks=MARKS, marks_are_clues=True), set()
    for name, form in FORMATS.items():
        try:
            text = form.opening + write(puzzle, name) + "\n" + form.closing
        except InputError:
            refused.add(name)
        else:
            assert sudokulens.solve(text).solution == SOLUTION, name
    assert {"sdm", "grid", "csv"} <= refused
    assert not refused & {"line", "json", "sukaku", "pencilmarks", "hodoku", "fpuzzles"}

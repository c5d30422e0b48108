from dataclasses import replace
from itertools import islice

import pytest

import sudokulens
from benchmarks.hodoku_library import library_case
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import shape_of
from sudokulens.tutor import walk
from sudokulens.tutor.ladder import LADDER, OTHER_NAMES, fit_for
from sudokulens.tutor.layout import bits
from sudokulens.tutor.telling import step_of
from tests.proofs import Board
from training import techniques_page
from training.synthetic.dice import Dice
from training.synthetic.puzzles import proper_puzzle

EXAMPLES = techniques_page.examples()
BY_NAME = {technique.name: technique for technique in LADDER}


def board_of(position):
    candidates = [(position.cell_name(c), position.symbol(c)) for c in bits(position.candidates)]
    givens = "".join(s if position.clues >> c & 1 else "." for c, s in enumerate(position.board()))
    return Board(position.layout.rules, position.symbols, position.board(), candidates, givens)


def example(name):
    position = EXAMPLES[name][1]
    return board_of(position), step_of(walk.best_move(BY_NAME[name], position))


@pytest.mark.parametrize("name", BY_NAME)
def test_each_finding_is_justified_by_its_pattern_alone(name):
    technique, checked = BY_NAME[name], 0
    for _, position in EXAMPLES.values():
        if not fit_for(position.layout, [technique]):
            continue
        board = board_of(position)
        for finding in islice(
            technique.find(position), 4 if position.layout.rules.is_ordinary else 1
        ):
            step = step_of(walk.Move(technique, finding, position))
            assert board.justifies(step), step.text
            checked += 1
    assert checked


@pytest.mark.parametrize("name", ["X-Wing", "XY-Wing", "Unique Rectangle", "Forcing Net"])
def test_the_judge_refuses_a_pattern_with_a_part_missing_or_a_result_too_many(name):
    board, step = example(name)
    assert board.justifies(step)
    assert not board.justifies(replace(step, sets=step.sets[2:], deadly=step.deadly[1:]))
    assert not board.justifies(replace(step, sets=[step.sets[0][1:], *step.sets[1:]]))
    solution = sudokulens.solve(EXAMPLES[name][0]).solution
    right = [(c, s) for c, s in board.candidates if solution[int(c[1]) * 9 + int(c[3]) - 10] == s]
    assert not any(board.justifies(replace(step, eliminations=[each])) for each in right)


@pytest.mark.parametrize("name", BY_NAME)
def test_a_step_names_the_cells_that_it_changes(name):
    _, step = example(name)
    assert all(cell in step.text for cell, _ in step.placements + step.eliminations)


@pytest.mark.parametrize(
    ("box", "seeds", "clues"),
    [
        ((2, 2), 2, 0),
        ((2, 3), 12, 0),
        ((2, 4), 8, 0),
        ((3, 3), 25, 0),
        ((3, 4), 3, 0),
        ((4, 4), 1, 108),
    ],
)
def test_a_walk_through_is_justified_step_by_step_and_ends_in_the_solution(box, seeds, clues):
    shape = shape_of(*box)
    symbols = SYMBOLS[: shape.size]
    for seed in range(seeds):
        givens, solution = (text_of(v, symbols) for v in proper_puzzle(Dice(seed), shape, clues))
        board, digits = Board(ordinary(shape), symbols, givens), list(givens)
        for step in sudokulens.explain(sudokulens.Puzzle(givens, box=box)).steps:
            assert step.technique == "guess" or board.justifies(step), step.text
            board.play(step)
            for cell, symbol in step.placements:
                digits[shape.cell_named(cell)] = symbol
        assert "".join(digits) == solution


def test_a_walk_through_leaves_out_steps_and_the_rest_still_hold():
    givens, position = EXAMPLES["Forcing Net"]
    start = position.of(position.layout.rules, position.symbols, givens)
    board, steps = board_of(start), sudokulens.explain(givens).steps
    assert len(steps) < len(list(walk.walk(start, LADDER, 0)))
    for step in steps:
        assert board.justifies(step), step.text
        board.play(step)
    assert not board.candidates


def test_the_shortest_chain_is_taken():
    technique, position = BY_NAME["Alternating Chain"], EXAMPLES["Alternating Chain"][1]
    lengths = [len(finding.truths) for finding in technique.find(position)]
    assert len(walk.best_move(technique, position).finding.truths) == min(lengths) < max(lengths)


def test_once_the_budget_is_spent_it_guesses(monkeypatch):
    monkeypatch.setattr(walk, "_COSTLY_STEPS_TIMES_CELLS", 81)
    explanation = sudokulens.explain(EXAMPLES["Forcing Net"][0])
    assert explanation.hardest == "guess"
    assert any("this is a guess" in step.text for step in explanation.steps)


def test_the_page_of_techniques_is_up_to_date():
    assert set(OTHER_NAMES) <= set(BY_NAME)
    for path, content in techniques_page.files():
        assert path.read_text(encoding="utf-8") == content, "python -m training.techniques_page"


def test_it_finds_the_cases_of_the_regression_library(data):
    text = (data / "puzzles" / "hodoku-reglib" / "reglib-1.3.txt").read_text("latin-1")
    cases = [line for line in text.splitlines() if line.startswith(":")][::3]
    found = [found for _, found, _ in map(library_case, cases) if found is not None]
    assert len(found) > 250
    assert found.count(False) <= 1

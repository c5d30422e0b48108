"""Checks, hints and walk-throughs under other rules, on puzzles of our own making."""

import json
import pickle
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import sudokulens
from sudokulens import Puzzle
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.shape import CLASSIC, SAMURAI, shape_of
from sudokulens.tutor import walk
from sudokulens.tutor.ladder import LADDER, fit_for
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.telling import step_of
from tests.boards import changed
from tests.proofs import Board
from tests.tutor.test_techniques import BY_NAME, EXAMPLES, board_of, example
from training.variant_puzzles import variant_puzzle

EMPTY = "." * 81
SMALL = shape_of(2, 3)
CASES = [
    (("killer",), CLASSIC, 0, 4),
    (("killer",), SMALL, 0, 4),
    (("killer", "jigsaw", "diagonal"), SMALL, 0, 3),
    (("killer",), shape_of(3, 4), 45, 1),
    (("killer",), SAMURAI, 70, 1),
    (("some cages",), CLASSIC, 20, 3),
    (("jigsaw",), CLASSIC, 23, 4),
    (("jigsaw",), SMALL, 0, 6),
    (("diagonal",), CLASSIC, 22, 3),
    (("windows",), CLASSIC, 20, 3),
    (("jigsaw", "diagonal", "windows"), CLASSIC, 22, 2),
    ((), SAMURAI, 115, 1),
]
made = cache(variant_puzzle)


def killer():
    return made(0, ("killer",), CLASSIC, 0)


def played(puzzle, **entries):
    return Puzzle(puzzle.givens, changed(EMPTY, **entries), rules=puzzle.rules)


@pytest.mark.parametrize(("kinds", "shape", "clues", "seeds"), CASES)
def test_a_walk_through_is_justified_step_by_step_without_a_guess(kinds, shape, clues, seeds):
    for seed in range(seeds):
        puzzle = made(seed, kinds, shape, clues)
        board = Board(puzzle.all_rules, puzzle.symbols, puzzle.givens)
        for step in sudokulens.explain(puzzle).steps:
            assert board.justifies(step), step.text
            assert puzzle.all_rules.cells_in(step.units)
            board.play(step)
        digits = "".join(board.filled[shape.cell_name(cell)] for cell in range(shape.cell_count))
        assert digits == sudokulens.solve(puzzle).solution


@pytest.mark.parametrize(("kinds", "shape", "clues"), [case[:3] for case in CASES])
def test_no_technique_contradicts_the_solution_where_an_easier_one_applies(kinds, shape, clues):
    puzzle, found = made(0, kinds, shape, clues), set()
    rules, symbols = puzzle.all_rules, puzzle.symbols
    solution = Position.of(rules, symbols, sudokulens.solve(puzzle).solution).placed
    moves = list(walk.walk(Position.of(rules, symbols, puzzle.givens), LADDER, solution))
    for position in (moves[len(moves) * tenths // 10].position for tenths in (4, 7)):
        for technique in fit_for(position.layout, LADDER):
            if technique.name == "ALS-XY-Wing":  # It is slow where many cells are open.
                continue
            for finding in islice(technique.find(position), 20):
                assert not finding.targets & solution & position.candidates, technique.name
                assert not finding.placed & ~solution, technique.name
                found.add(technique.name)
    assert len(found) > 5


@pytest.mark.parametrize("name", ["Single Outie", "Innies", "Cage Combinations", "Killer Net"])
def test_the_judge_refuses_a_sum_that_is_missing_or_does_not_follow(name):
    board, step = example(name)
    first, *others = step.sums
    assert board.justifies(step)
    assert not board.justifies(replace(step, sums=[]))
    for change in ({"total": first["total"] + 1}, {"cages": first["cages"][1:]}):
        assert not board.justifies(replace(step, sums=[first | change, *others]))


def test_the_judge_refuses_leftovers_that_are_missing_or_do_not_follow():
    board, step = example("Law of Leftovers")
    [law] = step.leftovers
    assert not board.justifies(replace(step, leftovers=[]))
    assert not board.justifies(replace(step, leftovers=[law | {"innies": law["innies"][1:]}]))


@pytest.mark.parametrize("name", [t.name for t in LADDER if t.family in ("cages", "rule of 45")])
def test_the_judge_refuses_to_remove_a_right_digit_by_a_sum(name):
    board, step = example(name)
    givens, position = EXAMPLES[name]
    solution = sudokulens.solve(Puzzle(givens, rules=position.layout.rules)).solution
    for cell in step.cells:
        right = [cell, solution[CLASSIC.cell_named(cell)]]
        assert not board.justifies(replace(step, placements=[], eliminations=[right]))


@pytest.mark.parametrize("name", [t.name for t in LADDER if t.family == "uniqueness"])
def test_a_cage_on_a_uniqueness_pattern_turns_it_off(name):
    position = EXAMPLES[name][1]
    deadly = walk.best_move(BY_NAME[name], position).finding.deadly
    cells, filled = position.layout.cells_of(deadly), position.layout.cells_of(position.placed)

    def patterns_with_a_cage_on(cell):
        layout = Position.of(checked(CLASSIC, cages=[(None, [cell])]), "123456789", EMPTY).layout
        return [each.deadly for each in BY_NAME[name].find(replace(position, layout=layout))]

    assert deadly in patterns_with_a_cage_on(next(bits(filled)))
    assert not any(deadly in patterns_with_a_cage_on(cell) for cell in bits(cells))


@pytest.mark.parametrize(
    ("rules", "cells", "is_deadly"),
    [
        (checked(CLASSIC), "r1c2 r1c4 r3c2 r3c4", True),
        (checked(CLASSIC, diagonals=["main"]), "r1c2 r1c4 r3c2 r3c4", True),
        (checked(CLASSIC, diagonals=["main"]), "r1c1 r1c4 r3c1 r3c4", False),
        (checked(CLASSIC, windows=True), "r1c2 r1c4 r3c2 r3c4", False),
        (checked(SAMURAI), "r7c1 r7c4 r8c1 r8c4", True),
        (checked(SAMURAI), "r7c1 r7c7 r8c1 r8c7", False),  # The middle board's rows have one each.
        (checked(SAMURAI), "r1c7 r1c8 r7c7 r7c8", False),
    ],
)
def test_a_rectangle_is_deadly_only_if_a_swap_keeps_every_house(rules, cells, is_deadly):
    start = Position.of(rules, "123456789", "." * rules.shape.cell_count)
    floor = union(1 << rules.shape.cell_named(name) for name in cells.split()[:3])
    position = start.after(0, start.layout.digits_at(0b111111100, floor))
    assert bool(BY_NAME["Unique Rectangle"].find(position)) == is_deadly


def test_a_cage_gives_peers_but_no_hidden_single():
    rules = checked(CLASSIC, cages=[(None, [2, 3, 12])])
    position = Position.of(rules, "123456789", changed(EMPTY, r1c9="5"))
    assert not list(BY_NAME["Hidden Single"].find(position))
    position = Position.of(rules, "123456789", changed(EMPTY, r1c3="5"))
    assert ("r2c4", "5") not in board_of(position).candidates


@pytest.mark.parametrize(
    ("rules", "cell", "words"),
    [
        (checked(CLASSIC, diagonals=["main"]), "r1c1", "row, column, box and diagonal"),
        (checked(CLASSIC, diagonals=["main"]), "r1c2", "row, column and box"),
        (checked(CLASSIC, cages=[(None, [0, 1])]), "r1c1", "row, column, box and cage"),
        (checked(SAMURAI), "r7c7", "rows, columns and box"),
    ],
)
def test_a_naked_single_names_the_groups_of_its_cell(rules, cell, words):
    board = ["."] * rules.shape.cell_count
    board[rules.shape.cell_named(cell) + 1] = "9"
    start = Position.of(rules, "123456789", "".join(board))
    position = start.after(
        0, start.layout.digits_at(0b111111110, 1 << rules.shape.cell_named(cell))
    )
    assert f"its {words} hold" in step_of(walk.best_move(BY_NAME["Naked Single"], position)).text


def test_following_the_hints_solves_a_killer_and_each_hint_is_justified():
    puzzle = made(1, ("killer",), SMALL, 0)
    entries = ["."] * SMALL.cell_count
    for _ in range(puzzle.givens.count(".")):
        now = Puzzle(puzzle.givens, "".join(entries), rules=puzzle.rules)
        result = sudokulens.hint(now, 3)
        board = Board(now.all_rules, now.symbols, digits_of(now), givens=now.givens)
        for step in result.steps:
            assert board.justifies(step), step.text
            board.play(step)
        [[cell, digit]] = result.hint.placements
        entries[SMALL.cell_named(cell)] = digit
    assert sudokulens.check(Puzzle(puzzle.givens, "".join(entries), rules=puzzle.rules)).complete


def test_a_killers_hint_keeps_its_sums_for_level_3_and_passes_between_processes():
    low, full = (sudokulens.hint(killer(), level) for level in (2, 3))
    assert low.hint.sums == [] != full.hint.sums
    assert json.loads(json.dumps(full.to_dict()))["hint"]["sums"] == full.hint.sums
    assert pickle.loads(pickle.dumps(full)) == full


def test_a_family_for_killers_can_be_left_out():
    usual, other = (sudokulens.explain(killer(), without=w) for w in ([], ["rule of 45"]))
    families = [
        {BY_NAME[s.technique].family for s in each.steps if s.technique in BY_NAME}
        for each in (usual, other)
    ]
    assert "rule of 45" in families[0] - families[1]


@pytest.mark.parametrize("kind", ["killer", "jigsaw", "diagonal", "windows"])
def test_the_mistakes_are_the_entries_that_differ_from_the_variants_solution(kind):
    puzzle = made(0, (kind,), CLASSIC, 0 if kind == "killer" else 23)
    solution = sudokulens.solve(puzzle).solution
    wrong, right = [cell for cell in range(81) if puzzle.givens[cell] == "."][:2]
    names = CLASSIC.cell_name(wrong), CLASSIC.cell_name(right)
    entries = {names[0]: str(int(solution[wrong]) % 9 + 1), names[1]: solution[right]}
    assert sudokulens.check(played(puzzle, **entries)).mistakes == [names[0]]
    assert sudokulens.hint(played(puzzle, **entries)).mistakes == [names[0]]


@pytest.mark.parametrize(
    ("entries", "mistakes", "conflicts"),
    [
        ({"r1c3": "9"}, ["r1c3"], []),  # No combination has it.
        ({"r1c3": "1", "r1c4": "2", "r2c4": "4"}, [], [["r1c3", "r1c4", "r2c4"]]),  # a short sum
        ({"r1c3": "2", "r2c4": "2"}, [], [["r1c3", "r2c4"]]),  # a repeat in the cage alone
        ({"r1c3": "1", "r1c4": "2", "r2c9": "7"}, [], [["r1c3", "r1c4", "r2c9"]]),
        ({"r1c3": "1", "r1c4": "2", "r2c4": "7"}, [], []),
    ],
)
def test_with_several_solutions_a_cage_judges_the_entries(entries, mistakes, conflicts):
    puzzle = Puzzle(EMPTY, rules=checked(CLASSIC, cages=[(10, [2, 3, 12])]))
    result = sudokulens.check(played(puzzle, **entries))
    assert (result.status, result.mistakes, result.conflicts) == ("multiple", mistakes, conflicts)


def test_a_full_board_that_breaks_only_a_diagonal_is_not_complete():
    board = sudokulens.solve(killer()).solution
    assert sudokulens.check(Puzzle(EMPTY, board)).complete
    result = sudokulens.check(Puzzle(EMPTY, board, rules="diagonal"))
    assert result.conflicts
    assert not result.complete

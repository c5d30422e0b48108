"""The solver under other rules, judged by a plain count that shares no code with it."""

import json
from dataclasses import replace
from random import Random

import pytest

import sudokulens
from benchmarks.rule_sets import filled_houses, random_cages, random_puzzle
from sudokulens import Puzzle
from sudokulens.puzzle.board import values_of
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import CLASSIC, SAMURAI, shape_of
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers import engine, propagation
from sudokulens.solvers.sums import Kind, sums_of
from tests.boards import PUZZLE, SOLUTION, changed

SMALL = [shape_of(2, 2), shape_of(2, 3), shape_of(3, 2)]
EMPTY = "." * 81


def plain_count(puzzle, limit):
    rules, board = puzzle.all_rules, values_of(puzzle.givens, puzzle.symbols)

    def fits(cell):
        if any(board[peer] == board[cell] for peer in rules.peers[cell]):
            return False
        total, cells = rules.cage_of.get(cell, (None, ()))
        held = [board[each] for each in cells]
        return total is None or (sum(held) == total if all(held) else sum(held) < total)

    def count(empty):
        if not empty:
            return 1
        found = 0
        for board[empty[0]] in range(1, puzzle.size + 1):
            found += count(empty[1:]) if found < limit and fits(empty[0]) else 0
        board[empty[0]] = 0
        return found

    if not all(fits(cell) for cell, value in enumerate(board) if value):
        return 0
    return min(limit, count([cell for cell, value in enumerate(board) if not value]))


def test_counts_agree_with_a_plain_search():
    puzzles = [random_puzzle(seed, SMALL) for seed in range(70)]
    counts = [engine.tally(puzzle, 5)[1] for puzzle in puzzles]
    assert counts == [plain_count(puzzle, 5) for puzzle in puzzles]
    assert {0, 1, 2, 5} <= set(counts)


@pytest.mark.parametrize("shape", [CLASSIC, SAMURAI, shape_of(3, 4)])
def test_the_implied_sums_hold_in_the_solution_that_made_the_cages(shape):
    dice = Random(1)
    houses, solution = filled_houses(dice, shape)
    implied = []
    for _ in range(5):
        cages = checked(shape, cages=random_cages(dice, shape, solution)).cages
        implied += sums_of(replace(houses, cages=cages))[len(cages) :]
    assert {each.kind for each in implied} == {Kind.DIFFERENT, Kind.ANY}
    for each in implied:
        held = [solution[cell] for cell in each.cells]
        assert sum(held[: each.added]) - sum(held[each.added :]) == each.total
        assert each.kind == Kind.ANY or len(set(held)) == len(held)


def test_a_jigsaw_is_not_solved_by_its_boxes():
    regions = list("".join(str(row // 3 * 3 + column // 3) for row, column in CLASSIC.places))
    regions[2], regions[3] = regions[3], regions[2]
    jigsaw = Puzzle(PUZZLE, rules={"regions": "".join(regions)})
    assert sudokulens.solve(jigsaw).status == "unsolvable"
    assert engine.tally(jigsaw) == (None, 0)


def open_without(names):
    """Clues with one solution under these rules, and several without them."""
    rules = StatedRules.parse(names).applied_to(ordinary(CLASSIC))
    clues = list(engine.search(rules, [0] * 81, limit=1).solutions[0])
    solution = "".join(map(str, clues))
    for cell in range(81):
        clue, clues[cell] = clues[cell], 0
        clues[cell] = 0 if engine.search(rules, clues).only_solution else clue
    return "".join(map(str, clues)), solution


@pytest.mark.parametrize("names", ["diagonal", "windows", "diagonal,windows"])
def test_the_rule_that_would_settle_open_clues_is_named(names):
    clues, solution = open_without(names)
    result = sudokulens.solve(clues)
    assert (result.status, result.solution, result.suggested_rules) == ("multiple", None, names)
    assert result.reason.endswith(f"add --rules {names}.")
    assert sudokulens.solve(Puzzle(clues, rules=names)).solution == solution


def test_no_rule_is_suggested_that_leaves_the_clues_open():
    result = sudokulens.solve(EMPTY)
    assert result.suggested_rules is None
    assert "--rules" not in result.reason


def cage(total, *cells):
    return {"sum": total, "cells": list(cells)}


@pytest.mark.parametrize(
    ("givens", "rules", "reason"),
    [
        (
            changed(EMPTY, r1c1="4", r9c9="4"),
            "diagonal",
            "The clue 4 is repeated in the falling diagonal, at r1c1 and r9c9.",
        ),
        (
            changed(EMPTY, r3c3="4", r4c4="4"),
            {"cages": [cage(None, "r3c3", "r3c4", "r4c4")]},
            "The clue 4 is repeated in the cage at r3c3, at r3c3 and r4c4.",
        ),
        (
            changed(EMPTY, r1c1="2"),
            {"cages": [cage(4, "r1c1", "r1c2")]},
            "With what stands in r1c1, the 4 cage at r1c1 can't make its sum.",
        ),
        (
            EMPTY,
            {"cages": [cage(3, "r1c1", "r1c2"), cage(4, "r1c3", "r1c4")]},
            "No solution fits these cages, whatever the clues.",
        ),
    ],
)
def test_what_breaks_a_rule_is_named(givens, rules, reason):
    result = sudokulens.solve(Puzzle(givens, rules=rules))
    assert (result.status, result.reason) == ("unsolvable", reason)


def test_a_killer_that_spends_its_budget_times_out(monkeypatch):
    monkeypatch.setattr(engine, "_NATIVE_GUESSES_TIMES_CELLS", 0)
    monkeypatch.setattr(engine, "_PYTHON_GUESSES_TIMES_CELLS", 0)
    assert sudokulens.solve(Puzzle(EMPTY, rules={"cages": [cage(9, "r1c1")]})).status == "timeout"


def test_cages_that_the_solution_breaks_leave_none():
    right = int(SOLUTION[1]) + int(SOLUTION[2])
    for total, status in ((right, "solved"), (right + 1, "unsolvable")):
        killer = Puzzle(PUZZLE, rules={"cages": [cage(total, "r1c2", "r1c3")]})
        assert sudokulens.solve(killer).status == status


@pytest.mark.parametrize("name", ["jigsaw-x-andoku", "windoku-andoku", "killer-wikunia"])
def test_published_variants(data, name):
    lines = (data / "puzzles" / "variants" / f"{name}.jsonl").read_text().splitlines()
    for row in map(json.loads, lines[:20]):
        puzzle = Puzzle(row["givens"], rules=row["rules"])
        assert sudokulens.solve(puzzle).solution == row["solution"]
        found = propagation.search(
            puzzle.all_rules, values_of(row["givens"], "123456789"), budget=99
        )
        assert "".join(map(str, found.only_solution)) == row["solution"]

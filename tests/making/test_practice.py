import json
from random import Random

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.api.practice import judge_move, practice
from sudokulens.making.practice import position_of
from sudokulens.making.shuffling import is_symmetric, shuffled
from sudokulens.making.stock_rows import technique_rows
from sudokulens.puzzle.shape import shape_of
from sudokulens.tutor.ladder import LADDER, PLACES
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import every_move, walk
from training.variant_puzzles import variant_puzzle


def marks_by_truth(game):
    """Return the game's marks as pairs: those that are right, and those that are not."""
    solution = sudokulens.solve(game).solution
    pairs = [(name, symbol) for name, symbols in game.marks.items() for symbol in symbols]
    right = [pair for pair in pairs if solution[game.shape.cell_named(pair[0])] == pair[1]]
    return right, [pair for pair in pairs if pair not in right]


@pytest.mark.parametrize("name", [technique.name for technique in LADDER])
def test_every_technique_can_be_practised_and_its_own_step_is_accepted(name):
    given = practice(name, seed=1)
    game, step = given.puzzle, given.step
    right, _ = marks_by_truth(game)
    assert len(right) == len(game.marks) == given.position.board().count(".")
    judged = judge_move(game, name, step.placements, step.eliminations)
    assert (judged.outcome, judged.step.technique, judged.mistakes) == ("technique", name, [])


@pytest.mark.parametrize("name", ["Naked Single", "Claiming", "X-Wing", "XY-Wing", "Innies"])
def test_nothing_easier_applies_in_the_position(name):
    position = position_of(practice(name, seed=2).puzzle)
    assert next(walk(position, LADDER, 0)).technique.name == name


def test_a_seed_gives_one_position_under_any_of_the_names():
    assert practice("y wing", 3) == practice("XY-Wing", 3) != practice("XY-Wing", 4)
    assert json.loads(json.dumps(practice("y wing", 3).to_dict()))["technique"] == "XY-Wing"


@pytest.mark.parametrize("name", ["Pointing", "X-Wing", "XY-Chain"])
def test_each_mark_is_judged_by_the_solution_and_by_every_instance(name):
    game = practice(name, seed=5).puzzle
    steps = map(step_of, every_move(position_of(game), [LADDER[PLACES[name]]]))
    by_technique = {tuple(pair) for step in steps for pair in step.eliminations}
    right, false = marks_by_truth(game)
    for pair in false:
        expected = "technique" if pair in by_technique else "other"
        assert judge_move(game, name, eliminations=[pair]).outcome == expected
        assert judge_move(game, name, placements=[pair]).mistakes == [pair[0]]
    for pair in right:
        assert judge_move(game, name, eliminations=[pair]).outcome == "wrong"
        assert judge_move(game, name, placements=[pair]).outcome in ("technique", "other")


def test_part_of_a_result_is_accepted_and_the_rest_is_named():
    given = next(
        p for seed in range(20) if (p := practice("Naked Pair", seed)).step.eliminations[1:]
    )
    first = given.step.eliminations[0]
    judged = judge_move(given.puzzle, "Naked Pair", eliminations=[first])
    assert judged.outcome == "technique"
    assert sorted([first, *judged.missed]) == sorted(judged.step.eliminations)
    assert all(cell in judged.message for cell, _ in judged.missed)


def test_the_digit_that_a_removal_leaves_counts_for_the_technique():
    def left_by(given):
        moves = every_move(given.position, [LADDER[PLACES["XY-Wing"]]])
        return step_of(next(walk(moves[0].outcome, LADDER, 0))).placements

    given = next(p for seed in range(20) if left_by(p := practice("XY-Wing", seed)))
    assert judge_move(given.puzzle, "XY-Wing", left_by(given)).outcome == "technique"


def test_marks_that_go_with_a_placement_are_not_blamed():
    given = practice("Hidden Single", seed=1)
    [(cell, _)] = given.step.placements
    cleared = [(cell, symbol) for symbol in given.puzzle.marks[cell]]
    judged = judge_move(given.puzzle, "Hidden Single", given.step.placements, cleared)
    assert judged.outcome == "technique"


def test_an_earlier_mistake_is_not_held_against_a_right_move():
    given = practice("X-Wing", seed=1)
    game, step = given.puzzle, given.step
    cell, symbol = step.eliminations[0]
    spoilt = Puzzle(game.givens, game.entries, game.marks | {cell: symbol})
    assert judge_move(spoilt, "X-Wing", [], [(cell, symbol)]).outcome == "technique"


def test_bad_input_is_refused():
    game = practice("X-Wing", seed=1).puzzle
    assert judge_move(game, "X-Wing").outcome == "none"
    for name in ("guess", "Z-Wing"):
        with pytest.raises(InputError, match="technique"):
            practice(name)
    for pair in (("r0c1", "1"), ("r1c1", "12"), ("r1c1", "")):
        with pytest.raises(InputError):
            judge_move(game, "X-Wing", [pair])
    for move in ("r1c1=2", [("r1c1", 2)], [("r1c1",)], None):
        with pytest.raises(TypeError, match="placements"):
            judge_move(game, "X-Wing", move)
    with pytest.raises(InputError, match="exactly one solution"):
        judge_move("." * 81, "X-Wing")


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)])
@pytest.mark.parametrize("kinds", [(), ["killer"], ["jigsaw"], ["diagonal"], ["windows"]], ids=str)
def test_a_shuffle_moves_the_solution_with_the_clues(kinds, box):
    shape = shape_of(*box)
    puzzle = variant_puzzle(1, kinds, shape, fewest_clues=shape.cell_count // 3)
    pairs = zip(puzzle.givens, sudokulens.solve(puzzle).solution, strict=True)
    entries = "".join(right if clue == "." else "." for clue, right in pairs)
    game, random = Puzzle(puzzle.givens, entries, rules=puzzle.all_rules), Random(1)
    others = [shuffled(game, random) for _ in range(12)]
    assert len(set(others)) > 2
    for other in others:
        assert sudokulens.solve(other).solution == "".join(map(max, other.givens, other.entries))


def test_a_shuffle_keeps_a_pattern_symmetric():
    random = Random(1)
    for row in technique_rows()[::7]:
        assert is_symmetric(shuffled(row.puzzle(), random).givens) == is_symmetric(row.givens)

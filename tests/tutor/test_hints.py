"""A hint's way to its goal, the player's own questions, and doubtful entries."""

from dataclasses import replace

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.api.solving import reading_of
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.position import Position
from sudokulens.tutor.telling import LONGEST_CAPTION
from sudokulens.tutor.walk import needed_moves, walk
from tests.boards import PUZZLE, SOLUTION, changed
from tests.commands import records, run
from tests.tutor.test_tutor import EMPTY, EXAMPLES, entries_of, stuck_at

STUCK = ["X-Wing", "XY-Wing", "Hidden Pair", "Skyscraper", "XY-Chain", "Unique Rectangle"]


def solution_at(puzzle, name):
    return sudokulens.solve(puzzle).solution[CLASSIC.cell_named(name)]


def assert_follow_on(hint):
    """Each step's sets are just what the steps before it leave, and its results are true."""
    position, solution = hint.steps_with_positions()[0][0], sudokulens.solve(hint.reading).solution

    def mask(candidates):
        return sum({1 << (int(s) - 1) * 81 + CLASSIC.cell_named(name) for name, s in candidates})

    for step in hint.steps:
        assert all(mask(each) in position.truths.values() for each in step.sets)
        assert all(solution[CLASSIC.cell_named(name)] == s for name, s in step.placements)
        assert all(solution[CLASSIC.cell_named(name)] != s for name, s in step.eliminations)
        position = position.after(mask(step.placements), mask(step.eliminations))


def test_the_gentlest_nudge_names_a_digit_and_no_place():
    nudge = sudokulens.hint(stuck_at("X-Wing"), 0).hint
    assert (nudge.text, nudge.digits, nudge.units, nudge.cells) == (
        "Look at the 9s.",
        ["9"],
        [],
        [],
    )


@pytest.mark.parametrize("every", [False, True])
def test_a_player_without_marks_hears_nothing_of_candidates(every):
    hint = sudokulens.hint(stuck_at("X-Wing", with_marks=False), every=every)
    assert not any("candidate" in step.text for step in (hint.hint, *hint.steps))


def test_a_hint_is_often_shorter_than_the_first_way_found():
    savings = []
    for name, (givens, example) in list(EXAMPLES.items())[:45]:
        if example.layout.rules.is_ordinary:
            position = Position.of(example.layout.rules, example.symbols, example.board(), givens)
            first = []
            for move in walk(position, LADDER, solution=0):
                first.append(move)
                if move.finding.placed:
                    break
            steps = sudokulens.hint(stuck_at(name, with_marks=False), 2).steps
            savings.append(len(needed_moves(first)) - len(steps))
    assert sum(saving > 0 for saving in savings) >= 3
    assert min(savings) >= -1  # One more easy step may spare a hard one.


@pytest.mark.parametrize("name", [*STUCK, "Forcing Net"])
def test_a_hint_is_a_sequence_of_short_captions(name):
    hint = sudokulens.hint(stuck_at(name, with_marks=False), 3)
    assert_follow_on(hint)
    captions = [each["text"] for step in hint.steps for each in step.stages]
    captions += [step.text for step in (hint.hint, *hint.steps)]
    assert max(map(len, captions)) <= LONGEST_CAPTION


def test_a_hidden_single_has_blockers_for_all_the_other_cells():
    hint = sudokulens.hint(PUZZLE, 3)
    [(position, step)] = hint.steps_with_positions()
    others = {CLASSIC.cell_name(cell) for cell in hint.reading.all_rules.cells_in(step.units)}
    blocked = {name for each in step.blockers for name in each["cells"]}
    assert blocked == others.intersection(position.marks()) - set(step.cells)
    assert {PUZZLE[CLASSIC.cell_named(each["cell"])] for each in step.blockers} == set(step.digits)


@pytest.mark.parametrize("name", STUCK[:3])
def test_any_cell_can_be_asked_for(name):
    puzzle = stuck_at(name, with_marks=False)
    for cell in list(EXAMPLES[name][1].marks())[::5]:
        hint = sudokulens.hint(puzzle, 3, cell=cell)
        assert hint.steps[-1].placements == [[cell, solution_at(puzzle, cell)]]
        assert_follow_on(hint)


def test_the_way_to_a_cell_leaves_out_the_cells_that_it_doesnt_need():
    order = [step.placements[0][0] for step in sudokulens.explain(PUZZLE).steps if step.placements]
    assert len(sudokulens.hint(PUZZLE, 3, cell=order[30]).steps) < 25


def test_why_not_names_the_digit_that_clashes():
    clue = next(cell for cell in range(9) if PUZZLE[cell] != ".")
    [step] = sudokulens.hint(PUZZLE, why_not=f"R1C2 = {PUZZLE[clue]}").steps
    assert step.text.startswith(f"r1c2 can't be {PUZZLE[clue]}: ")
    assert [each["symbol"] for each in step.blockers] == [PUZZLE[clue]]


@pytest.mark.parametrize("name", STUCK[:2])
def test_why_not_rules_out_any_wrong_candidate(name):
    puzzle = stuck_at(name, with_marks=False)
    for cell, symbols in list(EXAMPLES[name][1].marks().items())[::4]:
        wrong = symbols.replace(solution_at(puzzle, cell), "")[0]
        hint = sudokulens.hint(puzzle, why_not=f"{cell}={wrong}")
        position, last = hint.steps_with_positions()[-1]
        assert wrong in position.marks()[cell]
        assert [cell, wrong] in last.eliminations or last.placements
        assert_follow_on(hint)


def test_why_not_says_so_if_the_digit_is_right():
    hint = sudokulens.hint(PUZZLE, why_not=f"r1c2={SOLUTION[1]}")
    assert (hint.steps, hint.message[-12:]) == ([], "it is right.")


def test_a_wrong_entry_gets_its_contradiction_at_level_3_only():
    puzzle = Puzzle(PUZZLE, changed(EMPTY, r1c2="8"))
    assert sudokulens.hint(puzzle, 2).steps == []
    told = sudokulens.hint(puzzle, 3)
    assert (told.hint, told.mistakes) == (None, ["r1c2"])
    assert told.steps == sudokulens.hint(puzzle, why_not="r1c2").steps != []


@pytest.mark.parametrize(
    "asked",
    [
        {"why_not": "r1c2"},
        {"why_not": "r1c2=12"},
        {"cell": "r0c1"},
        {"cell": "r1c2", "every": True},
    ],
)
def test_a_question_that_makes_no_sense_is_an_error(asked):
    with pytest.raises(InputError):
        sudokulens.hint(PUZZLE, **asked)


def doubting(board, cells):
    return replace(reading_of(Puzzle(PUZZLE, entries_of(PUZZLE, board))), uncertain=cells)


def test_a_hint_goes_round_a_doubtful_entry():
    [[cell, digit]] = sudokulens.hint(PUZZLE, 3).hint.placements
    hint = sudokulens.hint(doubting(changed(PUZZLE, **{cell: digit}), [cell]), 3)
    assert (hint.ask, hint.message) == ([], None)
    assert hint.hint.placements
    assert cell not in [*hint.hint.cells, *(each["cell"] for each in hint.hint.blockers)]


def test_a_hint_asks_only_about_the_doubtful_entries_that_it_needs():
    entered = [CLASSIC.cell_name(cell) for cell, clue in enumerate(PUZZLE) if clue == "."]
    last = next(step.placements[0][0] for step in sudokulens.explain(PUZZLE).steps[::-1])
    entered.remove(last)
    hint = sudokulens.hint(doubting(changed(SOLUTION, **{last: "."}), entered), 3)
    assert hint.hint.placements == [[last, solution_at(PUZZLE, last)]]
    assert 0 < len(hint.ask) <= 8
    assert all(name in hint.message for name in hint.ask)


def test_a_full_board_with_a_doubtful_entry_gets_the_question_alone():
    hint = sudokulens.hint(doubting(SOLUTION, ["r1c2"]))
    assert (hint.hint, hint.ask) == (None, ["r1c2"])


def test_the_command_takes_the_questions_and_groups_a_list():
    [record] = records(
        run("hint", PUZZLE, "--cell", "r1c2", "--level", 3, "--candidates", "--json")
    )
    [grid] = record["grids"]
    assert grid["steps"][-1]["placements"] == [["r1c2", SOLUTION[1]]]
    assert len(grid["candidates"]) == PUZZLE.count(".")
    assert "\nHidden Single (" in run("hint", PUZZLE, "--all", "--level", 2).stdout
    assert " => r" in run("explain", EXAMPLES["XY-Chain"][0], "--eureka").stdout


def test_a_walk_through_sums_itself_up():
    explanation = sudokulens.explain(EXAMPLES["XY-Wing"][0])
    assert explanation.steps[explanation.crux].technique == "XY-Wing"
    assert sum(explanation.techniques.values()) == len(explanation.steps)
    runs = explanation.runs()
    assert [index for run in runs for index in run] == list(range(len(explanation.steps)))
    assert [explanation.crux] in runs
    assert len(runs) < len(explanation.steps) / 2


def test_the_hardest_technique_is_the_one_that_sets_the_rating():
    explanation = sudokulens.explain(EXAMPLES["W-Wing"][0])
    technique = next(each for each in LADDER if each.name == explanation.hardest)
    assert technique.rating <= explanation.rating
    assert ("W-Wing" in explanation.summary) == ("W-Wing" in explanation.techniques)


def test_a_sukaku_is_taught_from_its_marks_without_uniqueness():
    givens, position = EXAMPLES["Unique Rectangle"]
    marks = {CLASSIC.cell_name(cell): s for cell, s in enumerate(position.board()) if s != "."}
    sukaku = Puzzle(EMPTY, marks=marks | position.marks())
    explanation, solution = sudokulens.explain(sukaku), sudokulens.solve(givens).solution
    placed = dict(each for step in explanation.steps for each in step.placements)
    assert "".join(placed[CLASSIC.cell_name(cell)] for cell in range(81)) == solution
    assert not {"Unique Rectangle", "guess"} & set(explanation.techniques)
    assert "marks" in sudokulens.hint(sukaku).message

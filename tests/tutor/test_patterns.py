"""Fish, colouring, subsets and rectangles, on positions where each digit has few places left."""

from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from random import Random

import pytest

import sudokulens
from benchmarks.hodoku_library import library_case, library_lines
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.shape import CLASSIC, SAMURAI, shape_of
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import fish_targets
from sudokulens.tutor.telling import LONGEST_CAPTION, step_of
from sudokulens.tutor.walk import Move, best_move, walk
from tests.boards import changed
from tests.proofs import Board
from training.variant_puzzles import variant_puzzle

SYMBOLS, EMPTY = "123456789", "." * 81
BY_NAME = {technique.name: technique for technique in LADDER}
ONE_DIGIT = [t for t in LADDER if "fish" in t.family or t.family == "colouring"]
CASES = [
    ((), CLASSIC, 12),
    ((), shape_of(2, 3), 10),
    ((), shape_of(4, 4), 1),
    ((), SAMURAI, 1),
    (("jigsaw",), CLASSIC, 3),
    (("diagonal", "windows"), CLASSIC, 3),
    (("some cages",), CLASSIC, 3),
]


@cache
def solved(kinds, shape):
    puzzle = variant_puzzle(0, kinds, shape, shape.cell_count)
    return Position.of(puzzle.all_rules, puzzle.symbols, puzzle.givens)


def thinned(solution, seed):
    """An empty board with the solution's candidates, and some that no one house rules out."""
    layout, dice = solution.layout, Random(seed)
    every = range(layout.size * layout.cell_count)
    others = union(1 << each for each in every if dice.random() < 2.7 / layout.size)
    position = replace(solution, placed=0, candidates=solution.placed | others, clues=0)
    while easy := position.candidates & union(
        layout.ruled_out_by(truth & position.candidates) & layout.digit_at(digit, layout.every_cell)
        for truth, (digit, _) in layout.house_truths.items()
    ):
        position = position.after(0, easy)
    return position


def board_of(position, givens=None):
    candidates = [(position.cell_name(c), position.symbol(c)) for c in bits(position.candidates)]
    return Board(position.layout.rules, position.symbols, position.board(), candidates, givens)


def first_step(name, position):
    move = best_move(BY_NAME[name], position)
    return move and step_of(move)


def marked(givens=EMPTY, board=EMPTY, rules=None, **marks):
    """A position in which the named cells have only these candidates."""
    position = Position.of(rules or checked(CLASSIC), SYMBOLS, board, givens)
    gone = (
        position.layout.digit_at(digit, 1 << CLASSIC.cell_named(name))
        for name, kept in marks.items()
        for digit in range(9)
        if SYMBOLS[digit] not in kept
    )
    return position.after(0, union(gone))


def with_ones_in(**places):
    """A position in which each named row has 1 only in these columns."""
    cells = (f"{row}c{column}" for row, kept in places.items() for column in set(SYMBOLS) - {*kept})
    return marked(**dict.fromkeys(cells, SYMBOLS[1:]))


@pytest.mark.parametrize(("kinds", "shape", "seeds"), CASES)
def test_fish_and_colours_are_justified_and_come_shortest_first(kinds, shape, seeds):
    solution, names = solved(kinds, shape), set()
    for seed in range(seeds):
        position = thinned(solution, seed)
        board = board_of(position)
        for technique in ONE_DIGIT:
            findings = list(technique.find(position))
            assert [f.length for f in findings] == sorted(f.length for f in findings)
            assert not union(f.targets for f in findings) & solution.placed, technique.name
            for finding in findings[:2] + findings[2:][-2:]:
                step = step_of(Move(technique, finding, position))
                assert board.justifies(step), step.text
                assert step.colours or (step.base and step.cover)
                names.add(technique.name)
    assert {"Franken Fish", "Multi-Colouring"} <= names


def test_looking_only_at_possible_targets_loses_no_fish(monkeypatch):
    def results():
        fish = [technique for technique in ONE_DIGIT if "fish" in technique.family]
        # A layout of its own has nothing cached.
        start = solved((), CLASSIC)
        start = replace(start, layout=type(start.layout)(start.layout.rules))
        positions = [thinned(start, seed) for seed in range(2)]
        return [[f.targets for f in t.find(position)] for position in positions for t in fish]

    usual = results()
    monkeypatch.setattr(fish_targets, "_MOST_TRIES", 0)  # Then every place is a possible target.
    assert results() == usual
    assert any(usual)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_subsets_are_those_that_trying_every_choice_gives(size):
    word, count = {2: "Pair", 3: "Triple", 4: "Quad"}[size], 0
    for seed in range(8):
        position = thinned(solved((), CLASSIC), seed)
        layout, naked, hidden = position.layout, 0, 0
        for house in layout.houses:
            for some in combinations(bits(house), size):
                cells = union(1 << cell for cell in some)
                if (digits := position.digits_in(cells)).bit_count() == size:
                    naked |= layout.digits_at(digits, house ^ cells)
                if (own := 0b111111111 & ~position.digits_in(house ^ cells)).bit_count() >= size:
                    hidden |= layout.digits_at(0b111111111 ^ own, cells)
        for kind, expected in (("Naked", naked), ("Hidden", hidden)):
            found = union(f.targets for f in BY_NAME[f"{kind} {word}"].find(position))
            assert found & position.candidates == expected & position.candidates
            count += bool(found)
    assert count


def test_a_finned_fish_names_its_base_cover_and_fin():
    step = first_step("Finned X-Wing", with_ones_in(r1="15", r4="156"))
    assert (step.base, step.cover) == (["row 1", "row 4"], ["column 1", "column 5"])
    assert step.fins == [["r4c6", "1"]]
    assert step.eliminations == [["r5c5", "1"], ["r6c5", "1"]]


def test_a_siamese_fish_removes_what_both_of_its_halves_do():
    position = with_ones_in(r1="17", r4="14", r7="48")
    step = first_step("Siamese Swordfish", position)
    assert (step.cover, step.fins) == (["column 1", "column 4"], [["r1c7", "1"], ["r7c8", "1"]])
    assert [cell for cell, _ in step.eliminations] == ["r2c8", "r3c8", "r8c7", "r9c7"]
    assert not first_step("Siamese Swordfish", with_ones_in(r1="17", r4="14", r7="47"))


def test_a_franken_fish_has_a_box_in_its_cover():
    position = with_ones_in(r1="1478", r2="1479", r5="14")
    technique = BY_NAME["Franken Fish"]
    steps = [step_of(Move(technique, each, position)) for each in technique.find(position)]
    [step] = [each for each in steps if set(each.cover) == {"column 1", "column 4", "box 3"}]
    assert step.title == "Franken Fish (Swordfish)"
    assert ["r3c9", "1"] in step.eliminations


@pytest.mark.parametrize(
    ("kind", "marks", "removed"),
    [
        (1, {"r1c4": "12", "r2c1": "12", "r2c4": "123"}, ["r2c4", "2"]),
        (2, {"r1c4": "12", "r2c1": "123", "r2c4": "123"}, ["r2c9", "3"]),
        (3, {"r1c4": "12", "r2c1": "123", "r2c4": "124", "r2c7": "34"}, ["r2c9", "4"]),
        (4, {"r1c4": "12", **{f"r2c{c}": SYMBOLS[1:] for c in "2356789"}}, ["r2c4", "2"]),
        (5, {"r1c4": "123", "r2c1": "123", "r2c4": "12"}, ["r1c2", "3"]),
        (
            6,
            {"r2c4": "12", **{f"r{r}c{c}": SYMBOLS[1:] for r in "12" for c in "2356789"}},
            ["r1c4", "1"],
        ),
    ],
)
def test_a_unique_rectangle_has_its_type(kind, marks, removed):
    step = first_step("Unique Rectangle", marked(r1c1="12", **marks))
    assert step.title == f"Unique Rectangle Type {kind}"
    assert removed in step.eliminations


@pytest.mark.parametrize(
    ("kind", "entries", "marks", "removed"),
    [
        (1, {"r1c1": "1", "r1c4": "2", "r2c1": "2"}, {}, ["r2c4", "1"]),
        (2, {"r1c1": "1", "r1c4": "2"}, {"r2c1": "23", "r2c4": "13"}, ["r2c9", "3"]),
    ],
)
def test_an_avoidable_rectangle_has_no_clue_cage_or_diagonal(kind, entries, marks, removed):
    board = changed(EMPTY, **entries)
    position = marked(EMPTY, board, **marks)
    step = first_step("Avoidable Rectangle", position)
    assert step.title == f"Avoidable Rectangle Type {kind}"
    assert removed in step.eliminations
    assert board_of(position, EMPTY).justifies(step)
    for cell, digit in entries.items():
        givens = changed(EMPTY, **{cell: digit})
        assert not first_step("Avoidable Rectangle", marked(givens, board, **marks))
        assert not board_of(position, givens).justifies(step)
    for rules in (checked(CLASSIC, cages=[(None, [0])]), checked(CLASSIC, diagonals=["main"])):
        assert not first_step("Avoidable Rectangle", marked(EMPTY, board, rules, **marks))


def test_a_long_argument_about_sums_is_told_in_stages():
    puzzle = variant_puzzle(0, ("killer",))
    rules, staged = puzzle.all_rules, 0
    solution = Position.of(rules, SYMBOLS, sudokulens.solve(puzzle).solution).placed
    for move in islice(
        walk(Position.of(rules, SYMBOLS, puzzle.givens), LADDER, solution), 0, 60, 6
    ):
        for name in ("Innies", "Outies", "Innie-Outie Difference", "Cage Blocker"):
            for finding in BY_NAME[name].find(move.position)[-2:]:
                stages = finding.stages(move.position)
                assert len(finding.describe(move.position)) <= 220
                assert all(len(stage.text) <= LONGEST_CAPTION for stage in stages)
                staged += len(stages) > 1
    assert staged


def test_the_new_patterns_of_the_regression_library_are_found(data):
    codes = ("03111", "03121", "03211", "03221", "033", "034", "0502", "0503", "0607", "0608")
    found = [library_case(line)[1] for line in library_lines() if line[1:].startswith(codes)]
    assert len(found) > 70
    assert all(found)

"""Chains, almost locked sets and nets: their proofs under every kind of rules, and their words."""

import re
from functools import cache
from itertools import islice

import pytest

import sudokulens
from sudokulens.making.solutions import full_board
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.rules import CLASSIC_RULES, ordinary
from sudokulens.puzzle.shape import CLASSIC, SAMURAI, shape_of
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.nets import nets, refutation
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import Move, best_move, walk
from tests.tutor.test_techniques import BY_NAME, EXAMPLES, board_of
from training.synthetic.dice import Dice
from training.variant_puzzles import variant_puzzle

WITH_SETS = ["ALS-XZ", "ALS-XY-Wing", "Chain with ALS", "ALS Chain", "Death Blossom"]
DUALS = ["Dual 2-String Kite", "Dual Empty Rectangle"]
NAMED = {
    "Skyscraper": "towers",
    "2-String Kite": "strings",
    "Dual 2-String Kite": "kites",
    "Empty Rectangle": "arm",
    "Dual Empty Rectangle": "lies in",
    "Turbot Fish": "outer end",
    "XY-Wing": "pivot",
    "XYZ-Wing": "pivot",
    "WXYZ-Wing": "twice",
    "W-Wing": "wings",
    "Remote Pair": "alternate",
}
STAGED = ["X-Chain", "Grouped Chain", "Forcing Chain", "Forcing Net", "Killer Net", *WITH_SETS]
RULES = {
    "6x6": ((), shape_of(2, 3)),
    "9x9": ((), CLASSIC),
    "16x16": ((), shape_of(4, 4)),
    "jigsaw": (("jigsaw",), CLASSIC),
    "diagonal windoku": (("diagonal", "windows"), CLASSIC),
    "killer": (("killer",), CLASSIC),
    "samurai": ((), SAMURAI),
}


@cache
def solved(kind):
    kinds, shape = RULES[kind]
    if not kinds and shape != SAMURAI:
        symbols = SYMBOLS[: shape.size]
        return Position.of(ordinary(shape), symbols, text_of(full_board(Dice(0), shape), symbols))
    puzzle = variant_puzzle(0, kinds, shape, shape.cell_count - 5)
    return Position.of(puzzle.all_rules, puzzle.symbols, sudokulens.solve(puzzle).solution)


@cache
def marked(kind, seed):
    """A board whose empty cells have their right digit and a few others, so that links abound."""
    answer, dice = solved(kind), Dice(seed)
    layout = answer.layout
    every = range(layout.size * layout.cell_count)
    others = union(1 << each for each in every if dice.chance(1.6 / layout.size))
    share_filled = 0.35 if layout.size > 6 else 0
    placed = union(1 << each for each in bits(answer.placed) if dice.chance(share_filled))
    return Position(layout, answer.symbols, 0, answer.placed | others, 0).after(placed, 0)


def moves(name, position, most):
    technique = BY_NAME[name]
    return [Move(technique, each, position) for each in islice(technique.find(position), most)]


@pytest.mark.parametrize("kind", RULES)
def test_sets_are_proved_under_any_rules_and_come_shortest_first(kind):
    position = marked(kind, 1)
    board = board_of(position)
    for name in ["Chain with ALS", "ALS Chain", "Death Blossom"]:
        found = moves(name, position, 6)
        lengths = [move.finding.length for move in found]
        assert lengths, name
        assert lengths == sorted(lengths)
        for move in found:
            assert not move.finding.targets & solved(kind).placed
            assert board.justifies(step_of(move)), step_of(move).text


@pytest.mark.parametrize("name", DUALS)
def test_duals_are_proved_under_any_rules(name):
    kinds = set()
    for kind in RULES:
        found = (move for seed in range(12) for move in moves(name, marked(kind, seed), 2))
        for move in islice(found, 2):
            assert move.removed.bit_count() >= 2
            assert board_of(move.position).justifies(step_of(move)), step_of(move).text
            kinds.add(kind)
    assert len(kinds) >= 4


@pytest.mark.parametrize("name", ["Chain with ALS", "ALS Chain", "Death Blossom"])
def test_the_longest_findings_and_the_loops_are_proved_too(name):
    position = EXAMPLES["Grouped Chain"][1]
    board, found = board_of(position), moves(name, position, None)
    loops = [move for move in found if move.finding.eureka(position).endswith("loop")]
    assert found
    for move in found[-6:] + loops[:6]:
        assert board.justifies(step_of(move)), step_of(move).text


@pytest.mark.parametrize("name", WITH_SETS + DUALS)
def test_an_empty_board_has_none(name):
    assert not moves(name, Position.of(CLASSIC_RULES, "123456789", "." * 81), 1)


@pytest.mark.parametrize(("name", "word"), NAMED.items())
def test_a_named_pattern_is_told_at_once_in_its_own_terms(name, word):
    position = EXAMPLES[name][1]
    finding = best_move(BY_NAME[name], position).finding
    assert word in finding.describe(position)
    assert finding.eureka
    assert not finding.stages


@pytest.mark.parametrize("name", [*NAMED, *STAGED])
def test_every_text_fits_a_caption_and_the_stages_tell_every_link(name):
    plain = [] if name == "Killer Net" else [EXAMPLES[k][1] for k in ("Grouped Chain", "Nishio")]
    found = [move for each in [EXAMPLES[name][1], *plain] for move in moves(name, each, 8)]
    assert found
    for _, finding, position in found:
        assert len(finding.describe(position)) <= 220
        if finding.stages:
            stages = finding.stages(position)
            told = [stage.links for stage in stages]
            assert told == sorted(told)
            assert told[-1] == len(finding.links)
            assert max(len(stage.text) for stage in stages) <= 300


@pytest.mark.parametrize("name", ["Alternating Chain", "Forcing Chain", "Nishio", "Forcing Net"])
def test_a_stage_ends_at_the_candidate_that_its_sentence_places(name):
    step = step_of(best_move(BY_NAME[name], EXAMPLES[name][1]))
    telling = [stage for stage in step.stages if stage["text"].startswith("Then")]
    assert telling
    for stage in telling:
        [[cell, symbol]] = step.links[stage["links"] - 1]["end"]
        assert cell == re.findall(r"r\dc\d", stage["text"])[-1]
        assert re.search(rf"(is|be) {symbol}\.$|{symbol} fits only", stage["text"])


@pytest.mark.parametrize("name", WITH_SETS)
def test_each_set_has_a_colour_and_its_letter(name):
    step = step_of(best_move(BY_NAME[name], EXAMPLES[name][1]))
    named = re.findall(r"set ([A-Z]) \((.*?), with", " ".join(s["text"] for s in step.stages))
    assert "".join(letter for letter, _ in named) == "ABCDEFGH"[: len(step.colours)] != ""
    for (_, cells), colour in zip(named, step.colours, strict=True):
        assert set(re.findall(r"r\dc\d", cells)) == {cell for cell, _ in colour}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Empty Rectangle", "(4)r1c1 = (4)r6c1 - (4)r6c79 = (4)r4c7 => r1c7<>4"),
        ("XYZ-Wing", "(4)r8c3 || (7)r8c3 - (7=4)r4c3 || (2)r8c3 - (2=4)r7c1 => r9c3<>4"),
        ("ALS-XZ", "(4=1)r1c9 - (1=25684)r5c25689 => r1c2<>4"),
    ],
)
def test_eureka_notation(name, text):
    assert step_of(best_move(BY_NAME[name], EXAMPLES[name][1])).eureka == text


def test_a_refutation_is_proved_and_on_the_whole_shorter_than_a_net():
    position = EXAMPLES["Forcing Net"][1]
    board, by_rounds = board_of(position), list(nets(position, one_digit=False))
    found = {each: refutation(position, each) for each in bits(position.candidates)}
    refuted = [finding for finding in found.values() if finding]
    assert {f.targets for f in refuted} == {f.targets for f in by_rounds} != set()
    assert sum(len(f.truths) for f in refuted) < sum(len(f.truths) for f in by_rounds)
    for finding in refuted[:10]:
        assert board.justifies(step_of(Move(BY_NAME["Forcing Net"], finding, position)))


@pytest.mark.parametrize("kind", ["9x9", "killer", "jigsaw"])
def test_a_right_candidate_or_one_that_is_gone_has_no_refutation(kind):
    position = marked(kind, 3)
    gone = next(bits(~position.candidates))
    right = islice(bits(solved(kind).placed), 0, None, 9)
    assert not any(refutation(position, each) for each in (gone, *right))


def test_a_candidate_that_takes_a_digits_last_place_is_refuted_in_a_sentence():
    position = EXAMPLES["Hidden Single"][1]
    single = next(walk(position, [BY_NAME["Hidden Single"]], 0)).finding.placed
    cell = position.layout.cells_of(single)
    rival = next(bits(position.candidates & position.layout.any_digit_at(cell) & ~single))
    finding = refutation(position, rival)
    assert re.fullmatch(r"Suppose r\dc\d is \d\. That leaves [^.]*\.", finding.describe(position))
    assert not finding.stages

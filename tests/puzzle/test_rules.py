"""Rules as data: what `Puzzle` takes, keeps and refuses."""

import pickle
from dataclasses import replace

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.puzzle.fixes import fixed, parse_fixes
from sudokulens.puzzle.houses import windows
from sudokulens.puzzle.shape import CLASSIC, SAMURAI, shape_of
from sudokulens.puzzle.stated_rules import StatedRules

EMPTY = "." * 16
BENT = "AAAB CABB CCDB CDDD"


def cage(total, *cells):
    return {"sum": total, "cells": list(cells)}


def rows_as_cages(*totals):
    return [cage(t, *(f"r{row}c{c}" for c in "1234")) for row, t in enumerate(totals, 1)]


def test_rules_are_kept_in_one_form_with_only_the_keys_that_apply():
    typed = {
        "windows": False,
        "diagonals": ["anti", "main"],
        "regions": BENT.translate(str.maketrans("ABCD", "4x21")),
        "cages": [cage(None, "R4C4", "r4c3"), cage(3, "r1c1", "r1c2")],
    }
    assert Puzzle(EMPTY, rules=typed).rules == {
        "regions": BENT.replace(" ", ""),
        "diagonals": ["main", "anti"],
        "cages": [cage(3, "r1c1", "r1c2"), cage(None, "r4c3", "r4c4")],
    }


@pytest.mark.parametrize(
    "rules", [None, {}, {"cages": []}, "classic", {"regions": "1122" * 2 + "3344" * 2}]
)
def test_ordinary_rules_are_none(rules):
    assert Puzzle(EMPTY, rules=rules).rules is None
    assert Puzzle(EMPTY, rules=rules) == Puzzle(EMPTY)


def test_rules_survive_whatever_copies_a_puzzle():
    puzzle = Puzzle(EMPTY, rules={"regions": BENT, "cages": [cage(3, "r1c1", "r1c2")]})
    assert puzzle != Puzzle(EMPTY)
    assert eval(repr(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert replace(puzzle, entries="1" + "." * 15).all_rules == puzzle.all_rules
    assert fixed(puzzle, parse_fixes("r1c1=1")).rules == puzzle.rules
    assert sudokulens.check(puzzle).to_dict()["rules"] == puzzle.rules


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"regions": "AAAA ABBB CCCC DDDD"}, "the one at r1c1 has 5 and the one at r2c2 has 3"),
        ({"regions": "AAAA"}, "The regions have 4 cells, and the clues 16"),
        ({"regions": [1] * 16}, "must be text"),
        ({"cages": [cage(3, "r1c1", "r1c2"), cage(4, "r1c2", "r1c3")]}, "overlap: r1c2 is in"),
        ({"cages": [cage(8, "r1c1", "r1c2")]}, "8 cage at r1c1 has a sum .* can make 3 to 7"),
        ({"cages": [cage(0, "r1c1")]}, "can't make"),
        ({"cages": [cage(3, "r1c1", "r1c1")]}, "lists r1c1 twice"),
        ({"cages": [cage(None, "r1c1", "r1c2", "r1c3", "r1c4", "r2c1")]}, "has 5 cells"),
        ({"cages": [cage(3)]}, "no cells"),
        ({"cages": [cage(3, "r5c1")]}, "not a cell"),
        ({"cages": [cage(2.5, "r1c1")]}, "whole number"),
        ({"cages": [{"total": 3, "cells": ["r1c1"]}]}, "no 'total'"),
        ({"cages": ["r1c1"]}, "is written as"),
        (
            {
                "cages": [
                    *rows_as_cages(10, 10, 10),
                    cage(3, "r4c1", "r4c2"),
                    cage(6, "r4c3", "r4c4"),
                ]
            },
            "must total 40, not 39",
        ),
        ({"diagonals": ["both"]}, "main or anti, not 'both'"),
        ({"diagonals": True}, "must be a list"),
        ({"windows": "false"}, "true or false"),
        ({"thermometers": [["r1c1"]]}, "can't be solved here, 'thermometers'"),
        ({"samurai": True}, "A samurai has 369 cells"),
        ("killer", "There are: classic, diagonal, windows"),
    ],
)
def test_bad_rules_are_named(rules, message):
    with pytest.raises(InputError, match=message):
        Puzzle(EMPTY, rules=rules)


def test_stated_rules_add_and_only_classic_drops():
    seen = Puzzle(EMPTY, rules={"regions": BENT}).all_rules
    assert StatedRules.parse(" Diagonal, windows").applied_to(seen).variant_names == [
        "jigsaw",
        "diagonal",
        "windoku",
    ]
    assert StatedRules.parse("classic,diagonal").applied_to(seen).variant_names == ["diagonal"]


def test_windows_stand_a_cell_apart():
    assert [CLASSIC.cell_name(w.cells[0]) for w in windows(CLASSIC)] == [
        "r2c2",
        "r2c6",
        "r6c2",
        "r6c6",
    ]
    assert [len(windows(shape_of(*box))) for box in ((2, 2), (2, 3), (3, 4), (4, 4))] == [
        1,
        1,
        4,
        9,
    ]


def test_a_samurai_is_five_boards_with_or_without_its_gaps():
    rows = [[0] * 21 for _ in range(21)]
    rows[6][9], rows[20][20] = 5, 7
    puzzle = Puzzle(rows)
    assert (puzzle.size, len(puzzle.givens), puzzle.rules) == (9, 369, {"samurai": True})
    assert puzzle.given_rows == rows
    assert Puzzle(puzzle.givens) == Puzzle("".join(str(n) for row in rows for n in row)) == puzzle
    assert len(puzzle.all_rules.houses) == 45 + 45 + 41
    shared = SAMURAI.cell_named("r7c7")
    assert len(puzzle.all_rules.peers[shared]) == 8 + 4 * 6
    rows[0][10] = 3
    with pytest.raises(InputError, match="r1c11 holds 3, but lies between"):
        Puzzle(rows)

"""Puzzles with rules, for the tests of the app."""

import json
import random
from functools import cache

from sudokulens import Puzzle
from sudokulens.puzzle.board import text_of
from sudokulens.solvers.engine import search
from tests.boards import PUZZLE, SOLUTION

# A killer without clues: a cage for each clue of PUZZLE, and one more of two cells.
CAGES = [
    {"sum": int(clue), "cells": [f"r{cell // 9 + 1}c{cell % 9 + 1}"]}
    for cell, clue in enumerate(PUZZLE)
    if clue != "."
] + [{"sum": int(SOLUTION[1]) + int(SOLUTION[2]), "cells": ["r1c2", "r1c3"]}]
KILLER = {"givens": "." * 81, "rules": {"cages": CAGES}}
KILLER_TEXT = json.dumps(KILLER)


@cache
def dug(cell_count, rules=None):
    """Returns the clues and the solution of a puzzle under those named rules."""
    rules = Puzzle("." * cell_count, rules=rules).all_rules
    [solution] = search(rules, [0] * cell_count, limit=1).solutions
    clues = list(solution)
    for cell in random.Random(1).sample(range(cell_count), 81):
        clues[cell] = 0
        clues[cell] = 0 if search(rules, clues).only_solution else solution[cell]
    return text_of(clues, "123456789"), text_of(solution, "123456789")

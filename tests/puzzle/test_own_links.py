import base64
import json
import zlib
from urllib.parse import quote

import pytest

from sudokulens import InputError, Puzzle
from sudokulens.puzzle.formats.scanning import only_puzzle
from tests.boards import PUZZLE
from tests.commands import run

RULES = {"windows": True, "cages": [{"sum": 10, "cells": ["r1c2", "r1c3"]}]}
ADDRESS = "https://sudoku.test/app/#open="


def link_to(content):
    packed = zlib.compress(content.encode())
    return ADDRESS + base64.urlsafe_b64encode(packed).decode().rstrip("=")


LINK = link_to(json.dumps({"givens": PUZZLE, "box": [3, 3], "rules": RULES}))


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"Try this: {LINK}. Have fun!",
        f"[A puzzle]({LINK})",
        LINK.removeprefix("https://"),
        f"https://mail.test/?url={quote(LINK, safe='')}&from=1",
    ],
)
def test_the_apps_link_gives_its_clues_and_rules(text):
    assert only_puzzle(text) == Puzzle(PUZZLE, rules=RULES)


def test_a_link_is_an_argument():
    result = run("read", link_to(json.dumps({"givens": PUZZLE, "rules": None})))
    assert (result.exit_code, result.stdout) == (0, f"{PUZZLE}\n")


def test_a_link_that_is_cut_or_changed_never_gives_another_puzzle():
    for place in range(len(ADDRESS), len(LINK)):
        with pytest.raises(InputError, match="damaged"):
            only_puzzle(LINK[:place])
    for place in range(len(ADDRESS), len(LINK) - 1):  # The last character has spare bits.
        with pytest.raises(InputError, match="damaged"):
            only_puzzle(LINK[:place] + "AB"[LINK[place] == "A"] + LINK[place + 1 :])


@pytest.mark.parametrize(
    "content", ["[]", '{"a": 1}', "[" * 100_000, " " * 2_000_000], ids=range(4)
)
def test_a_link_that_holds_no_grid_is_refused(content):
    with pytest.raises(InputError, match="damaged"):
        only_puzzle(link_to(content))

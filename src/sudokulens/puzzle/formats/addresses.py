"""Takes a puzzle's data out of the parameters of a link."""

from __future__ import annotations

import re
from urllib.parse import unquote

from sudokulens.puzzle.errors import InputError

ELSEWHERE = "The link holds no puzzle of its own, and links are never fetched."


def parameter(address: str, name: str) -> str:
    """Return its value, or "". Not by `parse_qs`, which turns the + of packed data into a space."""
    match = re.search(rf"[?&](?:amp;)?{name}=([^&#]+)", address)
    return unquote(match[1]).strip() if match else ""


def data_in(address: str, name: str) -> str:
    """Return the parameter that holds the puzzle. Raises InputError if the link has none."""
    if not (value := parameter(address, name)):
        raise InputError(ELSEWHERE)
    return value


def board_in(value: str) -> str:
    """Return the value without the quote, bracket or full stop that may follow a link."""
    board = re.split(r"[^\w.*-]", value, maxsplit=1)[0]
    return board if len(board) == 81 else board.removesuffix(".")

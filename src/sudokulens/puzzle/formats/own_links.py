"""The links that the app shares: any address, `#open=`, and a grid's JSON (docs/games.md)."""

from __future__ import annotations

import base64
import json
import re
import zlib

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.lzstring import MAX_UNPACKED
from sudokulens.puzzle.formats.other_rules import StatedPuzzle
from sudokulens.puzzle.formats.own_json import is_own, read_own

# A mail program may wrap the link in one of its own, and then escapes the # and the =.
_CODE = re.compile(r"\S*?(?:#|%23)open(?:=|%3D)([\w-]*)", re.ASCII | re.IGNORECASE)
_DAMAGED = "This link is damaged, or was cut short. Ask for it again."


def puzzle_in_own_link(link: str) -> StatedPuzzle | None:
    """Return the puzzle if the text starts with such a link. Raises InputError if it is damaged."""
    if not (code := _CODE.match(link)):
        return None
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(code[1] + "==")
        grid = json.loads(unpacker.decompress(packed, MAX_UNPACKED))
    except (ValueError, zlib.error, RecursionError):
        raise InputError(_DAMAGED) from None
    is_checked = unpacker.eof  # The checksum comes last.
    if not (is_checked and isinstance(grid, dict) and is_own(grid)):
        raise InputError(_DAMAGED)
    [finding] = read_own(grid)
    if isinstance(finding, InputError):
        raise finding
    return finding

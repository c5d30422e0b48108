"""What a folder's pictures really show: from a labels.jsonl, or from Wicht's .dat files."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from sudokulens.api.pages import PICTURE_SUFFIX
from sudokulens.puzzle.board import BLANKS, Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI

_LARGEST_FILE = 100_000_000  # in bytes
_AS_DOTS = str.maketrans(dict.fromkeys(BLANKS, "."))


class Label(NamedTuple):
    """One grid's true cells, as lines with "." for an empty cell."""

    givens: str
    digits: str  # The clues and the entries.
    rules: Rules | None = None  # unless they are the ordinary ones


class LabelledPicture(NamedTuple):
    path: Path
    grids: list[Label]
    has_unlabelled_rules: bool = False  # Then `grids` is empty.


def labelled_pictures(folder: Path) -> list[LabelledPicture]:
    """Return the folder's pictures with their labels, or raise InputError with the cause."""
    try:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        lists = [path for path in files if path.name.lower() == "labels.jsonl"]
        pictures = _from_list(lists[0]) if lists else _from_dat_files(files)
        missing = [picture.path.name for picture in pictures if not picture.path.is_file()]
    except OSError as error:
        raise InputError(f"{error.filename!r} can't be read: {error.strerror}.") from error
    if not pictures:
        raise InputError("It has no labels: a labels.jsonl, or a .dat file beside each picture.")
    if missing:
        more = f", and {len(missing) - 1} more" if missing[1:] else ""
        raise InputError(f"A label's picture is missing: {missing[0]!r}{more}.")
    return pictures


def _from_list(path: Path) -> list[LabelledPicture]:
    pictures = []
    for number, line in _lines(path):
        try:
            record = json.loads(line)
            is_variant, listed = "variant" in (record.get("tags") or ()), record["grids"]
            is_unlabelled = is_variant and not any(grid.get("rules") for grid in listed)
            grids = [] if is_unlabelled else list(map(parse_label, listed))
            pictures.append(LabelledPicture(path.parent / record["file"], grids, is_unlabelled))
        except InputError as error:
            raise InputError(f"Line {number} of {path.name}: {error}") from None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(
                f"Line {number} of {path.name} must be JSON such as "
                '{"file": "a.jpg", "grids": [{"givens": "53..7..."}]}.'
            ) from None
    return pictures


def parse_label(grid: dict[str, Any]) -> Label:
    """Return the label for one of the `grids` of a line of labels.jsonl."""
    givens = _parse_board(grid["givens"])
    entries = _parse_board(grid["entries"]) if grid.get("entries") else givens
    if len(entries) != len(givens):
        raise InputError("The entries and the givens differ in length.")
    digits = "".join(e if g == "." else g for g, e in zip(givens, entries, strict=True))
    rules = Puzzle(givens, rules=grid["rules"]).all_rules if grid.get("rules") else None
    return Label(givens, digits, rules)


def _parse_board(text: str) -> str:
    board = "".join(text.upper().split())
    if len(board) not in (SAMURAI.cell_count, *(size**2 for size in DEFAULT_BOXES)):
        raise InputError(f"No board has {len(board)} cells.")
    # A board with dots for its blanks may use 0 as a symbol.
    return board if "." in board else board.translate(_AS_DOTS)


def _from_dat_files(files: list[Path]) -> list[LabelledPicture]:
    beside = {path.stem: path for path in files if PICTURE_SUFFIX.fullmatch(path.suffix)}
    return [
        LabelledPicture(beside.get(path.stem, path.with_suffix(".jpg")), [_dat_label(path)])
        for path in files
        if path.suffix.lower() == ".dat"
    ]


def _dat_label(path: Path) -> Label:
    rows = [re.sub(r"[\s,;]", "", line) for _, line in _lines(path)]
    rows = [row for row in rows if row][-9:]
    if len(rows) < 9 or not all(re.fullmatch(r"[0-9.]{9}", row) for row in rows):
        raise InputError(f"{path.name!r} must end with nine rows of nine digits.")
    digits = "".join(rows).replace("0", ".")
    return Label(digits, digits)


def _lines(path: Path) -> list[tuple[int, str]]:
    """Return the lines that aren't blank, each with its number from 1."""
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError(f"{path.name!r} is larger than {_LARGEST_FILE // 10**6} MB.")
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]

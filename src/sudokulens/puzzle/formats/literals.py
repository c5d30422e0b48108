"""Reads nested lists and objects, as JSON and programming languages write them."""

from __future__ import annotations

import json
import re
from typing import Any

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.records import MAX_LENGTH

_STRING = r""""(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = r"(?://|#\s).*"
_BRACKET = re.compile(rf"{_STRING}|{_COMMENT}|([][(){{}}])")
# A word before a bracket names a type or a function, as in np.array( or new int[]{.
_TOKEN = re.compile(
    rf"""{_COMMENT}|new\s|[A-Za-z][\w.<>!]*+\s*+(?=[\[({{])|\[\](?=\s*[\[{{\w])"""
    rf"""|({_STRING}|[][(){{}}:=]|[^][(){{}}:=,;"'\s]++)"""
)
_KEY = re.compile(r"""\{\s*+["']?\w[\w +-]*+["']?\s*+:""")
_JSON = re.compile(r'[\s\[]*+\{\s*+"[^"]*+"\s*+:')
_LONE_CELL = re.compile(r"(?<![\w.])(?:[0-9.]|null|None)(?![\w.])")
_DEEPEST = 100
_FALSE = ("false", "False", "null", "None")


class Literal:
    """The lines from an opening bracket to the one that closes it."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.lines: list[str] = []
        self._depth = self._deepest = self._length = 0

    def add(self, line: str) -> None:
        self.lines.append(line)
        self._length += len(line) + 1
        if self._length > MAX_LENGTH:
            raise InputError(
                f"The list or JSON is longer than the limit of {MAX_LENGTH:,} characters."
            )
        for bracket in filter(None, _BRACKET.findall(line)):
            self._depth += 1 if bracket in "[({" else -1
            self._deepest = max(self._deepest, self._depth)

    @property
    def is_open(self) -> bool:
        return self._depth > 0

    @property
    def is_flat(self) -> bool:
        """Whether it is one line without nested lists or keys, such as a row or a remark."""
        return not self.is_open and self._deepest < 2 and not _KEY.search(self.lines[0])

    @property
    def is_json(self) -> bool:
        """Whether it starts as a JSON object does, and so can't be prose with brackets."""
        return bool(_JSON.match("".join(self.lines[:3])))

    @property
    def could_be_a_board(self) -> bool:
        """Whether it has about as many lone digits and blanks as a 9x9 board has cells."""
        return len(_LONE_CELL.findall("\n".join(self.lines))) in range(70, 100)

    def value(self) -> Any:  # noqa: ANN401
        """Return its content as lists, dicts and scalars. Outside JSON, a scalar is its text."""
        text = "\n".join(self.lines)
        if self._deepest > _DEEPEST:
            raise InputError("The list or JSON can't be read: it is nested too deeply.")
        if self.is_open:
            raise InputError("The list or JSON can't be read: a bracket is never closed.")
        try:
            return json.loads(text, strict=False)
        except (ValueError, RecursionError):
            return _parsed(text)


def _parsed(text: str) -> list[Any]:
    """Return the outermost bracketed groups. Any kind of bracket makes a list or an object."""
    stack: list[list[Any]] = [[]]
    for token in filter(None, _TOKEN.findall(text)):
        if token in ("[", "(", "{") and len(stack) <= _DEEPEST:
            stack.append([])
        elif token in ("]", ")", "}") and len(stack) > 1:
            items = stack.pop()
            stack[-1].append(_group(items, token))
        elif len(stack) > 1:
            stack[-1].append(token[1:-1] if token[0] in "\"'" else token)
    return [group for group in stack[0] if not isinstance(group, str)]


def _group(items: list[Any], closing: str) -> object:
    signs = [n for n in range(1, len(items) - 1) if items[n] in (":", "=")]
    if signs and closing == "}":
        return {str(items[n - 1]): None if items[n + 1] in _FALSE else items[n + 1] for n in signs}
    if signs:  # Named arguments, such as NumPy's dtype=int8, follow the cells.
        items = items[: signs[0] - 1] or items
    return items[0] if len(items) == 1 and closing == ")" else items  # As in np.int64(7).

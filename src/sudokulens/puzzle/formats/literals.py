"""Reads nested lists and objects, as JSON and programming languages write them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.nested import findings_in
from sudokulens.puzzle.formats.other_rules import Accept
from sudokulens.puzzle.formats.records import MAX_LENGTH, Aside, Gap, Item, Line, Record, attempt
from sudokulens.puzzle.formats.tokens import without_comment

_TOKEN = re.compile(
    r"""(?://|\#\s).*                                       # Passed over: a comment,
    | new\s | [A-Za-z][\w.<>!]*+\s*+(?=[\[({])              # np.array( or new int[,
    | \[\](?=\s*[\[{\w])                                    # and the [] of a type.
    | ( "(?:[^"\\\n]|\\.)*+"? | (?<!\w)'(?:[^'\\\n]|\\.)*+'?    # Kept: a string,
      | [][(){}:=] | [^][(){}:=,;"'\s]++ )                  # a sign, a word or a number.
    """,
    re.VERBOSE,
)
# A bracket within another, an object's key, or a bracket that the line leaves open.
_START = re.compile(r"[\[({][^][(){}]*+(?:[\[({]|$)|\{[^{}:]*+:")
_KEY = re.compile(r"""\{\s*+["']?\w[\w +-]*+["']?\s*+:""")
_OPENING, _CLOSING = frozenset("[({"), frozenset("])}")
_DEEPEST = 100


def read_literals(items: Iterable[Item], accept: Accept) -> Iterator[Item]:
    """Turn the lines from an opening bracket to the one that closes it into records."""
    lines: list[Line] = []
    depth = length = 0
    for item in chain(items, [Gap.TITLE]):
        if lines and item is Gap.WAIT:
            continue
        if lines and not (isinstance(item, Line) and _continues(lines, item.text)):
            yield from _read(lines, accept, is_closed=False)
            lines, depth, length = [], 0, 0
        if not isinstance(item, Line) or not (lines or _START.search(without_comment(item.text))):
            yield item
            continue
        lines.append(item)
        length += len(item.text) + 1
        if length > MAX_LENGTH:
            limit = f"the limit of {MAX_LENGTH:,} characters"
            raise InputError(f"The list or JSON is longer than {limit}.")
        depth += sum((t in _OPENING) - (t in _CLOSING) for t in _TOKEN.findall(item.text))
        if depth <= 0:
            yield from _read(lines, accept, is_closed=True)
            lines, depth, length = [], 0, 0


def _continues(lines: list[Line], text: str) -> bool:
    """Whether the text goes on with these lines. A stray bracket must not swallow what follows."""
    if not text.strip() or text.lstrip().startswith((*_CLOSING, ",")):
        return True
    last = next(line.text.strip() for line in reversed(lines) if line.text.strip())
    wants_more = without_comment(last).rstrip().endswith((*_OPENING, ",", ";", ":"))
    is_an_item = lines[-1].text.strip() or text.lstrip().startswith((*_OPENING, '"', "'"))
    return _indent(text) > _indent(lines[0].text) or bool(wants_more and is_an_item)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _read(lines: list[Line], accept: Accept, *, is_closed: bool) -> Iterator[Item]:
    """Yield the literal's records or, if it only looked like one, its lines for later steps."""
    number, text = lines[0].number, "\n".join(line.text for line in lines)
    is_object = _KEY.search(text)  # Its keys may state other rules, so it is read whole or not.
    try:
        if not is_closed:
            raise InputError(f"a bracket is still open after line {lines[-1].number}")
        findings = list(findings_in(_value(text)))
    except InputError as error:
        findings = [InputError(f"The list or JSON can't be read: {error}.")] if is_object else []
    for finding in findings:
        if isinstance(finding, InputError):
            yield Record(number, None, str(finding))
        else:
            yield attempt(number, partial(accept, finding))
    if not findings:
        is_json = is_object and text.lstrip("[ \t\n").startswith("{")
        yield from [Aside(number, "The list or JSON doesn't hold a grid.")] if is_json else lines


def _value(text: str) -> Any:  # noqa: ANN401
    """Return the text as lists, dicts and scalars. Outside JSON, a scalar is its text."""
    stack: list[list[Any]] = [[]]
    for token in filter(None, _TOKEN.findall(text)):
        if token in _OPENING:
            stack.append([])
            if len(stack) > _DEEPEST + 1:
                raise InputError("it is nested too deeply")
        elif token in _CLOSING and len(stack) > 1:
            items = stack.pop()
            stack[-1].append(_group(items, token))
        elif len(stack) > 1:
            stack[-1].append(token.strip("\"'"))
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return stack[0]


def _group(items: list[Any], closing: str) -> object:
    """The list or dict that the items between two brackets make."""
    signs = [n for n in range(1, len(items) - 1) if items[n] in (":", "=")]
    if signs and closing == "}":
        nothing = "false", "False", "null", "None"
        return {str(items[n - 1]): None if items[n + 1] in nothing else items[n + 1] for n in signs}
    if signs:  # Named arguments, such as NumPy's dtype=int8, follow the cells.
        items = items[: signs[0] - 1] or items
    return items[0] if len(items) == 1 and closing == ")" else items  # As in np.int64(7).

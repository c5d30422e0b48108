"""The plain shapes of a page. Lengths are in points, from the page's top left corner."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from sudokulens.puzzle.geometry import Point, Rectangle

BLACK, GREY = "#000000", "#555555"
Anchor: TypeAlias = Literal["start", "middle", "end"]


class Lines(NamedTuple):
    """Lines from point to point. Solid ones have square ends, so that they meet in full corners."""

    lines: Sequence[Sequence[Point]]
    width: float
    colour: str = BLACK
    dashes: tuple[float, float] | None = None  # a dash's length, and a gap's


class Shading(NamedTuple):
    """A filled rectangle."""

    area: Rectangle
    colour: str


class Texts(NamedTuple):
    """Texts in one style, each with the place of its `anchor` on its baseline."""

    texts: Sequence[tuple[Point, str]]
    size: float
    colour: str = BLACK
    anchor: Anchor = "middle"
    is_bold: bool = False
    is_users: bool = False  # A title or a file's name, which may be in any script.


Element: TypeAlias = Lines | Shading | Texts


class Page(NamedTuple):
    """One sheet, with each element drawn over those before it."""

    width: float
    height: float
    elements: Sequence[Element]
    label: str  # for screen readers


def plain(text: str) -> str:
    """Return the text on one line, with U+FFFD for whatever is no character to show."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(
        "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c
        for c in line
    )


def size_to_fit(text: str, size: float, width: float) -> float:
    """Return `size`, or a smaller one at which the text is no longer than `width`.

    A viewer of SVG chooses the font, so this goes by generous estimates of the letters' widths.
    """
    ems = sum(map(_ems, text))
    return min(size, width / ems) if ems else size


def _ems(character: str) -> float:
    letter = unicodedata.normalize("NFD", character)[0]  # without its accent
    if letter in " .,:;!'·ijlftrI":
        return 0.46
    if letter in "mwMW@%&#" or not letter.isascii():
        return 1.12
    return 0.72 if letter.islower() or letter.isdigit() else 0.85

"""The colours and line widths of a step's signs, for the SVG diagram and for the photo alike.

Colour is never the only difference between two signs, so that a page printed in grey still reads.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Colour(NamedTuple):
    """One colour as hex codes, for paper and for a dark screen."""

    on_light: str
    on_dark: str


class Pen(NamedTuple):
    """How a shape is filled and outlined. `width` and the `dashes` are in sixtieths of a cell."""

    fill: Colour | None = None
    line: Colour | None = None
    width: float = 0
    dashes: tuple[float, float] | None = None  # a dash's length, and a gap's
    opacity: float = 1


_PAPER, _INK = Colour("#ffffff", "#1f222b"), Colour("#111111", "#f4f5f9")
_GREY, _PALE_GREY = Colour("#555555", "#b4bac9"), Colour("#e2e2e2", "#454b5c")
_BLUE, _PALE_BLUE = Colour("#2456b3", "#9db8ff"), Colour("#bcd4ff", "#2c4584")
_GREEN, _PALE_GREEN = Colour("#08752f", "#78dfa4"), Colour("#b9f0c6", "#17512f")
_ORANGE, _PALE_ORANGE = Colour("#b35600", "#ffb454"), Colour("#ffdca8", "#5e3d0d")
_PURPLE, _PALE_PURPLE = Colour("#7a2bb5", "#d3a6ff"), Colour("#ead6fb", "#4b2c6b")
_RED, _PALE_RED = Colour("#c4122f", "#ff8d99"), Colour("#ffd5d5", "#5a222c")

# Each name is also a class in the SVG.
PENS = {
    # Tints of whole cells
    "unit": Pen(Colour("#3f86f0", "#6f9bff"), opacity=0.2),
    "cell": Pen(Colour("#ffd21f", "#ffc83d"), opacity=0.34),
    "set0": Pen(Colour("#ffd21f", "#ffc83d"), opacity=0.34),
    "set1": Pen(Colour("#19b86a", "#3ddc8c"), opacity=0.3),
    "set2": Pen(Colour("#e055c0", "#f07ad6"), opacity=0.26),
    "set3": Pen(Colour("#16b5d6", "#4fd2ee"), opacity=0.3),
    # Outlines of cells and houses
    "named": Pen(line=_BLUE, width=2.2),
    "cover": Pen(line=_ORANGE, width=2.6, dashes=(8, 5)),
    "frame": Pen(line=_GREEN, width=3.4),
    "broken": Pen(line=_RED, width=3.6),
    # Placed digits, and what they block
    "ring": Pen(line=_ORANGE, width=3),
    "ray": Pen(line=_ORANGE, width=3.4, opacity=0.6),
    "cross": Pen(line=_ORANGE, width=3),
    "join": Pen(line=_GREY, width=5, opacity=0.45),
    # What stands behind a candidate
    "used": Pen(_PAPER, _BLUE, 1.8),
    "on": Pen(_PALE_GREEN, _GREEN, 2.6),
    "off": Pen(_PAPER, _GREY, 1.2, (2.6, 2)),
    "fin": Pen(_PALE_ORANGE, _ORANGE, 1.8),
    "deadly": Pen(_PALE_GREY, _GREY, 1.1),
    "colour0": Pen(_PALE_BLUE, _BLUE, 2.2),
    "colour1": Pen(_PALE_ORANGE, _ORANGE, 1.6),
    "colour2": Pen(_PALE_GREEN, _GREEN, 1.6),
    "colour3": Pen(_PALE_PURPLE, _PURPLE, 1.6),
    "gone": Pen(_PALE_RED, _RED, 1.5),
    "earlier": Pen(_PAPER, _GREY, 1),
    "strike": Pen(line=_RED, width=1.6),
    "struck": Pen(line=_GREY, width=1.1),
    # Links
    "strong": Pen(line=_PURPLE, width=2.2),
    "weak": Pen(line=_PURPLE, width=1.6, dashes=(5, 4)),
    "head": Pen(_PURPLE),
    "group": Pen(line=_PURPLE, width=9, opacity=0.3),
    "newest": Pen(line=Colour("#ffc400", "#ffd95e"), width=11, opacity=0.6),
    "sight": Pen(line=_RED, width=1.7, dashes=(1.2, 3.6)),
    # Labels, and text
    "badge": Pen(_PURPLE),
    "tag": Pen(_INK),
    "inverse": Pen(_PAPER),
    "mark": Pen(_INK),
    "spare": Pen(Colour("#383838", "#d0d4df")),
    "order": Pen(_PURPLE),
}


def css_for(names: Iterable[str]) -> str:
    """Return the CSS rules of these pens, for a board on paper."""
    rules = []
    for name in names:
        pen = PENS[name]
        parts = [_colours(pen, on_dark=False)]
        parts += [f"stroke-width:{pen.width:g};stroke-linecap:round"] * bool(pen.line)
        parts += ["stroke-dasharray:{:g} {:g}".format(*pen.dashes)] if pen.dashes else []
        parts += [f"opacity:{pen.opacity:g}"] * (pen.opacity < 1)
        rules.append(f".board .{name}{{{';'.join(parts)}}}\n")
    return "".join(rules)


def dark_css() -> str:
    """Return the CSS with which boards inside an element of class `themed` follow a dark theme."""
    rules = (f".themed .board .{name}{{{_colours(pen, True)}}}\n" for name, pen in PENS.items())
    return f"@media (prefers-color-scheme:dark){{\n{''.join(rules)}}}\n"


def _colours(pen: Pen, on_dark: bool) -> str:
    fill = f"fill:{pen.fill[on_dark] if pen.fill else 'none'}"
    return f"{fill};stroke:{pen.line[on_dark]}" if pen.line else fill

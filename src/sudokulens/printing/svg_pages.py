"""Draws pages as SVG. It needs no library, so the app can print too."""

from __future__ import annotations

from dataclasses import replace
from html import escape

from sudokulens.printing.boards import board_of, difficulty_of
from sudokulens.printing.layout import Design, pages_of
from sudokulens.printing.shapes import Element, Lines, Page, Shading
from sudokulens.puzzle.results import Reading

_FONTS = "'Bitstream Vera Sans','DejaVu Sans',Verdana,sans-serif"


def game_as_svg(
    reading: Reading, *, paper: str = "A4", entries: bool = False, difficulty: str | None = None
) -> str:
    """Return a page with one puzzle, which is graded here unless its `difficulty` is given.

    Raises InputError unless the reading is a solved puzzle.
    """
    design, board = Design(paper=paper), board_of(reading, entries=entries)
    board = replace(board, difficulty=difficulty or difficulty_of(board_of(reading)))
    [page] = pages_of([board], design)
    return svg_of(page)


def svg_of(page: Page) -> str:
    """Return the page at its true size. It has no CSS, so it can stand inside any web page."""
    width, height = _number(page.width), _number(page.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(page.label)}" '
        f'font-family="{_FONTS}">\n<rect width="{width}" height="{height}" fill="#ffffff"/>\n'
        f"{''.join(map(_drawn, page.elements))}</svg>\n"
    )


def _drawn(element: Element) -> str:
    if isinstance(element, Shading):
        x, y, width, height = map(_number, element.area)
        size = f'width="{width}" height="{height}"'
        return f'<rect x="{x}" y="{y}" {size} fill="{element.colour}"/>\n'
    if isinstance(element, Lines):
        path = "".join(
            "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in line) for line in element.lines
        )
        ends = 'stroke-linecap="square"'
        if element.dashes:
            ends = f'stroke-dasharray="{" ".join(map(_number, element.dashes))}"'
        pen = f'fill="none" stroke="{element.colour}" stroke-width="{_number(element.width)}"'
        return f'<path {pen} {ends} d="{path}"/>\n' if path else ""
    texts = "".join(
        f'<text x="{_number(x)}" y="{_number(y)}">{escape(text)}</text>'
        for (x, y), text in element.texts
    )
    weight = ' font-weight="bold"' if element.is_bold else ""
    style = f'font-size="{_number(element.size)}" text-anchor="{element.anchor}"{weight}'
    return f'<g {style} fill="{element.colour}">{texts}</g>\n' if texts else ""


def _number(length: float) -> str:
    return f"{round(length, 2):g}"

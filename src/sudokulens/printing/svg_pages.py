"""Draws pages as SVG. It needs no library, so the app can print too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape

from sudokulens.printing.boards import PrintedBoard, board_of
from sudokulens.printing.layout import Design, pages_of
from sudokulens.printing.shapes import Element, Lines, Page, Shading
from sudokulens.puzzle.results import Reading

_FONTS = "'Bitstream Vera Sans','DejaVu Sans',Verdana,sans-serif"


def pages_as_svg(
    boards: Iterable[Reading | PrintedBoard],
    per_page: int | None = 1,
    paper: str = "A4",
    answers: bool = False,
    *,
    title: str = "",
    entries: bool = False,
    candidates: bool = False,
) -> Iterator[str]:
    """Return an SVG document for each page. Raises InputError unless every reading is solved.

    `entries` and `candidates` say what is shown of the readings, as in `board_of`.
    """
    design = Design(per_page=per_page, paper=paper, answers=answers, title=title)
    printed = [
        board_of(each, entries=entries, candidates=candidates)
        if isinstance(each, Reading)
        else each
        for each in boards
    ]
    return map(svg_of, pages_of(printed, design))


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

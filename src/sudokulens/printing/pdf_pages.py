"""Draws pages as a PDF with embedded fonts, and as pictures of that."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import IO

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from sudokulens.printing.fonts import Fonts, lock
from sudokulens.printing.shapes import Lines, Page, Shading, Texts, plain

_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}  # the share of a text's length


def write_pdf(pages: Iterable[Page], file: IO[bytes], fonts: Fonts, title: str = "") -> None:
    """Write the pages into an open file. The same pages always give the same bytes."""
    with lock:
        canvas = Canvas(file, invariant=True, initialFontName=fonts.regular.fontName)
        canvas.setTitle(plain(title) or "Sudoku")
        canvas.setCreator("sudokulens")
        canvas.setAuthor("")
        canvas.setSubject("")
        for page in pages:
            canvas.setPageSize((page.width, page.height))
            for element in page.elements:
                if isinstance(element, Shading):
                    _shade(canvas, element, page.height)
                elif isinstance(element, Lines):
                    _stroke(canvas, element, page.height)
                else:
                    _write(canvas, element, page.height, fonts)
            canvas.showPage()
        canvas.save()


def picture_of(page: Page, fonts: Fonts) -> Image.Image:
    """Return the page as an RGB image, at 200 dots an inch or, if it is small, at more."""
    from sudokulens.vision.sources.pdf import PdfDocument  # PDFium takes a while to load.

    write_pdf([page], file := io.BytesIO(), fonts)
    with PdfDocument(file.getvalue()) as document:
        return document.render(1)


def _shade(canvas: Canvas, shading: Shading, page_height: float) -> None:
    left, top, width, height = shading.area
    canvas.setFillColor(shading.colour)
    canvas.rect(left, page_height - top - height, width, height, stroke=0, fill=1)


def _stroke(canvas: Canvas, lines: Lines, page_height: float) -> None:
    if not lines.lines:
        return
    canvas.setStrokeColor(lines.colour)
    canvas.setLineWidth(lines.width)
    canvas.setLineCap(0 if lines.dashes else 2)  # Flat, or square.
    canvas.setDash(list(lines.dashes or ()))
    path = canvas.beginPath()
    for line in lines.lines:
        for index, (x, y) in enumerate(line):
            (path.lineTo if index else path.moveTo)(round(x, 2), round(page_height - y, 2))
    canvas.drawPath(path)


def _write(canvas: Canvas, texts: Texts, page_height: float, fonts: Fonts) -> None:
    if not texts.texts:
        return
    font, block = fonts.for_texts(texts), canvas.beginText(0, page_height)
    block.setFont(font.fontName, texts.size)
    block.setFillColor(texts.colour)
    last_left = last_baseline = 0.0
    for (x, y), wanted in texts.texts:
        text = fonts.drawable(wanted, font)
        left = round(x - _BEFORE_ANCHOR[texts.anchor] * font.stringWidth(text, texts.size), 2)
        baseline = round(y, 2)
        # A step takes half the room of a place, and ReportLab keeps every page until it saves.
        block.moveCursor(round(left - last_left, 2), round(baseline - last_baseline, 2))
        block.textOut(text)
        last_left, last_baseline = left, baseline
    canvas.drawText(block)

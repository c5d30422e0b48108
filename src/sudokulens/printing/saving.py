"""Writes a book's pages into files, all of them or none."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from sudokulens.files import replacing
from sudokulens.printing.fonts import Fonts
from sudokulens.printing.pdf_pages import picture_of, write_pdf
from sudokulens.printing.shapes import Page
from sudokulens.printing.svg_pages import svg_of
from sudokulens.puzzle.errors import InputError

_POINTS_AN_INCH = 72


def check_format(path: Path) -> None:
    """Raise InputError unless the name says in which format to write."""
    if path.suffix.lower() not in (".pdf", ".svg", ".png"):
        raise InputError("End the name with .pdf, .svg or .png.")


def paths_for(path: Path, page_count: int) -> list[Path]:
    """Return the files to write. Several pages of SVG or PNG get a number each: `book-1.svg`."""
    if path.suffix.lower() == ".pdf" or page_count == 1:
        return [path]
    digits = len(str(page_count))
    return [path.with_stem(f"{path.stem}-{n:0{digits}}") for n in range(1, page_count + 1)]


def save_pages(pages: Iterable[Page], paths: Sequence[Path], fonts: Fonts, title: str) -> None:
    """Write the pages into the files that `paths_for` gave. Raises InputError if that fails."""
    if paths[0].suffix.lower() == ".pdf":
        with replacing(paths[0]) as partial, partial.open("wb") as file:
            write_pdf(pages, file, fonts, title)
        return
    try:
        with ExitStack() as unfinished:  # No file is replaced before the last page is drawn.
            for page, path in zip(pages, paths, strict=True):
                partial = unfinished.enter_context(replacing(path))
                if path.suffix.lower() == ".svg":
                    partial.write_text(svg_of(page), encoding="utf-8")
                else:
                    image = picture_of(page, fonts)
                    dots = image.width / page.width * _POINTS_AN_INCH
                    image.save(partial, "PNG", dpi=(dots, dots))
    except InputError as error:
        # Each earlier page has reported the failure as its own. The first report has the cause.
        first: BaseException = error
        while isinstance(first.__cause__, InputError):
            first = first.__cause__
        raise InputError(str(first)) from first.__cause__

"""What a PDF and a multi-page TIFF have in common: pages to read, draw on and save."""

from __future__ import annotations

import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import ClassVar, Self

from PIL import Image

from sudokulens.puzzle.errors import InputError

MAX_PAGES = 2000


class PagedDocument(ABC):
    """An open file of pages, which count from 1. Use it in a `with` block, which closes it."""

    format: ClassVar[str]
    page_count: int

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._folder: Path | None = None
        # What was drawn on each page waits on disk, so that memory doesn't grow with the pages.
        self._drawings: dict[int, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def pages(self, only: int | None = None, just_one: bool = False) -> range:
        """Return the numbers of all the pages, or `only` that one.

        Raise InputError if there is no such page, if there are too many, or if `just_one` is
        wanted and `only` doesn't say which.
        """
        count, name = self.page_count, self.format
        if only is not None:
            if not 1 <= only <= count:
                raise InputError(f"There is no page {only}: the {name} has {count}.")
            return range(only, only + 1)
        if just_one and count > 1:
            raise InputError(f"The {name} has several pages: add --page N to say which one to fix.")
        if count > MAX_PAGES:
            raise InputError(
                f"The {name} has {count} pages, past the limit of {MAX_PAGES}: choose one."
            )
        return range(1, count + 1)

    @abstractmethod
    def render(self, number: int) -> Image.Image:
        """Return the page as a new RGB image."""

    @abstractmethod
    def overlay(self, number: int, rendered: Image.Image, drawn: Image.Image) -> None:
        """Have `save` show this page as `drawn`, which is `rendered` with something drawn in."""

    @abstractmethod
    def save(self, path: Path) -> None:
        """Write every page, with its overlay, in the document's own format."""

    def _keep_drawing(self, number: int, drawing: Image.Image) -> None:
        """Store a page's drawing in a temporary file, until `save`."""
        try:
            if self._folder is None:
                self._folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
            path = self._folder / str(number)
            drawing.save(path, "PNG", compress_level=1)
        except OSError as error:
            raise InputError(f"A temporary file can't be written: {error.strerror}.") from error
        self._drawings[number] = path

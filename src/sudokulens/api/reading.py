"""Reading pictures, PDFs and text files."""

from __future__ import annotations

import copy
import io
import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from sudokulens.api.solving import reading_of
from sudokulens.learning.personal import personalised
from sudokulens.learning.store import Store
from sudokulens.puzzle.errors import InputError, refuse_a_later_page
from sudokulens.puzzle.fixes import Fix, fixed, parse_fixes
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.streams import blocks_in, is_text, is_text_file
from sudokulens.puzzle.results import Reading
from sudokulens.solvers.scanning import scan
from sudokulens.vision.debug import save_stages
from sudokulens.vision.deciding import decide
from sudokulens.vision.locator import Locator
from sudokulens.vision.methods import locator_named, recognizer_named
from sudokulens.vision.outlines import Corners, OutlineLocator
from sudokulens.vision.pages import has_pages, open_document
from sudokulens.vision.picture import Picture, Source, open_picture
from sudokulens.vision.recognizer import NetworkRecognizer, Recognizer
from sudokulens.vision.sighting import Sighting, main_grid, numbered, sight
from sudokulens.vision.stages import watching


class Reader:
    """Reads pictures, with options. One reader can serve many pictures and many threads."""

    def __init__(
        self,
        *,
        correct: bool = True,
        threads: int = 1,
        profile: str | None = None,
        locator: str = "lattice",
        recognizer: str = "network",
    ) -> None:
        if threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}.")
        self._correct = correct
        self._locator = locator_named(locator, threads)
        self._bundled = recognizer_named(recognizer, threads)
        self._recognizer = self._fitted_to(profile)

    def _fitted_to(self, profile: str | None) -> Recognizer:
        if profile is not None and isinstance(self._bundled, NetworkRecognizer):
            store = Store(profile)
            try:
                return personalised(self._bundled, store)
            except InputError as error:
                warnings.warn(f"Reading without a profile. {error}", RuntimeWarning, stacklevel=3)
        return self._bundled

    def _with_profile(self, profile: str | None) -> Reader:
        other = copy.copy(self)
        other._recognizer = self._fitted_to(profile)
        return other

    def _sightings(self, picture: Picture, corners: Corners | None) -> list[Sighting]:
        locator = self._locator if corners is None else OutlineLocator(self._locator, corners)
        return sight(picture, locator, self._recognizer)

    @property
    def _parts(self) -> tuple[Locator, Recognizer, bool]:
        return self._locator, self._recognizer, self._correct

    def read(
        self,
        source: Source,
        *,
        grid: int | None = None,
        page: int | None = None,
        fix: Iterable[str] = (),
        corners: Corners | None = None,
        debug: str | os.PathLike[str] | None = None,
    ) -> list[Reading]:
        """A reading for each Sudoku in the picture, in reading order, or for number `grid` alone.

        A PDF or TIFF gives the readings of all its pages, or of `page` alone. A text file gives
        those of its puzzles.
        `fix` holds corrections such as "r2c4=1", for `grid` or else for the largest grid that
        isn't a printed solution. `corners` outline a grid that isn't found. `debug` is a folder for
        pictures of each stage.
        """
        fixes = parse_fixes(fix)
        folder = None if debug is None else Path(debug)
        if has_pages(source):
            with open_document(source) as document:
                return [
                    replace(reading, page=number)
                    for number in document.pages(page, bool(fixes))
                    for reading in self._read(
                        open_picture(document.render(number)),
                        grid,
                        fixes,
                        corners,
                        folder and folder / f"page{number}",
                    )
                ]
        refuse_a_later_page(page)
        if isinstance(source, bytes) and is_text(source):
            return _read_text(io.BytesIO(source), grid, fixes)
        if isinstance(source, str | os.PathLike) and is_text_file(source):
            with Path(source).open("rb") as file:
                return _read_text(file, grid, fixes)
        return self._read(open_picture(source), grid, fixes, corners, folder)

    def _read(
        self,
        picture: Picture,
        grid: int | None,
        fixes: list[Fix],
        corners: Corners | None,
        debug: Path | None,
    ) -> list[Reading]:
        with watching(bool(debug)) as stages:
            sightings = self._sightings(picture, corners)
        if debug:
            save_stages(debug, picture.grey, sightings, stages)
        if not sightings:
            return []
        chosen = chosen_grid(sightings, grid)
        height, width = picture.grey.shape
        readings = [
            decide(
                sighting.evidence.fixed(fixes) if number == chosen else sighting.evidence,
                sighting.mesh,
                correct=self._correct,
            )
            for number, sighting in enumerate(sightings, 1)
        ]
        return [
            replace(reading, main=reading.number == chosen, picture_size=(width, height))
            for reading in numbered(readings, main_grid(sightings))
            if grid in (None, reading.number)
        ]


def chosen_grid(sightings: list[Sighting], grid: int | None) -> int:
    """Its number, from 1."""
    if grid is not None and not 1 <= grid <= len(sightings):
        raise InputError(f"There is no grid {grid}: the picture has {len(sightings)}.")
    return grid or main_grid(sightings) + 1


def _read_text(stream: io.BufferedIOBase, grid: int | None, fixes: list[Fix]) -> list[Reading]:
    readings: list[Reading] = []
    for number, (line, puzzle, error) in enumerate(records(scan(blocks_in(stream))), 1):
        if grid in (None, number):
            if not puzzle:
                raise InputError(f"Line {line}: {error}")
            readings.append(reading_of(puzzle if readings else fixed(puzzle, fixes)))
    if not readings:
        raise InputError(f"There is no grid {grid}: the text has fewer.")
    return readings


def read(source: Source) -> list[Reading]:
    """A reading for each Sudoku in a path, bytes, PIL image or RGB array, in reading order."""
    return _default_reader().read(source)


@cache
def _default_reader() -> Reader:
    return Reader()

"""Reading pictures, PDFs and text files."""

from __future__ import annotations

import copy
import io
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from sudokulens.api.solving import fixed_as_meant, reading_of
from sudokulens.learning.personal import personalised
from sudokulens.learning.store import Store
from sudokulens.puzzle.errors import InputError, refuse_a_later_page
from sudokulens.puzzle.fixes import Fix, as_moves, parse_fixes
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.streams import blocks_in, is_text, is_text_file
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import states_classic
from sudokulens.solvers.scanning import scan
from sudokulens.vision.debug import save_stages
from sudokulens.vision.deciding import PictureReading, decide
from sudokulens.vision.locator import Locator
from sudokulens.vision.methods import locator_named, recognizer_named
from sudokulens.vision.outlines import Corners, OutlineLocator
from sudokulens.vision.pages import has_pages, open_document
from sudokulens.vision.picture import Picture, Source, open_picture
from sudokulens.vision.recognizer import NetworkRecognizer, Recognizer
from sudokulens.vision.sighting import Sighting, main_grid, numbered, sight
from sudokulens.vision.stages import watching


@dataclass(frozen=True)
class _Request:
    grid: int | None
    fixes: list[Fix]
    playing: bool
    classic: bool
    corners: Corners | None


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
        playing: bool = False,
        rules: str | None = None,
        corners: Corners | None = None,
        debug: str | os.PathLike[str] | None = None,
    ) -> list[Reading]:
        """A reading for each Sudoku in the picture, in reading order, or for number `grid` alone.

        A PDF or TIFF gives the readings of all its pages, or of `page` alone. A text file gives
        those of its puzzles.
        `fix` holds corrections such as "r2c4=1", for `grid` or else for the largest grid that
        isn't a printed solution. With `playing`, one that fills an empty cell of a solved grid is
        the player's entry. `rules="classic"` overrides any sign of other rules. `corners` outline a
        grid that isn't found. `debug` is a folder for pictures of each stage.
        """
        request = _Request(grid, parse_fixes(fix), playing, states_classic(rules), corners)
        folder = None if debug is None else Path(debug)
        if has_pages(source):
            with open_document(source) as document:
                return [
                    replace(reading, page=number)
                    for number in document.pages(page, bool(request.fixes))
                    for reading in self._read(
                        open_picture(document.render(number)),
                        request,
                        folder and folder / f"page{number}",
                    )
                ]
        refuse_a_later_page(page)
        if isinstance(source, bytes) and is_text(source):
            return _read_text(io.BytesIO(source), request)
        if isinstance(source, str | os.PathLike) and is_text_file(source):
            with Path(source).open("rb") as file:
                return _read_text(file, request)
        return self._read(open_picture(source), request, folder)

    def _read(self, picture: Picture, request: _Request, debug: Path | None) -> list[Reading]:
        with watching(bool(debug)) as stages:
            sightings = self._sightings(picture, request.corners)
        if debug:
            save_stages(debug, picture.grey, sightings, stages)
        if not sightings:
            return []
        chosen = chosen_grid(sightings, request.grid)
        height, width = picture.grey.shape
        readings = [
            self._decide(sighting, request if number == chosen else replace(request, fixes=[]))
            for number, sighting in enumerate(sightings, 1)
        ]
        return [
            replace(reading, main=reading.number == chosen, picture_size=(width, height))
            for reading in numbered(readings, main_grid(sightings))
            if request.grid in (None, reading.number)
        ]

    def _decide(self, sighting: Sighting, request: _Request) -> PictureReading:
        evidence = sighting.evidence.with_ordinary_rules() if request.classic else sighting.evidence

        def reading_with(fixes: list[Fix]) -> PictureReading:
            return decide(evidence.fixed(fixes), sighting.mesh, correct=self._correct)

        return reading_with(
            as_moves(request.fixes, reading_with) if request.playing else request.fixes
        )


def chosen_grid(sightings: list[Sighting], grid: int | None) -> int:
    """Its number, from 1."""
    if grid is not None and not 1 <= grid <= len(sightings):
        raise InputError(f"There is no grid {grid}: the picture has {len(sightings)}.")
    return grid or main_grid(sightings) + 1


def _read_text(stream: io.BufferedIOBase, request: _Request) -> list[Reading]:
    found = records(scan(blocks_in(stream), classic=request.classic))
    grid = request.grid
    chosen = list(found if grid is None else islice(found, max(grid - 1, 0), max(grid, 0)))
    if not chosen:
        raise InputError(f"There is no grid {grid}: the text has fewer.")
    if request.fixes and len(chosen) > 1:
        raise InputError("The text holds several puzzles: give `grid` to say which one to fix.")
    readings = []
    for line, puzzle, error in chosen:
        if not puzzle:
            raise InputError(f"Line {line}: {error}")
        readings.append(reading_of(fixed_as_meant(puzzle, request.fixes, request.playing)))
    return readings


def read(source: Source) -> list[Reading]:
    """A reading for each Sudoku in a path, bytes, PIL image or RGB array, in reading order."""
    return _default_reader().read(source)


@cache
def _default_reader() -> Reader:
    return Reader()

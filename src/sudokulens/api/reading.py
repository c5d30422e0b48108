"""Reading pictures, PDFs and text files."""

from __future__ import annotations

import copy
import io
import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from sudokulens.api.solving import fixed_as_meant, reading_of
from sudokulens.puzzle.choices import Choices, Corners
from sudokulens.puzzle.errors import InputError, refuse_a_later_page
from sudokulens.puzzle.fixes import parse_fixes
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.streams import blocks_in, is_text, is_text_file
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import states_classic
from sudokulens.solvers.scanning import scan
from sudokulens.vision.cells.recognizer import NetworkRecognizer
from sudokulens.vision.debug import save_stages
from sudokulens.vision.methods import locator_named, recognizer_named
from sudokulens.vision.network import NetworkLoader, OnnxNetwork
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.sources.pages import has_pages, open_document
from sudokulens.vision.sources.picture import Picture, Source, open_picture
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
        load_network: NetworkLoader = OnnxNetwork,
    ) -> None:
        if threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}.")
        self._bundled = Pipeline(
            locator_named(locator, threads, load_network),
            recognizer_named(recognizer, threads, load_network),
            correct,
        )
        self.pipeline = self._fitted_to(profile)

    def _fitted_to(self, profile: str | None) -> Pipeline:
        recognizer = self._bundled.recognizer
        if profile is not None and isinstance(recognizer, NetworkRecognizer):
            # Here, so that reading without a profile needs no database.
            from sudokulens.learning.personal import personalised
            from sudokulens.learning.store import Store

            store = Store(profile)
            try:
                return replace(self._bundled, recognizer=personalised(recognizer, store))
            except InputError as error:
                warnings.warn(f"Reading without a profile. {error}", RuntimeWarning, stacklevel=3)
        return self._bundled

    def with_profile(self, profile: str | None) -> Reader:
        """Return a reader that shares these networks, and reads with that profile's lessons."""
        other = copy.copy(self)
        other.pipeline = self._fitted_to(profile)
        return other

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
        choices = Choices(
            grid=grid,
            fixes=parse_fixes(fix),
            playing=playing,
            classic=states_classic(rules),
            corners=corners,
        )
        folder = None if debug is None else Path(debug)
        if has_pages(source):
            with open_document(source) as document:
                return [
                    replace(reading, page=number)
                    for number in document.pages(page, bool(choices.fixes))
                    for reading in self._read(
                        open_picture(document.render(number)),
                        choices,
                        folder and folder / f"page{number}",
                    )
                ]
        refuse_a_later_page(page)
        if isinstance(source, bytes) and is_text(source):
            return _read_text(io.BytesIO(source), choices)
        if isinstance(source, str | os.PathLike) and is_text_file(source):
            with Path(source).open("rb") as file:
                return _read_text(file, choices)
        return self._read(open_picture(source), choices, folder)

    def _read(self, picture: Picture, choices: Choices, debug: Path | None) -> list[Reading]:
        with watching(bool(debug)) as stages:
            sightings = self.pipeline.find(picture, choices.corners)
        if debug:
            save_stages(debug, picture.grey, sightings, stages)
        height, width = picture.grey.shape
        readings = self.pipeline.decide_all(sightings, choices)
        return [replace(reading, picture_size=(width, height)) for reading in readings]


def _read_text(stream: io.BufferedIOBase, choices: Choices) -> list[Reading]:
    found = records(scan(blocks_in(stream), classic=choices.classic))
    grid = choices.grid
    chosen = list(found if grid is None else islice(found, max(grid - 1, 0), max(grid, 0)))
    if not chosen:
        raise InputError(f"There is no grid {grid}: the text has fewer.")
    if choices.fixes and len(chosen) > 1:
        raise InputError("The text holds several puzzles: give `grid` to say which one to fix.")
    readings = []
    for line, puzzle, error in chosen:
        if not puzzle:
            raise InputError(f"Line {line}: {error}")
        readings.append(reading_of(fixed_as_meant(puzzle, choices.fixes, choices.playing)))
    return readings


def read(source: Source) -> list[Reading]:
    """A reading for each Sudoku in a path, bytes, PIL image or RGB array, in reading order."""
    return _default_reader().read(source)


@cache
def _default_reader() -> Reader:
    return Reader()

"""Reading any input: pictures, documents, clips and texts."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from sudokulens.api.pages import Pages, Source, pages
from sudokulens.api.texts import text_readings
from sudokulens.puzzle.choices import Choices, Corners
from sudokulens.puzzle.errors import (
    InputError,
    require_strings,
    require_whole_numbers,
    stated,
    strings_in,
    wrong_type,
)
from sudokulens.puzzle.fixes import parse_fixes, parse_rule_fixes
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.vision.board.network import BoardReader
from sudokulens.vision.cells.recognizer import NetworkRecognizer
from sudokulens.vision.methods import locator_named, recognizer_named
from sudokulens.vision.network import BUNDLED_MODELS, NetworkLoader, OnnxNetwork
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.rules.network import RuleNetworks
from sudokulens.vision.sources.picture import open_picture, swap_red_and_blue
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
        require_whole_numbers(threads=threads)
        require_strings(locator=locator, recognizer=recognizer)
        if threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}.")
        self._bundled = Pipeline(
            locator_named(locator, threads, load_network),
            recognizer_named(recognizer, threads, load_network),
            BoardReader(BUNDLED_MODELS, load_network),
            RuleNetworks(BUNDLED_MODELS, load_network),
            correct,
        )
        self.pipeline = self._fitted_to(profile)

    def _fitted_to(self, profile: str | None) -> Pipeline:
        require_strings(**stated(profile=profile))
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
        source: Source | Pages,
        *,
        grid: int | None = None,
        page: int | None = None,
        fix: Iterable[str] = (),
        playing: bool = False,
        rules: str | None = None,
        corners: Corners | None = None,
        bgr: bool = False,
        debug: str | os.PathLike[str] | None = None,
    ) -> list[Reading]:
        """Return a reading for each Sudoku in the picture, in reading order, or for number `grid`.

        A PDF or TIFF gives the readings of all its pages, or of `page` alone. A text or a clip
        gives those of its puzzles.
        `fix` holds corrections such as "r2c4=1", for `grid` or else for the largest grid that
        isn't a printed solution. With `playing`, one that fills an empty cell of a solved grid is
        the player's entry. `rules` adds "diagonal" or "windows" to what is seen, and "classic"
        sets that aside. `corners` outline a grid that isn't found.
        `bgr` says that an array is in OpenCV's order of colours. `debug` is
        a folder for pictures of each stage.
        """
        fix = strings_in("fix", fix)
        choices = Choices(
            grid=grid,
            page=page,
            fixes=parse_fixes(fix),
            rule_fixes=parse_rule_fixes(fix),
            playing=playing,
            rules=StatedRules.parse(rules),
            corners=corners,
        )
        if not isinstance(debug, str | os.PathLike | None):
            raise wrong_type("a folder's path for `debug`", debug)
        folder = None if debug is None else Path(debug)
        with pages(swap_red_and_blue(source) if bgr else source) as opened:
            if opened.kind == "text":
                return text_readings(opened, choices)
            numbers = opened.numbers(page, just_one=choices.has_fixes)
            return [r for n in numbers for r in self.read_page(opened, n, choices, folder)]

    def read_page(
        self, opened: Pages, number: int | None, choices: Choices, debug: Path | None = None
    ) -> list[Reading]:
        """Return the readings of one of the `numbers` of an input that is no text."""
        if opened.kind == "clip":
            from sudokulens.api.clips import clip_readings  # A picture needs no tracker.

            return list(clip_readings(opened.frames(), self.pipeline, choices))
        picture = open_picture(opened.picture(number))
        with watching(bool(debug)) as stages:
            sightings = self.pipeline.find(picture, choices.corners)
        if debug:
            from sudokulens.vision.debug import save_stages  # It needs Pillow.

            save_stages(
                debug / f"page{number}" if number else debug, picture.grey, sightings, stages
            )
        height, width = picture.grey.shape
        readings = self.pipeline.decide_all(sightings, choices)
        return [replace(each, page=number, picture_size=(width, height)) for each in readings]


def read(source: Source, *, bgr: bool = False) -> list[Reading]:
    """Return a reading for each Sudoku in a path, bytes, open file, PIL image or array.

    An array is RGB or, with `bgr`, in OpenCV's order.
    """
    return _default_reader().read(source, bgr=bgr)


@cache
def _default_reader() -> Reader:
    return Reader()

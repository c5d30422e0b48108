"""Teaching the reader one person's handwriting."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from sudokulens.api.pages import Pages, Source, pages
from sudokulens.api.reading import Reader
from sudokulens.learning.lessons import board_key, cells_to_learn
from sudokulens.learning.shown import sighting_as_shown
from sudokulens.learning.store import Store, Taught
from sudokulens.puzzle.choices import Choices, Corners
from sudokulens.puzzle.errors import InputError, require_strings, strings_in
from sudokulens.puzzle.fixes import Fix, parse_fixes, parse_rule_fixes
from sudokulens.vision.decide.choosing import chosen_grid
from sudokulens.vision.sources.picture import PictureSource, open_picture


class Profile:
    """One person's lessons. `Reader(profile=name)` reads with them."""

    def __init__(self, name: str = "default") -> None:
        require_strings(name=name)
        self._store = Store(name)
        self.name = self._store.name

    def __repr__(self) -> str:
        return f"Profile({self.name!r})"

    @property
    def exists(self) -> bool:
        return os.path.exists(self._store.path)  # noqa: PTH110 (Path raises where it may not look.)

    def learn(
        self,
        source: Source | Pages,
        givens: str | None = None,
        entries: str | None = None,
        *,
        fix: Iterable[str] = (),
        grid: int | None = None,
        page: int | None = None,
        corners: Corners | None = None,
    ) -> Taught:
        """Store the cells that the lines or the fixes state as one lesson, and return it."""
        choices = Choices(grid=grid, page=page, fixes=_fixes_to_learn(fix), corners=corners)
        if givens is None and entries is not None:
            raise InputError("The entries need the givens beside them.")
        with pages(source) as opened:
            [page] = opened.numbers(page, just_one=True)
            picture = open_picture(opened.picture(page))
        if not (sightings := Reader().pipeline.find(picture, corners)):
            raise InputError("No Sudoku was found in this picture.")
        if grid is None and len(sightings) > 1:
            raise InputError(f"The picture has {len(sightings)} grids. Name one, as with --grid 1.")
        number = chosen_grid(sightings, grid) + 1
        cells = cells_to_learn(picture.grey, sightings[number - 1], givens, entries, choices.fixes)
        return self._store.add(opened.name or "a picture", board_key(picture.grey, number), cells)

    def learn_as_shown(
        self, source: PictureSource, shown: Mapping[str, Any], fix: Iterable[str], reader: Reader
    ) -> Taught:
        """Store the fixed cells of a grid with the web API's `box` and `axes`, and return them."""
        picture = open_picture(source)
        sighting = sighting_as_shown(reader.with_profile(None).pipeline, picture, shown)
        cells = cells_to_learn(picture.grey, sighting, None, None, _fixes_to_learn(fix))
        left, top = sighting.mesh.corners[0].round().astype(int)
        return self._store.add("a picture", board_key(picture.grey, f"{left},{top}"), cells)

    def take_back(self, number: int, time: str) -> Taught | None:
        """Take back the lesson of that number and time, and return it; or None if it is gone."""
        return self._store.undo((number, time))

    def lessons(self) -> list[Taught]:
        """Return the lessons, the oldest first."""
        return self._store.lessons()

    def undo(self) -> Taught | None:
        """Take back the last lesson and return it, or None if there is none."""
        return self._store.undo()

    def forget(self) -> None:
        """Erase the profile."""
        self._store.erase()


def _fixes_to_learn(texts: Iterable[str]) -> list[Fix]:
    texts = strings_in("fix", texts)
    if parse_rule_fixes(texts):
        raise InputError("Only cells can be learnt, not sums or edges.")
    return parse_fixes(texts)

"""Runs locators and recognisers over labelled pictures. No personal profile has a part in it."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from sudokulens.compare.labels import LabelledPicture
from sudokulens.compare.scores import Score
from sudokulens.puzzle.errors import InputError
from sudokulens.vision.board.network import BoardReader
from sudokulens.vision.debug import save_stages
from sudokulens.vision.decide.verdict import decide
from sudokulens.vision.methods import LOCATORS, RECOGNIZERS, known, locator_named, recognizer_named
from sudokulens.vision.network import BUNDLED_MODELS
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.rules.network import RuleNetworks
from sudokulens.vision.sources.picture import open_picture
from sudokulens.vision.stages import watching


def pairings(locators: Sequence[str], recognizers: Sequence[str]) -> list[tuple[str, str]]:
    """Return the (locator, recogniser) pairs to score: every combination of those named.

    An empty list stands for the default method. If both are empty, every method of each kind is
    paired with the default of the other.
    """
    if not locators and not recognizers:
        return [*pairings(LOCATORS, ()), *pairings((), RECOGNIZERS[1:])]
    chosen = (
        [known("locator", name) for name in locators] or LOCATORS[:1],
        [known("recognizer", name) for name in recognizers] or RECOGNIZERS[:1],
    )
    return list(dict.fromkeys(product(*chosen)))


class ReaderContest:
    """Keeps a `Score` for each pair of locator and recogniser."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.scores = [Score(*pair) for pair in pairs]
        locators, recognizers = map(set, zip(*pairs, strict=True))
        self._locators = {name: locator_named(name, 1) for name in locators}
        self._recognizers = {name: recognizer_named(name, 1) for name in recognizers}
        self._board_readers = BoardReader(BUNDLED_MODELS), RuleNetworks(BUNDLED_MODELS)

    def run(self, truth: LabelledPicture, debug: Path | None) -> None:
        """Score each pair on one picture, timing it from decoded pixels to corrected readings."""
        picture, results = open_picture(truth.path), []
        for score in self.scores:
            parts = self._locators[score.locator], self._recognizers[score.recognizer]
            start = time.perf_counter()
            with watching(bool(debug)) as stages:
                try:
                    sightings = Pipeline(*parts, *self._board_readers).find(picture)
                except InputError:  # The recogniser doesn't support this size of board.
                    sightings = []
            corrected = [decide(each.evidence, each.mesh, correct=True) for each in sightings]
            seconds = time.perf_counter() - start
            uncorrected = [decide(each.evidence, each.mesh, correct=False) for each in sightings]
            results.append((corrected, uncorrected, seconds))
            if debug:
                save_stages(debug / score.name, picture.grey, sightings, stages)
        # All or none, so that every method has seen the same pictures after Ctrl-C too.
        for score, result in zip(self.scores, results, strict=True):
            score.add(truth, picture.grey, *result)

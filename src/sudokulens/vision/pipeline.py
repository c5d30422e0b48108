"""From a picture to its readings: locate the grids, read the cells, judge each board, decide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sudokulens.puzzle.choices import Choices, Corners
from sudokulens.puzzle.fixes import Fix, as_moves
from sudokulens.vision.board.network import BoardReader, board_input
from sudokulens.vision.board.sighting import Sighting, judge_board
from sudokulens.vision.cells.scores import Recognizer
from sudokulens.vision.decide.choosing import (
    Seen,
    chosen_grid,
    main_grid,
    numbered,
    worth_reporting,
)
from sudokulens.vision.decide.verdict import PictureReading, decide
from sudokulens.vision.locate.corners import OutlineLocator
from sudokulens.vision.locate.locator import LocatedGrid, Locator
from sudokulens.vision.sources.picture import Picture


@dataclass(frozen=True)
class Pipeline:
    locator: Locator
    recognizer: Recognizer
    board_reader: BoardReader
    correct: bool = True  # whether a doubtful clue may be changed to make the puzzle proper

    def find(self, picture: Picture, corners: Corners | None = None) -> list[Sighting]:
        """Return what each Sudoku of the picture shows, in reading order."""
        locator = self.locator if corners is None else OutlineLocator(self.locator, corners)
        sightings = [self.examine(picture, grid) for grid in locator.locate(picture.grey)]
        return worth_reporting([sighting for sighting in sightings if sighting])

    def examine(self, picture: Picture, grid: LocatedGrid) -> Sighting | None:
        """Return what one grid shows, or None if it is no Sudoku."""
        cells = self.recognizer.recognize(picture.grey, grid.mesh)
        read_marks = partial(self.recognizer.read_marks, picture.grey, cells.mesh)
        return judge_board(self.board_reader, board_input(picture, grid, cells), read_marks)

    def decide_all(self, grids: Sequence[Seen], choices: Choices) -> list[PictureReading]:
        """Return the readings that were asked for. The fixes go to the chosen grid."""
        if not grids:
            return []
        chosen, unfixed = chosen_grid(grids, choices.grid), replace(choices, fixes=())
        readings = [
            self.decide(g, choices if n == chosen else unfixed) for n, g in enumerate(grids)
        ]
        readings = numbered(readings, main_grid(grids))
        return readings if choices.grid is None else [replace(readings[chosen], main=True)]

    def decide(self, grid: Seen, choices: Choices) -> PictureReading:
        """Return one grid's reading, with its verdict."""
        evidence = grid.evidence.under(choices.rules)

        def reading_with(fixes: Sequence[Fix]) -> PictureReading:
            return decide(evidence.fixed(fixes), grid.mesh, correct=self.correct)

        fixes = as_moves(choices.fixes, reading_with) if choices.playing else choices.fixes
        return reading_with(fixes)

"""From a picture to its readings: locate the grids, read the cells, judge each board, decide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sudokulens.puzzle.choices import Choices, Corners
from sudokulens.puzzle.fixes import Fix, as_moves
from sudokulens.vision.board.network import BoardReader, board_input
from sudokulens.vision.board.samurai import sight_samurai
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
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.rules.network import RuleNetworks
from sudokulens.vision.rules.sighting import mesh_for_sums, sight_rules
from sudokulens.vision.sources.picture import Picture


@dataclass(frozen=True)
class Pipeline:
    locator: Locator
    recognizer: Recognizer
    board_reader: BoardReader
    rule_networks: RuleNetworks | None = None  # Without them, every board is an ordinary one.
    correct: bool = True  # whether a doubtful clue may be changed to make the puzzle proper

    def find(self, picture: Picture, corners: Corners | None = None) -> list[Sighting]:
        """Return what each Sudoku of the picture shows, in reading order."""
        locator = self.locator if corners is None else OutlineLocator(self.locator, corners)
        sightings = [self.examine(picture, grid) for grid in locator.locate(picture.grey)]
        return worth_reporting([sighting for sighting in sightings if sighting])

    def examine(self, picture: Picture, grid: LocatedGrid) -> Sighting | None:
        """Return what one grid shows, or None if it is no Sudoku."""
        if grid.shape.is_samurai:
            return sight_samurai(self.recognizer, self.board_reader, picture, grid.mesh)
        sighting = self._examine(picture, grid, grid.mesh)
        if not (sighting and sighting.rules and sighting.has_unread_cages and self.rule_networks):
            return sighting
        # A killer has few digits to say which way is up, so its sums have to.
        shape = sighting.evidence.shape
        mesh = mesh_for_sums(self.rule_networks, picture, grid.mesh, shape, sighting.rules)
        return (mesh and self._examine(picture, grid, mesh, may_turn=False)) or sighting

    def _examine(
        self, picture: Picture, grid: LocatedGrid, mesh: Mesh, may_turn: bool = True
    ) -> Sighting | None:
        cells = self.recognizer.recognize(picture.grey, mesh, may_turn)
        seen, networks = board_input(picture, grid, cells), self.rule_networks
        read_marks = partial(self.recognizer.read_marks, picture.grey, cells.mesh)
        read_rules = (
            partial(sight_rules, networks, picture, cells.mesh, seen.shape) if networks else None
        )
        outputs = self.board_reader.run(seen.tokens)
        return judge_board(outputs, self.board_reader.thresholds, seen, read_marks, read_rules)

    def decide_all(self, grids: Sequence[Seen], choices: Choices) -> list[PictureReading]:
        """Return the readings that were asked for. The fixes go to the chosen grid."""
        if not grids:
            return []
        chosen, unfixed = (
            chosen_grid(grids, choices.grid),
            replace(choices, fixes=(), rule_fixes=()),
        )
        readings = [
            self.decide(g, choices if n == chosen else unfixed) for n, g in enumerate(grids)
        ]
        readings = numbered(readings, main_grid(grids))
        return readings if choices.grid is None else [replace(readings[chosen], main=True)]

    def decide(self, grid: Seen, choices: Choices) -> PictureReading:
        """Return one grid's reading, with its verdict."""
        evidence = grid.evidence.under(choices.rules, choices.rule_fixes)

        def reading_with(fixes: Sequence[Fix]) -> PictureReading:
            return decide(evidence.fixed(fixes), grid.mesh, correct=self.correct)

        fixes = as_moves(choices.fixes, reading_with) if choices.playing else choices.fixes
        return reading_with(fixes)

"""The stages that train the board network. They follow the others, whose outputs are its input."""

from __future__ import annotations

import shutil
from dataclasses import dataclass

from sudokulens.vision.network import BUNDLED_MODELS
from training.export import export_board
from training.fitting import TrainingPlan
from training.programs.screenshots import take_screenshots
from training.render import SHARD, load_board_shards, render_board_shard
from training.stages import TrainingRun
from training.train_board import calibrate_board, train_board

_CALIBRATION = "board-calibration"
# How many shards of each kind, and how many pictures at most in one.
_SHARDS = {
    "boards": (240, SHARD),
    "board-photos": (6, SHARD),
    "board-screenshots": (3, 640),
    _CALIBRATION: (12, SHARD),
}
_FEWEST_PICTURES = 12  # in a shard, so that even a tiny run finds a board to calibrate on
_GAMES = 320  # in real programs
_STEPS, _RATE = 60_000, 3e-3


@dataclass(frozen=True)
class BoardTrainingRun:
    run: TrainingRun

    def take_screenshots(self) -> None:
        self.run.take_screenshots("screenshots", take_screenshots, _GAMES)

    def shards(self) -> list[tuple[str, int]]:
        scaled = self.run.scaled
        return [(kind, n) for kind, (count, _) in _SHARDS.items() for n in range(scaled(count))]

    def render(self, kind: str, number: int) -> None:
        count, pictures = _SHARDS[kind]
        most = min(pictures, max(_FEWEST_PICTURES, self.run.scaled(count * pictures)))
        render_board_shard(self.run.folder, kind, self.run.seed, number, most)

    def train(self) -> None:
        """Train and calibrate the network, and export it with the bundled thresholds."""
        run, shards = self.run, self.shards()
        steps = run.scaled(_STEPS)
        plan = TrainingPlan(
            steps, run.seed, run.folder / f"board-{run.seed}-{steps}.pt", rate=_RATE
        )
        to_train = [shard for shard in shards if shard[0] != _CALIBRATION]
        to_calibrate = [shard for shard in shards if shard[0] == _CALIBRATION]
        network = train_board(load_board_shards(run.folder, run.seed, to_train), plan)
        calibrate_board(network, load_board_shards(run.folder, run.seed, to_calibrate))
        export_board(network, run.models / "board.onnx")
        shutil.copy(BUNDLED_MODELS / "board.json", run.models)

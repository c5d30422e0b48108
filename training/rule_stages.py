"""The stages that train the rules network and the sum network."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sudokulens.vision.rules.inputs import board_batch, sum_batch
from training.export import export_rules, export_sums
from training.fitting import TrainingPlan
from training.programs.screenshots import take_variant_screenshots
from training.quantize import quantize_convolutions
from training.render import (
    SHARD,
    load_rule_shards,
    load_shards,
    render_rule_screenshot_shard,
    render_rule_shard,
)
from training.rule_samples import SumSamples
from training.stages import TrainingRun
from training.train_rules import train_rules, train_sums

_SHARDS = {"rules": 100, "rule-screenshots": 3}
_GAMES = 200  # in Solo. Each shard of screenshots has a copy of all of them.
RULE_STEPS = {"rules": 16_000, "sums": 24_000}
_TO_QUANTIZE = 100  # boards, and batches of sums, that measure the range of each layer's values


@dataclass(frozen=True)
class RuleTrainingRun:
    run: TrainingRun

    def take_screenshots(self) -> None:
        self.run.take_screenshots("variant-screenshots", take_variant_screenshots, _GAMES)

    def shards(self) -> list[tuple[str, int]]:
        return [(kind, n) for kind, count in _SHARDS.items() for n in range(self.run.scaled(count))]

    def render(self, kind: str, number: int) -> None:
        run = self.run
        if kind == "rules":
            boards = min(SHARD, run.scaled(_SHARDS[kind] * SHARD))
            render_rule_shard(run.folder, run.seed, number, boards)
        else:
            render_rule_screenshot_shard(run.folder, run.seed, number)

    def train(self, name: str) -> None:
        """Train a network in `RULE_STEPS`, and export it in 8 bits."""
        run, model = self.run, self.run.models / f"{name}.onnx"
        steps, start = run.scaled(RULE_STEPS[name]), run.start_from and run.start_from / model.name
        checkpoint = run.folder / f"{name}-{run.seed}-{steps}.pt"
        plan = TrainingPlan(steps, run.seed, checkpoint, start, run.rate)
        if name == "rules":
            by_size = load_rule_shards(run.folder, run.seed, self.shards())
            export_rules(train_rules(by_size, plan), model)
            batches = [board_batch(b[None]) for each in by_size for b in each.planes[:_TO_QUANTIZE]]
        else:
            by_kind = (
                load_shards(run.folder, kind, run.seed, run.scaled(count), SumSamples._fields)
                for kind, count in _SHARDS.items()
            )
            samples = SumSamples(*map(np.concatenate, zip(*by_kind, strict=True)))
            export_sums(train_sums(samples, plan), model)
            batches = [sum_batch(samples.crops[n::_TO_QUANTIZE][:30]) for n in range(_TO_QUANTIZE)]
        quantize_convolutions(model, model, batches)

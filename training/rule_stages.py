"""The stages that train the rules network and the sum network."""

from __future__ import annotations

from dataclasses import dataclass

from sudokulens.vision.rules.inputs import board_batch, sum_batch
from training.export import export_rules, export_sums
from training.fitting import TrainingPlan
from training.quantize import quantize_convolutions
from training.render import SHARD, load_rule_shards, load_shards, render_rule_shard
from training.rule_samples import SumSamples
from training.stages import TrainingRun
from training.train_rules import train_rules, train_sums

_SHARDS = 100
RULE_STEPS = {"rules": 16_000, "sums": 24_000}
_TO_QUANTIZE = 100  # boards, and batches of sums, that measure the range of each layer's values


@dataclass(frozen=True)
class RuleTrainingRun:
    run: TrainingRun

    @property
    def shards(self) -> range:
        return range(self.run.scaled(_SHARDS))

    def render(self, number: int) -> None:
        boards = min(SHARD, self.run.scaled(_SHARDS * SHARD))
        render_rule_shard(self.run.folder, self.run.seed, number, boards)

    def train(self, name: str) -> None:
        """Train a network in `RULE_STEPS`, and export it in 8 bits."""
        run, model = self.run, self.run.models / f"{name}.onnx"
        steps, start = run.scaled(RULE_STEPS[name]), run.start_from and run.start_from / model.name
        checkpoint = run.folder / f"{name}-{run.seed}-{steps}.pt"
        plan = TrainingPlan(steps, run.seed, checkpoint, start, run.rate)
        if name == "rules":
            by_size = load_rule_shards(run.folder, run.seed, self.shards)
            export_rules(train_rules(by_size, plan), model)
            batches = [board_batch(b[None]) for each in by_size for b in each.planes[:_TO_QUANTIZE]]
        else:
            columns = load_shards(
                run.folder, "rules", run.seed, len(self.shards), SumSamples._fields
            )
            samples = SumSamples(*columns)
            export_sums(train_sums(samples, plan), model)
            batches = [sum_batch(samples.crops[n::_TO_QUANTIZE][:30]) for n in range(_TO_QUANTIZE)]
        quantize_convolutions(model, model, batches)

"""The training loop that the networks share."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.hard_mining import Drill
from training.warm_start import start_from

FULL_RATE = 4e-3
_CHECKPOINT_EVERY = 500
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    """`start` is an exported model, whose weights are taken wherever they fit."""

    steps: int
    seed: int
    checkpoint: Path
    start: Path | None = None
    rate: float = FULL_RATE


def fit(
    network: nn.Module,
    batch_loss: Callable[[np.random.Generator], Tensor],
    plan: Plan,
    drills: Sequence[Drill] = (),
) -> None:
    """Train in place, going on from the plan's checkpoint if it is there."""
    steps, seed, checkpoint = plan.steps, plan.seed, plan.checkpoint
    if plan.start:
        start_from(plan.start, network, lambda: batch_loss(np.random.default_rng(seed)))
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["step"]
        for drill, remembered in zip(drills, state["drills"], strict=True):
            drill.losses = remembered
    # A third less time a step where the processor has it, and far more where it hasn't.
    has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    losses = []
    for step in range(done + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = plan.rate * _share_of_rate(step, steps)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            loss = batch_loss(np.random.default_rng([seed, step]))
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            _log.info("%s: step %d of %d, loss %.4f", checkpoint.stem, step, steps, np.mean(losses))
            losses.clear()
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            progress = {"step": step, "drills": [drill.losses for drill in drills]}
            torch.save(state | progress, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.eval()


def _share_of_rate(step: int, steps: int) -> float:
    """A short rise, a plateau, and a long fall to nothing."""
    return min(step / 150, 1, (steps + 1 - step) / (0.7 * steps))

"""The training loop that the networks share."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.hard_mining import HardMiningSampler
from training.warm_start import start_from

FULL_RATE = 4e-3
_CHECKPOINT_EVERY = 500
_LONGEST_GRADIENT = 2.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingPlan:
    """How to train one network. `rate` is the peak learning rate.

    `start` is an exported model, whose weights are copied wherever their shapes fit.
    """

    steps: int
    seed: int
    checkpoint: Path
    start: Path | None = None
    rate: float = FULL_RATE


def fit(
    network: nn.Module,
    batch_loss: Callable[[np.random.Generator], Tensor],
    plan: TrainingPlan,
    samplers: Sequence[HardMiningSampler] = (),
) -> None:
    """Train `network` in place, resuming from the plan's checkpoint if that exists.

    `batch_loss` draws a batch and returns its loss. The `samplers`' state is checkpointed too.
    """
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
        for sampler, remembered in zip(samplers, state["drills"], strict=True):
            sampler.losses = remembered
    # bfloat16 saves a third of the time where the CPU supports it, and is far slower elsewhere.
    has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    losses = []
    for step in range(done + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = plan.rate * _share_of_rate(step, steps)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            loss = batch_loss(np.random.default_rng([seed, step]))
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT)
        optimiser.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            _log.info("%s: step %d of %d, loss %.4f", checkpoint.stem, step, steps, np.mean(losses))
            losses.clear()
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            progress = {"step": step, "drills": [sampler.losses for sampler in samplers]}
            torch.save(state | progress, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.eval()


def _share_of_rate(step: int, steps: int) -> float:
    """Return the share of the peak rate: a short warm-up, a plateau, and a linear decay to 0."""
    return min(step / 150, 1, (steps + 1 - step) / (0.7 * steps))

"""Starts a network from an exported model, so that the bundled models can be trained further."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_USUAL_WEIGHT = 0.12  # where the optimiser's weights settle, as a root mean square


@torch.no_grad()
def start_from(model: Path, network: nn.Module, run_a_batch: Callable[[], object]) -> None:
    """Copy the model's weights into `network`, wherever their names and shapes fit.

    The export folded each batch norm into the layer before it. One batch gives the statistics that
    unfold it again.
    """
    stored = {name.removeprefix("0."): tensor for name, tensor in _float_weights(model).items()}
    ours = network.state_dict()
    fitting = {k: v for k, v in stored.items() if k in ours and ours[k].shape == v.shape}
    network.load_state_dict(fitting, strict=False)
    hooks = []
    for (name, layer), (_, norm) in pairwise(network.named_modules()):
        if isinstance(norm, nn.BatchNorm1d | nn.BatchNorm2d) and f"{name}.weight" in fitting:
            assert isinstance(layer, nn.Conv2d | nn.Linear)
            weights = layer.weight.flatten(1)
            scales = weights.square().mean(dim=1).sqrt().clamp(min=1e-8) / _USUAL_WEIGHT
            weights /= scales[:, None]
            unfold = partial(_unfold, scales, stored[f"{name}.weight_bias"])
            hooks.append(norm.register_forward_pre_hook(unfold))
    network.train()
    run_a_batch()
    for hook in hooks:
        hook.remove()


def _float_weights(model: Path) -> dict[str, Tensor]:
    """Return the model's tensors by name. Those that quantize.py rounded are floats again."""
    graph = onnx.load(model).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            # Weights are rounded about zero, with a scale for each output channel.
            steps, scales = stored[node.input[0]], stored[node.input[1]]
            by_channel = scales.reshape(-1, *[1] * (steps.ndim - 1))
            stored[node.input[0].removesuffix("_quantized")] = steps * by_channel
    return stored


def _unfold(
    scales: Tensor, biases: Tensor, norm: nn.BatchNorm1d | nn.BatchNorm2d, inputs: tuple[Tensor]
) -> None:
    variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), dim=1, correction=0)
    norm.weight.copy_(scales * (variance + norm.eps).sqrt())
    norm.bias.copy_(scales * mean + biases)

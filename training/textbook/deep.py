"""Fits the network for MNIST, and the convolutional deep belief network."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from sklearn.decomposition import PCA
from torch import Tensor, nn
from torch.nn.functional import conv2d, conv_transpose2d, cross_entropy
from torch.nn.grad import conv2d_weight

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.digits import SIDE
from sudokulens.vision.textbook.svm import GAMMA
from training.export import export
from training.textbook.classic import one_against_the_rest
from training.textbook.samples import Digits

_BATCH, _RATE, _COMPONENTS = 64, 1.0, 96
_SPARSITY = 0.06  # the share of hidden units that should be on


def small_network() -> nn.Module:
    torch.manual_seed(0)
    return nn.Sequential(
        nn.Conv2d(1, 16, 5), nn.MaxPool2d(2), nn.ReLU(), nn.Conv2d(16, 32, 5), nn.MaxPool2d(2),
        nn.ReLU(), nn.Flatten(), nn.Linear(512, 64), nn.ReLU(), nn.Linear(64, 10),
    )  # fmt: skip


def train(network: nn.Module, digits: Digits, steps: int, rate: float, path: Path) -> None:
    pictures, labels = torch.from_numpy(digits.pictures[:, None]), torch.from_numpy(digits.labels)
    optimiser = torch.optim.Adam(network.parameters(), rate)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * (1 - step / steps)
        batch = torch.randint(len(labels), (_BATCH,))
        optimiser.zero_grad()
        cross_entropy(network(pictures[batch]), labels[batch]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    _export(network, path)


@torch.no_grad()
def cdbn(digits: Digits, steps: int, path: Path) -> dict[str, Floats]:
    """Train two Boltzmann machines without labels, export them, and return an SVM on top."""
    torch.manual_seed(0)
    pictures = torch.from_numpy(digits.pictures[:, None])
    layers = nn.Sequential()
    for inputs, outputs in ((1, 24), (24, 64)):
        machine = _restricted_boltzmann_machine(layers, pictures, inputs, outputs, steps)
        layers.extend([machine, nn.MaxPool2d(2), nn.Sigmoid()])
    layers.append(nn.Flatten())
    shown, labels = digits.random_subset(10_000)
    batches = torch.split(torch.from_numpy(shown[:, None]), 512)
    features = torch.cat([layers(batch) for batch in batches])
    projection = _principal_components(features)
    _export(layers.append(projection), path)
    vectors = projection(features).numpy()
    used, weights, biases = one_against_the_rest(vectors, labels)
    return {"supports": vectors[used].astype(np.float16), "weights": weights, "biases": biases}


def _principal_components(features: Tensor) -> nn.Linear:
    """Return a PCA projection, which shortens the support vectors, scaled to the SVM's kernel."""
    analysis = PCA(_COMPONENTS, random_state=0).fit(features.numpy())
    axes = (
        torch.from_numpy(analysis.components_) / (GAMMA * analysis.explained_variance_.sum()) ** 0.5
    )
    layer = nn.Linear(features.shape[1], _COMPONENTS)
    layer.load_state_dict({"weight": axes, "bias": -axes @ features.mean(dim=0)})
    return layer


def _restricted_boltzmann_machine(
    below: nn.Module, pictures: Tensor, inputs: int, outputs: int, steps: int
) -> nn.Conv2d:
    """Return a convolution, trained by one-step contrastive divergence on `below`'s outputs."""
    weights, hidden_biases = 0.03 * torch.randn(outputs, inputs, 5, 5), torch.full((outputs,), -2.0)
    visible_biases, momentum = torch.full((inputs,), -2.0), torch.zeros_like(weights)
    for _ in range(steps):
        visible = below(pictures[torch.randint(len(pictures), (_BATCH // 2,))])
        hidden = conv2d(visible, weights, hidden_biases).sigmoid()
        reconstructed = conv_transpose2d(hidden.bernoulli(), weights, visible_biases).sigmoid()
        hidden_again = conv2d(reconstructed, weights, hidden_biases).sigmoid()
        # Centred units keep the filters from all learning the mean.
        usual, active = (
            visible.mean(dim=(0, 2, 3), keepdim=True),
            hidden.mean((0, 2, 3), keepdim=True),
        )
        positive, negative = (
            conv2d_weight(v - usual, weights.shape, h - active) / h[:, 0].numel()  # type: ignore[no-untyped-call]
            for v, h in ((visible, hidden), (reconstructed, hidden_again))
        )
        momentum = 0.8 * momentum + positive - negative - 1e-4 * weights
        weights += _RATE * momentum
        hidden_biases += 2 * (_SPARSITY - active.flatten())
        visible_biases += 0.1 * (visible - reconstructed).mean(dim=(0, 2, 3))
    layer = nn.Conv2d(inputs, outputs, 5)
    layer.load_state_dict({"weight": weights, "bias": hidden_biases})
    return layer


def _export(network: nn.Module, path: Path) -> None:
    export(
        network, torch.zeros(81, 1, SIDE, SIDE), {0: torch.export.Dim("cells")}, ["scores"], path
    )

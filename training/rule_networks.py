"""The architectures of the two networks that read a variant's rules."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from sudokulens.vision.rules.inputs import CORNERS
from sudokulens.vision.rules.network import OTHER_SIGNS
from training.networks import conv_layer

_WIDTH = 96  # features a cell


class _Context(nn.Module):
    """Lets each cell see its neighbours, and the style of the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.near = conv_layer(_WIDTH, _WIDTH)
        self.whole = nn.Conv2d(_WIDTH, 2 * _WIDTH, 1)
        self.mixed = nn.Sequential(
            conv_layer(_WIDTH, _WIDTH, kernel=1), nn.Conv2d(_WIDTH, _WIDTH, 1)
        )

    def forward(self, cells: Tensor) -> Tensor:
        near = self.near(cells)
        gain, shift = self.whole(near.mean(dim=(2, 3), keepdim=True)).chunk(2, dim=1)
        change: Tensor = self.mixed(near * 2 * gain.sigmoid() + shift)
        return cells + change


class _Edges(nn.Module):
    """Gives the logits of a region's and a cage's edge between two cells, from both."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Conv2d(3 * _WIDTH, 64, 1), nn.ReLU(), nn.Conv2d(64, 2, 1))

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        logits: Tensor = self.layers(torch.cat([first, second, (first - second).abs()], dim=1))
        return logits


class RuleNetwork(nn.Module):
    """Takes flat boards as `board_batch` gives them, and gives the fields of `RuleOutputs`."""

    def __init__(self) -> None:
        super().__init__()
        self.pixels = nn.Sequential(
            conv_layer(6, 32, 2, 4),
            conv_layer(32, 48, 2),
            conv_layer(48, 48),
            conv_layer(48, 64, 2, 4),
            conv_layer(64, 64),
            # The map has four points a cell and a margin of one, so this sees half a cell around.
            nn.Conv2d(64, _WIDTH, 4, 2, bias=False),
            nn.BatchNorm2d(_WIDTH),
        )
        self.context = nn.Sequential(_Context(), _Context(), _Context())
        self.across, self.down = _Edges(), _Edges()
        self.cells = nn.Sequential(conv_layer(_WIDTH, 128, kernel=1), nn.Conv2d(128, 2 + 3 + 10, 1))
        self.signs = conv_layer(_WIDTH, 64, kernel=1)
        self.board = nn.Sequential(
            nn.Linear(128, 96), nn.ReLU(), nn.Linear(96, len(CORNERS) + 3 + len(OTHER_SIGNS))
        )

    def forward(self, boards: Tensor) -> tuple[Tensor, ...]:
        cells = self.context(self.pixels(boards))
        across = self.across(cells[..., :-1], cells[..., 1:])
        down = self.down(cells[:, :, :-1], cells[:, :, 1:])
        signs = self.signs(cells)
        board = self.board(torch.cat([signs.mean(dim=(2, 3)), signs.amax(dim=(2, 3))], dim=1))
        corners, verdicts = board[:, : len(CORNERS)], board[:, len(CORNERS) :]
        return across, down, *self.cells(cells).split([2, 3, 10], dim=1), corners, verdicts


class SumNetwork(nn.Module):
    """Takes crops as `sum_batch` gives them, and gives the logits named in `OUTPUTS`."""

    OUTPUTS = ("shown", "tens", "units")

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv_layer(3, 32, 2, 4),
            conv_layer(32, 64, 2),
            conv_layer(64, 96),
            conv_layer(96, 128, 2),
            conv_layer(128, 128),
            nn.AdaptiveMaxPool2d(1),  # A sum means the same wherever in the crop it stands.
            nn.Flatten(),
        )
        self.logits = nn.Linear(128, 21)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        logits = self.logits(self.features(crops))
        return logits[:, 0], logits[:, 1:11], logits[:, 11:]

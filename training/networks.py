"""The networks."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from sudokulens.vision.mesh import TURNS
from training.labels import CLASSES


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class LocatorNetwork(nn.Module):
    """A U-Net: logits of cell centres, box edges and grid area, at half the input's size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(1, 8, 2, 4), _layer(8, 16, 2, 4), _layer(16, 16))
        self.middle = nn.Sequential(_layer(16, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(
            _layer(32, 48, 2), _layer(48, 48), _layer(48, 48), _layer(48, 32, kernel=1)
        )
        self.middle_up = nn.Sequential(_layer(32, 32), _layer(32, 16, kernel=1))
        self.fine_up = nn.Sequential(_layer(16, 16), nn.Conv2d(16, 3 * 4, 1), nn.PixelShuffle(2))
        self.double_size = nn.Upsample(scale_factor=2.0)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        middle = self.middle_up(middle + self.double_size(self.coarse(middle)))
        logits: Tensor = self.fine_up(fine + self.double_size(middle))
        return logits


class BlankNetwork(nn.Module):
    """The logit that a cell is empty. It is tiny, and spares the cell network most cells."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.AvgPool2d(2),
            _layer(1, 8, 2, 4),
            _layer(8, 16, 2),
            nn.Flatten(),
            nn.Linear(16 * 4 * 4, 48),
            nn.ReLU(inplace=True),
            nn.Linear(48, 1),
        )

    def forward(self, cells: Tensor) -> Tensor:
        return torch.flatten(self.layers(cells))


class CellNetwork(nn.Module):
    """Logits of a cell's class, of handwriting and of its turn, and the features behind them."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(1, 24, 2, 4),
            _layer(24, 40, 2),
            _layer(40, 40),
            _layer(40, 64, 2),
            _layer(64, 64),
            nn.Flatten(),
            nn.Linear(64 * 4 * 4, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(inplace=True),
        )
        self.classes = nn.Linear(128, len(CLASSES))
        self.handwritten = nn.Linear(128, 1)
        self.turn = nn.Linear(128, TURNS)

    def forward(self, cells: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        features = self.features(cells)
        handwritten = torch.flatten(self.handwritten(features))
        return self.classes(features), handwritten, self.turn(features), features

"""The networks."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from sudokulens.vision.cells.cutting import MARKS_SIDE
from sudokulens.vision.locate.mesh import TURNS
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
    """The logit that a cell is bare. It is tiny, and spares the cell network most cells."""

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
    """What a cell shows, as `OUTPUTS` lists. A second one of these reads print.

    `extras` holds the logits of pencil marks and of a variant's signs, and `place` the symbol's
    offset and height.
    """

    OUTPUTS = ("classes", "handwritten", "extras", "place", "turn", "features")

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
        self.extras = nn.Linear(128, 2)
        self.place = nn.Linear(128, 3)
        self.turn = nn.Linear(128, TURNS)

    def forward(self, cells: Tensor) -> tuple[Tensor, ...]:
        features = self.features(cells)
        handwritten = torch.flatten(self.handwritten(features))
        extras, place = self.extras(features), self.place(features) / 4
        return self.classes(features), handwritten, extras, place, self.turn(features), features


class HandNetwork(nn.Module):
    """The logits of a close-up's class, and of handwriting. Only played boards pay for its size."""

    OUTPUTS = ("classes", "handwritten", "features")

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(1, 32, 2, 4),
            _layer(32, 32),
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 96, 2),
            _layer(96, 96),
            nn.Flatten(),
            nn.Linear(96 * 4 * 4, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
        )
        self.classes = nn.Linear(160, len(CLASSES))
        self.handwritten = nn.Linear(160, 1)

    def forward(self, close_ups: Tensor) -> tuple[Tensor, ...]:
        features = self.features(close_ups)
        return self.classes(features), torch.flatten(self.handwritten(features)), features


class MarksNetwork(nn.Module):
    """For each digit, the logit that it is somewhere in the cell as a pencil mark."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(_layer(1, 16, 2, 4), _layer(16, 32, 2))
        # Where a mark stands helps to tell it when it is too small to read.
        self.position = nn.Parameter(torch.zeros(1, 32, MARKS_SIDE // 4, MARKS_SIDE // 4))
        self.digits = nn.Sequential(
            _layer(32, 48), _layer(48, 48), _layer(48, 64, kernel=1), nn.Conv2d(64, 9, 1)
        )

    def forward(self, cells: Tensor) -> Tensor:
        maps = self.digits(self.strokes(cells) + self.position)
        return torch.logsumexp(maps.flatten(2), dim=2) - 6

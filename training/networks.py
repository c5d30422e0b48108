"""The networks' architectures. Each takes a batch of normalised pictures, (n, 1, height, width)."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from sudokulens.vision.cells.cutting import MARKS_SIDE
from sudokulens.vision.locate.mesh import TURNS
from training.labels import CLASSES


def conv_layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class LocatorNetwork(nn.Module):
    """A U-Net that gives (n, 3, height / 2, width / 2) logits: cell centres, box edges and area."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv_layer(1, 8, 2, 4), conv_layer(8, 16, 2, 4), conv_layer(16, 16)
        )
        self.middle = nn.Sequential(conv_layer(16, 32, 2), conv_layer(32, 32))
        self.coarse = nn.Sequential(
            conv_layer(32, 48, 2),
            conv_layer(48, 48),
            conv_layer(48, 48),
            conv_layer(48, 32, kernel=1),
        )
        self.middle_up = nn.Sequential(conv_layer(32, 32), conv_layer(32, 16, kernel=1))
        self.fine_up = nn.Sequential(
            conv_layer(16, 16), nn.Conv2d(16, 3 * 4, 1), nn.PixelShuffle(2)
        )
        self.double_size = nn.Upsample(scale_factor=2.0)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        middle = self.middle_up(middle + self.double_size(self.coarse(middle)))
        logits: Tensor = self.fine_up(fine + self.double_size(middle))
        return logits


class BlankNetwork(nn.Module):
    """Gives (n,) logits that a cell is blank. It is tiny, and lets most cells skip the others."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.AvgPool2d(2),
            conv_layer(1, 8, 2, 4),
            conv_layer(8, 16, 2),
            nn.Flatten(),
            nn.Linear(16 * 4 * 4, 48),
            nn.ReLU(inplace=True),
            nn.Linear(48, 1),
        )

    def forward(self, cells: Tensor) -> Tensor:
        return torch.flatten(self.layers(cells))


class CellNetwork(nn.Module):
    """Gives what a cell shows, in the order of `OUTPUTS`. cells.onnx and print.onnx are both this.

    `classes` is (n, len(CLASSES)) logits, and `handwritten` (n,). `extras` is (n, 2) logits, of
    pencil marks and of a variant's signs. `place` is (n, 3): the symbol's x and y offset and its
    height, in cells. `turn` is (n, 4) logits of the quarter turn, and `features` (n, 128).
    """

    OUTPUTS = ("classes", "handwritten", "extras", "place", "turn", "features")

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv_layer(1, 24, 2, 4),
            conv_layer(24, 40, 2),
            conv_layer(40, 40),
            conv_layer(40, 64, 2),
            conv_layer(64, 64),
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
    """Gives a close-up's (n, len(CLASSES)) logits, (n,) logits of handwriting, and features.

    It is the largest network, but runs only on boards that have handwriting.
    """

    OUTPUTS = ("classes", "handwritten", "features")

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv_layer(1, 32, 2, 4),
            conv_layer(32, 32),
            conv_layer(32, 64, 2),
            conv_layer(64, 64),
            conv_layer(64, 96, 2),
            conv_layer(96, 96),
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
    """Gives (n, 9) logits that each digit is somewhere in the cell as a pencil mark."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(conv_layer(1, 16, 2, 4), conv_layer(16, 32, 2))
        # Where a mark stands helps to tell it when it is too small to read.
        self.position = nn.Parameter(torch.zeros(1, 32, MARKS_SIDE // 4, MARKS_SIDE // 4))
        self.digits = nn.Sequential(
            conv_layer(32, 48),
            conv_layer(48, 48),
            conv_layer(48, 64, kernel=1),
            nn.Conv2d(64, 9, 1),
        )

    def forward(self, cells: Tensor) -> Tensor:
        maps = self.digits(self.strokes(cells) + self.position)
        return torch.logsumexp(maps.flatten(2), dim=2) - 6

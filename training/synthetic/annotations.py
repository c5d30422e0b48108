"""What a hint or a person draws over a game: arrows, crosses and rings."""

from __future__ import annotations

import cv2
import numpy as np

from training.synthetic.board import DrawnBoard
from training.synthetic.dice import Dice
from training.synthetic.ink import Ink, blend


def annotate(dice: Dice, board: DrawnBoard, ink: Ink) -> None:
    mask, side = np.zeros(board.canvas.shape[:2], np.uint8), board.place.cell_width
    weight = max(1, round(side * dice.log_uniform(0.02, 0.07)))

    def point(cell: int, x: float = 0, y: float = 0) -> list[int]:
        return [round(along) for along in board.at(cell, x, y)]

    kinds = dice.sample(["line", "arrow", "cross", "ring"], 2)
    for _ in range(dice.randint(2, 7)):
        cell, kind = dice.randrange(board.size**2), dice.choice(kinds)
        if kind == "ring":
            cv2.circle(mask, point(cell), round(0.42 * side), (255,), weight, cv2.LINE_AA)
        elif kind == "cross":
            reach = dice.uniform(0.15, 0.35)
            for way in (reach, -reach):
                ends = point(cell, -reach, -way), point(cell, reach, way)
                cv2.line(mask, *ends, (255,), weight, cv2.LINE_AA)
        else:
            along_row = cell - cell % board.size + dice.randrange(board.size)
            along_column = cell % board.size + board.size * dice.randrange(board.size)
            other = dice.choice([along_row, along_column, dice.randrange(board.size**2)])
            # A chain's links join pencil marks, which stand off centre.
            x, y = (dice.choice([-0.3, 0, 0.3]) * (kind == "arrow") for _ in range(2))
            ends = point(cell, x, y), point(other, x, y)
            tip = 0.25 * side / max(side, float(np.hypot(*np.subtract(*ends))))
            cv2.arrowedLine(mask, *ends, (255,), weight, cv2.LINE_AA, tipLength=tip)
    blend(board.canvas, mask * np.float32(dice.uniform(0.35, 0.9) / 255), ink)

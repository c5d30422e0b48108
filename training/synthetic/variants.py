"""The lines that show a variant's rules: a jigsaw's walls, diagonals and windows."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle import geometry
from sudokulens.puzzle.rules import Rules
from training.synthetic.board import DrawnBoard
from training.synthetic.cages import draw_cages
from training.synthetic.dice import Dice
from training.synthetic.other_signs import DRAWINGS, draw_coordinates
from training.synthetic.placement import Tones
from training.synthetic.regions import accent
from training.synthetic.strokes import Strokes

_WALLS = {"thick": 14, "darker": 2.5, "insets": 0.7, "gaps": 0.7}
_HELD_OUT_WALLS = {"double": 5}
_DIAGONALS = {"line": 6, "dashes": 2, "dots": 1.5, "stubs": 0.7}
_HELD_OUT_DIAGONALS = {"dashes and dots": 4}


def draw_variant_signs(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Draw all that shows the board's rules, apart from its blocks and its flat colours."""
    rules = board.content.rules
    if board.content.variant in DRAWINGS:
        DRAWINGS[board.content.variant](dice, board, tones)
    elif rules and dice.chance(0.08):
        draw_coordinates(dice, board, tones)
    if rules and rules.windows and ("windows" not in board.filled or dice.chance(0.15)):
        _outline_windows(dice, board, tones, rules)
    if rules and rules.diagonals and ("diagonals" not in board.filled or dice.chance(0.1)):
        _draw_diagonals(dice, board, tones, rules)
    if rules and rules.cages:
        draw_cages(dice, board, tones, rules.cages)


def draw_jigsaw_lines(dice: Dice, board: DrawnBoard, tones: Tones, rules: Rules) -> None:
    """Draw the cells' lines, and the regions' walls unless colour alone shows the regions."""
    kind: str | None = dice.weighted(_WALLS | _HELD_OUT_WALLS if dice.held_out else _WALLS)
    if "regions" in board.filled and not board.needs_outlines and dice.chance(0.45):
        kind = None
    thin, strength = dice.log_uniform(0.012, 0.045), dice.triangular(0.2, 1, 1)
    thick = min(0.16, max(0.04, thin * dice.uniform(2.1, 5)))
    if kind == "darker":
        strength, thick = dice.uniform(0.2, 0.45), max(0.025, thin * dice.uniform(1, 1.8))
    cells, walls, size = Strokes(board), Strokes(board), board.size
    lines = geometry.cell_lines(rules.shape)
    if dice.chance(0.1):
        cells.dashes(lines, thin, [dice.uniform(0.01, 0.1), thin + dice.uniform(0.04, 0.09)])
    else:
        cells.lines(lines, thin)
    cells.paint(tones.ink, strength)
    if kind == "insets":
        for block in rules.blocks:
            around = geometry.outlines(rules.shape, block.cells, 0.06)
            walls.lines([[*polygon, polygon[0]] for polygon in around], 0.04)
    elif kind == "double":
        walls.lines(geometry.walls(rules), 0.14)
        walls.lines(geometry.walls(rules), 0.05, erase=True)
    elif kind:
        walls.lines(geometry.walls(rules), dice.uniform(0.1, 0.2) if kind == "gaps" else thick)
    if dice.chance(0.9):
        walls.lines([[(0, 0), (size, 0), (size, size), (0, size), (0, 0)]], thick)
    ink = accent(dice, tones) if dice.chance(0.12) else tones.between(dice.uniform(0.85, 1.05))
    is_gap = kind == "gaps" and "regions" in board.filled
    walls.paint(tones.paper if is_gap else ink)
    board.regions = board.boxes * bool(kind)


def _draw_diagonals(dice: Dice, board: DrawnBoard, tones: Tones, rules: Rules) -> None:
    kind = dice.weighted(_DIAGONALS | _HELD_OUT_DIAGONALS if dice.held_out else _DIAGONALS)
    strokes, weight, step = Strokes(board), dice.log_uniform(0.015, 0.085), dice.uniform(0.06, 0.2)
    patterns = {
        "dashes": [step, weight + 0.7 * step],
        "dots": [0.002, 1.4 * weight + step],
        "stubs": [0.3, 2**0.5 - 0.6, 0.3, 0],  # They leave the digits clear.
        "dashes and dots": [2 * step, weight + step / 2, 0.002, weight + step / 2],
    }
    if kind in patterns:
        width = max(1.4 * weight, 0.04) if kind == "dots" else weight
        strokes.dashes(geometry.diagonal_lines(rules), width, patterns[kind])
    else:
        strokes.lines(geometry.diagonal_lines(rules), weight)
    strokes.paint(accent(dice, tones) if dice.chance(0.3) else tones.ink, dice.uniform(0.28, 1))
    on_diagonals = [house.cells for house in rules.houses if house.kind == "diagonal"]
    board.decorated[np.ravel(on_diagonals)] = True


def _outline_windows(dice: Dice, board: DrawnBoard, tones: Tones, rules: Rules) -> None:
    strokes, inset = Strokes(board), dice.choice([0, 0.08])
    windows = (house.cells for house in rules.houses if house.kind == "window")
    frames = [geometry.outlines(rules.shape, cells, inset)[0] for cells in windows]
    strokes.lines([[*frame, frame[0]] for frame in frames], dice.uniform(0.05, 0.1))
    strokes.paint(accent(dice, tones), dice.uniform(0.5, 1))

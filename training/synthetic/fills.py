"""Flat colours that show rules: of cages, of regions, and the shading of diagonals and windows."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence

import numpy as np

from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats
from training.synthetic.board import DrawnBoard
from training.synthetic.colouring import grey_and_chroma
from training.synthetic.dice import Dice
from training.synthetic.ink import bar
from training.synthetic.placement import Tones

_TRIES = 40  # for a colour that differs enough from the others


def rule_fills(dice: Dice, board: DrawnBoard, tones: Tones) -> Floats:
    """Return how each cell's background differs from the paper (cells x 3, in RGB).

    `board.filled` then names the rules that the colours show.
    """
    rules, variant = board.content.rules, board.content.variant
    fills = np.zeros((board.size**2, 3), np.float32)
    if rules is None:
        return fills
    paper = np.broadcast_to(np.float32(tones.paper), 3)
    if rules.cages and (variant == "coloured killer" or dice.chance(0.08)):
        board.filled.add("cages")
        _colour(dice, fills, rules.shape, [cage.cells for cage in rules.cages], paper)
    elif not rules.cages and dice.chance(0.45 if rules.regions else 0.12):
        board.filled.add("regions")
        _colour(dice, fills, rules.shape, [block.cells for block in rules.blocks], paper)
    else:
        _shade_houses(dice, board, fills, rules, paper)
    return fills


def paint_fills(board: DrawnBoard, fills: Floats, tones: Tones) -> None:
    """Lay the fills behind what a grey page already shows, and keep their hues for later."""
    if not fills.any():
        return
    layer = np.zeros((*board.canvas.shape, 3), np.float32)
    for cell in np.flatnonzero(fills.any(axis=1)).tolist():
        left, top, right, bottom = (max(0, round(edge)) for edge in board.box(cell))
        bar(layer, left, top, right, bottom, fills[cell])
    grey, chroma = grey_and_chroma(layer)
    is_bare = np.clip((board.canvas - tones.ink) / (tones.paper - tones.ink), 0, 1)
    board.canvas += grey * is_bare
    board.chroma = chroma * is_bare[..., None]


def _colour(
    dice: Dice, fills: Floats, shape: Shape, groups: Sequence[Sequence[int]], paper: Floats
) -> None:
    """Give each group a colour that no group beside it has, from a small or a large palette."""
    wanted = dice.choice([3, 4, 4, 5, 6, 9, 9, 24])
    is_grey = dice.chance(0.12 if len(groups) == shape.size else 0.03)  # Cages need many shades.
    strength, apart = dice.uniform(0.18, 0.75), dice.uniform(0.07, 0.24)
    palette = [0 * paper] if dice.chance(0.3) else []
    colours: dict[int, int] = {}
    for cells in sorted(groups, key=len, reverse=True):
        beside = {colours.get(other) for cell in cells for other in shape.neighbours[cell]}
        near = [palette[index] for index in beside if index is not None]
        free = [n for n, each in enumerate(palette) if _distance(each, near) > apart / 2]
        if not free or (len(palette) < wanted and dice.chance(0.9)):
            rivals, tint = near if len(palette) > 8 else palette, None
            for attempt in range(_TRIES):  # It asks for less and less, since greys soon run out.
                tint = _tint(dice, paper, strength * (1 + attempt / _TRIES / 2), is_grey)
                if (
                    _distance(tint, near if 2 * attempt > _TRIES else rivals)
                    > apart * 0.97**attempt
                ):
                    break
            assert tint is not None
            palette.append(tint)
            free = [len(palette) - 1]
        colours |= dict.fromkeys(cells, dice.choice(free))
    for cell, index in colours.items():
        fills[cell] = palette[index]


def _shade_houses(
    dice: Dice, board: DrawnBoard, fills: Floats, rules: Rules, paper: Floats
) -> None:
    is_grey, variant = dice.chance(0.45), board.content.variant
    chances = {
        "diagonal": {"shaded diagonal": 1, "diagonal": 0.05}.get(variant or "", 0.3),
        "window": 0.93,
    }
    for kind, chance in chances.items():
        houses = [house for house in rules.houses if house.kind == kind]
        if houses and dice.chance(chance):
            board.filled.add(f"{kind}s")
            tint, is_alike = None, dice.chance(0.9)
            for house in houses:
                while tint is None or np.abs(tint).max() < 0.1:
                    tint = _tint(dice, paper, dice.uniform(0.15, 0.6), is_grey)
                fills[list(house.cells)] = tint
                tint = tint if is_alike else None


def _tint(dice: Dice, paper: Floats, strength: float, is_grey: bool) -> Floats:
    """Return what a wash of a random colour adds to the paper."""
    is_dark = paper.sum() < 1.65
    value = dice.uniform(0.35, 0.8) if is_dark else dice.uniform(0.7, 1)
    colour = np.array(colorsys.hsv_to_rgb(dice.random(), dice.uniform(0.5, 1), value), np.float32)
    if is_grey:
        colour = paper + (is_dark - paper) * dice.uniform(0.15, 0.7)
    return np.asarray((colour - paper) * strength * dice.uniform(0.6, 1), np.float32)


def _distance(colour: Floats, others: Sequence[Floats]) -> float:
    return float(np.abs(np.array(others) - colour).max(axis=1).min()) if others else 1

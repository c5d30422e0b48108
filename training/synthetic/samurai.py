"""A samurai: five overlapping boards in one style, and the gaps between them."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import SAMURAI
from sudokulens.solvers.engine import search
from training.synthetic.apps import print_cells
from training.synthetic.board import DrawnBoard
from training.synthetic.clutter import draw_text
from training.synthetic.dice import Dice
from training.synthetic.highlights import Highlights
from training.synthetic.ink import Ink, bar, frame
from training.synthetic.placement import Tones
from training.synthetic.printing import print_clues
from training.synthetic.themes import Theme

# Each as its column, row, width and height.
_GAPS = ((9, 0, 3, 6), (0, 9, 6, 3), (15, 9, 6, 3), (9, 15, 3, 6))
_GAP_STYLES = {"blank": 6, "grey": 2, "dark": 0.7, "text": 2}
_SHADINGS = {"none": 5, "overlaps": 3, "chequered": 1.5}
_HELD_OUT_SHADINGS = {"middle board": 1.5}
_BUDGET = 30  # in guesses. Published samurais can be solved with next to none.


def proper_samurai(dice: Dice, fewest_clues: int) -> tuple[list[int], list[int]]:
    """Return clues with exactly one solution, and that solution. An empty cell is 0."""
    rules, start = ordinary(SAMURAI), [0] * SAMURAI.cell_count
    for corner in (6, 9, 12):  # These boxes share no row and no column.
        box = SAMURAI.rectangle(corner, corner, 3, 3)
        for value, cell in enumerate(dice.sample(box, len(box)), 1):
            start[cell] = value
    solution = list(search(rules, start, limit=1).solutions[0])
    clues = solution.copy()
    for cell in dice.sample(range(len(clues)), len(clues)):
        if len(clues) - clues.count(0) <= fewest_clues:
            break
        clues[cell] = 0
        if not search(rules, clues, budget=_BUDGET).only_solution:
            clues[cell] = solution[cell]
    return clues, solution


def print_samurai(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    shade = tones.between(dice.uniform(0.08, 0.35))
    _draw_cells(dice, board, tones, _backgrounds(dice, tones.paper, shade))
    print_clues(dice, board, tones)


def draw_samurai_app(dice: Dice, board: DrawnBoard, theme: Theme) -> None:
    paper = theme.tones.paper
    backgrounds = _backgrounds(dice, paper, theme.wash(paper, 0.12, 0.45))
    highlights = Highlights.at_random(dice, board.content)
    washed = [np.flatnonzero(board.content.clues).tolist()] if "background" in theme.cue else []
    if highlights.selected is not None and dice.chance(0.6):
        washed.append(list(ordinary(SAMURAI).peers[highlights.selected]))
    for cells in washed:
        tint = theme.wash(paper, 0.15, 0.4) - paper
        for cell in cells:
            backgrounds[cell] = np.clip(backgrounds[cell] + tint, 0, 1)
    emphasis = highlights.apply(dice, board.content, theme, backgrounds)
    _draw_cells(dice, board, theme.tones, backgrounds)
    print_cells(dice, board, theme, backgrounds, emphasis)


def _backgrounds(dice: Dice, paper: Ink, shade: Ink) -> list[Ink]:
    """Return the colour behind each cell."""
    rows, columns = np.transpose(SAMURAI.places) // 3
    is_in_middle = (abs(rows - 3) < 2) & (abs(columns - 3) < 2)
    shaded = {
        "none": rows < 0,
        "overlaps": is_in_middle & (rows != 3) & (columns != 3),
        "chequered": (rows + columns) % 2 == dice.randrange(2),
        "middle board": is_in_middle,
    }[dice.weighted(_SHADINGS | _HELD_OUT_SHADINGS if dice.held_out else _SHADINGS)]
    return [shade if is_shaded else paper for is_shaded in shaded]


def _draw_cells(dice: Dice, board: DrawnBoard, tones: Tones, backgrounds: list[Ink]) -> None:
    canvas, place, side = board.canvas, board.place, board.place.cell_width
    _fill_gaps(dice, board, tones)
    for cell, background in enumerate(backgrounds):
        bar(canvas, *board.box(cell, -0.02), background)
    thin = side * dice.log_uniform(0.015, 0.05)
    thick = min(0.15 * side, max(0.04 * side, thin * dice.uniform(1.6, 4)))
    strength = dice.uniform(0.6, 1)
    thin_ink = tones.between(strength * dice.choice([1, dice.uniform(0.3, 1)]))
    thick_ink = tones.between(strength)

    def outline(column: int, row: int, cells: int, weight: float, ink: Ink) -> None:
        frame(canvas, place.box(column, row, cells, cells, weight / 2 / side), weight, ink)

    for row, column in SAMURAI.places:
        outline(column, row, 1, thin, thin_ink)
    for row, column in SAMURAI.places:
        if row % 3 == column % 3 == 0:
            outline(column, row, 3, thick, thick_ink)
    if dice.chance(0.35):
        heavy = min(0.2 * side, thick * dice.uniform(1.2, 1.8))
        for row, column in SAMURAI.boards.values():
            outline(column, row, SAMURAI.size, heavy, thick_ink)
    if dice.chance(0.15):
        around = place.box(0, 0, SAMURAI.side, SAMURAI.side, -dice.choice([0, 0.3, 0.6]))
        frame(canvas, around, dice.choice([thin, thick]), thick_ink)


def _fill_gaps(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    style = dice.weighted(_GAP_STYLES)
    fill = tones.between(dice.uniform(0.6, 1) if style == "dark" else dice.uniform(0.1, 0.4))
    for gap in _GAPS:
        if style in ("grey", "dark"):
            bar(board.canvas, *board.place.box(*gap), fill)
        elif style == "text" and dice.chance(0.6):
            left, top, right, bottom = map(round, board.place.box(*gap, dice.uniform(0.2, 0.6)))
            area = board.canvas[top:bottom, left:right]
            height, seed = board.place.cell_height * dice.uniform(0.3, 0.9), str(dice.random())
            for plane, ink in zip(np.atleast_3d(area).T, np.atleast_1d(tones.ink), strict=True):
                draw_text(Dice(seed), plane.T, height, ink)  # The same text in each colour.

"""The signs of variants that can't be solved here, such as thermometers, arrows and dots."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from sudokulens.puzzle.geometry import Point
from training.synthetic.board import DrawnBoard
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.ink import tile, write
from training.synthetic.placement import Tones
from training.synthetic.regions import SIDES, accent
from training.synthetic.strokes import Strokes

_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def _middle(board: DrawnBoard, cell: int) -> Point:
    return cell % board.size + 0.5, cell // board.size + 0.5


def _point(point: complex) -> Point:
    return point.real, point.imag


def _paths(dice: Dice, board: DrawnBoard, longest: int) -> list[list[Point]]:
    """Return a few paths from cell to cell that share none."""
    paths, size, taken = list[list[Point]](), board.size, set[int]()
    steps = SIDES + _CORNERS if dice.chance(0.6) else SIDES
    while not paths or dice.chance(0.85 if len(paths) < 8 else 0):
        path = [dice.choice(sorted(set(range(size**2)) - taken) or [0])]
        for _ in range(dice.randint(2, longest)):
            row, column = divmod(path[-1], size)
            near = [(row + down, column + across) for down, across in steps]
            onward = [r * size + c for r, c in near if 0 <= r < size and 0 <= c < size]
            if free := [cell for cell in onward if cell not in path and cell not in taken]:
                path.append(dice.choice(free))
        if len(path) > 1:
            taken.update(path)
            board.decorated[path] = True
            paths.append([_middle(board, cell) for cell in path])
    return paths


def _thermometers(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    strokes, paths = Strokes(board), _paths(dice, board, 6)
    strokes.lines(paths, dice.uniform(0.14, 0.36))
    strokes.lines([path[:1] * 2 for path in paths], dice.uniform(0.6, 0.85))
    strokes.paint(tones.ink, dice.uniform(0.16, 0.42))


def _lines(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Draw coloured lines from cell to cell, or an argyle's, which run beside the diagonals."""
    strokes, size = Strokes(board), board.size
    if dice.chance(0.6):
        strokes.lines(_paths(dice, board, 8), dice.uniform(0.08, 0.3))
        strokes.paint(accent(dice, tones), dice.uniform(0.25, 0.6))
        return
    for shift in {1, dice.choice([1, size // 2, size // 2])}:
        falling = [[(shift, 0), (size, size - shift)], [(0, shift), (size - shift, size)]]
        rising = [[(size - x, y) for x, y in line] for line in falling]
        strokes.lines(falling + rising, dice.log_uniform(0.02, 0.08))
    board.decorated[:] = True
    strokes.paint(tones.ink, dice.uniform(0.3, 1))


def _arrows(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    strokes, weight = Strokes(board), dice.uniform(0.025, 0.07)
    for path in _paths(dice, board, 3):
        tip, back = complex(*path[-1]), complex(*path[-2]) - complex(*path[-1])
        barbs = [_point(tip + back / abs(back) * 0.2 * turn) for turn in (1 + 1j, 0, 1 - 1j)]
        strokes.lines([path, barbs], weight)
        strokes.lines([path[:1] * 2], 0.8 + weight)
        strokes.lines([path[:1] * 2], 0.8 - weight, erase=True)
    strokes.paint(tones.ink, dice.uniform(0.3, 0.8))


def _edges(dice: Dice, board: DrawnBoard, share: float) -> list[tuple[complex, complex]]:
    """Return the middle of some lines between cells, each with the step across it."""
    found = []
    for row, column, (down, across) in product(range(board.size), range(board.size), SIDES[:2]):
        if max(row + down, column + across) < board.size and dice.chance(share):
            cell = row * board.size + column
            board.decorated[[cell, cell + down * board.size + across]] = True
            step = complex(across, down)
            found.append((complex(*_middle(board, cell)) + step / 2, step))
    return found


def _dots(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Draw dots, bars or the letters X and V on the lines between cells."""
    font, side = print_font(dice), board.place.cell_width
    kind, radius = dice.choice(["dots", "dots", "bars", "XV"]), side * dice.uniform(0.09, 0.16)
    for middle, step in _edges(dice, board, dice.uniform(0.1, 0.4)):
        x, y = board.place.at(middle.real, middle.imag)
        wide, high = (0.6 * radius, 2.3 * radius) if kind == "bars" else (radius, radius)
        wide, high = (wide, high) if step.real else (high, wide)
        box, rim = (x - wide, y - high, x + wide, y + high), 0.25 * radius
        tile(board.canvas, box, 0.5, tones.paper if kind == "XV" else tones.ink)
        if kind == "XV":
            write(board.canvas, dice.choice("XV"), font, (x, y), 2.2 * radius, tones.ink, 1, 1)
        elif kind == "bars" or dice.chance(0.6):
            hole = box[0] + rim, box[1] + rim, box[2] - rim, box[3] - rim
            tile(board.canvas, hole, 0.5, tones.paper)


def _inequalities(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    strokes, depth, spread = Strokes(board), dice.uniform(0.05, 0.14), dice.uniform(0.09, 0.2)
    for middle, step in _edges(dice, board, dice.choice([0.25, 0.5, 0.9])):
        way = step * dice.choice([-1, 1])
        turns = (complex(-depth, spread), depth, complex(-depth, -spread))
        strokes.lines([[_point(middle + way * turn) for turn in turns]], 0.03)
    strokes.paint(tones.ink, dice.uniform(0.5, 1))


def _odd_and_even(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    roundings, inset = dice.choice([(0,), (0.5,), (0, 0.5)]), dice.uniform(0.1, 0.22)
    shade = tones.between(dice.uniform(0.18, 0.42))
    for cell in dice.sample(range(board.size**2), dice.randint(board.size, 3 * board.size)):
        tile(board.canvas, board.box(cell, inset), dice.choice(roundings), shade)
        board.decorated[cell] = True


def _outside_clues(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Draw numbers around the board, as a sandwich has them, or with a little killer's arrows."""
    size, place, font = board.size, board.place, print_font(dice)
    away, height, share = dice.uniform(0.3, 0.55), dice.uniform(0.28, 0.48), dice.uniform(0.5, 1.2)
    sides, arrow = dice.choice([2, 2, 4]), dice.choice(["", "", "", "\\", "/"])
    for line, side in product(range(size), range(sides)):
        at = (line + 0.5, -away if side < 2 else size + away)[:: -1 if side % 2 else 1]
        if dice.chance(share):
            text = f"{dice.randint(0, 35)}{arrow}"
            write(board.canvas, text, font, place.at(*at), height * place.cell_height, tones.ink)


def draw_coordinates(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Label the rows and columns, as many programs do. These are no clues outside the board."""
    size, place, font = board.size, board.place, print_font(dice)
    away, height = dice.uniform(0.18, 0.5), dice.uniform(0.18, 0.42) * place.cell_height
    for way in (1, -1):
        for line, label in enumerate(dice.choice(["123456789", "ABCDEFGHI", "ABCDEFGHJ"])[:size]):
            write(
                board.canvas, label, font, place.at(*(line + 0.5, -away)[::way]), height, tones.ink
            )


# In the order of `OTHER_SIGNS` in vision/rules/network.py.
DRAWINGS: dict[str, Callable[[Dice, DrawnBoard, Tones], None]] = {
    "thermo": _thermometers,
    "arrow": _arrows,
    "dots": _dots,
    "inequalities": _inequalities,
    "odd and even": _odd_and_even,
    "outside clues": _outside_clues,
    "lines": _lines,
}

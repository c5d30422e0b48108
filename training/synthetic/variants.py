"""The signs of extra rules: cages, diagonals, thermometers, arrows, dots and irregular boxes."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Pixels
from training.synthetic.board import DrawnBoard
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.ink import bar, blend, coordinates, tile, write
from training.synthetic.placement import Tones
from training.synthetic.regions import (
    SIDES,
    random_regions,
    rule_regions,
    shade_regions,
    traded_boxes,
)

_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def draw_variant_signs(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    kinds = {
        "killer": _cages, "diagonal": _diagonals, "thermo": _thermometers, "arrow": _arrows,
        "dots": _dots, "shaded diagonal": _shaded_diagonals, "windows": _windows,
        "coloured killer": _coloured_cages,
    }  # fmt: skip
    if board.content.variant in kinds:
        kinds[board.content.variant](dice, board, tones)


def draw_jigsaw_lines(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    is_traded, is_shaded = dice.chance(0.35), dice.chance(0.4)
    size, canvas, place = board.size, board.canvas, board.place
    regions = traded_boxes(dice, board.boxes) if is_traded else random_regions(dice, size, size)
    # Colour alone shows the regions only where there is colour.
    is_ruled = not (is_shaded and canvas.ndim == 3 and dice.chance(0.3))
    if is_shaded:
        scattered = np.arange(size**2).reshape(size, size) % size
        shown = scattered if is_ruled and dice.chance(0.3) else regions
        shade_regions(dice, canvas, place, shown, tones)
    board.regions = regions * is_ruled
    rule_regions(dice, canvas, place, board.regions, tones)


def _mask(board: DrawnBoard) -> Pixels:
    return np.zeros(board.canvas.shape[:2], np.uint8)


def _tint(board: DrawnBoard, mask: Pixels, tones: Tones, strength: float) -> None:
    """Paint translucent ink through `mask`, so that it shows on a shaded cell too."""
    blend(board.canvas, mask * np.float32(strength / 255), tones.ink)


def _stroke(mask: Pixels, points: list[tuple[float, float]], weight: float) -> None:
    path = np.array(np.array(points) * 16 - 8, np.int32)
    cv2.polylines(mask, [path], False, (255,), max(1, round(weight)), cv2.LINE_AA, 4)


def _cages(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    size, side, mask = board.size, board.place.cell_width, _mask(board)
    cages = np.pad(
        random_regions(dice, size, round(size**2 / dice.uniform(2.3, 4))), 1, constant_values=-1
    )
    kept = dice.numpy.random(size**2) < dice.choice([1, 1, 0.5])
    reach, weight = 0.5 - dice.uniform(0.08, 0.14), side * dice.uniform(0.015, 0.04)
    first: dict[int, int] = {}
    for cell in range(size**2):
        row, column = cell // size + 1, cell % size + 1
        cage = cages[row, column]
        if not kept[cage]:
            continue
        first.setdefault(cage, cell)
        for down, across in SIDES:
            if cages[row + down, column + across] != cage:
                board.decorated[cell] = True
                ends = []
                for way in (-1, 1):
                    goes_on = cages[row + way * across, column + way * down] == cage
                    along = way * (0.55 if goes_on else reach)
                    x, y = across * reach + down * along, down * reach + across * along
                    ends.append(board.at(cell, x, y))
                _stroke(mask, ends, weight)
    if dice.chance(0.85):
        rows, columns = coordinates(mask.shape)
        period = max(3, side * dice.uniform(0.09, 0.22))
        mask[(rows + columns) % period < period * dice.uniform(0.3, 0.5)] = 0
    font, height = print_font(dice), dice.uniform(0.14, 0.24)
    for cell in first.values():
        corner = np.array(
            [board.at(cell, -0.46, -0.46), board.at(cell, 1.6 * height - 0.42, height - 0.38)], int
        )
        cv2.rectangle(mask, corner[0].tolist(), corner[1].tolist(), (0,), -1)
        at = board.at(cell, 0.8 * height - 0.42, height / 2 - 0.41)
        write(board.canvas, str(dice.randint(3, 30)), font, at, height * side, tones.ink)
    _tint(board, mask, tones, dice.uniform(0.55, 1))


def _coloured_cages(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Draw cages that only their colour and their sums show."""
    cages = random_regions(dice, board.size, round(board.size**2 / dice.uniform(2.3, 3.5)))
    tints = np.zeros_like(board.canvas) + tones.paper
    shade_regions(dice, tints, board.place, cages, tones)
    board.canvas += tints - tones.paper
    font, height, way = print_font(dice), dice.uniform(0.15, 0.26), dice.choice([-1, -1, -1, 1])
    for cell in np.unique(cages, return_index=True)[1].tolist():
        at = board.at(cell, way * (0.42 - 0.8 * height), way * (0.41 - height / 2))
        size = height * board.place.cell_height
        write(board.canvas, str(dice.randint(3, 30)), font, at, size, tones.ink)
        board.decorated[cell] = True


def _diagonal_cells(dice: Dice, size: int) -> list[list[int]]:
    both = [[n * size + n for n in range(size)], [n * size + size - 1 - n for n in range(size)]]
    return both if dice.chance(0.8) else [dice.choice(both)]


def _diagonals(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    mask, side = _mask(board), board.place.cell_width
    for cells in _diagonal_cells(dice, board.size):
        way = 0.5 if cells[0] == 0 else -0.5
        ends = [board.at(cells[0], -way, -0.5), board.at(cells[-1], way, 0.5)]
        _stroke(mask, ends, side * dice.log_uniform(0.02, 0.08))
        board.decorated[cells] = True
    if dice.chance(0.25):
        period = max(3, side * dice.uniform(0.1, 0.25))
        mask[np.arange(len(mask)) % period < period * 0.4] = 0
    _tint(board, mask, tones, dice.uniform(0.25, 0.8))


def _shaded_diagonals(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    diagonals = _diagonal_cells(dice, board.size)
    _shade_cells(dice, board, tones, [cell for cells in diagonals for cell in cells])


def _windows(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    _shade_cells(dice, board, tones, [c for c in range(81) if c // 9 % 4 and c % 9 % 4])


def _shade_cells(dice: Dice, board: DrawnBoard, tones: Tones, cells: list[int]) -> None:
    """Shade cells. None counts as decorated, since no single one shows the rule."""
    shade, mask = tones.between(dice.uniform(0.6, 1)), np.zeros(board.canvas.shape[:2], np.float32)
    if np.ndim(shade) and dice.chance(0.6):
        shade = dice.numpy.random(3, np.float32)
    for cell in cells:
        bar(mask, *board.box(cell), 1)
    blend(board.canvas, mask * dice.uniform(0.12, 0.35), shade)


def _paths(dice: Dice, board: DrawnBoard, longest: int) -> list[list[int]]:
    paths, size = [], board.size
    steps = SIDES + _CORNERS if dice.chance(0.6) else SIDES
    for _ in range(dice.randint(3, 9)):
        path = [dice.choice(np.flatnonzero(~board.decorated).tolist() or [0])]
        for _ in range(dice.randint(2, longest)):
            row, column = divmod(path[-1], size)
            near = [(row + down, column + across) for down, across in steps]
            onward = [r * size + c for r, c in near if 0 <= r < size and 0 <= c < size]
            if free := [cell for cell in onward if cell not in path and not board.decorated[cell]]:
                path.append(dice.choice(free))
        if len(path) > 1:
            board.decorated[path] = True
            paths.append(path)
    return paths


def _thermometers(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    mask, weight = _mask(board), board.place.cell_width * dice.uniform(0.14, 0.36)
    bulb = board.place.cell_width * dice.uniform(0.6, 0.85) if dice.chance(0.8) else weight
    for path in _paths(dice, board, 6):
        _stroke(mask, [board.at(cell) for cell in path], weight)
        _stroke(mask, [board.at(path[0])] * 2, bulb)
    if dice.chance(0.7):
        _tint(board, mask, tones, dice.uniform(0.16, 0.42))
    else:
        blend(board.canvas, mask / np.float32(255), tones.between(dice.uniform(0.16, 0.42)))


def _arrows(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    mask, side = _mask(board), board.place.cell_width
    weight = side * dice.uniform(0.03, 0.07)
    for path in _paths(dice, board, 3):
        points = [board.at(cell) for cell in path]
        _stroke(mask, points, weight)
        tip, back = complex(*points[-1]), complex(*points[-2]) - complex(*points[-1])
        barbs = [tip + back / abs(back) * side * 0.2 * turn for turn in (1 + 1j, 0, 1 - 1j)]
        _stroke(mask, [(barb.real, barb.imag) for barb in barbs], weight)
        centre = np.array(points[0], int).tolist()
        cv2.circle(mask, centre, int(side * 0.4), (0,), -1)
        cv2.circle(mask, centre, int(side * 0.4), (255,), max(1, round(weight)), cv2.LINE_AA)
    _tint(board, mask, tones, dice.uniform(0.35, 0.8))


def _dots(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    """Draw dots, letters or inequality signs on the lines between cells."""
    size, side, font = board.size, board.place.cell_width, print_font(dice)
    signs, radius = dice.choice(["", "", "XV", "<>"]), side * dice.uniform(0.1, 0.16)
    for _ in range(dice.randint(size, 4 * size)):
        down, across = dice.choice(SIDES[:2])
        cell = dice.randrange(size - down) * size + dice.randrange(size - across)
        board.decorated[[cell, cell + down * size + across]] = True
        x, y = board.at(cell, across / 2, down / 2)
        tile(
            board.canvas,
            (x - radius, y - radius, x + radius, y + radius),
            0.5,
            tones.paper if signs else tones.ink,
        )
        if signs:
            write(board.canvas, dice.choice(signs), font, (x, y), 2.2 * radius, tones.ink, 1, 1)
        elif dice.chance(0.6):
            hole = 0.72 * radius
            tile(board.canvas, (x - hole, y - hole, x + hole, y + hole), 0.5, tones.paper)

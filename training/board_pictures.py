"""Whole pictures in colour with the truth about their boards, to train the board network on."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from sudokulens.puzzle.board import SYMBOLS, values_of
from sudokulens.puzzle.shape import shape_of
from sudokulens.vision.arrays import Floats, Integers, Mask, Pixels
from sudokulens.vision.board import network
from sudokulens.vision.locate.locator import LocatedGrid
from training.labels import HANDWRITTEN, HIDDEN, NUMBERS, UNKNOWN
from training.photos import Photo, filled_in
from training.samples import jittered
from training.synthetic import camera
from training.synthetic.board import DrawnBoard
from training.synthetic.content import Content, random_content
from training.synthetic.dice import Dice
from training.synthetic.page import SCREENS, content_for_medium, draw_page
from training.synthetic.scene import render_scene

# Screens have more ways to show roles than paper has, so they get the larger share.
_MEDIA = {"app": 58, "paper": 28, "document": 4, "stylus": 3, "drawn": 3, "terminal": 4}
_WITHOUT_SUDOKU = 0.09  # of the pictures
_DIGIT_KEYS = ("givens", "entries")


class TrueBoard(NamedTuple):
    """A Sudoku in a picture. Each array has a row for each cell, and may hold UNKNOWN."""

    corners: Floats  # 4 x 2
    contents: Integers  # EMPTY, NOTE, SYMBOL or HIDDEN, as in vision/board/network.py
    values: Integers  # 0 for none, or n for the nth symbol of `alphabet`
    is_entry: Integers
    alphabet: tuple[str, ...]
    variant: str | None = None


class BoardPicture(NamedTuple):
    pixels: Pixels  # RGB
    board: TrueBoard | None
    # The board's true place, a little off. It stands in for the locator, which takes long.
    grid: LocatedGrid | None = None


def rendered_picture(seed: str, to_locate: float) -> BoardPicture:
    """Return a random picture, which is left to the locator with a chance of `to_locate`."""
    dice = Dice(seed)
    medium = dice.weighted(_MEDIA)
    content = None
    if not dice.chance(_WITHOUT_SUDOKU):
        content = random_content(dice, other_sizes=0.15, played=0.72 if medium == "app" else 0.5)
        content = content_for_medium(content, medium)
    picture = picture_of(dice, content, medium)
    return picture._replace(grid=None) if dice.chance(to_locate) else picture


def picture_of(dice: Dice, content: Content | None, medium: str) -> BoardPicture:
    """Return a screenshot or a photo of `content`, or of a grid that is no Sudoku."""
    size = content.shape.size if content else 9
    is_solution = content is not None and all(content.clues)
    cell = dice.triangular(22, 64, 38) if medium in SCREENS else dice.triangular(15, 50, 30)
    cell *= min(1, (9 / size) ** 0.5) * (dice.uniform(0.5, 1) if is_solution else 1)
    if medium in SCREENS and dice.chance(0.75):
        margin = dice.uniform(0.15, 1.2)
        page = draw_page(dice, content, cell, margin, medium, crowded=False, in_colour=True)
        pixels = as_saved(dice, page.pixels())
        if not content:
            return BoardPicture(pixels, None)
        board = page.boards[0]
        mesh, is_hidden = board.place.mesh(size), np.zeros(size**2, bool)
        grid = LocatedGrid(content.shape, jittered(dice, mesh, 0.15))
        return BoardPicture(pixels, _truth(board, mesh.corners, is_hidden), grid)
    side = int(cell * (size * 1.12 + (5 if medium == "terminal" else 1.8)) / 4) * 4
    scene = render_scene(
        dice,
        content,
        side,
        cell,
        drift=dice.choice([0, 0, 0, 0.03, 0.12]),
        crowded=False,
        medium=medium,
        careful=dice.chance(0.5),
        in_colour=True,
    )
    pixels = scene.pixels if dice.chance(0.93) else _in_grey(scene.pixels, medium)
    if not content:
        return BoardPicture(pixels, None)
    board = scene.page.boards[0]
    mesh, is_hidden = scene.mesh(board), scene.classes(board) == HIDDEN
    grid = LocatedGrid(content.shape, jittered(dice, mesh, 0.55))
    return BoardPicture(pixels, _truth(board, mesh.corners, is_hidden), grid)


def _in_grey(pixels: Pixels, medium: str) -> Pixels:
    """Return a page as a grey scan. A screen stays in colour, on which its labels rest."""
    if medium in SCREENS:
        return pixels
    return cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def as_saved(dice: Dice, pixels: Pixels) -> Pixels:
    """Return a screenshot as it reaches us: perhaps with coloured fringes, perhaps as a JPEG."""
    if dice.chance(0.2):  # Text that is smoothed for a screen's subpixels.
        red, green, blue = cv2.split(pixels)
        share = dice.uniform(0.25, 0.55)
        shift = np.array([[share, 1 - share, 0]], np.float32)
        red, blue = cv2.filter2D(red, -1, shift), cv2.filter2D(blue, -1, shift[:, ::-1].copy())
        pixels = cv2.merge([red, green, blue])
    return camera.compress(pixels, dice.randint(55, 95)) if dice.chance(0.3) else pixels


def _truth(board: DrawnBoard, corners: Floats, is_hidden: Mask) -> TrueBoard:
    content = board.content
    values, entries = np.maximum(content.clues, content.entries), np.array(content.entries)
    contents = _contents(values, np.asarray(board.marks.any(axis=1)))
    contents[is_hidden] = network.HIDDEN
    is_entry = np.where(contents == network.SYMBOL, (entries > 0) & ~board.disguised, UNKNOWN)
    alphabet = content.alphabet[: board.size]
    return TrueBoard(corners, contents, values, is_entry, alphabet, content.variant)


def _contents(values: Integers, has_marks: Mask) -> Integers:
    return np.select([values > 0, has_marks], [network.SYMBOL, network.NOTE], network.EMPTY)


def photo_picture(photo: Photo, seed: str) -> BoardPicture:
    """Return a real photo, scaled differently by seed. An unplayed one may get entries."""
    dice, mesh = Dice(f"{photo.path.name} {seed}"), photo.mesh()
    zoom = min(1, dice.uniform(22, 60) / mesh.cell_side)
    with Image.open(photo.path) as image:
        pixels = np.asarray(image.convert("RGB"))
    pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    values, writers = photo.classes, photo.writers
    if photo.path.parent.name == "wicht-train" and dice.chance(0.35):
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        written, labels = filled_in(dice, grey, mesh.scaled(zoom), photo.truth())
        pixels = (pixels * ((written + 1.0) / (grey + 1.0))[..., None]).clip(0, 255)
        pixels, values, writers = pixels.astype(np.uint8), labels.classes, labels.writers
    is_entry = np.where(writers == UNKNOWN, UNKNOWN, writers == HANDWRITTEN)
    contents = _contents(values, photo.marked == 1)
    board = TrueBoard(photo.corners * zoom, contents, values, is_entry, NUMBERS[:9])
    return BoardPicture(pixels, board)


def screenshots(folder: Path, seed: str) -> Iterator[BoardPicture]:
    """Yield the pictures that `training.programs` took, scaled and saved differently by seed."""
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        dice = Dice(f"{record['file']} {seed}")
        zoom = dice.choice([1, dice.uniform(0.55, 1)])
        with Image.open(folder / record["file"]) as image:
            pixels = np.asarray(image.convert("RGB"))
        pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        board = None
        for grid in record["grids"]:
            shape = shape_of(*grid["box"])
            givens, entries = (np.array(values_of(grid[key], SYMBOLS)) for key in _DIGIT_KEYS)
            noted = [shape.cell_named(name) for name in grid["marks"]]
            values = givens + entries
            contents = _contents(values, np.isin(np.arange(shape.cell_count), noted))
            is_entry = np.where(values > 0, entries > 0, UNKNOWN)
            corners, alphabet = np.array(grid["corners"]) * zoom, tuple(SYMBOLS[: shape.size])
            board = TrueBoard(corners, contents, values, is_entry, alphabet)
        yield BoardPicture(as_saved(dice, pixels), board)

"""Starts one game after another, and saves its screenshots with their labels.

Each Sudoku is loaded from a saved game that we wrote, so its digits and roles are known without
reading them. Only the corners come from the picture.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from sudokulens import Reader
from sudokulens.puzzle.shape import CLASSIC, shape_of
from sudokulens.vision.locate.locator import Locator
from training.desktops import Screen, missing, screen
from training.programs import gnome, ksudoku, other_puzzles, solo
from training.programs.positions import Position, random_position, random_variant
from training.programs.window import SCREEN_SIZE, Window
from training.synthetic.dice import Dice

# The programs take turns in this order. None stands for a puzzle that is no Sudoku.
_TURNS = (solo, gnome, ksudoku, None)
_SHOTS_PER_GAME = 2
# For the networks that read rules: Solo's kinds of game, and the puzzles most like them.
_VARIANTS = {
    ("killer",): 38, ("jigsaw",): 18, ("diagonal",): 12, (): 8, ("killer", "diagonal"): 6,
    ("killer", "jigsaw"): 6, ("jigsaw", "diagonal"): 6, ("killer", "jigsaw", "diagonal"): 2,
}  # fmt: skip
_VARIANT_SHAPES = {CLASSIC: 12, shape_of(2, 3): 1}
_LOOKALIKES = (("keen", "9de"), ("keen", "6de"), ("unequal", "6de"), ("towers", "6de"))
_GAMES_PER_LOOKALIKE = 10
_log = logging.getLogger(__name__)


class _Shot(NamedTuple):
    picture: Image.Image
    tags: list[str]
    grids: list[dict[str, Any]]


def missing_programs() -> list[str]:
    """Return the programs that `take_screenshots` needs and that are not installed."""
    others = (f"sgt-{name}" for name in other_puzzles.NAMES)
    return missing("dbus-run-session", solo.NAME, gnome.NAME, ksudoku.NAME, *others)


def take_screenshots(folder: Path, seed: int, games: int) -> None:
    """Write two screenshots of each game to `folder`, and a new `labels.jsonl` as they are taken.

    Every fourth game is no Sudoku. The seed fixes the games, though not every pixel.
    """
    locator = Reader().pipeline.locator

    def shots(session: Screen, dice: Dice, game: int) -> Iterator[_Shot]:
        lap, turn = divmod(game, len(_TURNS))
        if not (program := _TURNS[turn]):
            return _other_shots(session, dice, other_puzzles.NAMES[lap % len(other_puzzles.NAMES)])
        theme = program.THEMES[lap % len(program.THEMES)]
        position = random_position(dice, dice.weighted(program.SHAPES))
        return _sudoku_shots(session, dice, program, theme, position, locator)

    _record(folder, seed, games, shots)


def take_variant_screenshots(folder: Path, seed: int, games: int) -> None:
    """Do as `take_screenshots` does, with Solo's variants. Every tenth game is no Sudoku.

    KSudoku's variants are left out, so that they can test the networks.
    """

    def shots(session: Screen, dice: Dice, game: int) -> Iterator[_Shot]:
        lap, turn = divmod(game + 1, _GAMES_PER_LOOKALIKE)
        if not turn:
            return _other_shots(session, dice, *_LOOKALIKES[lap % len(_LOOKALIKES)])
        theme = dice.choice(solo.THEMES) if dice.chance(0.65) else "default"
        position = random_variant(dice, dice.weighted(_VARIANT_SHAPES), dice.weighted(_VARIANTS))
        return _sudoku_shots(session, dice, solo, theme, position, locator=None)

    _record(folder, seed, games, shots)


def _record(
    folder: Path, seed: int, games: int, shots: Callable[[Screen, Dice, int], Iterator[_Shot]]
) -> None:
    """Save what `shots` yields for each game's number, each game in a session of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory() as home,
        screen(Path(home), SCREEN_SIZE) as desktop,
        (folder / "labels.jsonl").open("w", encoding="utf-8", buffering=1) as labels,
    ):
        for game in range(games):
            dice = Dice(f"programs {seed} {game}")
            with desktop.session() as session:
                session.environment["NO_AT_BRIDGE"] = "1"  # GTK starts sooner without it.
                for number, (picture, tags, grids) in enumerate(shots(session, dice, game)):
                    name = f"{seed}-{game:04}-{number}-{tags[0]}.png"
                    picture.save(folder / name, compress_level=1)
                    print(json.dumps({"file": name, "tags": tags, "grids": grids}), file=labels)


def _sudoku_shots(
    session: Screen,
    dice: Dice,
    program: ModuleType,
    theme: str,
    position: Position,
    locator: Locator | None,
) -> Iterator[_Shot]:
    """Yield one position at several window sizes, mostly with a cell selected.

    Without a locator, the program's module finds the corners.
    """
    size = position.shape.size
    tags = [f"{program.NAME.removeprefix('sgt-')}-{theme}", position.stage]
    if size > 9:
        tags.append("lower-case")  # Solo shows the labels' A to G as a to g.
    window = program.start(session, dice, position, theme)
    for _ in range(_SHOTS_PER_GAME):
        least, most = program.HEIGHTS
        _resize(window, dice, max(least, 40 * size), most)
        if dice.chance(0.8):
            program.select(window, dice)
        picture = window.capture()
        corners = (
            _corners(locator, picture, size) if locator else program.corners(picture, theme, size)
        )
        if corners:
            yield _Shot(picture, tags, [position.label() | {"corners": corners}])
        else:
            _log.warning("Left out a screenshot of %s: its board was not located.", tags[0])


def _other_shots(
    session: Screen, dice: Dice, name: str, settings: str | None = None
) -> Iterator[_Shot]:
    """Yield a puzzle that is no Sudoku, first unplayed and then played."""
    window = other_puzzles.start(session, dice, name, settings)
    for number in range(_SHOTS_PER_GAME):
        _resize(window, dice, *other_puzzles.HEIGHTS)
        if number:
            other_puzzles.play(window, dice, name)
        yield _Shot(window.capture(), [f"{name}-default", "no-sudoku"], [])


def _resize(window: Window, dice: Dice, least_height: int, most_height: int) -> None:
    height = dice.log_uniform(least_height, most_height)
    window.resize(round(height * dice.uniform(0.95, 1.4)), round(height))


def _corners(locator: Locator, picture: Image.Image, size: int) -> list[list[float]] | None:
    """Return the corners of an upright square board of that size, or None if none is located."""
    for grid in locator.locate(np.asarray(picture.convert("L"))):
        corners = grid.mesh.corners
        side = size * grid.mesh.cell_side
        square = corners.mean(axis=0) + side / 2 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        is_square = np.abs(corners - square).max() < 0.15 * grid.mesh.cell_side
        if grid.mesh.size == size and is_square:
            return [[round(float(x), 1), round(float(y), 1)] for x, y in corners]
    return None

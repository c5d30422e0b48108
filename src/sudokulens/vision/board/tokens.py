"""The board network's input: a row of numbers, a token, for each cell."""

from __future__ import annotations

from functools import cache
from itertools import accumulate

import numpy as np

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Mask
from sudokulens.vision.board.alphabet import ALPHABET_KINDS, Alphabet, symbol_shares
from sudokulens.vision.board.ink_features import (
    cell_colours,
    diagonal_ridges,
    line_weights,
    measure_symbols,
)
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.sources.picture import Picture

# A token's parts, with their lengths. The network is trained on exactly this layout.
_PARTS = {
    "content": 4,  # the log-probabilities of empty, a symbol and hidden, and of the best glyph
    "first_pass": 5,  # what the cell network alone saw: a symbol, handwriting, marks, a sign, ink
    "handwriting": 1,
    "glyph": 16,  # the probabilities of the glyphs, folded so that one alphabet's stay apart
    "fits": len(ALPHABET_KINDS),  # the log-probability that the cell fits each alphabet
    "is_measured": 1,  # The next four parts are 0 for a cell that is surely empty.
    "ink": 3,
    "unlit_ink": 3,  # the ink against its background, with the lighting taken out
    "symbol": 5,  # its stroke width, area, height, x and y, against the board's usual ones
    "usual_symbol": 2,  # the usual stroke width and height
    "background": 3,
    "corner": 3,  # the colour in the cell's corners, which differs under a disc
    "steps": 6,  # from this background to those on the right and below
    "lines": 4,  # on the right and below: each one's weight, and that against the usual one
    "ridges": 2,
    "position": 2,
    "layout": 7,  # the board's and the box's edge to the right and below, diagonals, windows
    "cut_off": 1,
    "board": 4,  # the same in every token: the size twice, a screen, and the cells' pixels
    "repeats": 2,  # the same in every token: see `_repeats`
}
COLUMNS = {
    name: slice(end - length, end)
    for (name, length), end in zip(_PARTS.items(), accumulate(_PARTS.values()), strict=True)
}
TOKEN_LENGTH = sum(_PARTS.values())
LEAST_PROBABILITY = 1e-6
_WORTH_MEASURING = 0.02  # a cell's probability of having a symbol


def board_tokens(
    picture: Picture,
    shape: Shape,
    scores: CellScores,
    alphabets: list[Alphabet | None],
    is_cut_off: Mask,
) -> Floats:
    """Return the tokens (cells x TOKEN_LENGTH). `shape` has its boxes as they lie upright."""
    folded = scores.values[:, 1:] @ _folding(tuple(scores.glyphs))
    has_symbol = folded.sum(axis=1)
    parts = _readings(scores, alphabets, has_symbol) | _looks(picture, scores, has_symbol)
    parts |= _lines(scores, parts["background"], shape.size) | _layout(shape)
    pixels = np.log(min(scores.mesh.cell_side, 100) / 36)
    board = [np.log(shape.size / 9), shape.size == 9, scores.on_screen, pixels]
    parts |= {"glyph": folded, "cut_off": is_cut_off[:, None], "board": np.array(board)}
    parts["repeats"] = _repeats(shape, folded * ~is_cut_off[:, None])
    tokens = np.empty((shape.cell_count, TOKEN_LENGTH), np.float32)
    for name, columns in COLUMNS.items():
        tokens[:, columns] = parts[name]
    return tokens


def _readings(
    scores: CellScores, alphabets: list[Alphabet | None], has_symbol: Floats
) -> dict[str, Floats]:
    """Return the parts that the cell networks supply."""
    values, no_symbol = scores.values, scores.values[:, 0] + scores.hidden
    best_glyph = (values[:, 1:].max(axis=1) + LEAST_PROBABILITY) / (has_symbol + LEAST_PROBABILITY)
    fits = np.zeros((len(values), len(alphabets)))
    for column, alphabet in enumerate(alphabets):
        if alphabet:
            fits[:, column] = symbol_shares(alphabet, scores.glyphs, values).sum(axis=1) + no_symbol
    content = np.column_stack([values[:, 0], has_symbol, scores.hidden, 1 - best_glyph])
    return {
        "content": np.log(content + LEAST_PROBABILITY),
        "first_pass": scores.first_impressions,
        "handwriting": scores.handwriting_logits[:, None],
        "fits": np.log(fits + LEAST_PROBABILITY),
    }


def _looks(picture: Picture, scores: CellScores, has_symbol: Floats) -> dict[str, Floats]:
    """Return the parts that are measured in colour."""
    mesh = scores.mesh
    if picture.colour.shape[1] != picture.grey.shape[1]:
        mesh = mesh.scaled(picture.colour.shape[1] / picture.grey.shape[1])
    background, corner = cell_colours(picture.colour, mesh)
    is_measured = has_symbol >= min(_WORTH_MEASURING, has_symbol.max())
    cells = np.flatnonzero(is_measured)
    places, is_sure = scores.places[cells], has_symbol[cells] >= has_symbol.max() / 2
    height = max(0.1, float(_usual(places[is_sure, 2], share=2 / 3)))  # above any pencil marks
    looks = measure_symbols(picture.colour, mesh, cells, places[:, :2], height, scores.on_screen)
    background[cells] = looks.backgrounds
    sizes = np.column_stack([looks.stroke_widths, looks.areas, places[:, 2].clip(0.05)])
    measures = np.column_stack([np.log(sizes + 1e-3), places[:, :2]])
    usual = _usual(measures[is_sure])
    usual[2] = np.log(height)
    ink, unlit_ink, symbol = (np.zeros((len(has_symbol), length)) for length in (3, 3, 5))
    ink[cells], symbol[cells] = looks.inks, measures - usual
    light = np.maximum(looks.inks[:, :1], looks.backgrounds[:, :1]) + 0.05
    tint = looks.backgrounds * (0, 1, 1) * looks.inks[:, :1] / light
    unlit_ink[cells] = (looks.inks - tint - looks.backgrounds * (1, 0, 0)) / light
    return {
        "is_measured": is_measured[:, None],
        "ink": ink,
        "unlit_ink": unlit_ink,
        "symbol": symbol,
        "usual_symbol": usual[[0, 2]],
        "background": background,
        "corner": corner,
    }


def _lines(scores: CellScores, background: Floats, size: int) -> dict[str, Floats]:
    """Return the parts that show edges between cells, and lines through them."""
    colours, steps = background.reshape(size, size, 3), np.zeros((size, size, 2, 3))
    steps[:, :-1, 0], steps[:-1, :, 1] = np.diff(colours, axis=1), np.diff(colours, axis=0)
    weights = np.log(line_weights(scores.crops, scores.shades, size) + 10)
    ridges = diagonal_ridges(scores.crops)
    return {
        "steps": steps.reshape(-1, 6),
        "lines": np.column_stack([weights - 4, weights - _usual(weights)]),
        "ridges": np.arcsinh(ridges / (1 + _usual(np.abs(ridges)))),
    }


@cache
def _layout(shape: Shape) -> dict[str, Floats]:
    """Return the parts that depend on the cell's place alone."""
    size = shape.size
    rows, columns = np.divmod(np.arange(shape.cell_count), size)
    layout = [
        columns == size - 1,
        rows == size - 1,
        (columns + 1) % shape.box_columns == 0,
        (rows + 1) % shape.box_rows == 0,
        rows == columns,
        rows + columns == size - 1,
        (rows % 4 > 0) & (columns % 4 > 0) & (size == 9),
    ]
    position = (np.column_stack([rows, columns]) + 0.5) / size - 0.5
    return {"position": position, "layout": np.column_stack(layout)}


def _repeats(shape: Shape, folded: Floats) -> Floats:
    """Return the square roots of the shares of clear symbols that repeat in lines, and boxes."""
    is_clear = (folded > 0.8).astype(np.float32)
    surplus = np.maximum(_houses(shape) @ is_clear - 1, 0).reshape(3, -1).sum(axis=1)
    shares: Floats = np.array([surplus[:2].mean(), surplus[2]]) / max(1, is_clear.sum())
    return shares**0.5


@cache
def _houses(shape: Shape) -> Floats:
    """Return which cells each row, column and box has (houses x cells)."""
    houses = np.array([house.cells for house in ordinary(shape).houses])
    table = np.zeros((len(houses), shape.cell_count), np.float32)
    np.put_along_axis(table, houses, 1, axis=1)
    return table


@cache
def _folding(glyphs: tuple[str, ...]) -> Floats:
    """Return the column of each glyph (glyphs x 16): a number's value, with A as 10 and so on."""
    values = [int(glyph) if glyph.isdigit() else int(glyph, 36) for glyph in glyphs]
    return np.asarray(np.eye(16)[np.array(values) % 16])


def _usual(samples: Floats, share: float = 0.5) -> Floats:
    """Return the median of each column, or the value that another `share` of it is below."""
    return np.array(np.sort(samples, axis=0)[int(len(samples) * share)])

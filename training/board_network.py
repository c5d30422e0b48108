"""The board network's architecture. vision/board/tokens.py describes its input."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention, softplus

from sudokulens.vision.board.alphabet import ALPHABET_KINDS
from sudokulens.vision.board.network import EMPTY, HIDDEN, NOTE, SIGNS, SYMBOL
from sudokulens.vision.board.tokens import COLUMNS, TOKEN_LENGTH

_WIDTH, _HEADS, _HIDDEN = 64, 4, 112
_PATTERNS = 8 * 12  # the parts of the layout, times the looks that `_patterns` averages
_LIKENESS_LENGTH = 8  # the dimensions in which one head compares two cells
# What each head of the first layer compares at the start of training, and how many units of
# distance a unit of each part is.
_LIKENESSES: tuple[dict[str, float], ...] = (
    {"ink": 12},
    {"unlit_ink": 8, "handwriting": 0.15},
    {"symbol": 7},
    {"background": 30},
    {"ink": 10, "glyph": 2},
    {"background": 25, "position": 3},
)
# Brings each part's values to about 1.
_SCALES = {
    "content": 0.2, "first_pass": 0.2, "handwriting": 0.25, "fits": 0.2, "ink": 3, "unlit_ink": 3,
    "symbol": 5, "background": 3, "corner": 3, "steps": 6, "repeats": 4,
}  # fmt: skip


def _columns(*parts: str) -> list[int]:
    return [index for part in parts for index in range(TOKEN_LENGTH)[COLUMNS[part]]]


_COLOURS = _columns("ink", "unlit_ink", "background", "corner")
_COMPARED = _columns("ink", "unlit_ink", "symbol", "background", "handwriting", "glyph", "position")
# Cells are judged by their looks alone, since the search weighs whether they fit the rules.
_LOOKS = _columns(*(part for part in COLUMNS if part not in ("repeats", "position")))


class _Likeness(nn.Module):
    """Attention by distance: each symbol gathers from those that look like it, and counts them.

    Ordinary attention can learn this too, but needs far more boards for it.
    """

    def __init__(self) -> None:
        super().__init__()
        heads = len(_LIKENESSES)
        start = torch.randn(heads, _LIKENESS_LENGTH, TOKEN_LENGTH) * 0.02
        for head, parts in zip(start, _LIKENESSES, strict=True):
            factors = [
                (column, factor / _SCALES.get(part, 1))
                for part, factor in parts.items()
                for column in _columns(part)
            ]
            for order, (column, factor) in enumerate(factors):
                # With more columns than dimensions, two share one, and point opposite ways.
                lap, dimension = divmod(order, _LIKENESS_LENGTH)
                head[:, column] = torch.eye(_LIKENESS_LENGTH)[dimension] * factor * (-1) ** lap
        self.places = nn.Linear(len(_COMPARED), heads * _LIKENESS_LENGTH, bias=False)
        self.places.weight.data = start.flatten(0, 1)[:, _COMPARED]
        self.values = nn.Linear(_WIDTH, heads * _LIKENESS_LENGTH)
        self.merge = nn.Linear(heads * (_LIKENESS_LENGTH + 2), _WIDTH)

    def forward(self, cells: Tensor, compared: Tensor, has_symbol: Tensor) -> Tensor:
        heads = len(_LIKENESSES)
        places, values = _split(self.places(compared), heads), _split(self.values(cells), heads)
        # The negative squared distances, as one product of matrices.
        squares = places.square().sum(dim=3, keepdim=True)
        ones = torch.ones_like(squares)
        queries = torch.cat([2 * places, -squares, ones], dim=3)
        keys = torch.cat([places, ones, -squares], dim=3)
        likeness = (queries @ keys.transpose(2, 3)).clamp(min=-20).exp()
        gathered = likeness @ (torch.cat([values, ones], dim=3) * has_symbol[:, None])
        count = gathered[..., -1:] + 0.1
        share = count / (has_symbol.sum(dim=1, keepdim=True)[:, None] + 1)
        merged: Tensor = self.merge(
            _joined(torch.cat([gathered[..., :-1] / count, count.log(), 3 * share], dim=3))
        )
        return merged


class _Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.parts = nn.Linear(_WIDTH, 3 * _WIDTH)
        self.merge = nn.Linear(_WIDTH, _WIDTH)

    def forward(self, cells: Tensor) -> Tensor:
        queries, keys, values = _split(self.parts(self.norm(cells)), 3 * _HEADS).chunk(3, dim=1)
        merged: Tensor = self.merge(_joined(scaled_dot_product_attention(queries, keys, values)))
        return merged


class _FeedForward(nn.Module):
    """Works on a cell, given the board's mean and the cell opposite: clues often come in pairs."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.own, self.out = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_HIDDEN, _WIDTH)
        self.board = nn.Linear(_WIDTH, _HIDDEN, bias=False)
        self.opposite = nn.Linear(_LIKENESS_LENGTH, _HIDDEN, bias=False)

    def forward(self, cells: Tensor) -> Tensor:
        cells = self.norm(cells)
        opposite = self.opposite(cells[..., :_LIKENESS_LENGTH].flip(1))
        hidden = self.own(cells) + opposite + self.board(cells.mean(dim=1, keepdim=True))
        out: Tensor = self.out(hidden.relu())
        return out


class BoardNetwork(nn.Module):
    """Gives the fields of `BoardOutputs`, each with a first axis of boards.

    A head for regions or cages has its place beside `per_cell`: a token holds the lines and the
    steps of colour to the right of its cell and below it.
    """

    scales: Tensor
    temperatures: Tensor

    def __init__(self) -> None:
        super().__init__()
        scales = torch.ones(TOKEN_LENGTH)
        for part, scale in _SCALES.items():
            scales[COLUMNS[part]] = scale
        self.register_buffer("scales", scales)
        # Of the contents, the symbols, the entries and the hypotheses. Calibration fits them.
        self.register_buffer("temperatures", torch.ones(4))
        inputs = len(_LOOKS) + 2 * len(_COLOURS) + len(_columns("steps")) + 3
        self.embed = nn.Sequential(nn.Linear(inputs, 96), nn.ReLU(), nn.Linear(96, _WIDTH))
        self.likeness = _Likeness()
        self.layers = nn.ModuleList(
            [_FeedForward(), _Attention(), _FeedForward(), _Attention(), _FeedForward()]
        )
        self.norm = nn.LayerNorm(_WIDTH)
        self.per_cell = nn.Linear(_WIDTH, 4 + 1 + 2)
        self.per_board = nn.Sequential(
            nn.Linear(2 * _WIDTH, _WIDTH),
            nn.ReLU(),
            nn.Linear(_WIDTH, 3 + len(ALPHABET_KINDS) + len(SIGNS) + 1),
        )
        self.patterns = nn.Sequential(
            nn.Linear(_PATTERNS, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 2 * _WIDTH)
        )
        self.is_sudoku = nn.Sequential(nn.Linear(2 * _WIDTH + 2, 48), nn.ReLU(), nn.Linear(48, 1))

    def forward(self, tokens: Tensor) -> tuple[Tensor, ...]:
        scaled, logs = tokens * self.scales, tokens[..., COLUMNS["content"]]
        has_symbol = logs[..., 1:2].exp()
        cells = self.embed(self._with_contrasts(scaled, has_symbol))
        cells = cells + self.likeness(cells, scaled[..., _COMPARED], has_symbol)
        for layer in self.layers:
            cells = cells + layer(cells)
        cells = self.norm(cells)
        changes, sharpness, roles = self.per_cell(cells).split([4, 1, 2], dim=2)
        board = torch.cat([cells.mean(dim=1), _mean(cells, has_symbol)[:, 0]], dim=1)
        board = board + self.patterns(_patterns(scaled))
        hypotheses, alphabets, signs, is_irregular = self.per_board(board).split(
            [3, len(ALPHABET_KINDS), len(SIGNS), 1], dim=1
        )
        is_sudoku = self.is_sudoku(torch.cat([board, scaled[:, 0, COLUMNS["repeats"]]], dim=1))
        # The cell networks have the first word, and this one says how far they are to be trusted.
        seen_as = {EMPTY: 0, NOTE: 0, SYMBOL: 1, HIDDEN: 2}
        contents = 0.7 * logs[..., [seen_as[content] for content in sorted(seen_as)]] + 2 * changes
        # The first two hypotheses swap two groups, and agree on what is plain either way.
        swapped, plain = roles[..., :1], roles[..., 1:]
        entries = 2 * torch.cat([plain + swapped, plain - swapped], dim=2)
        fits = tokens[..., COLUMNS["fits"]].clamp(min=-7).sum(dim=1)
        return (
            contents / self.temperatures[0],
            softplus(0.5 * sharpness[..., 0] + 0.5) / self.temperatures[1],
            entries / self.temperatures[2],
            hypotheses / self.temperatures[3],
            2 * alphabets + 0.5 * fits,
            signs,
            torch.cat([is_sudoku, is_irregular], dim=1),
        )

    @staticmethod
    def _with_contrasts(scaled: Tensor, has_symbol: Tensor) -> Tensor:
        """Return the looks, and magnified copies of the small differences of colour among them."""
        colours = scaled[..., _COLOURS]
        from_usual = colours - _mean(colours, has_symbol)
        disc = scaled[..., COLUMNS["background"]] - scaled[..., COLUMNS["corner"]]
        small = torch.cat([from_usual, scaled[..., COLUMNS["steps"]], disc], dim=2)
        return torch.cat([scaled[..., _LOOKS], (2 * from_usual).tanh(), (8 * small).tanh()], dim=2)


def _patterns(scaled: Tensor) -> Tensor:
    """Return the mean of the lines, shading and signs over each part of the layout (boards x n).

    A jigsaw or a shaded diagonal shows in no single cell, and is too rare to be learnt otherwise.
    """
    outer, boxes, others = torch.split(scaled[..., COLUMNS["layout"]], [2, 2, 3], dim=2)
    parts = torch.cat([boxes - outer, 1 - boxes, others, torch.ones_like(outer[..., :1])], dim=2)
    lines, background = scaled[..., COLUMNS["lines"]][..., 2:], scaled[..., COLUMNS["background"]]
    steps = torch.unflatten(scaled[..., COLUMNS["steps"]].abs(), 2, (2, 3)).sum(dim=3)
    is_decorated = (scaled[..., COLUMNS["first_pass"]][..., 3:4] / _SCALES["first_pass"]).sigmoid()
    shading = (4 * (background - background.mean(dim=1, keepdim=True))).tanh()
    ridges = scaled[..., COLUMNS["ridges"]]
    looks = torch.cat([lines, lines * lines, (2 * steps).tanh(), ridges, is_decorated, shading], 2)
    means = parts.transpose(1, 2) @ looks / (parts.sum(dim=1)[..., None] + 0.01)
    return 2 * means.flatten(1)


def _mean(cells: Tensor, weights: Tensor) -> Tensor:
    return (cells * weights).sum(dim=1, keepdim=True) / (weights.sum(dim=1, keepdim=True) + 0.01)


def _split(cells: Tensor, heads: int) -> Tensor:
    """Return (boards, cells, width) as (boards, heads, cells, width / heads)."""
    return torch.unflatten(cells, 2, (heads, -1)).transpose(1, 2)


def _joined(by_head: Tensor) -> Tensor:
    return by_head.transpose(1, 2).flatten(2)

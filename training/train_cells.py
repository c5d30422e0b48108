"""Trains the networks that see cells, on rendered cells and the training photos' cells."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from sudokulens.vision.arrays import Integers
from sudokulens.vision.cells.cutting import normalise_cells
from sudokulens.vision.locate.mesh import TURNS, turned
from training.digit_closeups import Cards, distorted
from training.fitting import Plan, fit
from training.hard_mining import Drill, draw_all, note_all
from training.labels import EMPTY, HANDWRITTEN, HIDDEN, HOOKED_ONE, UNKNOWN
from training.networks import BlankNetwork, CellNetwork, HandNetwork, MarksNetwork
from training.samples import Cells, Marks

_BATCH = 192
_TURNED_EACH = 3
_UPRIGHT = _BATCH - _TURNED_EACH * (TURNS - 1)
_HARD = 24
_MARKS_BATCH = 48


def train_cells(cells: Cells, plan: Plan) -> CellNetwork:
    torch.manual_seed(plan.seed)
    network = CellNetwork()
    turns = np.repeat(np.arange(TURNS), [_UPRIGHT] + [_TURNED_EACH] * (TURNS - 1))
    # Most of a batch is upright. Weighting evens that out, so that a blank cell casts no vote.
    turn_weights = torch.tensor([_TURNED_EACH / _UPRIGHT] + [1.0] * (TURNS - 1))
    is_placed, drill = cells.has_symbol, Drill(np.arange(len(cells.crops)), _UPRIGHT - _HARD, _HARD)

    def batch_loss(random: np.random.Generator) -> Tensor:
        upright = drill.draw(random)
        chosen = np.append(upright, random.integers(len(cells.crops), size=_BATCH - _UPRIGHT))
        contrast = cells.contrast[chosen] * random.lognormal(0, 0.15, _BATCH)
        inputs = normalise_cells(cells.crops[chosen], contrast)
        for turn in range(1, TURNS):
            inputs[turns == turn] = turned(inputs[turns == turn], turn, (2, 3))
        classes, handwritten, extras, places, turn_logits, _ = network(torch.from_numpy(inputs))
        placed = torch.from_numpy(is_placed[upright])
        true_places = torch.from_numpy(cells.places[upright])[placed]
        losses = _class_losses(classes[:_UPRIGHT], cells.classes[upright])
        drill.note(losses)
        return (
            losses.mean()
            + 0.7 * _yes_or_no_loss(handwritten[:_UPRIGHT], cells.writers[upright])
            + 0.3 * _yes_or_no_loss(extras[:, 0], cells.marked[chosen])
            + 0.7 * _yes_or_no_loss(extras[:, 1], cells.decorated[chosen])
            + smooth_l1_loss(places[:_UPRIGHT][placed].float(), true_places, beta=0.03)
            + 0.1 * cross_entropy(turn_logits, torch.from_numpy(turns), turn_weights)
        )

    fit(network, batch_loss, plan, [drill])
    return network


def train_print(cells: Cells, plan: Plan) -> CellNetwork:
    torch.manual_seed(plan.seed)
    network = CellNetwork()
    classes = cells.classes_on_board
    printed = (cells.writers != HANDWRITTEN) & (classes != HIDDEN)
    drills = [
        Drill(np.flatnonzero(classes == EMPTY), 36, 14),
        Drill(np.flatnonzero(printed & (classes != EMPTY) & (classes <= 9)), 42, 14),
        Drill(np.flatnonzero(printed & (classes > 9)), 54, 22),
        Drill(np.flatnonzero((cells.writers == HANDWRITTEN) & (classes != EMPTY)), 10, 0),
    ]

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = draw_all(drills, random)
        contrast = cells.type_contrast[chosen] * random.lognormal(0, 0.15, len(chosen))
        inputs = torch.from_numpy(normalise_cells(cells.type_crops[chosen], contrast))
        inputs[::2] = distorted(random, inputs[::2], 0.035)
        inputs[1::9] *= -1
        losses = _class_losses(network(inputs)[0], classes[chosen])
        note_all(drills, losses)
        return losses.mean()

    fit(network, batch_loss, plan, drills)
    return network


def train_hands(cells: Cells, plan: Plan) -> HandNetwork:
    torch.manual_seed(plan.seed)
    network = HandNetwork()
    cards = Cards(cells.crops[(cells.classes == EMPTY) & (cells.marked != 1)])
    classes, writers = cells.classes[cells.has_symbol], cells.writers[cells.has_symbol]
    card_drill = Drill(np.arange(len(cards.classes)), 44, 24)
    page_drills = [
        Drill(np.flatnonzero(writers == HANDWRITTEN), 34, 10),
        Drill(np.flatnonzero((writers != HANDWRITTEN) & (classes <= 9)), 12, 4),
    ]
    drills = [card_drill, *page_drills]

    def batch_loss(random: np.random.Generator) -> Tensor:
        drawn, chosen = card_drill.draw(random), draw_all(page_drills, random)
        written = torch.from_numpy(normalise_cells(cards.written(random, drawn)))
        cut = torch.from_numpy(normalise_cells(cells.close_ups[chosen]))
        cut[::2] = distorted(random, cut[::2], 0.06)
        logits, handwritten, _ = network(torch.cat([written, cut]))
        on_cards, on_pages = logits[: len(drawn)], logits[len(drawn) :].clone()
        # A page's label doesn't say which kind of 1 it shows.
        on_pages[:, 1] = on_pages[:, [1, HOOKED_ONE]].logsumexp(dim=1)
        losses = torch.cat(
            [
                _class_losses(on_cards, cards.classes[drawn]),
                _class_losses(on_pages[:, :HOOKED_ONE], classes[chosen]),
            ]
        )
        note_all(drills, losses)
        return losses.mean() + 0.3 * _yes_or_no_loss(handwritten[len(drawn) :], writers[chosen])

    fit(network, batch_loss, plan, drills)
    return network


def train_blank(cells: Cells, plan: Plan) -> BlankNetwork:
    torch.manual_seed(plan.seed)
    network = BlankNetwork()
    is_bare = (cells.classes == EMPTY) & (cells.marked != 1) & (cells.decorated != 1)

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(cells.crops), size=_BATCH)
        crops = turned(cells.crops[chosen], int(random.integers(TURNS)), (1, 2))
        logits = network(torch.from_numpy(normalise_cells(crops, cells.contrast[chosen])))
        return _yes_or_no_loss(logits, is_bare[chosen])

    fit(network, batch_loss, plan)
    return network


def train_marks(marks: Marks, plan: Plan) -> MarksNetwork:
    torch.manual_seed(plan.seed)
    network = MarksNetwork()

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(marks.marks), size=_MARKS_BATCH)
        inputs = normalise_cells(marks.mark_crops[chosen])
        inputs[: _MARKS_BATCH // 4] *= -1
        return _yes_or_no_loss(network(torch.from_numpy(inputs)), marks.marks[chosen])

    fit(network, batch_loss, plan)
    return network


def _class_losses(logits: Tensor, classes: Integers) -> Tensor:
    return cross_entropy(logits, torch.from_numpy(classes), reduction="none")


def _yes_or_no_loss(logits: Tensor, labels: Integers) -> Tensor:
    truth = torch.from_numpy(labels).float()
    known = (truth != UNKNOWN).float()
    return binary_cross_entropy_with_logits(logits, truth * known, known)

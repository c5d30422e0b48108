"""A board as an app shows it, with its highlights, errors and pencil marks."""

from __future__ import annotations

import math
from copy import copy
from dataclasses import replace

import cv2
import numpy as np

from training.labels import PRINTED
from training.synthetic.annotations import annotate
from training.synthetic.board import DrawnBoard, Typeface
from training.synthetic.colouring import grey_and_chroma
from training.synthetic.dice import Dice
from training.synthetic.fills import rule_fills
from training.synthetic.fonts import hand_font, print_font, terminal_font
from training.synthetic.highlights import Emphasis, Highlights
from training.synthetic.ink import Ink, bar, frame, tile, write
from training.synthetic.placement import Tones
from training.synthetic.playing import play_by_hand
from training.synthetic.regions import pastel
from training.synthetic.ruling import draw_lines
from training.synthetic.themes import Theme
from training.synthetic.variants import draw_jigsaw_lines, draw_variant_signs

_MARK_LAYOUTS = {"places": 6, "centre": 1.5, "corners": 1, "list": 1.5}
_CORNER_ORDER = ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0))


def draw_app(
    dice: Dice, board: DrawnBoard, theme: Theme, highlights: Highlights | None = None
) -> None:
    """Draw `board` on its canvas as an app would.

    With `highlights`, they decide the selection and errors, and the entries are always typed.
    Without, all of that is random.
    """
    may_write = highlights is None and any(board.content.entries)
    highlights = highlights or Highlights.at_random(dice, board.content)
    selected = highlights.selected
    backgrounds = _backgrounds(dice, board, theme, selected)
    if board.filled:  # An app that shows rules by colour doesn't paint over many cells.
        highlights = replace(highlights, selection_style="tinted", error_style="wrong in red")
    emphasis = highlights.apply(dice, board.content, theme, backgrounds)
    _draw_cells(dice, board, theme, backgrounds)
    if dice.chance(0.14) and not (board.filled or _is_outlined(board)):
        _bevel(dice, board, theme.tones, backgrounds)
    if dice.chance(0.12):
        _add_texture(dice, board)
    _draw_discs(dice, board, theme, backgrounds, emphasis)
    draw_variant_signs(dice, board, theme.tones)
    if selected is not None and dice.chance(0.35):
        weight = board.place.cell_width * dice.uniform(0.03, 0.08)
        frame(board.canvas, board.box(selected, 0.07), weight, theme.any_colour())
    print_cells(dice, board, theme, backgrounds, emphasis, may_write)


def print_cells(
    dice: Dice,
    board: DrawnBoard,
    theme: Theme,
    backgrounds: list[Ink],
    emphasis: Emphasis,
    may_write: bool = False,
) -> None:
    """Draw the clues, entries and marks. If the player `may_write`, entries may be by hand."""
    tiny = dice.chance(0.08)  # As in a terminal, whose cells are several lines high.
    height = dice.uniform(0.17, 0.3) if tiny else dice.triangular(0.28, 0.85, 0.48)
    face = Typeface(dice, board, terminal_font(dice) if tiny else print_font(dice), height)
    by_hand = may_write and not tiny and dice.chance(0.04)
    _print_symbols(dice, board, theme, face, backgrounds, emphasis, with_entries=not by_hand)
    if by_hand:
        play_by_hand(dice, board, Tones(theme.tones.paper, theme.entry))
    elif dice.chance(0.5):
        _print_marks(dice, board, theme, face, backgrounds)
    if dice.chance(0.05):
        annotate(dice, board, theme.accent(dice.choice([0, dice.random()])))
    board.disguised[:] = not (by_hand or theme.cue)
    board.disguised[emphasis.errors] = False


def _is_outlined(board: DrawnBoard) -> bool:
    """Whether the board's cages or regions take the room along its cells' edges."""
    return bool((rules := board.content.rules) and (rules.cages or rules.regions))


def _backgrounds(dice: Dice, board: DrawnBoard, theme: Theme, selected: int | None) -> list[Ink]:
    """Return the colour behind each cell."""
    paper, size, content = theme.tones.paper, board.size, board.content
    rows, columns = np.divmod(np.arange(size**2), size)
    cover = np.zeros((size**2, 1) if np.ndim(paper) else size**2, np.float32)
    fills = rule_fills(dice, board, theme.tones)
    backgrounds = cover + paper + (fills if np.ndim(paper) else grey_and_chroma(fills[None])[0][0])

    is_tidy = bool(board.filled) and dice.chance(0.85)

    def wash(where: object, low: float, high: float) -> None:
        backgrounds[where] += theme.wash(paper, low, high) - paper
        board.needs_outlines |= bool(board.filled and len(backgrounds[where]) > size and is_tidy)

    if "background" in theme.cue:
        # Most apps shade their clues, and a few the cells that are the player's.
        wash((np.array(content.clues) > 0) == dice.chance(0.85), 0.15, 0.45)
    elif board.filled:
        pass  # The colours are taken.
    elif dice.chance(0.2) and not (content.rules and content.rules.regions):
        chequer = rows // content.shape.box_rows + columns // content.shape.box_columns
        wash((chequer if dice.chance(0.85) else rows + columns) % 2 == dice.randrange(2), 0.12, 0.5)
    elif dice.chance(0.04):  # A contest's coloured cells, or a player's own colouring.
        for _ in range(dice.randint(1, 4)):
            backgrounds[dice.numpy.random(size**2) < 0.2] = pastel(dice, theme.tones)
    if selected is not None:
        if dice.chance(0.6):
            boxes = board.boxes.ravel()
            in_line = (rows == rows[selected]) | (columns == columns[selected])
            wash(in_line | (boxes == boxes[selected]) & dice.chance(0.7), 0.08, 0.4)
        if (cage := content.rules and content.rules.cage_of.get(selected)) and dice.chance(0.4):
            wash(list(cage.cells), 0.1, 0.35)
        alike = [c for c in range(size**2) if board.symbol(c) == board.symbol(selected) != ""]
        if dice.chance(0.06) and not board.filled:
            backgrounds[alike] = theme.any_colour()
        elif dice.chance(0.6):
            wash(alike, 0.2, 0.55)
        if dice.chance(0.35):
            backgrounds[selected] = theme.any_colour() if dice.chance(0.8) else theme.tones.ink
        else:
            wash([selected], 0.1, 0.5)
    if dice.chance(0.04) and not board.filled:
        backgrounds[dice.numpy.random(size**2) < 0.1] = theme.any_colour()
    return list(np.clip(backgrounds, 0, 1))


def _draw_cells(dice: Dice, board: DrawnBoard, theme: Theme, backgrounds: list[Ink]) -> None:
    canvas, place, size, tones = board.canvas, board.place, board.size, theme.tones
    if dice.chance(0.3):
        bar(canvas, *place.box(0, 0, size, size, -dice.uniform(0.05, 0.7)), theme.any_colour())
    if place.gutters[0].width:
        gap, rounding = dice.uniform(0.015, 0.07), dice.choice([0, 0, 0.1, 0.2])
        grout = tones.between(dice.choice([0.12, 0.2, 0.4, 0.9]))
        bar(canvas, *place.box(0, 0, size, size, dice.choice([gap, -gap, -0.15])), grout)
        for cell, background in enumerate(backgrounds):
            tile(canvas, board.box(cell, gap), rounding, background)
        return
    bar(canvas, *place.box(0, 0, size, size), tones.paper)
    inset, rounding = (
        (dice.uniform(0.05, 0.13), dice.choice([0, 0.15, 0.5]))
        if dice.chance(0.2) and not board.filled
        else (0, 0)
    )
    for cell, background in enumerate(backgrounds):
        if np.any(background != tones.paper):
            is_round = rounding == 0.5 and not board.symbol(cell)  # It would cut through marks.
            tile(
                canvas,
                board.box(cell, 0 if is_round else inset),
                rounding * (not is_round),
                background,
            )
    lines = Tones(tones.paper, theme.entry) if dice.chance(0.12) else tones
    if (rules := board.content.rules) and rules.regions:
        draw_jigsaw_lines(dice, board, tones, rules)
    elif not draw_lines(dice, canvas, place, board.content.shape, lines, on_screen=True):
        board.regions[:] = 0


def _bevel(dice: Dice, board: DrawnBoard, tones: Tones, backgrounds: list[Ink]) -> None:
    """Draw bevelled tiles, whose rims the networks must not take for a killer's cages.

    Filled and empty cells may get different tiles. A cell that is shaded in `backgrounds` keeps
    that colour on its tile.
    """
    side, canvas = board.place.cell_width, board.canvas
    differ = dice.chance(0.7)
    for is_filled in (False, True):
        cells = [c for c in range(board.size**2) if (differ and bool(board.symbol(c))) == is_filled]
        inset, face = dice.uniform(0.03, 0.09), tones.between(dice.uniform(-0.1, 0.35))
        for _ in range(dice.choice([0, 1, 1, 2, 3])):
            weight, skew = dice.uniform(0.015, 0.045), dice.choice([0, 0, 0.012, -0.012]) * side
            rim, rounding = tones.between(dice.uniform(-0.5, 0.9)), dice.choice([0, 0.06, 0.12])
            for cell in cells:
                tile(canvas, board.box(cell, inset), rounding, rim)
                left, top, right, bottom = (at + skew for at in board.box(cell, inset + weight))
                is_shaded = not np.allclose(backgrounds[cell], tones.paper)
                colour = backgrounds[cell] if is_shaded else face
                tile(canvas, (left, top, right, bottom), rounding, colour)
            inset += weight


def _add_texture(dice: Dice, board: DrawnBoard) -> None:
    """Lay a game's skin over the board: mottled like parchment, perhaps grained like wood."""
    canvas, side = board.canvas, board.place.cell_width
    height, width = canvas.shape[:2]
    grain = dice.smooth_noise((height, width), side * dice.log_uniform(0.3, 6))
    grain *= dice.uniform(0.01, 0.05)
    grain += dice.noise(height, width) * dice.uniform(0, 0.015)
    if dice.chance(0.4):
        streaks = dice.noise(height // dice.choice([2, 4]), 6) * dice.uniform(0.01, 0.035)
        grain += cv2.resize(streaks, (width, height))
    canvas += grain[..., None] if canvas.ndim == 3 else grain


def _draw_discs(
    dice: Dice, board: DrawnBoard, theme: Theme, backgrounds: list[Ink], emphasis: Emphasis
) -> None:
    """Draw discs under the clues and rings around the selection, and update `backgrounds`."""
    inset, paper = dice.uniform(0.05, 0.12), theme.tones.paper
    if theme.cue == "disc":
        disc = theme.wash(paper, 0.25, 0.6) if dice.chance(0.7) else theme.any_colour()
        for cell in np.flatnonzero(board.content.clues).tolist():
            if cell not in emphasis.inks:
                tile(board.canvas, board.box(cell, inset), 0.5, disc)
                backgrounds[cell] = disc
    ring, weight = theme.accent(dice.random()), dice.uniform(0.03, 0.06)
    for cell in filter(board.symbol, emphasis.circled):
        tile(board.canvas, board.box(cell, inset - weight), 0.5, ring)
        tile(board.canvas, board.box(cell, inset), 0.5, backgrounds[cell])


def _print_symbols(
    dice: Dice,
    board: DrawnBoard,
    theme: Theme,
    face: Typeface,
    backgrounds: list[Ink],
    emphasis: Emphasis,
    with_entries: bool,
) -> None:
    face.bolder = 0 if "weight" in theme.cue else face.bolder
    clue_weight = dice.choice([2, 3]) if "weight" in theme.cue else 0
    entry_face = copy(face)
    if "font" in theme.cue:
        entry_face.font = hand_font(dice) if dice.chance(0.5) else print_font(dice)
        entry_face.height = face.height * dice.choice([0.78, 0.86, 1.12])
    elif theme.cue == "colour" and dice.chance(0.12):  # The entries stand out all the more.
        entry_face.bolder = face.bolder + dice.choice([0, 2])
        entry_face.height = min(0.9, face.height * dice.choice([1, 1.15]))
    for cell in emphasis.crossed:
        pale = backgrounds[cell] + (theme.error - backgrounds[cell]) * 0.35
        height = 0.75 * board.place.cell_height
        write(board.canvas, "X", terminal_font(dice), board.at(cell), height, pale, 1.3)
    for cell, background in enumerate(backgrounds):
        is_clue = board.content.clues[cell] > 0
        if is_clue or (board.content.entries[cell] and with_entries):
            ink = emphasis.inks.get(cell, theme.clue if is_clue else theme.entry)
            bolder = max(clue_weight * is_clue, 3 * (cell in emphasis.bold))
            own_face = face if is_clue else entry_face
            board.print_symbol(cell, own_face, theme.legible(ink, background), bolder)


def _print_marks(
    dice: Dice, board: DrawnBoard, theme: Theme, face: Typeface, backgrounds: list[Ink]
) -> None:
    layout = dice.weighted(_MARK_LAYOUTS) if face.height > 0.3 else "places"
    per_row = math.ceil(math.sqrt(board.size))
    height = float(np.clip(face.height * dice.uniform(0.3, 0.56), 0.14, 0.27)) * 3 / max(3, per_row)
    step = dice.uniform(max(0.24, 1.15 * height), 0.34) * 3 / max(3, per_row)
    font = face.font if dice.chance(0.75) else print_font(dice)
    ink = theme.entry if dice.chance(0.3) else theme.tones.between(dice.uniform(0.35, 1))
    share, most = dice.uniform(0.2, 1), dice.choice([2, 3, 5, 5, 7])
    fewest = 1
    if dice.chance(0.2):  # The app has filled in every candidate.
        share, fewest, most = 1, 2, dice.choice([5, 7, 9])
    # Hints put a spot of colour behind the candidates that they talk about.
    spot, spotted = pastel(dice, theme.tones), 0.08 if dice.chance(0.1) else 0
    if layout == "centre" and dice.chance(0.3):
        height = min(0.72 * face.height, 0.36) * 3 / max(3, per_row)
    shift, row = (dice.gauss(0, 0.015), dice.gauss(0, 0.025)), dice.choice([-1, -1, 1]) * step
    if board.sum_height and dice.chance(0.8):  # The marks make way for the sums.
        away = dice.uniform(0.04, 0.12) * (-1 if board.sum_corner > 1 else 1)
        height, step, row = 0.78 * height, 0.74 * step, 0.74 * row
        shift = dice.choice([0, 0, 0.05]), away
    # A killer's solver may set its marks as on a keypad, with the low ones at the bottom.
    downwards = -1 if board.sum_height and dice.chance(0.2) else 1
    for cell, background in enumerate(backgrounds):
        if board.symbol(cell) or not dice.chance(share):
            continue
        values = sorted(dice.sample(range(board.size), min(board.size, dice.randint(fewest, most))))
        small = min(height, 1.05 / len(values)) if layout == "centre" else height
        small = min(small, 0.56 * face.height, 0.27) if len(values) == 1 else small
        marks = {}
        for order, value in enumerate(values):
            x, y = (order - (len(values) - 1) / 2) * 0.8 * small, 0.0
            if layout == "places":
                down, across = divmod(value, per_row)
                rows = math.ceil(board.size / per_row)
                x, y = (across - (per_row - 1) / 2) * step, (down - (rows - 1) / 2) * step
                y *= downwards
            elif layout == "corners":
                x, y = (step * way for way in _CORNER_ORDER[order])
            elif layout == "list":
                down, across = divmod(order, 4 if height < 0.22 else 3)
                x, y = across * 0.85 * height - 0.3, row - math.copysign(down * step, row)
            symbol = board.content.alphabet[value]
            marks[symbol] = x + shift[0], y + shift[1]
            at, shown = board.at(cell, *marks[symbol]), theme.legible(ink, background)
            if dice.chance(spotted):
                reach = 0.7 * small * board.place.cell_height
                box = at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach
                tile(board.canvas, box, 0.5, spot)
            write(board.canvas, symbol, font, at, small * board.place.cell_height, shown)
        board.label_marks(cell, marks, PRINTED, small)

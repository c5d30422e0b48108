"""Puzzles, and plain pictures of them that need no font files."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "newspaper.jpg"
PUZZLE = "7....3....365..7.1.4..7.....6..5.2...952...47.2.9...5...2.....8..481.672......49."
SOLUTION = "719683524236594781548172963463758219195236847827941356972465138354819672681327495"
SECOND = "...95.1....3...7....6..1.2.....2.5343.....8..56.7..2...18.96......2.7..8.......12"
CELL = 50
MARGIN = 40


def changed(board, **cells):
    """changed(board, r1c2="5")"""
    symbols = list(board)
    for name, symbol in cells.items():
        symbols[index_of(name)] = symbol
    return "".join(symbols)


def digits(reading):
    """Clues and entries together."""
    return "".join(map(max, reading.givens, reading.entries))


def index_of(name):
    return (int(name[1]) - 1) * 9 + int(name[3]) - 1


def cell_box(name, inset=0):
    row, column = divmod(index_of(name), 9)
    left, top = MARGIN + column * CELL, MARGIN + row * CELL
    return left + inset, top + inset, left + CELL - inset, top + CELL - inset


def printed(board=PUZZLE, cell=CELL, paper="white", ink="black", box=(3, 3), mode="RGB"):
    """`board` may also be a list, for symbols of two characters."""
    size = box[0] * box[1]
    end = MARGIN + size * cell
    image = Image.new(mode, (end + MARGIN, end + MARGIN), paper)
    pen, font = (
        ImageDraw.Draw(image),
        ImageFont.load_default((0.7 if isinstance(board, str) else 0.55) * cell),
    )
    for line in range(size + 1):
        at, thick = MARGIN + line * cell, max(2, cell // 14)
        pen.line((MARGIN, at, end, at), ink, 1 if line % box[0] else thick)
        pen.line((at, MARGIN, at, end), ink, 1 if line % box[1] else thick)
    for index, symbol in enumerate(board):
        if symbol != ".":
            centre = (MARGIN + (index % size + 0.5) * cell, MARGIN + (index // size + 0.5) * cell)
            pen.text(centre, symbol, ink, font, anchor="mm")
    return image


def played(entries, entry_ink="#2050d0", marks=None, board=PUZZLE, **style):
    """A screenshot of `board`, with more digits in another ink and pencil marks in their places."""
    image = printed(board, **style)
    pen = ImageDraw.Draw(image)
    for name, symbol in entries.items():
        left, top, right, bottom = cell_box(name)
        centre = ((left + right) / 2, (top + bottom) / 2)
        pen.text(centre, symbol, entry_ink, ImageFont.load_default(0.7 * CELL), anchor="mm")
    for name, noted in (marks or {}).items():
        left, top, _, _ = cell_box(name)
        for digit in noted:
            down, across = divmod(int(digit) - 1, 3)
            centre = (left + CELL * (0.21 + 0.29 * across), top + CELL * (0.21 + 0.29 * down))
            pen.text(centre, digit, "#666", ImageFont.load_default(0.29 * CELL), anchor="mm")
    return image


def page(size, *placed):
    """A white page with each (picture, corner) on it."""
    image = Image.new("RGB", size, "white")
    for picture, corner in placed:
        image.paste(picture, corner)
    return image


def with_solution():
    return page((900, 540), (printed(SOLUTION, cell=22), (0, 130)), (printed(SECOND), (330, 0)))

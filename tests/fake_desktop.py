"""A desktop with one game on it, which keeps its own time."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens import solve
from sudokulens.autoplay.desktop import InputEvent, Rectangle, Screenshot
from tests.boards import CELL, MARGIN, PUZZLE, SECOND, played

PAD_TOP = 2 * MARGIN + 9 * CELL


class FakeDesktop:
    """The game takes a digit by `takes`: click, hover, pad or nothing. `script` maps the number of
    a key, from 1, to what happens just after it."""

    def __init__(self, takes="click", puzzle=PUZZLE, scale=1, origin=(0, 0)):
        self.takes, self.scale, self.origin, self.puzzle = takes, scale, origin, puzzle
        self.place, self.entries, self.selected = (60, 30), {}, None
        self.cover, self.is_open, self.quickest = None, True, 0
        self.time = self.last_key = 0
        self.at, self.keys, self.clicks, self.heard, self.script = (0, 0), [], 0, [], {}
        self.on_sleep, self.wins, self._drawn = None, [], (None, None)

    def monitors(self):
        left, top = self.origin
        return [Rectangle(left + 800, top, 200, 200), Rectangle(left, top, 800, 700)]

    def grab(self, region):
        state = repr((self.puzzle, self.entries, self.place, self.cover, self.is_open))
        if state != self._drawn[0]:
            self._drawn = state, self._picture()
        x, y = region.left - self.origin[0], region.top - self.origin[1]
        part = self._drawn[1].crop((x, y, x + region.width, y + region.height))
        return Screenshot(
            np.asarray(part.resize([side * self.scale for side in part.size])), region
        )

    def _picture(self):
        picture = Image.new("RGB", (1000, 700), "#567")
        if self.is_open:
            window = Image.new("RGB", (PAD_TOP, PAD_TOP + 60), "white")
            names = {f"r{c // 9 + 1}c{c % 9 + 1}": digit for c, digit in self.entries.items()}
            window.paste(played(names, board=self.puzzle))
            for digit in range(1, 10) if self.takes == "pad" else ():
                at, font = (15 + CELL * digit, PAD_TOP + 25), ImageFont.load_default(28)
                ImageDraw.Draw(window).text(at, str(digit), "#248", font, "mm")
            picture.paste(window, self.place)
        if self.cover:
            picture.paste("#eee", self.cover)
        return picture

    def _under_pointer(self):
        x, y = (at - o - p for at, o, p in zip(self.at, self.origin, self.place, strict=True))
        row, column = (y - MARGIN) // CELL, (x - MARGIN) // CELL
        cell = row * 9 + column if 0 <= row < 9 and 0 <= column < 9 else None
        return cell, str(column + 1) if y > PAD_TOP else None

    def _write(self, cell, digit):
        if cell is not None and self.puzzle[cell] == ".":
            self.entries[cell] = digit
        board = "".join(self.entries.get(n, clue) for n, clue in enumerate(self.puzzle))
        if board == solve(self.puzzle).solution:
            self.wins.append(self.puzzle)

    def new_game(self):
        self.puzzle, self.entries = SECOND if self.puzzle == PUZZLE else PUZZLE, {}

    def click(self):
        self.clicks += 1
        cell, on_pad = self._under_pointer()
        if on_pad and self.takes == "pad":
            self._write(self.selected, on_pad)
        elif self.takes == "hover":
            self._write(cell, "5")
        elif cell is not None:
            self.selected = cell

    def tap(self, key):
        self.keys.append(key)
        is_heard, self.last_key = self.time - self.last_key >= self.quickest, self.time
        if key == "n":
            self.new_game()
        elif is_heard and self.takes in ("click", "hover"):
            self._write(self.selected if self.takes == "click" else self._under_pointer()[0], key)
        self.script.pop(len(self.keys), lambda: None)()

    def person(self, **what):
        self.heard.append(InputEvent(self.time, **what))

    def events(self):
        heard, self.heard = self.heard, []
        return heard

    def pointer(self):
        return self.at

    def move(self, point):
        self.at = point

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += max(seconds, 0.02)
        if self.on_sleep:
            self.on_sleep()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

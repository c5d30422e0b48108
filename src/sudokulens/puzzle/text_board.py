"""A board under any rules as lines of text, drawn with box-drawing characters or in ASCII."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from sudokulens.puzzle import geometry
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import Place

_MOST_COLUMNS = 80  # A board that would be wider loses its padding.
_NO_SUM = "?"


class Span(NamedTuple):
    """A part of a line: the text of a `cell`, a part of a wall, or neither."""

    text: str
    cell: int | None = None
    is_wall: bool = False


class _Wall(IntEnum):
    """What parts two places. Blocks have heavy walls only where they must differ from cages'."""

    NONE = 0
    LIGHT = 1
    HEAVY = 2
    BROKEN = 3  # a block's wall that runs through a cage


class _Characters(NamedTuple):
    across: str  # one for each _Wall
    down: str
    joints: str  # by the weights of the arms up, down, left and right, as digits in base 3
    diagonals: tuple[str, str, str]  # falling, rising and both


def _ascii_joint(up: int, down: int, left: int, right: int) -> str:
    if not (up or down):
        return " -="[max(left, right)]
    if not (left or right):
        return " |#"[max(up, down)]
    return "#" if max(up, down) == _Wall.HEAVY else "+"


_BOX_DRAWING = _Characters(
    across=" ─━╍",
    down=" │┃╏",
    joints=" ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋",
    diagonals=("╲", "╱", "╳"),  # noqa: RUF001
)
_ASCII = _Characters(
    across=" -=~",
    down=" |#:",
    joints="".join(_ascii_joint(*arms) for arms in product(range(3), repeat=4)),
    diagonals=("\\", "/", "x"),
)


class TextBoard:
    """Lays out a text for each cell in aligned columns, with all that shows the rules.

    A cell's sign takes the place of the gap after its text. Of a samurai, `board` may name the one
    board to show.
    """

    def __init__(
        self,
        rules: Rules,
        texts: Sequence[str],
        *,
        signs: Mapping[int, str] | None = None,
        ascii_only: bool = True,
        board: str | None = None,
    ) -> None:
        shape = rules.shape
        self._rules, self._texts, self._signs = rules, texts, signs or {}
        self._characters = _ASCII if ascii_only else _BOX_DRAWING
        (top, left), side = (shape.boards[board], shape.size) if board else ((0, 0), shape.side)
        self._rows, self._columns = range(top, top + side), range(left, left + side)
        self._block_at = geometry.owners(shape, [block.cells for block in rules.blocks])
        self._cage_at = geometry.owners(shape, [cage.cells for cage in rules.cages])
        labels = geometry.corner_labels(rules, _NO_SUM)
        self._label_at = {shape.places[cell]: label for cell, label in labels.items()}
        self._in_window = {c for h in rules.houses if h.kind == "window" for c in h.cells}
        self._diagonal_of = self._diagonal_marks()
        # With boxes alone, walls need room only between boxes.
        self._has_free_walls = bool(rules.regions or rules.cages)

    def __str__(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines())

    def lines(self) -> list[list[Span]]:
        """Return the spans of each line."""
        lines = self._lines(is_padded=True)
        is_too_wide = sum(len(span.text) for span in lines[0]) > _MOST_COLUMNS
        return self._lines(is_padded=False) if is_too_wide else lines

    def key(self) -> list[str]:
        """Return the sentences that explain the drawing. An ordinary board has none."""
        rules, (falling, rising, crossing) = self._rules, self._characters.diagonals
        used = [mark for mark in (falling, rising, crossing) if mark in self._diagonal_of.values()]
        marked = []
        if used:
            marked.append(f"{' '.join(used)} {'mark' if used[1:] else 'marks'} a diagonal's cells")
        if rules.windows:
            marked.append("[ ] a window's" if used else "[ ] marks a window's cells")
        sentences = [", and ".join(marked) + "."] if marked else []
        if rules.regions:
            sentences.append("A jigsaw's regions are numbered by their first cells, row by row.")
        if rules.cages:
            down = self._characters.down[_Wall.BROKEN]
            across = self._characters.across[_Wall.BROKEN]
            blocks = "regions" if rules.regions else "boxes"
            sentences.append(
                f"Sums are in the cages' top walls. {down} and {across} part {blocks}, not cages."
            )
        if any(cage.sum is None for cage in rules.cages):
            sentences.append(f"A cage with {_NO_SUM} in its wall has no sum.")
        if rules.cages and len(rules.cage_of) < rules.shape.cell_count:
            sentences.append("An area with nothing written in its top wall is no cage.")
        return [*sentences, *geometry.key_to_pieces(rules)]

    def _diagonal_marks(self) -> dict[int, str]:
        """Return the mark of each cell that is on a diagonal."""
        places, (falling, rising, crossing) = self._rules.shape.places, self._characters.diagonals
        marks: dict[int, str] = {}
        for house in self._rules.houses:
            if house.kind == "diagonal":
                columns = [places[cell][1] for cell in house.cells]
                mark = falling if columns[0] < columns[-1] else rising
                for cell in house.cells:
                    marks[cell] = mark if marks.get(cell, mark) == mark else crossing
        return marks

    def _lines(self, is_padded: bool) -> list[list[Span]]:
        shape = self._rules.shape
        contents = {
            place: self._content(shape.cell_at[place], is_padded)
            for place in product(self._rows, self._columns)
            if place in shape.cell_at
        }
        widths = dict.fromkeys(self._columns, 2)
        for place, spans in contents.items():
            length = sum(len(span.text) for span in spans)
            widths[place[1]] = max(widths[place[1]], length, len(self._label_at.get(place, "")))
        lines = []
        for row in range(self._rows.start, self._rows.stop + 1):
            if self._has_free_walls or row % shape.box_rows == 0:
                lines.append(list(self._wall_line(row, widths)))
            if row in self._rows:
                lines.append(list(self._cell_line(row, widths, contents)))
        return [_without_trailing_space(line) for line in lines]

    def _content(self, cell: int, is_padded: bool) -> list[Span]:
        """Return what stands before a cell's text, the text with its sign, and what follows it."""
        rules, is_in_window = self._rules, cell in self._in_window
        before = "[" * is_in_window + self._diagonal_of.get(cell, "")
        if room := bool(rules.diagonals) + rules.windows:
            before = before.rjust(room) if is_padded else before[-1:] or " "
        elif self._has_free_walls:
            before = " " * is_padded
        elif self._has_wall_before(rules.shape.places[cell][1]):
            before = " "
        sign = self._signs.get(cell, "")
        gap = " " * (is_padded or not self._has_free_walls)
        after = "" if sign else "]" if is_in_window else gap
        return [Span(before), Span(self._texts[cell] + sign, cell), Span(after)]

    def _cell_line(
        self, row: int, widths: Mapping[int, int], contents: Mapping[Place, list[Span]]
    ) -> Iterator[Span]:
        for column in range(self._columns.start, self._columns.stop + 1):
            if self._has_wall_before(column):
                yield Span(self._characters.down[self._wall_left_of(row, column)], is_wall=True)
            spans = contents.get((row, column), [])
            yield from spans
            yield Span(" " * (widths.get(column, 0) - sum(len(span.text) for span in spans)))

    def _wall_line(self, row: int, widths: Mapping[int, int]) -> Iterator[Span]:
        """Yield the line above a row, with the labels of that row's cells."""
        for column in range(self._columns.start, self._columns.stop + 1):
            if self._has_wall_before(column):
                yield Span(self._joint(row, column), is_wall=True)
            if column in self._columns:
                label = self._label_at.get((row, column), "") if row in self._rows else ""
                stroke = self._characters.across[self._wall_above(row, column)]
                yield Span(label)
                yield Span(stroke * (widths[column] - len(label)), is_wall=True)

    def _joint(self, row: int, column: int) -> str:
        """Return the character at the top left corner of a place."""
        upright = [self._wall_left_of(row - 1, column), self._wall_left_of(row, column)]
        level = [self._wall_above(row, column - 1), self._wall_above(row, column)]
        if upright == [_Wall.BROKEN] * 2 and not any(level):
            return self._characters.down[_Wall.BROKEN]
        if level == [_Wall.BROKEN] * 2 and not any(upright):
            return self._characters.across[_Wall.BROKEN]
        index = 0
        for arm in (*upright, *level):
            index = 3 * index + min(arm, _Wall.HEAVY)
        return self._characters.joints[index]

    def _has_wall_before(self, column: int) -> bool:
        return self._has_free_walls or column % self._rules.shape.box_columns == 0

    def _wall_left_of(self, row: int, column: int) -> _Wall:
        return self._between((row, column - 1), (row, column)) if row in self._rows else _Wall.NONE

    def _wall_above(self, row: int, column: int) -> _Wall:
        is_shown = column in self._columns
        return self._between((row - 1, column), (row, column)) if is_shown else _Wall.NONE

    def _between(self, one: Place, other: Place) -> _Wall:
        parts_blocks = self._block_at.get(one) != self._block_at.get(other)
        parts_cages = self._cage_at.get(one) != self._cage_at.get(other)
        if not (parts_blocks and self._rules.cages):
            return _Wall.LIGHT if parts_blocks or parts_cages else _Wall.NONE
        is_outer = one not in self._block_at or other not in self._block_at
        return _Wall.HEAVY if parts_cages or is_outer else _Wall.BROKEN


def _without_trailing_space(line: list[Span]) -> list[Span]:
    spans = [span for span in line if span.text]
    while spans and spans[-1].text.isspace():
        spans.pop()
    return spans

"""The lines and outlines that show a puzzle's rules, for whatever draws a board.

Lengths are in cells. x runs right and y down, from the top left corner of r1c1.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import count, groupby, product
from string import ascii_lowercase
from typing import NamedTuple

from sudokulens.puzzle.houses import House
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.shape import Place, Shape

Point = tuple[float, float]
Segment = tuple[Point, Point]
Polygon = list[Point]  # its corners, with the last joined to the first

CAGE_INSET = 0.08
# Right, down, left and up, as steps of row and column. Each is a right turn from the one before.
_HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))
# The corner of a cell at which a clockwise walk with that heading leaves the cell's side.
_CORNERS_AHEAD = ((1, 0), (1, 1), (0, 1), (0, 0))
_UP = 3


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def cell_lines(shape: Shape) -> list[Segment]:
    """Return the edges of all cells, joined into the longest lines: across, and then down."""
    return _borders(shape, shape.cell_at)


def walls(rules: Rules) -> list[Segment]:
    """Return the thick lines around the boxes or regions, in the form of `cell_lines`."""
    return _borders(rules.shape, owners(rules.shape, [block.cells for block in rules.blocks]))


def owners(shape: Shape, groups: Collection[Collection[int]]) -> dict[Place, int]:
    """Return, for the place of each cell in these separate groups, the index of its group."""
    return {shape.places[cell]: index for index, cells in enumerate(groups) for cell in cells}


def _borders(shape: Shape, owner: Mapping[Place, Hashable]) -> list[Segment]:
    """Return the lines between places that have different owners, or of which one has none."""
    across: list[Segment] = []
    down: list[Segment] = []
    span = range(shape.side)
    for line in range(shape.side + 1):
        differs = [owner.get((line - 1, at)) != owner.get((line, at)) for at in span]
        across += [((start, line), (end, line)) for start, end in _runs(differs)]
        differs = [owner.get((at, line - 1)) != owner.get((at, line)) for at in span]
        down += [((line, start), (line, end)) for start, end in _runs(differs)]
    return across + down


def _runs(flags: list[bool]) -> Iterator[tuple[int, int]]:
    """Yield the start of each run of true flags, and the index after its end."""
    for is_set, group in groupby(range(len(flags)), flags.__getitem__):
        if is_set:
            run = list(group)
            yield run[0], run[-1] + 1


def diagonal_lines(rules: Rules) -> list[Segment]:
    """Return each diagonal from its upper corner to its lower one."""
    size = rules.shape.size
    ends = {"main": (0, size), "anti": (size, 0)}
    return [
        ((left + ends[way][0], top), (left + ends[way][1], top + size))
        for (top, left), way in product(rules.shape.boards.values(), rules.diagonals)
    ]


def window_rectangles(rules: Rules) -> list[Rectangle]:
    """Return the area of each window."""
    shape = rules.shape
    corners = (shape.places[house.cells[0]] for house in rules.houses if house.kind == "window")
    return [Rectangle(left, top, shape.box_columns, shape.box_rows) for top, left in corners]


def pieces(shape: Shape, cells: Collection[int]) -> list[list[int]]:
    """Return the cells in groups that hang together by their edges, all in order."""
    found, unseen = [], set(cells)
    while unseen:
        piece = [min(unseen)]
        unseen.remove(piece[0])
        for cell in piece:  # It grows as we go.
            near = unseen.intersection(shape.neighbours[cell])
            unseen -= near
            piece.extend(near)
        found.append(sorted(piece))
    return found


def outlines(shape: Shape, cells: Collection[int], inset: float = CAGE_INSET) -> list[Polygon]:
    """Return the closed lines that run `inset` inside the cells' border, around holes too.

    Each keeps the cells on its right. The one around a piece starts at the top left of the piece's
    first cell, and the first piece's comes first. Cells that meet only at a corner stay apart.
    """
    inside = {shape.places[cell] for cell in cells}
    walked: set[tuple[Place, int]] = set()
    polygons = []
    for place, heading in product(sorted(inside), (_UP, 0, 1, 2)):
        is_on_border = _step(place, heading - 1) not in inside
        if is_on_border and (place, heading) not in walked:
            polygons.append(list(_corners(inside, place, heading, inset, walked)))
    return polygons


def _corners(
    inside: set[Place], place: Place, heading: int, inset: float, walked: set[tuple[Place, int]]
) -> Iterator[Point]:
    """Walk once around a border that lies to the left, yield its corners, and add to `walked`."""
    while (place, heading) not in walked:
        walked.add((place, heading))
        (row, column), (right, down) = place, _CORNERS_AHEAD[heading]
        ahead = _step(place, heading)
        if ahead not in inside:
            turned = (heading + 1) % 4
        elif (around_the_corner := _step(ahead, heading - 1)) in inside:
            place, turned = around_the_corner, (heading - 1) % 4
        else:
            place = ahead
            continue
        # The corner moves inward from both of the sides that meet in it.
        inward_down, inward_right = _step(_step((0, 0), heading + 1), turned + 1)
        yield column + right + inset * inward_right, row + down + inset * inward_down
        heading = turned


def _step(place: Place, heading: int) -> Place:
    rows, columns = _HEADINGS[heading % 4]
    return place[0] + rows, place[1] + columns


def corner_labels(rules: Rules, no_sum: str = "") -> dict[int, str]:
    """Return what is written in the top left corner of cells: a cage's sum, in its first cell.

    Lines can't show which pieces belong together. So the pieces of a cage share a letter, as in
    `15a` and `a`, and each piece of a region has the region's number, as in `R3`.
    """
    labels = {}
    letters = (letter * times for times in count(1) for letter in ascii_lowercase)
    for cage in rules.cages:
        first, *others = (piece[0] for piece in pieces(rules.shape, cage.cells))
        letter = next(letters) if others else ""
        labels[first] = (no_sum if cage.sum is None else str(cage.sum)) + letter
        labels |= dict.fromkeys(others, letter)
    for number, block in enumerate(rules.blocks if rules.regions else (), 1):
        if len(parts := pieces(rules.shape, block.cells)) > 1:
            labels |= {part[0]: f"{labels.get(part[0], '')}R{number}" for part in parts}
    return {cell: label for cell, label in labels.items() if label}


def cage_lines(
    shape: Shape, cage: Cage, label_sizes: Mapping[int, Point], inset: float = CAGE_INSET
) -> list[list[Point]]:
    """Return the cage's outlines as lines from point to point, left open where a label stands.

    `label_sizes` says, by cell, how far a label reaches across and down from the cell's corner.
    A line without a gap ends where it began.
    """
    lines = []
    for piece in pieces(shape, cage.cells):
        around, *holes = ([*polygon, polygon[0]] for polygon in outlines(shape, piece, inset))
        if piece[0] in label_sizes:
            (row, column), (across, down) = shape.places[piece[0]], label_sizes[piece[0]]
            around[0] = column + min(across, 1 - inset), row + inset
            around[-1] = column + inset, row + down
        lines += [around, *holes]
    return lines


def key_to_pieces(rules: Rules) -> list[str]:
    """Return the sentences that explain the `corner_labels` of pieces, if there are pieces."""
    kinds: dict[str, Sequence[House | Cage]] = {
        "Pieces with the same letter are one cage.": rules.cages,
        "Pieces with the same R number are one region.": rules.blocks if rules.regions else (),
    }
    return [
        sentence
        for sentence, groups in kinds.items()
        if any(len(pieces(rules.shape, group.cells)) > 1 for group in groups)
    ]

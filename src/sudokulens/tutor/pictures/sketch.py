"""Lays a scene out as plain shapes, which the SVG diagram and the photo only have to paint.

A point is a complex number, so that a turn is a multiplication. Its real part runs right and its
imaginary part down, in cells from the top left corner of r1c1.
"""

from __future__ import annotations

import cmath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from sudokulens.puzzle import geometry
from sudokulens.puzzle.geometry import Rectangle
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.svg import mark_place, mark_radius
from sudokulens.tutor.layout import bits
from sudokulens.tutor.pictures.scene import Arrow, Scene

_INSETS = {"named": 0.045, "cover": 0.09, "frame": 0.05, "broken": 0.05}
_RING, _CROSS, _LABEL = 0.42, 0.13, 0.135  # radii
_BOWS = (0.2, -0.2, 0.45, -0.45, 0.8, -0.8)  # how far an arrow's bend may stand off its chord
_HEAD = 0.19 + 0.08j  # from an arrow's tip to a barb
_ROOMY = 0.17  # More clearance than this is no better.
# Where one to four marks stand in their area, and their radius as a share of its height.
_FEW_MARKS = {
    1: ((0.5 + 0.5j,), 0.26),
    2: ((0.27 + 0.27j, 0.73 + 0.73j), 0.22),
    3: ((0.25 + 0.26j, 0.75 + 0.26j, 0.5 + 0.74j), 0.215),
    4: ((0.25 + 0.25j, 0.75 + 0.25j, 0.25 + 0.75j, 0.75 + 0.75j), 0.205),
}
# The corners of the polygon behind a mark, and their reach in the mark's radii. Others are round.
_SQUARE, _DIAMOND = (4, 0.125, 1.3), (4, 0, 1.35)
_POLYGONS = {
    "gone": _SQUARE,
    "earlier": _SQUARE,
    "fin": _DIAMOND,
    "deadly": _DIAMOND,
    "colour1": _DIAMOND,
    "colour2": (6, 0, 1.2),
    "colour3": (3, -0.25, 1.65),
}


class Tint(NamedTuple):
    pen: str
    cells: tuple[int, ...]


class Line(NamedTuple):
    """A line through its points. A pen with a fill makes it a polygon."""

    pen: str
    points: Sequence[complex]


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    pen: str
    start: complex
    bend: complex
    end: complex

    def at(self, share: float) -> complex:
        """Return the point so far along it, from 0 to 1."""
        rest = 1 - share
        return rest * rest * self.start + 2 * rest * share * self.bend + share * share * self.end


class Disc(NamedTuple):
    pen: str
    centre: complex
    radius: float


class Text(NamedTuple):
    pen: str
    centre: complex
    size: float
    text: str


Element = Tint | Line | Curve | Disc | Text


class Sketch:
    """The shapes of one scene, in two layers: under the board's own lines and digits, and over.

    Marks stand within `area` of their cell, and are written as `glyphs`. Labels keep away from the
    points in `taken`, such as a killer's sums.
    """

    def __init__(
        self,
        scene: Scene,
        shape: Shape,
        glyphs: Sequence[str],
        area: Rectangle,
        taken: Iterable[complex] = (),
    ) -> None:
        self._scene, self._shape, self._glyphs, self._area = scene, shape, glyphs, area
        self._rooms = dict(self._laid_out())
        self._taken = [*(Disc("", point, _LABEL) for point in taken), *self._rooms.values()]

    def under(self) -> Iterator[Tint]:
        """Yield the tints. A cell gets only the topmost, since translucent ones would mix."""
        pens = {cell: pen for pen, cells in self._scene.tints for cell in bits(cells)}
        for pen in dict.fromkeys(pens.values()):
            yield Tint(pen, tuple(sorted(cell for cell in pens if pens[cell] == pen)))

    def over(self) -> Iterator[Element]:
        """Yield all else, from the lowest to the topmost."""
        taken, curves = list(self._taken), self._curves()
        yield from self._outlines()
        yield from self._hatching()
        for source, target in self._scene.sights:
            yield self._curve("sight", self._rooms[source], self._rooms[target], self._taken)
        for arrow, curve in curves:
            yield from self._arrow(arrow, curve) if arrow.is_told else ()
        yield from self._marks()
        yield from self._tags(taken)
        for each, number in self._scene.numbered.items():
            spot = self._freest(_around(self._room(each).centre), taken)
            yield from _label("badge", spot, str(number))
        for arrow, curve in curves:
            if arrow.number and arrow.is_told:
                spot = self._freest(self._spots_along(curve), taken)
                yield from _label("badge", spot, str(arrow.number))
        for cell, number in self._scene.order.items():
            yield Text("order", self._corner(cell) + 0.78 + 0.18j, 0.3, str(number))

    def _outlines(self) -> Iterator[Element]:
        for pen, cells in dict.fromkeys(self._scene.outlines):
            for polygon in geometry.outlines(self._shape, list(bits(cells)), _INSETS[pen]):
                yield Line(pen, [complex(*point) for point in (*polygon, polygon[0])])
        for one, other in self._scene.joins:
            yield Line("join", _shortened(self._middle(one), self._middle(other), 0.42, 0.42))

    def _hatching(self) -> Iterator[Element]:
        for origin, end in self._scene.rays:
            yield Line("ray", _shortened(self._middle(origin), self._middle(end), _RING, 0))
        for cell, slant in product(bits(self._scene.crossed), (1 + 1j, 1 - 1j)):
            yield Line("cross", [self._middle(cell) + way * slant * _CROSS for way in (-1, 1)])
        for cell in bits(self._scene.ringed):
            yield Disc("ring", self._middle(cell), _RING)

    def _curves(self) -> list[tuple[Arrow, Curve]]:
        """Return each link's curve, which joins the two nearest candidates of its ends."""
        found, obstacles = [], list(self._taken)
        for arrow in self._scene.arrows:
            ends = ([self._room(each) for each in bits(node)] for node in arrow.link[:2])
            start, end = min(product(*ends), key=_distance_between)
            curve = self._curve("strong" if arrow.link.is_strong else "weak", start, end, obstacles)
            obstacles += [Disc("", curve.at(share), 0.05) for share in (0.3, 0.5, 0.7)]
            found.append((arrow, curve))
        return found

    def _curve(self, pen: str, one: Disc, other: Disc, obstacles: list[Disc]) -> Curve:
        """Return a curve between two marks, bowed to stay on the board and clear of others."""
        start, end = one.centre, other.centre
        length, middle = abs(end - start), (start + end) / 2
        if length < 1.25 * (one.radius + other.radius):  # There is room only for a bridge.
            return Curve(pen, start, middle, end)
        near = [d for d in obstacles if abs(d.centre - middle) < length / 2 + 0.6]
        near = [each for each in near if each not in (one, other)]
        across, samples = (
            1j * (end - start) / length * min(1, length / 2),
            max(4, round(4 * length)),
        )

        def clearance(bow: float) -> float:
            curve = Curve(pen, start, middle + across * bow, end)
            points = (curve.at(n / samples) for n in range(1, samples))
            return min(self._clearance(point, near) for point in points) - 0.06 * abs(bow)

        bend = middle + across * max(_BOWS, key=clearance)
        start, end = (at + (bend - at) / abs(bend - at) * gap for _, at, gap in (one, other))
        return Curve(pen, start, bend, end)

    def _arrow(self, arrow: Arrow, curve: Curve) -> Iterator[Element]:
        for node in (arrow.link.start, arrow.link.end):
            if node.bit_count() > 1:
                yield Line("group", [self._room(each).centre for each in bits(node)])
        if arrow.is_newest:
            yield curve._replace(pen="newest")
        yield curve
        if arrow.has_head and curve.end not in (room.centre for room in self._rooms.values()):
            length = abs(curve.end - curve.start)
            back = (curve.bend - curve.end) / abs(curve.bend - curve.end) * min(1, 4 * length)
            barbs = (curve.end + back * turn for turn in (_HEAD, _HEAD.conjugate()))
            yield Line("head", [curve.end, *barbs, curve.end])

    def _marks(self) -> Iterator[Element]:
        scene = self._scene
        marks = {each: pen for each, pen in scene.marks.items() if not scene.untold >> each & 1}
        for candidate, pen in marks.items():
            _, spot, radius = self._rooms[candidate]
            if pen in _POLYGONS:
                corners, turn, reach = _POLYGONS[pen]
                angles = (cmath.tau * (turn + n / corners) for n in range(corners + 1))
                yield Line(pen, [spot + cmath.rect(reach * radius, angle) for angle in angles])
            elif pen:
                yield Disc(pen, spot, radius)
            if pen == "earlier" or scene.struck >> candidate & 1:
                slash = [spot + way * (0.92 - 0.92j) * radius for way in (-1, 1)]
                yield Line("struck" if pen == "earlier" else "strike", slash)
        for candidate, pen in marks.items():
            glyph = self._glyphs[candidate // self._shape.cell_count]
            ink = "spare" if pen in ("", "off", "earlier") else "mark"
            _, spot, radius = self._rooms[candidate]
            yield Text(ink, spot, radius * (1.7 if len(glyph) == 1 else 1.3), glyph)

    def _tags(self, taken: list[Disc]) -> Iterator[Element]:
        for cell, text in self._scene.tags.items():
            edge = _half_width(text)
            places = [*product((_LABEL, 1 - _LABEL), (1 - edge, edge)), (0.5, 0.5)]
            spots = [self._corner(cell) + complex(across, down) for down, across in places]
            yield from _label("tag", self._freest(spots, taken), text)

    def _spots_along(self, curve: Curve) -> list[complex]:
        """Return where a curve's number may stand: on it or, if it is short, beside it."""
        if abs(curve.end - curve.start) > 0.6:
            return [curve.at(share) for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.22)]
        return _around(curve.at(0.5))

    def _freest(self, spots: Sequence[complex], taken: list[Disc]) -> complex:
        """Return the first of the spots that have the most room, and add it to `taken`."""
        spot = max(spots, key=lambda each: min(self._clearance(each, taken), _LABEL))
        taken.append(Disc("", spot, 1.2 * _LABEL))
        return spot

    def _clearance(self, point: complex, obstacles: Iterable[Disc]) -> float:
        """Return how far the point is from the nearest obstacle, and less near the board's edge."""
        side = self._shape.side
        inside = min(point.real, point.imag, side - point.real, side - point.imag)
        return min([_ROOMY, inside, *(abs(point - at) - radius for _, at, radius in obstacles)])

    def _corner(self, cell: int) -> complex:
        row, column = self._shape.places[cell]
        return complex(column, row)

    def _middle(self, cell: int) -> complex:
        return self._corner(cell) + 0.5 + 0.5j

    def _laid_out(self) -> Iterator[tuple[int, Disc]]:
        """Yield each mark's candidate and room. The few marks of a cell are drawn larger."""
        area, by_cell = self._area, defaultdict(list)
        for candidate in sorted(self._scene.marks):
            by_cell[candidate % self._shape.cell_count].append(candidate)
        for cell, candidates in by_cell.items():
            if self._scene.keeps_places or len(candidates) not in _FEW_MARKS:
                yield from ((each, self._usual_room(each)) for each in candidates)
                continue
            places, share = _FEW_MARKS[len(candidates)]
            for candidate, place in zip(candidates, places, strict=True):
                at = complex(
                    area.left + place.real * area.width, area.top + place.imag * area.height
                )
                yield candidate, Disc("", self._corner(cell) + at, share * area.height)

    def _room(self, candidate: int) -> Disc:
        return self._rooms.get(candidate) or self._usual_room(candidate)

    def _usual_room(self, candidate: int) -> Disc:
        digit, cell = divmod(candidate, self._shape.cell_count)
        place = complex(*mark_place(self._shape, digit, self._area))
        return Disc("", self._corner(cell) + place, mark_radius(self._shape, self._area))


def _around(point: complex) -> list[complex]:
    """Return spots beside the point, the nearest first."""
    turns = product((0.2, 0.3, 0.4), range(8))
    return [point + cmath.rect(far, cmath.tau * n / 8) for far, n in turns]


def _distance_between(pair: tuple[Disc, ...]) -> float:
    return abs(pair[0].centre - pair[1].centre)


def _shortened(start: complex, end: complex, at_start: float, at_end: float) -> list[complex]:
    way = (end - start) / abs(end - start)
    return [start + way * at_start, end - way * at_end]


def _half_width(text: str) -> float:
    return max(_LABEL, 0.07 * len(text) + 0.03)


def _label(pen: str, centre: complex, text: str) -> Iterator[Element]:
    """Yield light text on a solid box. No candidate looks like that."""
    corner = complex(_half_width(text), _LABEL)
    corners = (corner, -corner.conjugate(), -corner, corner.conjugate(), corner)
    yield Line(pen, [centre + each for each in corners])
    yield Text("inverse", centre, 0.24, text)


def dashes_of(points: Sequence[complex], dash: float, gap: float) -> Iterator[list[complex]]:
    """Yield the pieces of a dashed line through the points, for a painter that has no dashes."""
    left, is_dash = dash, True
    for start, end in pairwise(points):
        while (length := abs(end - start)) > 1e-9:
            stop = start + (end - start) * min(1, left / length)
            if is_dash:
                yield [start, stop]
            start, left = stop, left - min(left, length)
            if left < 1e-9:
                left, is_dash = (gap, False) if is_dash else (dash, True)

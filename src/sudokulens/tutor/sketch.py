"""Lays a scene out as plain shapes, which the SVG diagram and the photo only have to paint.

A point is a complex number, so that a turn is a multiplication. Its real part runs right and its
imaginary part down, in cells from the top left corner of r1c1.
"""

from __future__ import annotations

import cmath
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from sudokulens.puzzle import geometry
from sudokulens.puzzle.geometry import Rectangle
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.svg import mark_place, mark_radius
from sudokulens.tutor.layout import bits
from sudokulens.tutor.scene import Arrow, Scene

_INSETS = {"named": 0.045, "cover": 0.09, "frame": 0.05, "broken": 0.05}
_RING, _CROSS, _LABEL = 0.42, 0.13, 0.115  # radii
_BOWS = (0.2, -0.2, 0.45, -0.45, 0.8, -0.8)  # how far an arrow's bend may stand off its chord
_HEAD = 0.16 + 0.065j  # from an arrow's tip to a barb
_ROOMY = 0.34  # More clearance than this is no better.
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
        self._radius = mark_radius(shape, area)
        self._taken = [*taken, *map(self._spot, scene.marks)]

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
            yield self._curve("sight", self._spot(source), self._spot(target), self._taken)
        for arrow, curve in curves:
            yield from self._arrow(arrow, curve) if arrow.is_told else ()
        yield from self._marks()
        yield from self._tags(taken)
        for arrow, curve in curves:
            if arrow.number and arrow.is_told:
                spot = self._freest(self._spots_along(curve), taken)
                yield from _label("badge", spot, str(arrow.number))
        for cell, number in self._scene.order.items():
            yield Text("order", self._corner(cell) + 0.79 + 0.17j, 0.27, str(number))

    def _outlines(self) -> Iterator[Element]:
        for pen, cells in dict.fromkeys(self._scene.outlines):
            for polygon in geometry.outlines(self._shape, list(bits(cells)), _INSETS[pen]):
                yield Line(pen, [complex(*point) for point in (*polygon, polygon[0])])
        for one, other in self._scene.joins:
            yield Line("join", _shortened(self._middle(one), self._middle(other), 0.5, 0.5))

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
            ends = (map(self._spot, bits(node)) for node in (arrow.link.start, arrow.link.end))
            start, end = min(product(*ends), key=lambda pair: abs(pair[0] - pair[1]) or 99)
            curve = self._curve("strong" if arrow.link.is_strong else "weak", start, end, obstacles)
            obstacles += [curve.at(share) for share in (0.3, 0.5, 0.7)]
            found.append((arrow, curve))
        return found

    def _curve(self, pen: str, start: complex, end: complex, obstacles: list[complex]) -> Curve:
        """Return a curve between two marks, bowed so as to stay on the board and clear of others."""
        length, middle = abs(end - start), (start + end) / 2
        if length < 2.5 * self._radius:  # Neighbours in a cell: there is room only for a bridge.
            return Curve(pen, start, middle, end)
        reach = length / 2 + 0.5
        near = [p for p in obstacles if abs(p - middle) < reach and p not in (start, end)]
        across, samples = 1j * (end - start) / length * min(1, length), max(4, round(4 * length))

        def clearance(bow: float) -> float:
            curve = Curve(pen, start, middle + across * bow, end)
            points = (curve.at(n / samples) for n in range(1, samples))
            return min(self._clearance(point, near) for point in points) - 0.06 * abs(bow)

        bend = middle + across * max(_BOWS, key=clearance)
        start, end = (at + (bend - at) / abs(bend - at) * self._radius for at in (start, end))
        return Curve(pen, start, bend, end)

    def _arrow(self, arrow: Arrow, curve: Curve) -> Iterator[Element]:
        for node in (arrow.link.start, arrow.link.end):
            if node.bit_count() > 1:
                yield Line("group", [self._spot(each) for each in bits(node)])
        if arrow.is_newest:
            yield curve._replace(pen="newest")
        yield curve
        if arrow.has_head and (length := abs(curve.end - curve.start)) > 2.5 * self._radius:
            back = (curve.bend - curve.end) / abs(curve.bend - curve.end) * min(1, 2 * length)
            barbs = (curve.end + back * turn for turn in (_HEAD, _HEAD.conjugate()))
            yield Line("head", [curve.end, *barbs, curve.end])

    def _marks(self) -> Iterator[Element]:
        scene, radius = self._scene, self._radius
        size = min(1.8 * radius, 0.3)
        for candidate, pen in scene.marks.items():
            spot = self._spot(candidate)
            if pen in _POLYGONS:
                corners, turn, reach = _POLYGONS[pen]
                angles = (cmath.tau * (turn + n / corners) for n in range(corners + 1))
                yield Line(pen, [spot + cmath.rect(reach * radius, angle) for angle in angles])
            elif pen:
                yield Disc(pen, spot, radius)
            if pen == "earlier" or scene.struck >> candidate & 1:
                slash = [spot + way * (0.92 - 0.92j) * radius for way in (-1, 1)]
                yield Line("struck" if pen == "earlier" else "strike", slash)
        for candidate, pen in scene.marks.items():
            glyph = self._glyphs[candidate // self._shape.cell_count]
            ink = "spare" if pen in ("", "off", "earlier") else "mark"
            yield Text(ink, self._spot(candidate), size * (0.75 if len(glyph) > 1 else 1), glyph)

    def _tags(self, taken: list[complex]) -> Iterator[Element]:
        for cell, text in self._scene.tags.items():
            edge = _half_width(text) + 0.03
            places = product((0.14, 0.86, 0.5), (1 - edge, edge, 0.5))
            spots = [self._corner(cell) + complex(across, down) for down, across in places]
            yield from _label("tag", self._freest(spots, taken), text)

    def _spots_along(self, curve: Curve) -> list[complex]:
        """Return where a curve's number may stand: on it or, if it is short, beside it."""
        if abs(curve.end - curve.start) > 0.6:
            return [curve.at(share) for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.22)]
        turns = product((0.2, 0.3), range(8))
        return [curve.at(0.5) + cmath.rect(far, cmath.tau * n / 8) for far, n in turns]

    def _freest(self, spots: Sequence[complex], taken: list[complex]) -> complex:
        """Return the first of the spots that have the most room, and add it to `taken`."""
        spot = max(spots, key=lambda each: min(self._clearance(each, taken), 0.29))
        taken.append(spot)
        return spot

    def _clearance(self, point: complex, obstacles: Iterable[complex]) -> float:
        """Return how far the point is from the nearest obstacle, and less near the board's edge."""
        side = self._shape.side
        inside = 2 * min(point.real, point.imag, side - point.real, side - point.imag)
        return min([_ROOMY, inside, *(abs(point - each) for each in obstacles)])

    def _corner(self, cell: int) -> complex:
        row, column = self._shape.places[cell]
        return complex(column, row)

    def _middle(self, cell: int) -> complex:
        return self._corner(cell) + 0.5 + 0.5j

    def _spot(self, candidate: int) -> complex:
        """Return the middle of a candidate's mark."""
        digit, cell = divmod(candidate, self._shape.cell_count)
        return self._corner(cell) + complex(*mark_place(self._shape, digit, self._area))


def _shortened(start: complex, end: complex, at_start: float, at_end: float) -> list[complex]:
    way = (end - start) / abs(end - start)
    return [start + way * at_start, end - way * at_end]


def _half_width(text: str) -> float:
    return max(_LABEL, 0.062 * len(text) + 0.025)


def _label(pen: str, centre: complex, text: str) -> Iterator[Element]:
    """Yield light text on a solid box. No candidate looks like that."""
    corner = complex(_half_width(text), _LABEL)
    corners = (corner, -corner.conjugate(), -corner, corner.conjugate(), corner)
    yield Line(pen, [centre + each for each in corners])
    yield Text("inverse", centre, 0.2, text)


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

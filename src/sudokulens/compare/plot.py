"""An SVG scatter plot of each method's accuracy against its time."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 400, 36, 330
_NAMES_AT, _LINE = _RIGHT + 24, 16


class PlotPoint(NamedTuple):
    name: str
    milliseconds: float
    share: float


def plot(title: str, points: Sequence[PlotPoint]) -> str:
    """Return the SVG. Time is on a log scale, and the names are in a column beside the plot."""
    powers = [math.log10(point.milliseconds) for point in points] or [0]
    first, last = math.floor(min(powers)), math.floor(max(powers)) + 1

    def x_of(power: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (power - first) / (last - first), 1)

    parts = [f'<text x="{_LEFT}" y="16" class="title">{escape(title)}</text>']
    for percent in range(0, 101, 20):
        y = _y_of(percent / 100)
        parts += [f'<path d="M{_LEFT} {y}H{_RIGHT}"/>', _text(f"{percent}%", _LEFT - 6, y, "end")]
    for power in range(first, last + 1):
        label, x = f"{10.0**power:,g} ms", x_of(power)
        parts += [f'<path d="M{x} {_TOP}V{_BOTTOM}"/>', _text(label, x, _BOTTOM + 14, "middle")]
    height = _BOTTOM + 28.0
    for number, (point, name_y) in enumerate(_with_label_heights(points)):
        x, y = x_of(math.log10(point.milliseconds)), _y_of(point.share)
        height = max(height, name_y + _LINE)
        parts.append(
            f'<g style="color:hsl({(215 + 137 * number) % 360} 70% 32%)">'
            f'<path class="leader" d="M{x} {y}L{_RIGHT} {name_y}H{_NAMES_AT - 4}"/>'
            f'<circle cx="{x}" cy="{y}" r="4.5"/>{_text(point.name, _NAMES_AT, name_y)}</g>'
        )
    return (
        f'<svg viewBox="0 0 580 {height:g}" role="img" aria-label="{escape(title)}">'
        f"{''.join(parts)}</svg>"
    )


def _with_label_heights(points: Sequence[PlotPoint]) -> Iterator[tuple[PlotPoint, float]]:
    """Yield each point with the y of its name, which is moved down to clear the one above."""
    y = -math.inf
    for point in sorted(points, key=lambda point: (-point.share, point.milliseconds)):
        y = max(y + _LINE, _y_of(point.share))
        yield point, y


def _y_of(share: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def _text(text: str, x: float, y: float, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y + 4:g}" text-anchor="{anchor}">{escape(text)}</text>'

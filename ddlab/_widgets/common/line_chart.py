"""Small charts as SVG. matplotlib would make every click three times as slow."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from ddlab._widgets.common.kit import tag

_WIDTH, _LEFT, _RIGHT, _TOP, _BELOW = 440, 62, 424, 10, 38
_MOST_POINTS = 400
Place = tuple[float, float]


class ChartLine(NamedTuple):
    name: str
    colour: str
    points: Sequence[Place]
    dashed: bool = False


def round_step(span: float, steps: int) -> float:
    """1, 2 or 5 times a power of ten, such that `steps` of them cover the span."""
    power = 10.0 ** math.floor(math.log10(max(span, 0.01) / steps))
    return next(size * power for size in (1, 2, 5, 10, 20) if size * power * steps >= span)


class Sketch:
    """Axes to draw on. Places are in the chart's own units."""

    def __init__(
        self,
        x_ends: tuple[float, float],
        x_ticks: Iterable[float],
        x_name: str,
        y_ticks: Sequence[float],
        y_label: Callable[[float], str],
        height: int = 170,
    ) -> None:
        self._x_ends, self._y_ends, self._height = x_ends, (y_ticks[0], y_ticks[-1]), height
        self._parts: list[str] = []
        self.label((sum(x_ends) / 2, y_ticks[0]), x_name, "var(--soft)", "middle", (0, 34))
        for tick in y_ticks:
            colour = "var(--soft)" if tick == 0 else "var(--edge)"
            _, y = self._pixels((0, tick))
            self._parts.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="{colour}"/>')
            self.label((x_ends[0], tick), y_label(tick), "var(--soft)", "end", (-6, 4))
        for tick in x_ticks:
            self.label((tick, y_ticks[0]), f"{tick:,.15g}", "var(--soft)", "middle", (0, 17))

    def label(self, at: Place, words: str, colour: str, anchor: str, nudge: Place) -> None:
        x, y = self._pixels(at)
        self._parts.append(
            f'<text x="{x + nudge[0]:g}" y="{y + nudge[1]:g}" text-anchor="{anchor}" '
            f'fill="{colour}">{escape(words)}</text>'
        )

    def line(self, places: Iterable[Place], colour: str, *, dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="5 4"' if dashed else ""
        self._parts.append(
            f'<polyline points="{self._path(places)}" fill="none" stroke="{colour}" '
            f'stroke-width="2" stroke-linejoin="round"{dashes}/>'
        )

    def area(self, corners: Iterable[Place], colour: str) -> None:
        self._parts.append(f'<polygon points="{self._path(corners)}" fill="{colour}26"/>')

    def dot(self, at: Place, colour: str, radius: float = 3.5, *, hollow: bool = False) -> None:
        x, y = self._pixels(at)
        ring = f'fill="var(--paper)" stroke="{colour}" stroke-width="{radius / 3:.1f}"'
        paint = ring if hollow else f'fill="{colour}"'
        self._parts.append(f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>')

    def page(self, title: str, key: Mapping[str, str]) -> str:
        """The chart as HTML, under its title and a key of words with their colours."""
        spans = (f'<span style="color:{key[words]}">{escape(words)}</span>' for words in key)
        return (
            f'<div class="dd-key">{tag("dd-caption", title, "span")}{"".join(spans)}</div>'
            f'<svg class="dd-chart" viewBox="0 0 {_WIDTH} {self._height}" role="img" '
            f'aria-label="{escape(title)}">{"".join(self._parts)}</svg>'
        )

    def _path(self, places: Iterable[Place]) -> str:
        return " ".join(f"{x},{y}" for x, y in map(self._pixels, places))

    def _pixels(self, place: Place) -> Place:
        (left, right), (low, high), bottom = self._x_ends, self._y_ends, self._height - _BELOW
        x = _LEFT + (_RIGHT - _LEFT) * (place[0] - left) / (right - left)
        return round(x, 1), round(bottom - (bottom - _TOP) * (place[1] - low) / (high - low), 1)


def line_chart(
    title: str,
    lines: Sequence[ChartLine],
    x_name: str,
    x_end: int,
    y_ticks: Sequence[float],
    y_label: Callable[[float], str] = "{:g}".format,
) -> str:
    x_ticks = range(0, x_end + 1, max(int(round_step(x_end, 10 if x_end < 30 else 5)), 1))
    sketch = Sketch((0, max(x_end, 1)), x_ticks, x_name, y_ticks, y_label)
    for line in lines:
        points = [*line.points[:: len(line.points) // _MOST_POINTS + 1], *line.points[-1:]]
        sketch.line(points, line.colour, dashed=line.dashed)
        for point in points if x_end < 15 else points[-1:]:
            sketch.dot(point, line.colour)
    key = {f"{'╌' if line.dashed else '━'} {line.name}": line.colour for line in lines}
    return sketch.page(title, key)

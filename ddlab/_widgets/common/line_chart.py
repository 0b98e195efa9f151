"""A small line chart as SVG. matplotlib would make every click three times as slow."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from ddlab._widgets.common.kit import tag

_WIDTH, _HEIGHT = 440, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 424, 10, 132
_MOST_POINTS = 400


class ChartLine(NamedTuple):
    name: str
    colour: str
    points: Sequence[tuple[float, float]]
    dashed: bool = False


def round_step(span: float, steps: int) -> float:
    """1, 2 or 5 times a power of ten, such that `steps` of them cover the span."""
    power = 10.0 ** math.floor(math.log10(max(span, 0.01) / steps))
    return next(size * power for size in (1, 2, 5, 10, 20) if size * power * steps >= span)


def line_chart(
    title: str,
    lines: Sequence[ChartLine],
    x_name: str,
    x_end: int,
    y_ticks: Sequence[float],
    y_label: Callable[[float], str] = "{:g}".format,
) -> str:
    def x(value: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * value / max(x_end, 1), 1)

    def y(value: float) -> float:
        share = (value - y_ticks[0]) / (y_ticks[-1] - y_ticks[0])
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    def text(left: float, top: float, anchor: str, words: str) -> str:
        return (
            f'<text x="{left}" y="{top}" text-anchor="{anchor}" '
            f'fill="var(--soft)">{escape(words)}</text>'
        )

    parts = [text((_LEFT + _RIGHT) / 2, _HEIGHT - 4, "middle", x_name)]
    for tick in y_ticks:
        colour = "var(--soft)" if tick == 0 else "var(--edge)"
        parts.append(f'<path d="M{_LEFT} {y(tick)}H{_RIGHT}" stroke="{colour}"/>')
        parts.append(text(_LEFT - 6, y(tick) + 4, "end", y_label(tick)))
    for tick in range(0, x_end + 1, max(int(round_step(x_end, 10 if x_end < 30 else 5)), 1)):
        parts.append(text(x(tick), _BOTTOM + 17, "middle", f"{tick:,}"))
    for line in lines:
        points = [*line.points[:: len(line.points) // _MOST_POINTS + 1], *line.points[-1:]]
        path = " ".join(f"{x(across)},{y(up)}" for across, up in points)
        dashes = ' stroke-dasharray="5 4"' if line.dashed else ""
        parts.append(
            f'<polyline points="{path}" fill="none" stroke="{line.colour}" stroke-width="2" '
            f'stroke-linejoin="round"{dashes}/>'
        )
        for across, up in points if x_end < 15 else points[-1:]:
            parts.append(f'<circle cx="{x(across)}" cy="{y(up)}" r="3.5" fill="{line.colour}"/>')
    key = "".join(
        f'<span style="color:{line.colour}">{"╌" if line.dashed else "━"} '
        f"{escape(line.name)}</span>"
        for line in lines
    )
    return (
        f'<div class="dd-key">{tag("dd-caption", title, "span")}{key}</div>'
        f'<svg class="dd-chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="{escape(title)}">{"".join(parts)}</svg>'
    )

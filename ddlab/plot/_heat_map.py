"""A table of shaded cells that stays readable however many names it has, and however long."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from ddlab._core.arrays import Floats
from ddlab.plot import _style as style

_LETTER, _LINE = 0.08, 0.2  # Inches that small text takes up.
_WIDEST = 12.0  # Inches. A notebook would shrink a wider figure, and its text with it.
_MARGINS = 1.3  # Inches for the title and an axis's name.


class Cell(NamedTuple):
    figure: str
    range: str = ""  # Goes under the figure, if there is room.
    mark: str = ""  # Follows the figure, and stays even if that has no room.


def heat_map(
    values: Floats,
    written: Callable[[float], str],
    rows: Sequence[object],
    columns: Sequence[object],
    ax: Axes | None,
    *,
    cells: Mapping[tuple[int, int], Cell],
    notes: Sequence[str],
) -> Axes:
    """Each cell shows its figure if they all fit. Otherwise a colour bar explains the shades.

    `cells` are by row and column, and `written` gives the text of the colour bar's ticks.
    """
    lefts, feet = [style.label(name) for name in rows], [style.label(name) for name in columns]
    left = 0.6 + _LETTER * max(map(len, lefts))
    figure_needs = _LETTER * (1 + max((len(x.figure + x.mark) for x in cells.values()), default=0))
    range_needs = 0.8 * _LETTER * max((len(x.range) for x in cells.values()), default=0)
    if ax is None:
        width = min(max(left + len(feet) * max(figure_needs, range_needs + 0.1, 0.9), 7.5), _WIDEST)
    else:
        width = style.axes(ax).bbox.width / ax.figure.dpi + left
    notes = style.wrapped(notes, 0.9 * (width - left))  # They stand under the cells alone.
    below = 0.75 * _LINE * len(notes)
    if ax is None:
        row = max(2 * _LINE if range_needs else _LINE, min(0.55, 5 / len(lefts)))
    else:
        row = (ax.bbox.height / ax.figure.dpi - below) / len(lefts)
    cell = (width - left) / len(feet)

    wrapped = [_wrapped(name, int(cell / _LETTER) - 1) for name in feet]
    upright = all(wrapped)
    foot = 3 * _LINE if upright else _LETTER * max(map(len, feet))
    ax = style.axes(ax, width=width, height=below + max(3.0, _MARGINS + foot + row * len(lefts)))
    style.caption(ax, *notes)

    image = ax.imshow(values, cmap="Blues", aspect="auto")
    has_figures = cell >= figure_needs
    has_ranges = has_figures and cell >= range_needs and row >= 1.5 * _LINE
    for (y, x), each in cells.items():
        colour = "white" if np.asarray(image.norm(values[y, x])) > 0.65 else "black"
        look: dict[str, Any] = {"ha": "center", "color": colour, "parse_math": False}
        if has_ranges and each.range:
            ax.text(x, y, each.figure + each.mark, va="bottom", size=9, **look)
            ax.annotate(
                each.range, (x, y), (0, -2), textcoords="offset points", va="top", size=7.5, **look
            )
        elif text := (each.figure if has_figures else "") + each.mark:
            ax.text(x, y, text, va="center", size=9, **look)
    if not has_figures:
        ticks = FuncFormatter(lambda value, _: written(value).replace("$", r"\$"))
        ax.figure.colorbar(image, ax=ax, format=ticks, fraction=0.03, pad=0.01, aspect=40)
    names: dict[str, Any] = {"size": 9, "parse_math": False}
    turn = 0 if upright else 90
    ax.set_xticks(range(len(feet)), wrapped if upright else feet, rotation=turn, **names)
    ax.set_yticks(range(len(lefts)), lefts, **names)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def _wrapped(name: str, letters: int) -> str:
    """The name on three short lines at most, or "" if that would break a word."""
    if len(name) <= letters:
        return name or " "
    lines = textwrap.wrap(name.replace("(", " (", 1), max(letters, 1), break_long_words=False)
    return "\n".join(lines) if len(lines) <= 3 and max(map(len, lines)) <= letters else ""

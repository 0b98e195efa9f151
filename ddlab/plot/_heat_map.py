"""A table of shaded cells that stays readable however many names it has, and however long."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from ddlab._core.arrays import Floats
from ddlab.plot import _style as style

_LETTER, _LINE = 0.08, 0.2  # Inches that small text takes up.
_WIDEST = 12.0  # Inches. A notebook would shrink a wider figure, and its text with it.
_MARGINS = 1.3  # Inches for the title and an axis's name.


def heat_map(
    values: Floats,
    written: Callable[[float], str],
    rows: Sequence[object],
    columns: Sequence[object],
    ax: Axes | None,
) -> Axes:
    """Each cell shows its figure if they all fit. Otherwise a colour bar explains the shades."""
    lefts, feet = [style.label(name) for name in rows], [style.label(name) for name in columns]
    texts = {at: written(cell) for at, cell in np.ndenumerate(values) if not np.isnan(cell)}
    left = 0.6 + _LETTER * max(map(len, lefts))
    cell_needs = _LETTER * (max(map(len, texts.values()), default=0) + 1)
    if ax is None:
        width = min(max(left + len(feet) * max(cell_needs, 0.9), 7.5), _WIDEST)
    else:
        width = style.axes(ax).bbox.width / ax.figure.dpi + left
    cell = (width - left) / len(feet)

    wrapped = [_wrapped(name, int(cell / _LETTER) - 1) for name in feet]
    upright = all(wrapped)
    foot = 3 * _LINE if upright else _LETTER * max(map(len, feet))
    row = max(_LINE, min(0.5, 5 / len(lefts)))
    ax = style.axes(ax, width=width, height=max(3.0, _MARGINS + foot + row * len(lefts)))

    image = ax.imshow(values, cmap="Blues", aspect="auto")
    if cell >= cell_needs:
        look = {"ha": "center", "va": "center", "size": 9, "parse_math": False}
        for (y, x), text in texts.items():
            colour = "white" if np.asarray(image.norm(values[y, x])) > 0.65 else "black"
            ax.text(x, y, text, look, color=colour)
    else:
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

"""A study's charts, as pictures in a page."""

import base64
import io
from collections.abc import Iterable
from html import escape
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ddlab._widgets.lab.script import Chart

_HALF_WIDTH = (5.0, 3.6)  # Inches.
_FEWEST_PIXELS_AN_INCH, _MOST_PIXELS_AN_INCH = 72, 100  # Any fewer, and text is too small to read.


def pictures(charts: Iterable[Chart]) -> str:
    return f'<div class="dd-halves">{"".join(map(_picture, charts))}</div>'


def _picture(chart: Chart) -> str:
    if not chart.sizes_itself:
        ax = Figure(figsize=_HALF_WIDTH, layout="constrained").add_subplot()
        return f'<div class="dd-figure">{_image(chart.draw(ax=ax))}</div>'
    import matplotlib.pyplot as plt

    with plt.ioff():  # Or the notebook would show the figure as well.
        ax = chart.draw()
    figure = cast(Figure, ax.figure)
    plt.close(figure)
    least, most = (
        round(figure.get_figwidth() * pixels)
        for pixels in (_FEWEST_PIXELS_AN_INCH, _MOST_PIXELS_AN_INCH)
    )
    image = _image(ax, f"min-width: {least}px; max-width: {most}px")
    return f'<div class="dd-figure dd-wide dd-scroll">{image}</div>'


def _image(ax: Axes, style: str = "") -> str:
    buffer = io.BytesIO()
    cast(Figure, ax.figure).savefig(buffer, format="png", dpi=150)
    source = f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    return f'<img alt="{escape(ax.get_title())}" style="{style}" src="{source}">'

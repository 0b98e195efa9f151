"""Reads back what a chart draws.

A series is found as a reader finds it: by the colour, dashes and marker of its legend entry.
"""

import numpy as np
import pandas as pd
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure


def drawn(chart, *arguments, **options):
    ax = chart(*arguments, ax=Figure().add_subplot(), **options)
    ax.figure.draw_without_rendering()
    return ax


def words(ax):
    return ax.get_title(), ax.get_xlabel(), ax.get_ylabel()


def legend(ax):
    names = [text.get_text() for text in ax.get_legend().get_texts()]
    return dict(zip(names, ax.get_legend().legend_handles, strict=True))


def fill(artist):
    return to_hex(np.ravel(artist.get_facecolor()), keep_alpha=True)


def stroke(line):
    return to_hex(line.get_color()), line.get_linestyle(), line.get_marker()


def lines(ax, name):
    return [each for each in ax.lines if stroke(each) == stroke(legend(ax)[name])]


def curve(ax, name):
    (found,) = lines(ax, name)
    return pd.Series(found.get_ydata(), found.get_xdata(), dtype=float)


def bands(ax):
    """The lower and upper edge of each shaded band, by its colour and opacity."""
    return {
        fill(each): pd.DataFrame(each.get_paths()[0].vertices).groupby(0)[1].agg(["min", "max"])
        for each in ax.collections
        if isinstance(each, PolyCollection)
    }


def band(ax, name):
    return bands(ax)[fill(legend(ax)[name])]


def bars(ax, name=None):
    """Heights by the place of each bar's centre."""
    found = [bar for bar in ax.patches if name is None or fill(bar) == fill(legend(ax)[name])]
    return pd.Series([bar.get_height() for bar in found], [bar.get_center()[0] for bar in found])


def dots(ax, name=None):
    (found,) = [
        each
        for each in ax.collections
        if isinstance(each, PathCollection)
        and (name is None or fill(each) == fill(legend(ax)[name]))
    ]
    return np.asarray(found.get_offsets())


def ticks(axis):
    return {tick.get_loc(): tick.label1.get_text() for tick in axis.get_major_ticks()}


def shares_by_tick(ax, name=None):
    marks, found = ticks(ax.xaxis), bars(ax, name)
    assert len({round(place) for place in found.index}) == len(found)
    return {marks[round(place)]: share for place, share in found.items() if share > 1e-12}


def caption(ax):
    return " ".join(text.get_text() for text in ax.texts).replace("\n", " ")


def ranges(ax, name):
    """The place and the two ends of each range of this kind, drawn as a band or as upright bars."""
    found = []
    for each in ax.collections:
        for path in each.get_paths() if each.get_gid() == name else []:
            ends = pd.DataFrame(path.vertices).groupby(0)[1].agg(["min", "max"])
            found += ends.itertuples(name=None)
    return sorted(found)

"""How every chart of what bankers cost shows what is known of a figure, and what is not."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ddlab._text.money import DEFAULT_SIGN, money, rounded
from ddlab.plot import _style as style

MEASURES = {
    "winnings": "Mean winnings",
    "saving": "The banker's saving against the board's mean",
    "difference": "Mean winnings less those against the first banker",
    "deal_rate": "Share of games that end in a deal",
    "mean_rounds": "Mean number of rounds",
}
PAYOUT = "Mean payout"
FIT = (
    "what the cost could really be (95%), since the player is modelled on only a few real people. "
    "More games cannot settle this."
)
GUESS = "a guess. Over a tenth of its offers are unlike any that the real people were made."
MOST_OUTSIDE = 0.1
_RANGES = ["winnings_low", "winnings_high", "mean_rounds_low", "mean_rounds_high"]
_RANGES += ["difference_low", "difference_high", "fit_low", "fit_high", "outside"]


def rows_of(table: pd.DataFrame, source: str, columns: list[str]) -> pd.DataFrame:
    """A copy with the column `guess`, and with blanks for any range that the table lacks."""
    style.checked_table(table, source, columns)
    rows = table.assign(**{name: np.nan for name in _RANGES if name not in table})
    return rows.assign(guess=rows["outside"] > MOST_OUTSIDE).reset_index(drop=True)


def title(words: str, table: pd.DataFrame) -> str:
    return f"{words} (partial)" if table.attrs.get("partial") else words


def currency_of(table: pd.DataFrame) -> str | None:
    """None if the table has lost it, as in a file. Its amounts are then drawn with no sign."""
    return table.attrs.get("currency")


def written(amount: float, currency: str | None) -> str:
    return money(amount).replace(DEFAULT_SIGN, "") if currency is None else money(amount, currency)


def known_digits(figure: float, low: float, high: float) -> list[float]:
    """A figure and its range, as far as the second digit of half that range."""
    decimals = 1 - math.floor(math.log10((high - low) / 2)) if high > low else 2
    return [
        rounded(round(each, decimals)) if math.isfinite(each) else each
        for each in (figure, low, high)
    ]


def widest_range(row: pd.Series[Any]) -> tuple[float, float]:
    ends = "winnings" if pd.isna(row["fit_low"]) else "fit"
    return row[f"{ends}_low"], row[f"{ends}_high"]


def cost_in_words(row: pd.Series[Any], currency: str | None) -> str:
    figures = known_digits(row["winnings"], *widest_range(row))
    if np.isnan(figures).any():
        return written(figures[0], currency)
    return "{} ({} to {})".format(*(written(each, currency) for each in figures))


def draw_ranges(
    ax: Axes, across: ArrayLike, rows: pd.DataFrame, colour: str, value: str, *, joined: bool
) -> None:
    """The range from the fit is pale, and the interval from the games is dark."""
    looks = {"fit": (0.12, 0.25, 7.0)} if value == "winnings" else {}
    for ends, (band_alpha, bar_alpha, width) in (looks | {value: (0.4, 1.0, 1.2)}).items():
        low, high = rows[f"{ends}_low"], rows[f"{ends}_high"]
        if low.isna().all():
            continue
        if joined:
            fill, edge = (colour, band_alpha), (colour, 0.4)
            ax.fill_between(across, low, high, facecolor=fill, edgecolor=edge, lw=0.6, gid=ends)
        else:
            ax.vlines(across, low, high, color=colour, alpha=bar_alpha, lw=width, gid=ends)


def draw_dots(ax: Axes, across: ArrayLike, rows: pd.DataFrame, value: str, **look: Any) -> None:
    """Guesses are hollow."""
    look = {"ls": "none", "ms": 6, "zorder": 3, **look}
    ax.plot(across, rows[value], **look)
    if (guess := rows["guess"].to_numpy()).any():
        look.update(ls="none", mfc="white", label=None, gid="guess")
        ax.plot(np.asarray(across)[guess], rows[value][guess], **look)


def notes(rows: pd.DataFrame, value: str = "winnings") -> list[str]:
    """What `draw_ranges` and `draw_dots` have drawn, in words."""
    fitted = value == "winnings" and rows["fit_low"].notna().any()
    has_intervals = rows[f"{value}_low"].notna().any()
    luck = "95% intervals for the luck of the games, which may be too narrow to see."
    return [
        f"Pale ranges: {FIT}" if fitted else "",
        f"{'Dark ranges' if fitted else 'Ranges'}: {luck}" if has_intervals else "",
        f"Hollow dot: {GUESS}" if rows["guess"].any() else "",
    ]

"""Scores, their intervals, and which gaps between them are more than luck."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from ddlab._classroom.tournament.playing import GamesPlayed
from ddlab._core.arrays import Flags, Floats
from ddlab._core.estimates import Estimate
from ddlab.deal._strategy.utility import Utility

_LEVEL = 0.05
_ROUNDING = 1e-12  # Means closer than this share of their size are tied.
FIGURES = ["score", "low", "high", "winnings", "mean_rounds", "deal_rate"]


class Scored(NamedTuple):
    """An entry's row of `FIGURES`, and the merit of each of its games: the more the better."""

    figures: list[float]
    merits: Floats
    note: str


def scored(played: GamesPlayed, utility: Utility | None, prizes: tuple[float, ...]) -> Scored:
    """A player's certainty equivalent under `utility`, or without one a banker's mean payout."""
    winnings = played.winnings
    values = winnings if utility is None else utility(winnings)
    estimate = Estimate.of(values)
    figures = [estimate.mean, *estimate.interval]
    if utility is not None:
        # A utility only rises, so the ends of an interval for its mean carry over to money.
        span = min(prizes[0], winnings.min()), max(prizes[-1], winnings.max())
        figures = [utility.inverse(value, *map(float, span)) for value in figures]
    figures += [float(winnings.mean()), played.mean_rounds, played.deal_rate]
    return Scored(figures, -values if utility is None else values, played.note)


def standings(entries: Mapping[str, Scored]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The leaderboard, and a table of the gap between every two entries."""
    names = sorted(entries, key=lambda name: -entries[name].merits.mean())
    board = pd.DataFrame([entries[name].figures for name in names], columns=FIGURES, dtype=float)
    ahead, behind = np.triu_indices(count := len(names), 1)
    tied, p_values = _paired_tests([entries[name].merits for name in names])
    real, scores, labels = p_values < _LEVEL, board["score"].to_numpy(), np.array(names, object)
    gaps = pd.DataFrame(
        {
            "ahead": labels[ahead],
            "behind": labels[behind],
            "gap": np.abs(scores[ahead] - scores[behind]) * ~tied,
            "p_value": p_values,
            "real": real,
        }
    )
    board.insert(0, "name", labels)
    board["rank"] = 1 + np.bincount(behind[~tied], minlength=count)
    board["best_rank"] = 1 + np.bincount(behind[real], minlength=count)
    board["worst_rank"] = count - np.bincount(ahead[real], minlength=count)
    board["clear_of_next"] = np.isin(np.arange(count), ahead[real & (behind == ahead + 1)])
    board["note"] = np.array([entries[name].note for name in names], object)
    return board, gaps


def _paired_tests(merits: list[Floats]) -> tuple[Flags, Floats]:
    """For every two rows, whether they tie, and a paired t-test's p-value after Holm's method."""
    from scipy.special import stdtr

    if len(merits) < 2:
        return np.zeros(0, bool), np.zeros(0)
    first, second = np.triu_indices(len(merits), 1)
    table = np.array(merits)
    table /= np.abs(table).max() or 1  # A steep utility's squares would overflow.
    means, games = table.mean(axis=1), table.shape[1]
    # Var(a − b) = Var(a) + Var(b) − 2 Cov(a, b), so one product of matrices serves every pair.
    # Taking away each deal's median leaves the differences as they are, and saves digits.
    covariance = np.cov(table - np.median(table, axis=0))
    apart = covariance[first, first] + covariance[second, second]
    variance = np.maximum(apart - 2 * covariance[first, second], _ROUNDING * apart)
    gap = np.abs(means[first] - means[second])
    tied = gap <= _ROUNDING * np.abs(means[first])
    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.where(tied, 0, gap / np.sqrt(variance / games))
    return tied, _holm(2 * stdtr(games - 1, -t))


def _holm(p_values: Floats) -> Floats:
    """Raised so that the chance of even one false alarm among them all is at most the level."""
    order = np.argsort(p_values)
    raised = np.empty_like(p_values)
    raised[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(raised, 1)

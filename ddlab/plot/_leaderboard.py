"""The chart of a tournament."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from ddlab import deal
from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._text.money import money, rounded
from ddlab.plot import _style as style

_BENCHMARK_LINES = ((style.GREEN, "--"), (style.PURPLE, ":"))


def leaderboard(contest: deal.Tournament, *, top: int = 30, ax: Axes | None = None) -> Axes:
    """Draw each entry's score and its interval, best first, beside optimal play or other bankers.

    Args:
        contest: The result of `deal.tournament`.
        top: How many entries to show, at most.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> entries = {"Bold": deal.players.never, "Hasty": deal.players.in_round(1)}
        >>> contest = deal.tournament(entries, rules=deal.Rules.standard(16), seed=1)
        >>> [name.get_text() for name in plot.leaderboard(contest).get_yticklabels()]
        ['1. Bold', '2. Hasty']
    """
    checks.instance("contest", contest, deal.Tournament, "deal.tournament(entries)")
    board = contest.leaderboard.head(checks.whole_number("top", top, 1, 1_000))
    if board.empty:
        raise DdlabError("No entry was ranked, so there is nothing to draw. See contest.failures.")
    ax = style.axes(ax, height=2.4 + 0.26 * len(board))
    rows, currency = np.arange(len(board)), contest.rules.currency
    ax.hlines(rows, board["low"], board["high"], color=style.BLUE, alpha=0.45, linewidth=3)
    ax.plot(board["score"], rows, "o", color=style.BLUE)
    for row in rows[:-1][board["clear_of_next"].to_numpy()[:-1]]:
        ax.axhline(row + 0.5, color=style.GREY, linewidth=0.7)
    marks = contest.benchmarks
    for name, score, (colour, dashes) in zip(
        marks["name"], marks["score"], _BENCHMARK_LINES, strict=False
    ):
        text = f"{name}: {money(rounded(score), currency)}"
        ax.axvline(score, color=colour, linestyle=dashes, label=text, zorder=1)
    ranked = zip(board["rank"], board["name"], strict=True)
    ax.set_yticks(rows, [f"{rank}. {style.label(name)}" for rank, name in ranked], parse_math=False)
    ax.set_ylim(len(board) - 0.5, -0.5)
    scores = ax.secondary_yaxis("right")
    written = [money(rounded(score), currency) for score in board["score"]]
    scores.set_yticks(rows, written, parse_math=False)
    scores.spines["right"].set_visible(False)
    for each in ax, scores:
        each.tick_params(axis="y", length=0)
    style.money_ticks(ax.xaxis, currency)
    ax.locator_params(axis="x", nbins=6)
    style.legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)

    title = f"The {contest.role}s' leaderboard"
    if len(board) < len(contest.leaderboard):
        title += f": the first {len(board)} of {len(contest.leaderboard):,}"
    measure = {
        "player": "Certainty equivalent (higher is better)",
        "banker": "Mean payout (lower is better)",
    }[contest.role]
    title += " (partial)" * contest.partial
    style.finished(ax, title, measure, "Entry", grid="x", legend_room=16 if len(marks) else 0)
    failed = len(contest.failures)
    style.caption(
        ax,
        "Bars are 95% intervals. A line between two entries marks a real gap, judged game by game "
        "on the same deals and allowing for every pair.",
        *[f"Entries and other files that are not ranked: {failed:,}."] * (failed > 0),
        *_on_optimal_play(contest),
    )
    return ax


def _on_optimal_play(contest: deal.Tournament) -> list[str]:
    if contest.role != "player":
        return []
    if contest.optimal is None:
        return ["Optimal play was not worked out."]
    exact = money(rounded(contest.optimal), contest.rules.currency)
    return [f"Optimal play is worth {exact} in the long run. On these deals, luck can beat it."]

"""What all charts have in common. Their numbers are tested in a file for each game."""

import functools
import io
import random

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from ddlab import DdlabError, deal, plot, war
from tests.support.games import TINY

NAME = r"_$5 or \frac{$6"  # matplotlib would hide it from a legend, or fail on it as mathematics.


@functools.cache
def results(keep_games=True):
    options = {"games": 2_000, "seed": 1, "keep_games": keep_games}
    runs, wars = deal.simulate(player=deal.players.mixed(), **options), war.simulate(**options)
    full = war.simulate_full(war.Rules(pickup="seat"), **options)
    swept = deal.sweep(
        TINY, banker=lambda view, name: view.mean / 2, settings={"name": [NAME, "b"]}, games=99
    )
    return {
        "sweep": swept,
        "frontier": swept,
        "offer_curves": runs,
        "winnings": runs,
        "deal_rates": {NAME: runs, "other": runs},
        "convergence": runs,
        "decisions": pd.DataFrame(
            {"game": 1, "round": 1, "remaining": [(1, 9)], "offer": 4, "decision": "deal"}
        ),
        "comparison": deal.compare(
            bankers={NAME: deal.bankers.us}, players={NAME: deal.players.never}, games=99
        ),
        "optimal_play": deal.solve(deal.Rules.standard(16), utility=np.sqrt, skill=0.5),
        "cost_curve": deal.design(TINY, games=200, seed=1),
        "leaderboard": deal.tournament({NAME: deal.players.never}, rules=TINY, games=100),
        "pickups": war.compare_pickups(one=["high", "low"], games=99, seed=1),
        "points": wars,
        "wars": full,
        "lead": wars,
        "lengths": full,
        "aces": full,
        "weight": full,
        "variants": {NAME: full},
        "shuffle_check": war.check_shuffle(random.shuffle, cards=5, trials=500, seed=1),
    }


def drawn(chart, *arguments, **options):
    ax = Figure().add_subplot()
    assert chart(*arguments, ax=ax, **options) is ax
    ax.figure.savefig(io.BytesIO(), dpi=40)
    return ax


@pytest.mark.parametrize("keep_games", [True, False])
@pytest.mark.parametrize("name", plot.__all__)
def test_every_chart_is_labelled_and_changes_nothing_global(name, keep_games):
    style, figures = dict(mpl.rcParams), plt.get_fignums()
    ax = drawn(getattr(plot, name), results(keep_games)[name])
    assert ax.get_title() and ax.get_xlabel() and ax.get_ylabel() and ax.has_data()
    assert dict(mpl.rcParams) == style and plt.get_fignums() == figures


@pytest.mark.parametrize("name", plot.__all__)
def test_without_axes_a_chart_makes_one_figure(name):
    figures = plt.get_fignums()
    ax = getattr(plot, name)(results()[name])
    assert plt.get_fignums() == [*figures, ax.figure.number] and ax.has_data()
    plt.close(ax.figure)


@pytest.mark.parametrize("name", plot.__all__)
def test_the_wrong_thing_is_explained_before_a_figure_is_made(name):
    figures = plt.get_fignums()
    with pytest.raises(DdlabError, match=r"something like|Give a function"):
        getattr(plot, name)([1, 2, 3])
    assert plt.get_fignums() == figures


@pytest.mark.parametrize("chart", [plot.offer_curves, plot.deal_rates])
def test_a_users_name_reaches_the_legend_as_typed(chart):
    ax = drawn(chart, results()["deal_rates"])
    assert [text.get_text().strip() for text in ax.get_legend().get_texts()] == [NAME, "other"]


def test_runs_in_which_no_game_ended_still_draw():
    runs = war.simulate_full(war.Rules(max_rounds=1), games=5, seed=1)
    for chart in plot.wars, plot.lead, plot.aces, plot.weight, plot.variants:
        assert drawn(chart, runs).get_title()
    assert "100% capped" in drawn(plot.lengths, runs).get_title()


def test_long_names_that_look_alike_are_all_drawn():
    named = {f"{'a' * 50}{k}{'a' * 50}": results()["winnings"] for k in range(3)}
    assert len(drawn(plot.offer_curves, named).lines) == 3
    ax = drawn(plot.variants, {war.Rules(short=s): results()["aces"] for s in ("lose", "draw")})
    assert [tick.get_text().split("\n")[0] for tick in ax.get_yticklabels()] == [
        "default rules",
        "short='draw'",
    ]

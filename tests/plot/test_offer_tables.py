"""The numbers that charts draw from tables of offers, against figures worked by hand."""

import dataclasses
import math
import statistics

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from ddlab import DdlabError, deal, plot
from tests.support.charts import (
    band,
    caption,
    curve,
    dots,
    drawn,
    legend,
    lines,
    shares_by_tick,
    ticks,
    words,
)

BOARD = deal.Rules([10, 20, 60, 100, 400], [1, 1, 1, 1], currency="£")
LEFT = {1: (20, 60, 100, 400), 2: (20, 60, 100), 3: (20, 100)}
GAMES = {
    "early": [(29, "deal"), (30, None), (54, "no deal")],  # The show played on after the deal.
    "late": [(58, "no deal"), (12, "no deal"), (60, "deal")],
    "never": [(87, "no deal"), (24, "no deal"), (36, "no deal")],
    "wagered": [(14.5, "no deal"), (42, "wager")],
    "unfinished": [(43.5, "no deal")],
}
FITTED = "fitted: as likely to deal as not"


def table(games=GAMES, rules=BOARD):
    rows = [
        (game, round, LEFT[round], offer, decision)
        for game, offers in games.items()
        for round, (offer, decision) in enumerate(offers, 1)
    ]
    offers = pd.DataFrame(rows, columns=["game", "round", "remaining", "offer", "decision"])
    offers.attrs["rules"] = rules
    return offers


def simulated(rules=BOARD):
    return deal.simulate(rules, player=deal.players.in_round(2), games=20, seed=1)


@pytest.mark.parametrize("rules", [BOARD, None])
def test_deal_rates_count_each_finished_game_once(rules):
    ax = drawn(plot.deal_rates, table(rules=rules))
    assert shares_by_tick(ax) == pytest.approx({"1": 0.25, "2": 0.25, "3": 0.25, "no deal": 0.25})
    assert caption(ax) == "The table: 4 games, leaving out 1 whose end is not known."


def test_beside_the_twist_a_tables_wagers_have_their_own_bar():
    twist = simulated(dataclasses.replace(BOARD, twist=True))
    ax = drawn(plot.deal_rates, {"class": table(), "model": twist})
    assert shares_by_tick(ax, "class") == dict.fromkeys(["1", "3", "wager", "no deal"], 0.25)
    assert shares_by_tick(ax, "model") == {"2": 1}


def test_offer_curves_of_a_table():
    ax = drawn(plot.offer_curves, table(), samples=2)
    assert words(ax)[0] == "The banker's offers in 5 games"
    assert curve(ax, "mean offer").to_dict() == pytest.approx({1: 46.4, 2: 27, 3: 50})
    assert curve(ax, "median").to_dict() == {1: 43.5, 2: 24, 3: 54}
    assert band(ax, "middle half").to_numpy().tolist() == [[29, 58], [12, 30], [36, 60]]
    assert [list(each.get_ydata()) for each in lines(ax, "2 sample games")] == [
        [29, 30, 54],
        [58, 12, 60],
    ]
    assert "only the games that got that far" in caption(ax)


@pytest.mark.parametrize("keep_games", [True, False])
def test_beside_a_table_only_the_games_still_in_play_are_drawn(keep_games):
    options = {"player": deal.players.target(60), "games": 200, "seed": 1}
    runs = deal.simulate(BOARD, **options)
    made = pd.concat([runs.replay(row).decisions() for row in range(200)]).groupby("round")["offer"]
    assert made.mean()[3] < 0.8 * runs.offers[3].mean()
    runs = deal.simulate(BOARD, **options, keep_games=keep_games)
    ax = drawn(plot.offer_curves, runs, real=table())
    assert_allclose(curve(ax, "expected (mean) offer"), made.mean())
    assert_allclose(curve(ax, "median"), made.agg(statistics.median_low))
    assert_allclose(curve(ax, "real offers, and their mean"), [46.4, 26, 48])
    ax = drawn(plot.offer_curves, {"class": table(), "model": runs})
    assert_allclose(curve(ax, "class"), [46.4, 26, 48])
    assert_allclose(curve(ax, "model"), made.mean())
    assert (
        caption(ax) == "Each round has only the games that got that far, both real and simulated."
    )
    assert all(text.startswith("£") for text in ticks(ax.yaxis).values())


def test_a_simulated_player_who_deals_early_or_never_is_drawn_as_such():
    ax = drawn(plot.offer_curves, simulated(), real=table())
    assert list(curve(ax, "median").index) == [1, 2]
    never = deal.simulate(BOARD, player=deal.players.never, games=20, seed=1)
    assert "No simulated game ends in a deal" in caption(
        drawn(plot.offer_curves, never, real=table())
    )


@pytest.mark.parametrize("chart", [plot.offer_curves, plot.deal_rates])
@pytest.mark.parametrize("known", [BOARD, None])
@pytest.mark.parametrize(
    ("amounts", "schedule", "differs"),
    [
        (BOARD.amounts, BOARD.schedule, False),
        ([10, 20, 61, 100, 400], BOARD.schedule, True),
        (BOARD.amounts, [2, 1, 1], True),
    ],
)
def test_a_chart_says_when_the_boards_differ(chart, known, amounts, schedule, differs):
    runs = simulated(deal.Rules(amounts, schedule, currency="£"))
    ax = drawn(chart, {"class": table(rules=known), "model": runs})
    assert ("The boards differ" in caption(ax)) == differs


def test_pounds_beside_dollars_get_no_sign():
    ax = drawn(plot.offer_curves, simulated(deal.Rules.standard(16)), real=table())
    assert "real offers (5 cases, top prize £400, 4 rounds)" in caption(ax)
    assert not set("£$") & set("".join(ticks(ax.yaxis).values()))


@pytest.mark.parametrize(
    ("offers", "cause"),
    [
        (table().drop(columns="decision"), "no decisions"),
        (table({"unfinished": GAMES["unfinished"]}), "No game in this table reaches"),
    ],
)
def test_a_table_without_endings_is_explained(offers, cause):
    with pytest.raises(DdlabError, match=cause):
        drawn(plot.deal_rates, offers)


def test_decisions_are_drawn_at_their_share_of_the_mean():
    ax = drawn(plot.decisions, table())
    assert words(ax) == ("10 decisions in 5 games", "Round", "Offer as a share of the mean left")
    expected = {
        "taken (3)": [(1, 0.2), (2, 0.7), (3, 1)],
        "refused (7)": [(1, 0.1), (1, 0.3), (1, 0.4), (1, 0.6), (2, 0.2), (2, 0.4), (3, 0.6)],
    }
    for name, places in expected.items():
        assert_allclose(sorted((round(x), y) for x, y in dots(ax, name)), places)
    assert FITTED not in legend(ax) and "No curve is drawn. 5 people are too few" in caption(ax)


def crowd(games=60):
    """Games on the US board's last three offers, in which higher shares are taken more often."""
    random, rows = np.random.default_rng(1), []
    for game in range(games):
        left = random.permutation(deal.Rules.standard("us").amounts)
        for round in 7, 8, 9:
            remaining, share = tuple(sorted(left[: 11 - round])), random.uniform(0.3, 1.2)
            dealt = share + random.normal(0, 0.2) > 1.6 - 0.1 * round
            rows.append((game, round, remaining, share * np.mean(remaining), dealt))
            if dealt:
                break
    offers = pd.DataFrame(rows, columns=["game", "round", "remaining", "offer", "decision"])
    return offers.assign(decision=offers["decision"].map({True: "deal", False: "no deal"}))


@pytest.mark.parametrize(
    ("player", "games", "rtol"), [(deal.players.us, 1, 1e-4), (None, 60, 0.02)]
)
def test_the_curve_is_where_the_probit_is_zero(player, games, rtol):
    offers, us = crowd(games), deal.Rules.standard("us")
    a, b, c, d = (player or deal.players.fit(offers, rules=us)).parameters["estimate"]
    means = offers["remaining"].map(np.mean).groupby(offers["round"]).median()
    expected = [
        math.exp(-(a + b * round + d * math.log(mean / us.mean)) / (c + d))
        for round, mean in means.items()
    ]
    found = curve(drawn(plot.decisions, offers, player, rules=us), FITTED)
    assert list(found.index) == list(means.index)
    assert_allclose(found, expected, rtol=rtol)


def test_a_freak_offer_is_kept_at_the_top_edge():
    offers = crowd()
    offers.loc[0, "offer"] = 40 * np.mean(offers.loc[0, "remaining"])
    ax = drawn(plot.decisions, offers, deal.players.us)
    heights = np.concatenate([each.get_offsets()[:, 1] for each in ax.collections])
    assert len(heights) == len(offers) and heights.max() == ax.get_ylim()[1] < 2
    assert "1 higher offer, up to 4,000%" in caption(ax)


def test_a_player_that_was_not_fitted_is_refused():
    with pytest.raises(DdlabError, match=r"players\.fit"):
        drawn(plot.decisions, table(), deal.players.never)


def test_the_caption_says_whose_line_it_is_and_where_it_leaves_the_chart():
    runs = deal.simulate(deal.Rules.standard("us"), banker=deal.bankers.us, games=1, seed=1)
    ax = drawn(plot.decisions, runs.replay(0).decisions(), deal.players.us)
    said = " ".join(caption(ax).split())
    assert "a contestant of the US show" in said and "the line is above the chart" in said

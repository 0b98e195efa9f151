import functools
import itertools
import math
from statistics import fmean

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, players
from ddlab.deal._simulation.layouts import Layouts
from tests.support.games import to_offer
from tests.support.studies import as_shown, corrected

SMALL = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
CROWD = [
    players.target(150),
    players.share(0.7),
    lambda view, offer: (view.round > 1) & (offer > 3 * view.last_offer + 90),
]


def test_a_comparison_equals_its_simulations_on_the_same_deals():
    sides = {"us": bankers.us, "mine": lambda view: np.mean([view.low, view.mean])}
    crowd = [players.mixed(), players.target(1e5)]
    table = deal.compare(bankers=sides, players=crowd, games=3_000, seed=1)
    assert (
        table.attrs["seed"] == 1 and table["path"].tolist() == ["fast"] * 2 + ["game by game"] * 2
    )
    for (_, row), (banker, player) in zip(
        table.iterrows(), itertools.product(sides.values(), crowd), strict=True
    ):
        games, first = (
            deal.simulate(banker=b, player=player, games=3_000, seed=1).games
            for b in (banker, bankers.us)
        )
        won, base = (corrected(deal.Rules.standard(), each, 1) for each in (games, first))
        assert row.winnings == as_shown(won.mean(), row)
        assert row.saving == pytest.approx(131_478.115 - row.winnings, abs=50)
        assert row.difference == as_shown((won - base).mean(), row, "difference")
        margins = row.winnings_high - row.winnings, row.difference - row.difference_low
        errors = np.std([won, won - base], axis=1) / 3_000**0.5
        assert margins == pytest.approx(1.96 * errors, rel=0.05)
        assert row.deal_rate == pytest.approx(games["dealt"].mean(), abs=1e-3)
        assert row.mean_rounds == as_shown(games["last_round"].mean(), row, "mean_rounds")


def test_two_strategies_of_one_name_both_count():
    table = deal.compare(
        bankers=[lambda view: 1, lambda view: 2], players=players.in_round(1), games=10
    )
    assert table["banker"].nunique() == 2 and table["difference"].tolist() == [0, 1]


def exactly(shares):
    """The mean payout and last round over every layout of the small board."""
    ends = []
    for layout, player in itertools.product(itertools.permutations(SMALL.amounts), CROWD):
        last, end = 0, (layout[0], 4)
        for number, share in enumerate(shares, 1):
            view = position(layout[: 5 - number], number, last)
            last = share * view.mean
            if player(view, last):
                end = (last, number)
                break
        ends.append(end)
    return fmean(paid for paid, _ in ends), fmean(length for _, length in ends)


@functools.cache
def every_plan():
    return {plan: exactly(plan) for plan in itertools.product([0, 0.2, 0.4, 0.6, 0.8, 1], repeat=3)}


@functools.cache
def position(left, number, last):
    return View(left, round=number, rounds=4, last_offer=last)


@pytest.mark.parametrize("least_rounds", [1, 2.3, 3.1])
def test_a_design_matches_an_exhaustive_search(least_rounds):
    tried = every_plan()
    cheapest = min(paid for paid, length in tried.values() if length >= least_rounds)
    found = deal.design(
        SMALL,
        player=players.mixed(CROWD),
        least_rounds=least_rounds,
        step=0.2,
        games=30_000,
        seed=1,
    )
    paid, length = tried[tuple(found.shares)]
    assert paid == pytest.approx(cheapest, rel=0.002) and length >= least_rounds - 0.01
    report = found.report.set_index("banker")
    assert list(report.index) == ["designed", "classic", "us"]
    assert report["winnings"]["designed"] == pytest.approx(paid, rel=0.01)
    assert (np.diff(found.curve["winnings"]) > -0.01 * paid).all() and "fresh deals" in repr(found)


def test_a_design_is_reported_on_deals_that_the_search_never_saw(monkeypatch):
    dealt, deal_out = [], Layouts.__init__

    def noting(self, rules, keys, *cases):
        dealt.append(set(keys.tolist()))
        deal_out(self, rules, keys, *cases)

    monkeypatch.setattr(Layouts, "__init__", noting)
    found = deal.design(SMALL, player=CROWD[0], games=77, seed=5)
    (searched,) = [keys for keys in dealt if len(keys) == 77]
    reported = set(np.random.PCG64(5).random_raw(770).tolist())
    assert reported in dealt and not searched & reported
    row = found.report.iloc[0]
    again = deal.simulate(SMALL, banker=found.banker, player=CROWD[0], games=770, seed=5)
    assert row["winnings"] == as_shown(corrected(SMALL, again.games, 5).mean(), row)


def test_an_impossible_length_is_explained():
    with pytest.raises(DdlabError, match="Lower least_rounds"):
        deal.design(SMALL, player=players.in_round(1), least_rounds=2, games=100)


def offers_by(banker, games=30):
    rows = []
    for seed in range(games):
        game = deal.Game(banker=banker, seed=seed)
        while to_offer(game).phase == "offer":
            rows.append((seed, game.round, game.view.remaining, game.offer))
            game.no_deal()
    return pd.DataFrame(rows, columns=["game", "round", "remaining", "offer"])


def test_a_fit_finds_the_banker_that_made_the_offers():
    offers = offers_by(bankers.rho(0.7, first=0.2)).sample(frac=0.8, random_state=1)
    fitted = bankers.fit(offers, model="rho")
    assert (
        fitted.parameters == pytest.approx({"rho": 0.7, "first": 0.2}, abs=1e-4)
        and fitted.error < 1e-4
    )
    assert bankers.fit(offers_by(bankers.classic)).parameters["by_round"] == pytest.approx(
        np.arange(1, 10) / 10
    )


def test_the_error_of_a_fit_is_on_games_left_out():
    offers = pd.DataFrame(
        {"game": [1, 2], "round": 1, "remaining": [(0, 200)] * 2, "offer": [20, 40]}
    )
    assert bankers.fit(offers).error == pytest.approx(fmean([20 / 20, 20 / 40]))
    with pytest.raises(DdlabError, match="at least two games"):
        bankers.fit(offers[:1])


def test_a_score_is_the_miss_as_a_share_of_the_real_offer():
    scores = deal.score(bankers.classic, offers_by(bankers.fair, 3))
    assert scores.loc[2].tolist() == pytest.approx([3, 0.8, -0.8])
    assert scores.loc["all"].tolist() == pytest.approx([27, 0.5, -0.5])
    follower = lambda view: view.last_offer + 1  # noqa: E731
    assert deal.score(follower, offers_by(follower, 3))["median_error"].max() == 0


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("offer", "lots", "needs an offer"),
        ("offer", math.inf, "needs an offer"),
        ("offer", None, "needs an offer"),
        ("offer", 1e9, "offers over 10 times the mean"),
        ("round", 2.5, "needs a round"),
        ("round", 10, "comes after this board's last offer"),
        ("game", None, "names no game"),
        ("remaining", None, "needs its remaining amounts"),
        ("remaining", "1 2", "needs its remaining amounts"),
        ("remaining", (5, -1), "needs its remaining amounts"),
        ("remaining", (0, 0), "has nothing left to win"),
    ],
)
def test_an_offer_that_breaks_a_fit_is_named_by_its_row(column, value, cause):
    offers = offers_by(bankers.fair, 2).astype(object)[::-1]
    offers.at[11, column] = value
    game, round = offers.loc[11, ["game", "round"]]
    with pytest.raises(DdlabError, match=rf"Row 11 \(game {game}, round {round}\) {cause}"):
        bankers.fit(offers, rules=deal.Rules.standard())


def test_an_offer_on_which_a_banker_fails_is_named_by_its_row():
    with pytest.raises(DdlabError, match=r"Row 2 \(game 0, round 3\) cannot be scored.*Zero"):
        deal.score(lambda view: 1 / abs(view.round - 3), offers_by(bankers.fair, 1))

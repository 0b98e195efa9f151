"""Designs with limits on their shares, against players who decide by luck."""

import functools
import itertools

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import View, players

SMALL = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
QUICK = {"step": 0.25, "games": 100, "seed": 1}


def fickle_chance(view, offer):
    """Easiest to tempt in round 2, so that the cheapest shares rise and then fall."""
    return min(offer / view.mean * (0.6, 2.0, 0.4)[view.round - 1] + 0.5 * (view.round == 3), 1)


def fickle(view, offer):
    return view.luck < fickle_chance(view, offer)


@functools.cache
def position(left, number):
    return View(left, round=number, rounds=4, board_mean=SMALL.mean)


@functools.cache
def exactly(chance, shares, left=SMALL.amounts, number=1):
    """The mean payout and last round, from the chances themselves and with no luck drawn."""
    ends = []
    for rest in itertools.combinations(left, len(left) - 1):
        if len(rest) == 1:
            ends.append((rest[0], number))
            continue
        view = position(rest, number)
        deals = chance(view, offer := shares[0] * view.mean)
        later = exactly(chance, shares[1:], rest, number + 1)
        ends.append(deals * np.array([offer, number]) + (1 - deals) * later)
    return np.mean(ends, axis=0)


@pytest.mark.parametrize(
    ("player", "chance", "least_rounds"),
    [(fickle, fickle_chance, 1), (fickle, fickle_chance, 2.3), (players.uk, players.uk.chance, 3)],
)
@pytest.mark.parametrize(("rising", "least"), [(False, 0), (True, 0), (False, 0.1), (True, 0.1)])
def test_a_design_against_luck_matches_an_exact_exhaustive_search(
    player, chance, least_rounds, rising, least
):
    allowed = {
        plan: exactly(chance, plan)
        for plan in itertools.product([least, 0.2, 0.4, 0.6, 0.8, 1], repeat=3)
        if not rising or list(plan) == sorted(plan)
    }
    cheapest = min(paid for paid, length in allowed.values() if length >= least_rounds)
    limits = {"least_rounds": least_rounds, "rising": rising, "least_share": least}
    found = deal.design(SMALL, player=player, step=0.2, games=5_000, seed=1, **limits)
    paid, length = allowed[tuple(found.shares)]
    assert paid <= cheapest * 1.005 and length >= least_rounds - 0.03
    assert found.report["winnings"][0] == pytest.approx(paid, rel=0.02)
    assert all(tuple(shares) in allowed for shares in found.curve["shares"])


def test_rising_changes_the_answer_and_a_run_of_equal_shares_moves_as_one():
    free = deal.design(SMALL, player=fickle, **QUICK).shares
    assert free != sorted(free)

    def leaves_unless_pleased(view, offer):
        return abs(offer / view.mean - 0.75) > 0.01

    found = deal.design(SMALL, player=leaves_unless_pleased, least_rounds=4, rising=True, **QUICK)
    assert found.shares == [0.75] * 3


def test_limits_that_cannot_be_met_are_explained():
    with pytest.raises(DdlabError, match="Lower least_rounds, or allow lower offers"):
        deal.design(SMALL, player=players.share(0.5), least_rounds=2, least_share=0.5, **QUICK)
    with pytest.raises(DdlabError, match="least_share"):
        deal.design(SMALL, least_share=10)
    with pytest.raises(DdlabError, match="rising"):
        deal.design(SMALL, rising="yes")
    with pytest.raises(DdlabError, match="no offer of over 17% in round 1"):
        deal.design(SMALL, least_share=1)
    assert deal.design(SMALL, least_share=1, extrapolate=True, **QUICK).shares == [1, 1, 1]


@pytest.mark.parametrize(
    "player",
    [
        players.us,
        players.swapping(players.swapping(players.us)),
        players.mixed([players.never, players.us, players.swapping(players.us)]),
    ],
)
def test_the_report_warns_of_shares_that_the_audience_never_met(player):
    found = deal.design(
        SMALL, player=player, least_share=0.8, step=0.7, extrapolate=True, games=20, seed=1
    )
    # Three offers stand for the show's first, fifth and ninth.
    (warning,) = found.warnings
    assert warning.endswith(": 80% in round 1 (saw 5% to 17%).")
    assert "Warning: The player" in repr(found) and "Warning: The player" in found._repr_html_()


def test_no_warning_inside_the_range_or_for_a_player_who_was_not_fitted():
    for player, least in (players.uk, 0.5), (players.mixed(), 1):
        found = deal.design(SMALL, player=player, least_share=least, step=0.55, games=20, seed=1)
        assert not found.warnings and "Warning" not in repr(found)


def test_the_report_warns_of_shares_too_low_and_of_rounds_without_data():
    rng = np.random.default_rng(1)
    offers = pd.DataFrame(
        {
            "game": range(60),
            "round": [1, 2] * 30,
            "remaining": [(1, 20, 100, 400), (1, 20, 400)] * 30,
            "offer": rng.uniform(100, 120, 60),
            "decision": rng.choice(["deal", "no deal"], 60),
        }
    )
    crowd = players.fit(offers, rules=SMALL)
    (warning,) = deal.design(
        SMALL, player=crowd, least_share=0.3, step=0.6, extrapolate=True, games=50, seed=1
    ).warnings
    assert "in round 1 (saw 7" in warning and "in round 3 (saw no offer)" in warning


@pytest.mark.parametrize("own", [0, 2, 3])
def test_the_cost_against_other_audiences_is_that_of_a_comparison(own):
    everyone = [players.us, players.uk, players.mixed(), fickle]
    found = deal.design(SMALL, player=everyone[own], **QUICK)
    others = [players.us, players.uk, players.mixed()]
    del others[own : own + 1]
    pairs = itertools.product(others, [found.banker, deal.bankers.us])
    for row, (player, banker) in zip(found.audiences.itertuples(), pairs, strict=True):
        alone = deal.compare(SMALL, bankers=banker, players=player, games=1_000, seed=1)
        assert row.winnings == alone["winnings"][0]
        assert row.player == player.__name__ and row.player in repr(found)

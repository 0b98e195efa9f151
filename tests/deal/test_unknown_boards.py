"""A table that stops early is never taken for a shorter show."""

import pandas as pd
import pytest

from ddlab import DdlabError, deal, plot
from ddlab.deal import bankers, players
from tests.support.charts import caption, drawn, shares_by_tick
from tests.support.offers import played

BOARD = deal.Rules([1, 3, 7, 20, 60, 200, 900, 4000, 9000], [1] * 8)


def table(last, rules=BOARD):
    """The classic banker's offers in twelve games, up to some round."""
    rows = [each[:5] for each in played(rules, 1, games=12) if each[1] <= last]
    return pd.DataFrame(rows, columns=["game", "round", "remaining", "offer", "decision"])


USES = {
    "score": lambda offers: deal.score(bankers.classic, offers),
    "score_player": lambda offers: deal.score_player(lambda v, _: v.round > v.rounds / 2, offers),
    "bankers.fit": bankers.fit,
    "players.fit": players.fit,
    "aversion_bounds": deal.aversion_bounds,
    "plot.deal_rates": lambda offers: drawn(plot.deal_rates, offers),
}


@pytest.mark.filterwarnings("ignore:The table stops", "ignore:.*No estimate is given")
@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_the_board_is_asked_for_where_it_is_needed(use):
    with pytest.raises(DdlabError, match="rules="):
        use(table(1))
    use(deal.read_offers(table(1), rules=BOARD))


@pytest.mark.parametrize(
    ("last", "options"), [(1, {"rules": BOARD}), (1, {"rounds": 8}), (7, {})], ids=str
)
def test_the_classic_banker_scores_no_error_on_its_own_offers(last, options):
    scores = deal.score(bankers.classic, table(last), **options)
    assert scores["median_error"].max() == pytest.approx(0, abs=1e-3)


def test_standard_boards_that_agree_settle_the_rounds():
    amounts = deal.Rules.standard(26).amounts[-20:]  # The US board has these too.
    offers = pd.DataFrame({"game": [1], "round": 1, "remaining": [amounts], "offer": 1})
    with pytest.warns(UserWarning, match="its board has offers until round 9"):
        assert deal.score(lambda view: view.rounds, offers).loc["all", "median_bias"] == 9


def test_what_needs_no_board_goes_on_without_one():
    offers = table(1)
    assert deal.score(bankers.fair, offers).loc["all", "median_bias"] == pytest.approx(7, abs=0.01)
    assert deal.score_player(players.in_round(1), offers).loc["all", "predicted"] == 1
    assert shares_by_tick(drawn(plot.deal_rates, offers.assign(decision="deal"))) == {"1": 1}


@pytest.mark.parametrize("player", [None, players.us])
def test_a_chart_of_decisions_says_what_its_curve_needs(player):
    said = caption(drawn(plot.decisions, table(2), player))
    assert said.startswith("No curve is drawn.") and "rules=" in said

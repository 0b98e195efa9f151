"""What `plot.winnings` draws from a table of games, against figures worked by hand."""

import math

import pandas as pd
import pytest

from ddlab import DdlabError, deal, plot
from tests.support.charts import bars, caption, drawn, legend, words
from tests.support.games import TINY, to_offer


def table(*won):
    """Each game has one row more than the one before."""
    rows = [
        (game, round, (1, 1000), 5, amount)
        for game, amount in enumerate(won, 1)
        for round in range(1, game + 1)
    ]
    return pd.DataFrame(rows, columns=["game", "round", "remaining", "offer", "winnings"])


def test_each_game_counts_once_however_many_rows_it_has():
    ax = drawn(plot.winnings, table(10, 10, 0, math.nan, 100, 1000, 1000))
    assert words(ax) == ("Winnings in 6 games", "Winnings (log scale)", "Games")
    assert bars(ax).round(9).to_dict() == {0: 1, 1: 2, 2: 1, 3: 2}
    assert list(legend(ax)) == ["median 55", "mean 353.33"]
    assert [10 ** line.get_xdata()[0] for line in ax.lines] == pytest.approx([55, 2120 / 6])
    assert "leaves out 1 game whose" in caption(ax)


def test_a_class_beside_a_simulation_is_drawn_in_shares(tmp_path):
    for seat, offer in enumerate([10, 10, 10, 100]):
        game = to_offer(deal.Game(TINY, banker=lambda view, x=offer: x, name=f"Seat {seat}"))
        game.deal()
        game.save(tmp_path / f"{seat}.json")
    runs = deal.simulate(TINY, banker=lambda view: 1, player=deal.players.in_round(1), games=9)
    ax = drawn(plot.winnings, {"class": deal.read_games(tmp_path), "simulated": runs})
    heights = [{round(bar.get_center()[0]): bar.get_height() for bar in c} for c in ax.containers]
    assert heights == [{1: 0.75, 2: 0.25}, {0: 1}]
    assert "class: median $10, mean $32.50" in legend(ax)
    assert "class: 4 games." in caption(ax)


@pytest.mark.parametrize(
    ("games", "message"),
    [
        (table(1).drop(columns="winnings"), 'no column "winnings"'),
        (table(math.nan), "No game in this table has winnings"),
        (table(1, "lots"), "game 2 are unclear"),
        (table(1, -1), "game 2 are unclear"),
        (table(1, math.inf), "game 2 are unclear"),
        (table(1, 2).assign(winnings=[1, 2, 3]), "game 2 are unclear"),
    ],
)
def test_unclear_winnings_are_refused(games, message):
    with pytest.raises(DdlabError, match=message):
        plot.winnings(games)

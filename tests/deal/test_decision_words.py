"""Every function that takes a table of offers reads its decisions alike."""

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from ddlab import DdlabError, deal, plot

BOARD = deal.Rules([0, 50, 300], [1, 1])
CLEAN = ["no deal"] * 10 + ["deal", "no deal"] * 10 + ["deal"] * 8 + ["wager", None]


def table(decisions):
    offers = pd.DataFrame({"game": range(40), "round": 1, "offer": range(61, 141, 2)})
    offers = offers.assign(remaining=[(0, 300)] * 40, decision=decisions, winnings=offers["offer"])
    offers.attrs["rules"] = BOARD
    return offers


def pixels(chart):
    def draw(offers):
        figure = chart(offers).figure
        figure.canvas.draw()
        drawn = bytes(figure.canvas.buffer_rgba())
        plt.close(figure)
        return hash(drawn)

    return draw


USES = {
    "aversion_bounds": lambda offers: deal.aversion_bounds(offers).to_string(),
    "score_player": lambda offers: deal.score_player(deal.players.share(0.6), offers).to_string(),
    "score": lambda offers: deal.score(deal.bankers.fair, offers).to_string(),
    "players.fit": lambda offers: repr(deal.players.fit(offers)),
    "bankers.fit": lambda offers: repr(deal.bankers.fit(offers)),
    "plot.decisions": pixels(plot.decisions),
    "plot.deal_rates": pixels(plot.deal_rates),
    "plot.offer_curves": pixels(plot.offer_curves),
    "plot.winnings": pixels(plot.winnings),
}
SPELLINGS = [
    {"deal": "Deal", "no deal": " No  Deal.", "wager": "WAGER", None: ""},
    {"deal": True, "no deal": "ND", "wager": "Wager!", None: "n/a"},
]


@pytest.mark.parametrize("use", USES)
def test_spelling_changes_nothing(use):
    expected = USES[use](table(CLEAN))
    for spelling in SPELLINGS:
        assert USES[use](table([spelling[each] for each in CLEAN])) == expected


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_read_offers_knows_the_same_words(spelling):
    read = deal.read_offers(table([spelling[each] for each in CLEAN]))
    assert read["decision"].fillna("").tolist() == [each or "" for each in CLEAN]


@pytest.mark.parametrize("use", USES)
def test_an_unknown_word_is_refused_by_its_row(use):
    offers = table([*CLEAN[:7], "Dael", *CLEAN[8:]])[::-1]
    with pytest.raises(DdlabError, match=r"Row 7 \(game 7, round 1\) has the decision 'Dael'"):
        USES[use](offers)

"""A class's table, saved as CSV and read back."""

import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import ddlab
from ddlab import deal
from tests.support.games import boards, to_offer

NAMES = ["Équipe 二", "#1", 'Red, "the bold"; too', "=1+1", "# 1", "007"]


@pytest.mark.filterwarnings("error")
@settings(max_examples=40, derandomize=True, deadline=None)
@example(deal.Rules([0, 0, 0, 0, 9], [1, 1]), 0, 1, "Red")  # An offer of 1.125.
@given(boards(), st.integers(0, 99), st.integers(1, 4), st.sampled_from(NAMES))
def test_read_offers_reads_a_saved_class_back(tmp_path_factory, rules, seed, last, name):
    game, folder = deal.Game(rules, seed=seed, name=name), tmp_path_factory.mktemp("class")
    while to_offer(game).phase == "offer":
        game.deal() if game.round == last else game.no_deal()
    assume(len(game.decisions()))
    game.save(folder / "game.json")
    table = deal.read_games(folder / "game.json")
    ddlab.save_csv(table, folder / "class.csv")
    table.to_csv(folder / "pandas.csv")
    table.to_csv(folder / "semicolons.csv", sep=";", decimal=",", index=False)
    for saved in "class.csv", "pandas.csv", "semicolons.csv":
        pd.testing.assert_frame_equal(deal.read_offers(folder / saved), table)

"""Strategies with settings: `sweep`, `design` of a formula, and functions made in a loop."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import bankers, players

BOARD = deal.Rules([1, 5, 20, 50, 100, 400, 1000, 5000], [3, 2, 1, 1])
QUICK = {"games": 500, "seed": 1}
FIGURES = ["winnings", "winnings_low", "mean_rounds", "difference", "difference_high", "fit_low"]


def mine(view, share, caution=0):
    return max(share * view.mean - caution * view.std, 0)


def choosy(view, offer, nerve):
    return offer > nerve * view.mean


def test_each_row_is_that_of_a_comparison_with_the_first():
    settings = {"share": np.linspace(0.3, 1, 20), "caution": [0, 0.1, 0.2]}
    table = deal.sweep(BOARD, banker=mine, settings=settings, **QUICK)
    assert list(table)[:4] == ["share", "caution", "banker", "player"] and len(table) == 60
    assert set(table["path"]) == {"fast"} and table["banker"][1] == "mine(share=0.3, caution=0.1)"
    for row in 1, 49, 50, 59:
        share, caution = table.loc[row, ["share", "caution"]]
        sides = [lambda view: mine(view, 0.3), lambda view, s=share, c=caution: mine(view, s, c)]
        alone = deal.compare(BOARD, bankers=sides, **QUICK)
        assert table.loc[row, FIGURES].tolist() == alone.loc[1, FIGURES].tolist()


def test_a_setting_goes_to_whoever_has_it_and_a_table_gives_chosen_rows():
    chosen = pd.DataFrame({"discount": [0.0, 0.4], "nerve": [0.5, 0.8]})
    table = deal.sweep(BOARD, banker=bankers.wary, player=choosy, settings=chosen, **QUICK)
    sides = {"bankers": bankers.wary(0.4), "players": lambda view, offer: choosy(view, offer, 0.8)}
    assert table[["discount", "nerve"]].equals(chosen)
    assert table["winnings"][1] == deal.compare(BOARD, **sides, **QUICK)["winnings"][0]


def test_workers_and_processes_change_nothing():
    options = {"banker": mine, "settings": {"share": np.linspace(0.3, 1, 55)}, **QUICK}
    table = deal.sweep(BOARD, **options)
    with ProcessPoolExecutor(1) as pool:
        assert table.equals(deal.sweep(BOARD, **options, executor=pool))
    assert table.equals(deal.sweep(BOARD, **options, workers=2))


def test_an_interrupt_keeps_the_rows_that_have_games():
    def stopping(view, share):
        if share > 0.99:
            raise KeyboardInterrupt
        print(end="")  # So that only the real function is ever asked.
        return share * view.mean

    settings = {"share": np.linspace(0, 1, 60)}
    table = deal.sweep(BOARD, banker=stopping, settings=settings, games=20)
    assert len(table) == 50 and table.attrs["partial"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"shrae": [1]}, "Neither the banker nor the player has a parameter called shrae"),
        ({"caution": [1]}, "missing a required argument: 'share'"),
        ({"share": []}, "has no values"),
        ({}, "Give some settings"),
        ({"share": range(101), "caution": range(100)}, "10,100 combinations"),
        ({"share": range(10**12)}, "at most 10,000"),
        ({"share": [-1.0], "caution": ["a"]}, r"mine\(share=-1, caution='a'\) raised TypeError"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(DdlabError, match=message):
        deal.sweep(BOARD, banker=mine, settings=settings, **QUICK)


def test_a_formula_is_tuned_as_well_as_an_exact_grid_can():
    options = {"player": players.us, "least_rounds": 3.4, "extrapolate": True, "seed": 1}
    found = deal.design(BOARD, banker=mine, settings={"share": (0.1, 1)}, games=4_000, **options)
    grid = [deal.exact(BOARD, banker=bankers.shares([x])) for x in np.arange(0.1, 1, 0.02)]
    best = min(each.expected_winnings for each in grid if each.mean_rounds >= 3.4)
    truth, view = deal.exact(BOARD, banker=found.banker), deal.View([0, 100], round=1, rounds=4)
    assert truth.expected_winnings < 1.005 * best and truth.mean_rounds > 3.37
    assert found.banker(view) == mine(view, **found.settings) and "settings of mine" in repr(found)


def test_a_design_keeps_to_the_offers_that_its_player_saw():
    formula = {"banker": mine, "settings": {"share": (0.2, 1), "caution": (0, 0.5)}}
    for family in {}, formula:
        found = deal.design(BOARD, **family, games=200, seed=1)
        assert found.report.loc[0, ["player", "outside"]].tolist() == ["us", 0]
        assert "held to those" in found.family and bool(found.warnings) == bool(family)
    assert deal.design(BOARD, extrapolate=True, games=200, seed=1).report["outside"][0] > 0.2


def test_a_design_says_where_it_changed_the_formula():
    limits = {"share": (0.49, 0.5), "caution": (0, 1e-9)}
    found = deal.design(BOARD, banker=mine, settings=limits, games=200, seed=1)
    views = [deal.View([0, 200], round=round, rounds=4) for round in (1, 2, 3)]
    assert [round(found.banker(view)) for view in views] == [
        17,
        round(mine(views[1], **found.settings)),
        67,
    ]
    (warning,) = found.warnings
    changes = "lowered to 17% in round 1 (100% of games); raised to 67% in round 3 (100% of games)."
    assert changes in warning and found.banker.__name__.endswith("held to fitted shares")


def test_a_formula_that_only_reaches_the_end_of_what_was_seen_is_not_called_changed():
    def ends_at_the_mean(view, first):
        return view.mean * (first, 0.5, 1)[view.round - 1]

    rules, limits = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1]), {"first": (0.1, 0.4)}
    found = deal.design(
        rules, banker=ends_at_the_mean, player=players.uk, settings=limits, games=200, seed=1
    )
    assert found.warnings == []


def test_a_column_added_to_the_rows_of_a_sweep_is_a_setting_too():
    table = deal.sweep(BOARD, banker=mine, settings={"share": [0.6, 0.9]}, **QUICK)
    again = deal.sweep(BOARD, banker=mine, settings=table.assign(caution=0.3), **QUICK)
    plain = deal.sweep(BOARD, banker=mine, settings={"share": [0.6, 0.9], "caution": 0.3}, **QUICK)
    assert again.equals(plain) and not again["winnings"].equals(table["winnings"])
    with pytest.raises(DdlabError, match="parameter called cut"):
        deal.sweep(BOARD, banker=mine, settings=table.rename(columns={"share": "cut"}))
    with pytest.raises(DdlabError, match="Give some settings"):
        deal.sweep(BOARD, banker=mine, settings=deal.compare(BOARD, **QUICK))


def test_rows_of_a_sweep_can_be_swept_again_also_from_a_file(tmp_path):
    table = deal.sweep(BOARD, banker=mine, settings={"share": [0.3, 0.6, 0.9]}, **QUICK)
    table.to_csv(tmp_path / "sweep.csv")
    for rows in table, pd.read_csv(tmp_path / "sweep.csv"):
        again = deal.sweep(BOARD, banker=mine, settings=rows[1:], **QUICK)
        assert again[["share", "winnings"]].equals(
            table[["share", "winnings"]][1:].reset_index(drop=True)
        )


def test_a_result_or_a_list_in_place_of_a_strategy_is_explained():
    with pytest.raises(DdlabError, match=r"not a whole BestBanker.*Add \.banker"):
        deal.compare(BOARD, bankers=[deal.best_banker(BOARD)])
    with pytest.raises(DdlabError, match="Give one player here"):
        deal.sweep(BOARD, banker=mine, player=[players.us, players.uk], settings={"share": [1]})


def test_strategies_that_share_a_loops_variable_are_refused():
    offers = [lambda view: share * view.mean for share in (0.3, 0.9)]  # noqa: B023
    answers = [lambda view, offer: offer > least for least in (3, 9)]  # noqa: B023
    for call in (
        lambda: deal.compare(bankers=offers),
        lambda: deal.compare(bankers=[*map(bankers.noisy, offers)]),
        lambda: deal.compare(players=[players.mixed([each, players.us]) for each in answers]),
        lambda: players.mixed(answers),
        lambda: deal.tournament(dict(zip("ab", answers, strict=True))),
    ):
        with pytest.raises(DdlabError, match=r"are the same.*deal\.sweep"):
            call()


def test_strategies_that_differ_or_are_one_function_are_not():
    def made(share):
        return lambda view: share * view.mean

    base = 0.5
    for sides in (
        [lambda view, share=share: share * view.mean for share in (0.3, 0.9)],
        [made(0.3), made(0.9)],
        [bankers.noisy(lambda view: base * view.mean, spread=x) for x in (0.1, 0.9)],
        [bankers.us, bankers.us, bankers.classic],
    ):
        assert deal.compare(BOARD, bankers=sides, **QUICK)["winnings"].nunique() == 2

"""The numbers that the charts of sweeps and frontiers draw, and what they say is not known."""

import functools
import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from ddlab import DdlabError, deal, plot
from tests.support.charts import caption, drawn, legend, ranges, ticks, words

BOARD = deal.Rules([1, 5, 20, 75, 300, 1_000, 4_000, 25_000], [2, 2, 1, 1, 1], currency="£")


def mine(view, share, rise=0.0, kind=None):
    return (share + rise * view.round) * view.mean


def swept(settings, **options):
    return deal.sweep(BOARD, banker=mine, settings=settings, games=200, seed=1, **options)


@functools.cache
def grid():
    return swept({"share": [0.6, 0.1, 0.2, 0.3, 0.4, 0.5], "rise": np.arange(7) / 50})


def points(ax, name):
    """Of the line with this label or id."""
    found = [line for line in ax.lines if name in (line.get_label(), line.get_gid())]
    return [tuple(point) for line in found for point in line.get_xydata().tolist()]


def pairs(table, *columns):
    return sorted(map(tuple, table[list(columns)].to_numpy().tolist()))


@pytest.mark.parametrize("value", ["winnings", "mean_rounds"])
def test_one_setting_is_a_line_with_its_ranges(value):
    table = grid().query("rise == 0.08").assign(outside=[0.9, 0, 0.11, 0.1, 0, 0])
    ax = drawn(plot.sweep, table, value=value)
    assert list(map(tuple, ax.lines[0].get_xydata())) == pairs(table, "share", value)
    assert ranges(ax, value) == pairs(table, "share", f"{value}_low", f"{value}_high")
    fit = pairs(table, "share", "fit_low", "fit_high") if value == "winnings" else []
    assert ranges(ax, "fit") == fit and ("few real people" in caption(ax)) == bool(fit)
    guesses = table[table["outside"] > 0.1]
    assert points(ax, "guess") == pairs(guesses, "share", value)
    assert "a guess" in caption(ax) and "Held fixed: rise=0.08." in caption(ax)
    assert ax.get_xlabel() == "share" and ("£" in str(ticks(ax.yaxis))) == (value == "winnings")


def test_a_player_that_was_not_fitted_has_only_the_interval():
    table = swept({"share": [0.3, 0.6]}, player=deal.players.target(900))
    ax = drawn(plot.sweep, table)
    assert ranges(ax, "winnings") == pairs(table, "share", "winnings_low", "winnings_high")
    assert not ranges(ax, "fit") and "real people" not in caption(ax)


def test_the_setting_with_few_values_gets_a_line_for_each_even_if_rows_are_missing():
    table = grid()[:15]
    table.attrs["partial"] = True
    ax = drawn(plot.sweep, table)
    assert words(ax) == ("Mean payout, by share and rise (partial)", "rise", "Mean payout")
    assert list(legend(ax)) == ["0.1", "0.2", "0.6"]
    for share, rows in table.groupby("share"):
        assert points(ax, str(share)) == pairs(rows, "rise", "winnings")
    assert ranges(ax, "fit") == pairs(table, "rise", "fit_low", "fit_high")


def test_many_values_of_both_make_a_heat_map_with_the_cheapest_marked():
    table = grid()[:-3]
    ax = drawn(plot.sweep, table)
    mesh = ax.collections[0]
    centres = (mesh.get_coordinates()[1:, 1:] + mesh.get_coordinates()[:-1, :-1]) / 2
    cells = np.column_stack([centres.reshape(-1, 2), mesh.get_array().filled(np.nan).ravel()])
    cells = sorted(cells[~np.isnan(cells[:, 2])].round(9).tolist())
    assert_allclose(cells, pairs(table, "share", "rise", "winnings"), atol=1e-9)
    assert points(ax, "cheapest") == pairs(table.nsmallest(1, "winnings"), "share", "rise")
    assert sorted(points(ax, "guess")) == pairs(table[table["outside"] > 0.1], "share", "rise")


def test_scattered_rows_are_shaded_dots_and_the_cheapest_is_given_to_its_known_digits():
    table = grid()[::8].copy()
    table.loc[8, ["winnings", "fit_low", "fit_high", "outside"]] = 794.12, 551.3, 1_123.4, 0.4
    ax = drawn(plot.sweep, table)
    assert_allclose(ax.collections[0].get_offsets(), table[["share", "rise"]])
    assert_allclose(ax.collections[0].get_array(), table["winnings"])
    assert "share=0.1, rise=0.02, at £790 (£550 to £1,120), which is a guess" in caption(ax)


def test_settings_that_are_not_numbers_are_named_and_not_joined():
    kinds = ["$5 or $6", None, [1, 2], len, True]
    table = swept(pd.DataFrame({"kind": kinds, "share": 0.5}))
    table["winnings"] += np.arange(5)
    ax = drawn(plot.sweep, table)
    assert ticks(ax.xaxis) == dict(enumerate(["$5 or $6", "None", "[1, 2]", "len", "True"]))
    assert ax.lines[0].get_xydata().tolist() == [[*each] for each in enumerate(table["winnings"])]
    assert ax.lines[0].get_linestyle() == "None" and len(ranges(ax, "fit")) == 5


def test_a_single_row_still_shows_its_range():
    assert ranges(drawn(plot.sweep, grid()[:1]), "fit") == pairs(
        grid()[:1], "share", "fit_low", "fit_high"
    )


def test_a_table_that_one_chart_cannot_show_is_explained():
    table = swept({"share": [0.3, 0.6], "rise": [0, 0.1], "kind": ["a", "b"]})
    with pytest.raises(DdlabError, match="3 change here: share, rise, kind") as error:
        plot.sweep(table)
    advice = str(error.value).split("as in ")[1].split(", or use")[0]
    assert "Held fixed: kind=a." in caption(drawn(plot.sweep, eval(advice)))
    with pytest.raises(DdlabError, match="same settings and different costs"):
        plot.sweep(pd.concat([grid(), grid().assign(winnings=1.0)]))
    with pytest.raises(DdlabError, match="which columns are settings"):
        plot.sweep(deal.compare(BOARD, games=10))


def unbeaten(table):
    """By the definition, pair by pair."""
    both = pairs(table, "mean_rounds", "winnings")
    return [(x, y) for x, y in both if not any(a >= x and b < y for a, b in both)]


@pytest.mark.parametrize("rows", [12, 42])
def test_the_frontier_joins_the_bankers_that_none_beats(rows):
    table = grid()[:rows]
    ax, front = drawn(plot.frontier, table), unbeaten(table)
    assert sorted(points(ax, "beaten by none")) == front
    assert sorted(points(ax, "beaten") + front) == pairs(table, "mean_rounds", "winnings")
    ranged = (
        table
        if rows == 12
        else table[table.set_index(["mean_rounds", "winnings"]).index.isin(front)]
    )
    assert ranges(ax, "fit") == pairs(ranged, "mean_rounds", "fit_low", "fit_high")
    assert sorted(points(ax, "guess")) == pairs(
        table[table["outside"] > 0.1], "mean_rounds", "winnings"
    )
    names = [text for text in ax.texts if text.get_text().startswith("share=")]
    places = table.set_index("banker")[["mean_rounds", "winnings"]]
    assert names and all(each.xy == (*places.loc[f"mine({each.get_text()})"],) for each in names)
    boxes = [each.get_window_extent() for each in names]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_each_player_has_a_frontier_of_its_own_and_ties_beat_nobody():
    figures = itertools.product([2.0, 3.0], [50.0, 60.0, 50.0])
    one = pd.DataFrame(figures, columns=["mean_rounds", "winnings"]).assign(banker="b", player="a")
    other = one.assign(player="z", winnings=one["winnings"] * one["mean_rounds"] + 5)[1:]
    ax = drawn(plot.frontier, pd.concat([one, other]))
    assert sorted(points(ax, "player: a")) == unbeaten(one)
    assert sorted(points(ax, "player: z")) == unbeaten(other)
    with pytest.raises(DdlabError, match="7 players"):
        plot.frontier(grid()[:7].assign(player=list("abcdefg")))


def test_the_best_possible_is_added_for_one_player():
    best = [deal.best_banker(BOARD, player=deal.players.us, least_rounds=k) for k in (4.2, 1)]
    expected = [(each.mean_rounds, each.expected_winnings) for each in best]
    assert points(drawn(plot.frontier, grid(), best=best), "best possible") == sorted(expected)
    assert points(drawn(plot.frontier, grid(), best=best[0]), "best possible") == expected[:1]
    with pytest.raises(DdlabError, match="2 players, and best= is for one"):
        plot.frontier(grid()[:2].assign(player=["a", "b"]), best=best)
    with pytest.raises(DdlabError, match=r"deal\.best_banker"):
        plot.frontier(grid(), best=best[0].banker)
    with pytest.raises(DdlabError, match="another board"):
        plot.frontier(grid(), best=deal.best_banker(deal.Rules([1, 5, 20, 75, 300])))
    stars = " ".join(caption(drawn(plot.frontier, grid(), best=best)).split())
    assert stars.count("the player us with shares in steps of 0.05, held to those") == 1


def test_a_table_from_a_file_is_drawn_with_its_settings_and_no_currency_sign(tmp_path):
    grid()[:4].to_csv(tmp_path / "sweep.csv")
    table = pd.read_csv(tmp_path / "sweep.csv")
    ax = drawn(plot.sweep, table)
    assert list(map(tuple, ax.lines[0].get_xydata())) == pairs(table, "rise", "winnings")
    for chart in plot.sweep, plot.comparison, plot.frontier:
        ax = drawn(chart, table)
        assert "$" not in "".join(each.get_text() for each in [*ax.texts, *ax.get_yticklabels()])


def test_the_note_under_long_names_stays_inside_the_picture():
    table = grid()[:5].assign(
        banker=[f"a banker with a very long name, number {k}" for k in range(5)]
    )
    ax = plot.comparison(table)
    ax.figure.draw_without_rendering()
    for text in ax.texts:
        assert all(
            ax.figure.bbox.contains(*corner) for corner in text.get_window_extent().corners()
        )

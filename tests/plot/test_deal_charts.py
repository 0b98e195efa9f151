"""Reads back the numbers that each Deal or No Deal chart draws, and works them out another way."""

import dataclasses
import functools
import itertools
import math
import random
import statistics

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text
from numpy.testing import assert_allclose
from scipy import stats

from ddlab import DdlabError, deal, plot
from tests.support.charts import (
    band,
    bands,
    bars,
    caption,
    curve,
    dots,
    drawn,
    legend,
    lines,
    ranges,
    shares_by_tick,
    stroke,
    ticks,
    words,
)

BOARD = deal.Rules([1, 5, 20, 75, 300, 1_000, 4_000, 25_000], [2, 2, 1, 1, 1], currency="£")
ROUNDS = [1, 2, 3, 4]
BANKERS = {"wobbly": deal.bankers.noisy(), "fair": deal.bankers.fair, "British": deal.bankers.uk}
PLAYERS = {"wary": deal.players.share(0.55), "greedy": deal.players.target(6_000)}


@functools.cache
def simulated(banker="wobbly", player="wary", games=1_001, keep_games=True):
    sides = {"banker": BANKERS[banker], "player": PLAYERS[player]}
    return deal.simulate(BOARD, **sides, games=games, seed=1, keep_games=keep_games)


def number(text, sign=""):
    """The value of "£1.5k", "−£20" or "35%", which must carry this currency sign."""
    digits = text.removeprefix("−")
    assert digits.startswith(sign)
    scale = {"%": 0.01, "k": 1e3, "M": 1e6}.get(digits[-1], 1)
    value = float(digits.removeprefix(sign).rstrip("%kM").replace(",", "")) * scale
    return -value if text.startswith("−") else value


def assert_true_ticks(axis, sign="", suffix=""):
    marks = ticks(axis)
    assert len(marks) > 1 and all(text.endswith(suffix) for text in marks.values())
    assert_allclose([number(text, sign) for text in marks.values()], list(marks), atol=1e-9)


def assert_same(found, expected, rtol=1e-9):
    assert_allclose(found.index, expected.index)
    assert_allclose(found, expected, rtol=rtol, atol=1e-9)


def assert_in_view(axis, values):
    low, high = axis.get_view_interval()
    assert low <= np.min(values) and np.max(values) <= high


def percentiles(offers, *percents):
    """In each round, the lowest offer that this many percent of the games did not go above."""
    ranks = [math.ceil(len(offers) * percent / 100) - 1 for percent in percents]
    return pd.DataFrame(np.sort(offers, axis=0)[ranks].T, index=offers.columns)


def margin(winnings):
    return stats.norm.ppf(0.975) * stats.sem(winnings)


# offer_curves


@pytest.mark.parametrize(("keep_games", "rtol"), [(True, 1e-9), (False, 0.008)])
def test_offer_curves_of_one_banker(keep_games, rtol):
    offers = simulated().offers
    ax = drawn(plot.offer_curves, simulated(keep_games=keep_games), samples=3)
    assert words(ax) == ("The banker's offers in 1,001 games", "Round", "Offer")
    assert (len(legend(ax)), len(ax.lines), len(ax.collections)) == (5, 5, 2)
    assert_same(band(ax, "middle 90%"), percentiles(offers, 5, 95), rtol)
    assert_same(band(ax, "middle half"), percentiles(offers, 25, 75), rtol)
    assert_same(curve(ax, "median"), offers.median(), rtol)
    assert_same(curve(ax, "expected (mean) offer"), offers.mean())
    samples = lines(ax, "3 sample games")
    assert [list(each.get_xdata()) for each in samples] == [ROUNDS] * 3
    assert_allclose([each.get_ydata() for each in samples], offers.head(3))
    assert_true_ticks(ax.xaxis)
    assert_true_ticks(ax.yaxis, "£")
    assert_in_view(ax.yaxis, percentiles(offers, 5, 95).to_numpy())
    assert ax.get_ylim()[0] == 0


@pytest.mark.parametrize(
    ("options", "games", "name", "count"),
    [
        ({}, 30, "20 sample games", 20),
        ({}, 4, "4 sample games", 4),
        ({"samples": 1}, 4, "1 sample game", 1),
    ],
)
def test_the_legend_counts_the_sample_games(options, games, name, count):
    assert len(lines(drawn(plot.offer_curves, simulated(games=games), **options), name)) == count


def test_sample_games_can_be_left_out():
    ax = drawn(plot.offer_curves, simulated(games=1), samples=0)
    assert (len(legend(ax)), len(ax.lines)) == (4, 2)
    assert ax.get_title() == "The banker's offers in 1 game"


def test_offer_curves_of_several_bankers():
    ax = drawn(plot.offer_curves, {name: simulated(name) for name in BANKERS})
    assert words(ax) == ("Expected offers, with their middle halves", "Round", "Offer")
    assert list(legend(ax)) == list(BANKERS)
    by_colour = {to_hex(colour): edges for colour, edges in bands(ax).items()}
    for name, entry in legend(ax).items():
        offers = simulated(name).offers
        assert_same(curve(ax, name), offers.mean())
        assert_same(by_colour[to_hex(entry.get_color())], percentiles(offers, 25, 75))
    assert_true_ticks(ax.yaxis, "£")


@pytest.mark.parametrize("several", [False, True])
def test_real_offers_are_dots_with_their_mean(several):
    rows = [(1, 1, 100), (1, 2, 900), (2, 1, 200), (2, 2, 2_100), (3, 1, 900), (3, 4, 50_000)]
    real = pd.DataFrame(rows, columns=["game", "round", "offer"])
    real["remaining"] = [(1, 60_000)] * len(rows)
    ax = drawn(plot.offer_curves, {"mine": simulated()} if several else simulated(), real=real)
    rounds, offers = dots(ax).T
    assert list(offers) == list(real["offer"])
    assert_allclose(rounds, real["round"], atol=0.2)
    assert len(set(rounds)) == len(rows)
    means = curve(ax, "real offers, and their mean")
    assert means.to_dict() == {1: 400, 2: 1_500, 4: 50_000}
    assert_in_view(ax.yaxis, offers)


def test_a_board_with_no_offers_is_explained():
    with pytest.raises(DdlabError, match="no offers to draw"):
        drawn(plot.offer_curves, deal.simulate(deal.Rules([1, 2], [1]), games=5, seed=1))


# winnings


def marked(ax, start):
    """The amount that the legend gives for an upright line, and where the line stands."""
    (name,) = [each for each in legend(ax) if each.startswith(start)]
    (place,) = set(curve(ax, name).index)
    return number(name.removeprefix(start), "£"), place


def test_winnings_are_bars_a_third_of_a_decade_wide():
    won = simulated().games["winnings"]
    ax = drawn(plot.winnings, simulated())
    assert words(ax) == ("Winnings in 1,001 games", "Winnings (log scale)", "Share of games")
    centres = np.arange(-3, 18) / 3
    counts, _ = np.histogram(won, 10 ** np.append(centres - 1 / 6, centres[-1] + 1 / 6))
    assert counts.sum() == len(won)
    assert_same(bars(ax), pd.Series(counts / len(won), centres)[counts > 0])
    assert all(0.25 < bar.get_width() <= 1 / 3 for bar in ax.patches)
    for start, expected in ("median ", won.median()), ("mean ", won.mean()):
        amount, place = marked(ax, start)
        assert amount == pytest.approx(expected, abs=0.005)
        assert 10**place == pytest.approx(expected)
    marks = ticks(ax.xaxis)
    assert_allclose([number(text, "£") for text in marks.values()], 10.0 ** np.array(list(marks)))
    assert min(marks) <= bars(ax).index.min() and bars(ax).index.max() <= max(marks)
    assert_true_ticks(ax.yaxis, suffix="%")


@pytest.mark.parametrize("keep_games", [True, False])
def test_winning_nothing_has_a_bar_of_its_own(keep_games):
    rules = deal.Rules([0, 0, 0, 10, 1_000], [2, 1, 1], currency="£")
    options = {"player": deal.players.never, "games": 500, "seed": 1}
    won = deal.simulate(rules, **options).games["winnings"]
    ax = drawn(plot.winnings, deal.simulate(rules, **options, keep_games=keep_games))
    marks = ticks(ax.xaxis)
    assert list(map(marks.get, sorted(marks))) == ["£0", "£10", "£100", "£1k"]
    shares = {number(marks[round(place)], "£"): share for place, share in bars(ax).items()}
    assert shares == pytest.approx(won.value_counts(normalize=True).to_dict())
    assert marked(ax, "median ") == (0, min(marks))
    assert marked(ax, "mean ") == pytest.approx((won.mean(), np.log10(won.mean())), abs=0.005)


def test_a_small_mean_stands_to_the_right_of_nothing():
    rules = deal.Rules([0] * 39 + [100], [38, 1], currency="£")
    runs = deal.simulate(rules, player=deal.players.never, games=1_000, seed=1)
    ax = drawn(plot.winnings, runs)
    places = {text: place for place, text in ticks(ax.xaxis).items()}
    assert places["£0"] < marked(ax, "mean ")[1] < places["£100"]
    assert_allclose(bars(ax).index, [places["£0"], places["£100"]])


def test_a_few_amounts_have_a_bar_each_and_the_chart_is_put_in_words():
    runs = deal.simulate(player=deal.players.never, games=500, seed=1)
    won, ax = runs.games["winnings"], drawn(plot.winnings, runs)
    assert_same(bars(ax), won.value_counts(normalize=True).sort_index().rename(np.log10))
    assert f"{(won < won.mean()).mean():.0%} won less than the mean" in caption(ax)
    assert f"won ${statistics.median_low(won):,.0f} or less" in caption(ax)
    assert "Each bar is one amount" in caption(ax)


def test_winnings_of_several_players_share_their_bands():
    ax = drawn(plot.winnings, {name: simulated(player=name) for name in PLAYERS})
    for name, entry, line, shift in zip(
        PLAYERS, legend(ax), ax.lines, (-0.075, 0.075), strict=True
    ):
        won = simulated(player=name).games["winnings"]
        assert entry == f"{name}: median £{won.median():,.0f}, mean £{won.mean():,.0f}"
        expected = (np.round(3 * np.log10(won)) / 3 + shift).value_counts(normalize=True)
        assert_same(bars(ax, entry), expected.sort_index())
        assert 10 ** line.get_xdata()[0] == pytest.approx(won.mean())
    assert "boards differ" not in caption(ax)
    other = deal.simulate(games=5, seed=1)
    assert "boards differ" in caption(drawn(plot.winnings, {"a": simulated(), "b": other}))


# deal_rates


def endings(runs):
    """The share of the games that ended in each way, under the chart's names for them."""
    games = runs.games
    ways = games["last_round"].astype(str).where(games["dealt"], "no deal")
    if "wagered" in games:
        ways = ways.mask(games["wagered"], "wager")
    return ways.value_counts(normalize=True).to_dict()


@pytest.mark.parametrize("keep_games", [True, False])
def test_deal_rates_of_one_player(keep_games):
    ax = drawn(plot.deal_rates, simulated(player="greedy", keep_games=keep_games))
    assert words(ax) == ("When players deal", "Round of the deal", "Share of games")
    assert list(ticks(ax.xaxis).values()) == ["1", "2", "3", "4", "no deal"]
    assert_allclose(bars(ax).index, list(ticks(ax.xaxis)))
    assert shares_by_tick(ax) == pytest.approx(endings(simulated(player="greedy")))
    assert_true_ticks(ax.yaxis, suffix="%")
    assert ax.get_legend() is None


def test_deal_rates_stand_side_by_side_even_for_boards_of_different_lengths():
    short = deal.Rules([1, 10, 100, 1_000], [1, 1, 1])
    named = {"short": deal.simulate(short, player=deal.players.target(200), games=300, seed=2)}
    named |= {name: simulated(player=name) for name in PLAYERS}
    ax = drawn(plot.deal_rates, named)
    assert list(legend(ax)) == list(named)
    for name, runs in named.items():
        assert shares_by_tick(ax, name) == pytest.approx(endings(runs))
    edges = sorted((bar.get_x(), bar.get_x() + bar.get_width()) for bar in ax.patches)
    assert all(right <= left + 1e-9 for (_, right), (left, _) in itertools.pairwise(edges))


def test_a_wager_is_not_drawn_as_no_deal():
    player = deal.players.wagering(
        PLAYERS["greedy"], skill=0.5, when=lambda view, offer: offer < 100
    )
    runs = deal.simulate(dataclasses.replace(BOARD, twist=True), player=player, games=300, seed=1)
    assert {"3", "wager", "no deal"} < set(endings(runs))
    ax = drawn(plot.deal_rates, {"wagers": runs, "plain": simulated()})
    assert shares_by_tick(ax, "wagers") == pytest.approx(endings(runs))
    assert shares_by_tick(ax, "plain") == pytest.approx(endings(simulated()))


# convergence


def assert_running_mean(ax, won):
    """Returns the numbers of games at which the mean is drawn."""
    means = curve(ax, "mean so far")
    counts = means.index.astype(int)
    expected = pd.Series([won[:count].mean() for count in counts], counts)
    margins = np.array([margin(won[:count]) for count in counts])
    assert_same(means, expected)
    edges = pd.concat([expected - margins, expected + margins], axis=1)
    assert_same(band(ax, "95% interval"), edges, rtol=1e-6)
    assert_in_view(ax.yaxis, edges.clip(lower=0).to_numpy())
    assert counts.is_monotonic_increasing and counts[-1] == len(won)
    return counts


@pytest.mark.parametrize("keep_games", [True, False])
def test_convergence_is_the_running_mean_with_its_95_percent_interval(keep_games):
    ax = drawn(plot.convergence, simulated(keep_games=keep_games), exact=3_210.5)
    title = "The estimate settles as games are added"
    assert words(ax) == (title, "Games (log scale)", "Mean winnings")
    counts = assert_running_mean(ax, simulated().games["winnings"].to_numpy())
    assert counts[0] == 10 and max(counts[1:] / counts[:-1]) <= 1.1
    assert list(curve(ax, "exact: £3,210.50")) == [3_210.5] * 2
    assert ax.get_xscale() == "log"
    shown = {place: text for place, text in ticks(ax.xaxis).items() if 10 <= place <= 1_001}
    assert shown == {10: "10", 100: "100", 1_000: "1,000"}
    assert_true_ticks(ax.yaxis, "£")


@pytest.mark.parametrize(("keep_games", "last_step"), [(True, 130_000), (False, 100_000)])
def test_a_long_run_that_was_not_kept_jumps_to_its_final_figure(keep_games, last_step):
    ax = drawn(plot.convergence, simulated(games=130_000, keep_games=keep_games))
    counts = assert_running_mean(ax, simulated(games=130_000).games["winnings"].to_numpy())
    assert 0.97 * last_step < counts[-2] <= last_step
    assert list(legend(ax)) == ["95% interval", "mean so far"]


def test_an_exact_value_of_zero_is_drawn():
    assert list(curve(drawn(plot.convergence, simulated(), exact=0), "exact: £0")) == [0, 0]


@pytest.mark.filterwarnings("ignore:The chart shows only the summary")
def test_games_that_cannot_be_played_again_leave_only_the_final_figures():
    def banker(view):
        return 100 + random.random() / 1e9

    player = deal.players.in_round(1)
    runs = deal.simulate(BOARD, banker=banker, player=player, games=50, keep_games=False)
    assert curve(drawn(plot.convergence, runs), "mean so far").to_dict() == pytest.approx({50: 100})
    assert len(drawn(plot.offer_curves, runs).lines) == 2


def test_one_game_is_too_few_for_an_interval():
    with pytest.raises(DdlabError, match="One game gives no interval"):
        drawn(plot.convergence, simulated(games=1))


# comparison


@functools.cache
def compared():
    return deal.compare(BOARD, bankers=BANKERS, players=PLAYERS, games=1_001, seed=1)


def measured(value, banker, player):
    return compared().set_index(["banker", "player"])[value][banker, player]


def cells(ax):
    """The text and the shaded value of each cell, by the names on its row and its column."""
    bankers, players, shades = ticks(ax.yaxis), ticks(ax.xaxis), ax.images[0].get_array()
    places = {text.get_position(): text.get_text() for text in ax.texts if type(text) is Text}
    return {(bankers[y], players[x]): (text, shades[y, x]) for (x, y), text in places.items()}


@pytest.mark.parametrize(
    ("value", "title", "sign", "rounding"),
    [
        ("winnings", "Mean winnings", "£", 0.5),
        ("saving", "The banker's saving against the board's mean", "£", 0.5),
        ("difference", "Mean winnings less those against the first banker", "£", 0.5),
        ("deal_rate", "Share of games that end in a deal", "", 0.005),
        ("mean_rounds", "Mean number of rounds", "", 0.05),
    ],
)
def test_each_cell_of_a_comparison_holds_its_own_pairs_figure(value, title, sign, rounding):
    ax = drawn(plot.comparison, compared(), value=value)
    assert words(ax) == (title, "Player", "Banker")
    assert list(cells(ax)) == list(itertools.product(BANKERS, PLAYERS))
    for pair, (text, shade) in cells(ax).items():
        expected = measured(value, *pair)
        assert shade == pytest.approx(expected)
        assert number(text, sign) == pytest.approx(expected, abs=rounding)
        assert text.endswith("%") == (value == "deal_rate")


def uncertain(players=1):
    row = {"banker": "cheap", "winnings": 79_412.0, "saving": 52_066.0, "deal_rate": 0.5}
    row |= {"fit_low": 55_120.0, "fit_high": 112_300.0}
    table = pd.DataFrame(row | {"player": k, "outside": 0.0 if k else 0.4} for k in range(players))
    table.attrs["currency"] = "$"
    return table


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("winnings", ["$79,000?", "($55k to $112k)"]),
        ("saving", ["$52,000?", "($19k to $76k)"]),
        ("deal_rate", ["50%?"]),
    ],
)
def test_a_fitted_players_cell_has_its_range_and_only_its_known_digits(value, texts):
    note, *found = [
        text.get_text() for text in drawn(plot.comparison, uncertain(), value=value).texts
    ]
    assert found == texts and "a guess" in note and ("In brackets" in note) == (len(texts) == 2)


def test_a_crowded_comparison_still_marks_its_guesses_and_gives_its_widest_range():
    ax = drawn(plot.comparison, uncertain(30))
    assert {pair: text for pair, (text, _) in cells(ax).items()} == {("cheap", "0"): "?"}
    assert "cheap against 0, at $79,000 ($55,000 to $112,000)" in caption(ax)


def test_higher_cells_are_darker_and_their_text_stays_readable():
    ax = drawn(plot.comparison, compared(), value="deal_rate")
    image = ax.images[0]
    values = image.get_array().ravel()
    lightness = image.to_rgba(values)[:, :3].mean(axis=1)
    assert lightness[values.argmin()] > 0.9 and lightness[values.argmax()] < 0.3
    assert ax.texts[values.argmin()].get_color() == "black"
    assert ax.texts[values.argmax()].get_color() == "white"


@pytest.mark.parametrize("name", ["{}", "Student {} who has a very long name for a strategy"])
@pytest.mark.parametrize(("bankers", "players"), [(1, 1), (3, 6), (7, 12), (50, 3), (50, 50)])
def test_a_comparison_is_readable_at_any_size(bankers, players, name):
    pairs = itertools.product(range(bankers), range(players))
    rows = [(name.format(b), name.format(p), 100_000.0 + 1_000 * b + p) for b, p in pairs]
    ax = plot.comparison(pd.DataFrame(rows, columns=["banker", "player", "winnings"]))
    ax.figure.canvas.draw()
    assert ax.images[0].get_array().ravel().tolist() == [row[2] for row in rows]
    assert (
        len(ax.texts) == len(rows)
        or ",000" in ax.images[0].colorbar.ax.get_yticklabels()[1].get_text()
    )
    assert ax.figure.get_figwidth() <= 12
    for texts in ax.texts, ax.get_xticklabels(), ax.get_yticklabels():
        boxes = [text.get_window_extent() for text in texts]
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)
        assert all(ax.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_a_comparison_with_a_row_missing_leaves_that_cell_empty():
    table = compared().drop(index=3)
    table.attrs["partial"] = True
    ax = drawn(plot.comparison, table)
    assert ax.get_title() == "Mean winnings (partial)"
    pairs = set(itertools.product(BANKERS, PLAYERS)) - {("fair", "greedy")}
    shades = {pair: shade for pair, (_, shade) in cells(ax).items()}
    assert shades == pytest.approx({pair: measured("winnings", *pair) for pair in pairs})


# optimal_play

WHEELS = (  # As in docs/rules.md, lowest slot first.
    [0.5, 0.75, 0.75, 0.75, 1, 1.25, 1.25, 1.5],
    [0, 0, 0.5, 0.5, 1, 1.5, 2, 2],
    [0, 0, 0, 0, 0, 0, 2.5, 5],
)


def risk(amounts):
    return statistics.pstdev(amounts) / statistics.mean(amounts) if any(amounts) else 0


def best_answers(amounts, banker, utility, skill):
    """Every position's best answer by brute force, when each round opens one case."""

    def wager(offer):
        def best_wheel(passes):
            changed = [[1] * passes + wheel[passes:] for wheel in WHEELS]
            return max(statistics.mean(utility(offer * slot) for slot in each) for each in changed)

        return sum(stats.binom.pmf(passes, 3, skill) * best_wheel(passes) for passes in range(4))

    @functools.cache
    def worths(left):
        if len(left) == 1:
            return {"keep": utility(left[0])}
        after = itertools.combinations(left, len(left) - 1)
        found = {"no deal": statistics.mean(max(worths(rest).values()) for rest in after)}
        found["deal"] = utility(banker(left))
        return found if skill is None else found | {"wager": wager(banker(left))}

    return {
        left: max(worths(left), key=worths(left).get)
        for size in range(2, len(amounts))
        for left in itertools.combinations(amounts, size)
    }


@pytest.mark.parametrize(
    ("skill", "names"), [(None, ["no deal", "deal"]), (0.3, ["no deal", "deal", "wager"])]
)
def test_optimal_play_gives_every_position_of_a_tiny_board_its_best_answer(skill, names):
    amounts = (0, 0, 30, 70, 400, 1_000)

    def utility(money):
        return 1 - math.exp(-money / 300)

    solution = deal.solve(
        deal.Rules(amounts, [1] * 5),
        banker=lambda view: 0.8 * view.mean,
        utility=utility,
        skill=skill,
    )
    answers = best_answers(amounts, lambda left: 0.8 * statistics.mean(left), utility, skill)
    ax = drawn(plot.optimal_play, solution)
    risk_label = "Risk: standard deviation ÷ mean of what is left"
    assert words(ax) == ("Where the optimal player deals", "Round", risk_label)
    assert list(legend(ax)) == names
    for name in names:
        expected = {
            (len(amounts) - len(left), round(risk(left), 6))
            for left, answer in answers.items()
            if answer == name
        }
        assert {(round(x), round(y, 6)) for x, y in dots(ax, name).tolist()} == expected
    assert sum(len(each.get_offsets()) for each in ax.collections) == 6 + 15 + 20 + 15
    assert_true_ticks(ax.xaxis)


def test_optimal_play_samples_a_large_board_fairly():
    amounts = np.geomspace(1, 1e4, 20).round(2)

    def banker(view):
        # More than any prize or later offer where the risk is high, and otherwise nothing.
        return np.where(view.std > 1.5 * view.mean, 1e6 / view.round, 0)

    ax = drawn(plot.optimal_play, deal.solve(deal.Rules(amounts, [10, 5, 4]), banker=banker))
    assert dots(ax, "no deal")[:, 1].max() < 1.5 < dots(ax, "deal")[:, 1].min()
    rounds, risks = np.vstack([dots(ax, "no deal"), dots(ax, "deal")]).T
    for round_number, cases_left in (1, 10), (2, 5):
        shown = risks[rounds.round() == round_number]
        every = stats.variation(list(itertools.combinations(amounts, cases_left)), axis=1)
        assert len(shown) == 300
        assert stats.ks_2samp(shown, every).statistic < 0.08


# cost_curve


def test_cost_curve_draws_each_banker_of_a_design_with_its_ranges():
    design = deal.design(BOARD, least_rounds=3, step=0.2, games=100, seed=1, extrapolate=True)
    ax = drawn(plot.cost_curve, design)
    assert words(ax) == ("What a longer show costs", "Mean number of rounds", "Mean payout")
    series = {"cheapest found for each length": design.curve.sort_values("mean_rounds")}
    for row, name in enumerate(["designed banker", "classic banker", "US banker"]):
        series[name] = design.report[row : row + 1]
    assert list(legend(ax)) == list(series) and len(design.curve) > 2
    assert len({stroke(each) for each in legend(ax).values()}) == len(series)
    for name, rows in series.items():
        assert_allclose(lines(ax, name)[0].get_xydata(), rows[["mean_rounds", "winnings"]])
    rows = pd.concat(series.values())
    for kind in "winnings", "fit":
        ends = rows[["mean_rounds", f"{kind}_low", f"{kind}_high"]]
        assert set(ranges(ax, kind)) == set(ends.itertuples(index=False, name=None))
    hollow = [y for line in ax.lines if line.get_gid() == "guess" for y in line.get_ydata()]
    assert hollow and hollow == list(rows["winnings"][rows["outside"] > 0.25])
    assert "few real people" in caption(ax) and "a guess" in caption(ax)
    assert_true_ticks(ax.yaxis, "£")


# Awkward input


@pytest.mark.parametrize(
    "rules", [deal.Rules([0, 0, 0], [1, 1]), deal.Rules([0, 0.01, 1e15], [1, 1], currency="£")]
)
def test_odd_boards_and_tiny_runs_still_draw(rules):
    runs = deal.simulate(rules, games=2, seed=1)
    for chart in plot.offer_curves, plot.winnings, plot.deal_rates, plot.convergence:
        assert drawn(chart, runs).has_data()


def test_dollar_signs_on_ticks_are_not_taken_for_mathematics():
    assert_true_ticks(drawn(plot.offer_curves, deal.simulate(games=50, seed=1)).yaxis, r"\$")

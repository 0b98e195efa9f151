"""Reads back what each War chart draws, and works it out afresh from the games themselves."""

import io
import itertools
from collections import Counter

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from pytest import approx
from scipy.stats import binomtest

from ddlab import plot, war

GAMES = 2_001  # No percentile then falls between two games.
SEAT = war.Rules(pickup="seat", max_rounds=1_500)  # Some games cycle, and some are capped.


@pytest.fixture(scope="module")
def one_pass():
    return war.simulate(games=GAMES, seed=1)


@pytest.fixture(scope="module")
def full():
    return war.simulate_full(SEAT, games=GAMES, seed=1)


def drawn(chart, *arguments, **options):
    return chart(*arguments, ax=Figure().add_subplot(), **options)


def legend(ax):
    """Each entry's text, with the one thing on the chart that has that label and colour."""

    def colour(thing):
        if hasattr(thing, "get_color"):
            return to_hex(thing.get_color())
        return to_hex(getattr(thing, "patches", [thing])[0].get_facecolor())

    box, entries = ax.get_legend(), {}
    for text, key in zip(box.get_texts(), box.legend_handles, strict=True):
        (thing,) = [each for each in (*ax.lines, *ax.containers) if colour(each) == colour(key)]
        assert thing.get_label() == text.get_text()
        entries[text.get_text()] = thing
    return entries


def bars(patches):
    return {round(bar.get_center()[0], 9): bar.get_height() for bar in patches if bar.get_height()}


def shares(values, total):
    return approx({value: count / total for value, count in Counter(values).items()})


def ended(runs):
    return runs.games[~runs.games["outcome"].isin(["cycle", "capped"])]


def unfinished(runs):
    counts = Counter(runs.games["outcome"])
    return (
        f"{100 * counts['cycle'] / GAMES:.3g}% cycle, {100 * counts['capped'] / GAMES:.3g}% capped"
    )


def percentile(values, percent):
    return int(np.percentile(values, percent, method="inverted_cdf"))


def in_view(limits, values):
    return min(limits) <= min(values) and max(values) <= max(limits)


def test_points(one_pass):
    ax, games = drawn(plot.points, one_pass), one_pass.games
    entries, points = legend(ax), games["points_one"]
    for name, rows in ("two wins", points < 26), ("draw", points == 26), ("one wins", points > 26):
        assert bars(entries.pop(f"{name}: {rows.mean():.1%}")) == shares(points[rows], GAMES)
    scores, chances = map(np.asarray, entries.pop("exact chance").get_data())
    assert not entries and list(scores) == list(range(53)) and in_view(ax.get_xlim(), scores)
    assert chances[26] == approx(0.138024, abs=1e-6) and chances == approx(chances[::-1])
    assert chances == approx([float(chance) for chance in war.exact_points()])
    assert ax.get_title() == "Player one's points in 2,001 games of War"
    assert (ax.get_xlabel(), ax.get_ylabel()) == (
        "Player one's points, out of 52",
        "Share of games",
    )
    assert ax.yaxis.get_major_formatter()(0.25) == "25%"
    assert not drawn(plot.points, one_pass, exact=False).lines


def test_wars(one_pass, full):
    for runs, wars, of in (
        (one_pass, one_pass.games["wars"], "games"),
        (full, ended(full)["wars"], "the games that ended"),
    ):
        ax = drawn(plot.wars, runs)
        assert bars(ax.patches) == shares(wars, len(wars))
        ((text, line),) = legend(ax).items()
        assert text == f"mean {wars.mean():.2f}" and line.get_xdata() == approx([wars.mean()] * 2)
        assert in_view(ax.get_xlim(), [0, percentile(wars, 99.9)])
        assert ax.get_title() == "Wars per game, in 2,001 games"
        assert (ax.get_xlabel(), ax.get_ylabel()) == ("Wars in the game", f"Share of {of}")
        assert ax.yaxis.get_major_formatter()(0.25) == "25%"


def one_pass_leads(deck):
    leads, pot = [0], 0
    for one, two in zip(deck[::2], deck[1::2], strict=True):
        pot += 2
        leads.append(leads[-1] + pot * np.sign(one.rank - two.rank))
        pot = pot if one.rank == two.rank else 0
    return leads


@pytest.mark.parametrize("samples", [3, 9])
def test_the_lead_in_one_pass_games(one_pass, samples):
    ax = drawn(plot.lead, one_pass, samples=samples)
    *lines, level = ax.lines
    assert len(lines) == samples and list(level.get_ydata()) == [0, 0]
    for row, line in enumerate(lines):
        leads = one_pass_leads(war.Deck.shuffled(1, number=row))
        assert line.get_xydata().tolist() == [[play, lead] for play, lead in enumerate(leads)]
        assert leads[-1] == 2 * one_pass.games["points_one"][row] - 52
        assert in_view(ax.get_ylim(), leads)
    if samples == 3:
        assert legend(ax) == {f"game {row}": line for row, line in enumerate(lines)}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Play", "One's points less two's")


def test_the_lead_in_a_full_game_worked_by_hand():
    # One wins 9 to 3. The fives tie. Two wins that war, 8 to 4, and then loses 14 to 5.
    rules = war.Rules(face_down=1, pickup="seat", max_rounds=3)
    ax = drawn(plot.lead, war.FullGame.from_hands([9, 5, 2, 4, 14], [3, 5, 7, 8], rules).finish())
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [1, 3], [2, 3], [3, -3], [4, -1]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Battle", "One's cards less two's")


def test_the_lead_in_simulated_full_games_ends_with_the_winner():
    runs = war.simulate_full(games=4, seed=1)
    *lines, _ = drawn(plot.lead, runs, samples=5).lines
    for line, game in zip(lines, runs.games.itertuples(), strict=True):
        battles, lead = line.get_xydata()[-1]
        assert battles == game.battles and (lead > 0) == (game.outcome == "one")


@pytest.mark.parametrize("unit", ["rounds", "battles", "plays"])
def test_lengths(full, unit):
    ax, lengths = drawn(plot.lengths, full, unit=unit), ended(full)[unit]
    edges = [bar.get_x() for bar in ax.patches] + [2 * ax.patches[-1].get_x()]
    assert [bar.get_width() for bar in ax.patches] == edges[:-1] and list(ax.get_xticks()) == edges
    assert in_view(edges, lengths) and in_view(ax.get_xlim(), lengths)
    shares = [lengths.between(a, b, "left").mean() for a, b in itertools.pairwise(edges)]
    assert [bar.get_height() for bar in ax.patches] == approx(shares) and sum(shares) == approx(1)
    assert ax.texts[np.argmax(shares)].get_text() == f"{max(shares):.0%}"
    median, mean = percentile(lengths, 50), lengths.mean()
    assert {text: line.get_xdata()[0] for text, line in legend(ax).items()} == approx(
        {f"median {median:,}": median, f"mean {mean:,.1f}": mean}
    )
    assert ax.get_title() == f"Length of 2,001 games of full War\nNot shown: {unfinished(full)}"
    assert (ax.get_xscale(), ax.get_xlabel()) == ("log", f"{unit.title()} (log scale)")
    assert ax.yaxis.get_major_formatter()(0.25) == "25%"


def test_aces(full):
    ax, games = drawn(plot.aces, full), ended(full)
    line, _, (error_bars,) = ax.containers[0]
    ticks = ax.get_xticklabels()
    marks = zip(line.get_xydata(), error_bars.get_segments(), ax.texts, ticks, strict=True)
    for aces, (point, bar, note, tick) in zip(range(5), marks, strict=True):
        won = games[games["aces_one"] == aces]["outcome"] == "one"
        low, high = binomtest(won.sum(), len(won)).proportion_ci(method="wilson")
        assert point == approx([aces, won.mean()])
        assert bar.ravel() == approx([aces, low, aces, high]) and in_view(ax.get_ylim(), bar[:, 1])
        assert note.get_text() == f"{won.mean():.1%}" and note.xy == approx((aces, high))
        assert (tick.get_position()[0], tick.get_text()) == (aces, f"{aces}\n({len(won):,})")
    assert list(ax.lines[0].get_ydata()) == [0.5, 0.5]
    assert ax.get_ylabel() == "Player one wins" and ax.yaxis.get_major_formatter()(0.25) == "25%"


def test_variants(full):
    usual = war.simulate_full(games=GAMES, seed=1)
    ax = drawn(plot.variants, {"seat": full, "usual": usual})
    rows = {tick.get_text(): tick.get_position()[1] for tick in ax.get_yticklabels()}
    assert len(rows) == len(ax.texts) == 2 and ax.get_xscale() == "log"
    for name, runs in (f"seat\n{unfinished(full)}", full), ("usual", usual):
        low, left, median, right, high = (
            percentile(ended(runs)["rounds"], percent) for percent in (5, 25, 50, 75, 95)
        )
        thin, thick, dot = (line for line in ax.lines if set(line.get_ydata()) == {rows[name]})
        assert list(thin.get_xdata()) == [low, high] and list(thick.get_xdata()) == [left, right]
        assert thin.get_linewidth() < thick.get_linewidth() and list(dot.get_xdata()) == [median]
        assert (f"{median:,}", (median, rows[name])) in [(t.get_text(), t.xy) for t in ax.texts]


def checked(orders):
    """The chart of a shuffle that gives these orders in turn."""
    turns = itertools.cycle(orders)

    def shuffle(cards):
        return list(next(turns))

    return drawn(plot.shuffle_check, war.check_shuffle(shuffle, cards=3, trials=600))


def test_a_biased_shuffle_worked_by_hand():
    # Card 1 always comes first: three times its fair share. The others share the other places.
    ax = checked([(1, 0, 2), (1, 2, 0)])
    (image,) = ax.images
    assert image.get_array().tolist() == [[-1, 2, -1], [0.5, -1, 0.5], [0.5, -1, 0.5]]
    assert image.get_clim() == (-1, 1) and image.colorbar.extend == "max"
    assert image.colorbar.ax.yaxis.get_major_formatter()(0.5) == "50%"
    # 200 × (4 × 1 + 4 + 4 × 0.25) × 2 / 3
    assert ax.get_title().startswith("shuffle: biased\nχ² = 1,200; a fair shuffle gives about 4")
    assert ax.get_xlabel().startswith("Card") and ax.get_ylabel() == "Place after"


def test_a_fair_shuffle_and_a_mere_cut_are_both_pale_and_told_apart():
    fair = checked(list(itertools.permutations(range(3))))
    cut = checked([(0, 1, 2), (1, 2, 0), (2, 0, 1)])
    for (image,) in fair.images, cut.images:
        assert not image.get_array().any() and image.get_clim() == (-0.3, 0.3)
    figures = "χ² = 0; a fair shuffle gives about 4"
    assert fair.get_title() == f"shuffle: no sign of bias\n{figures}"
    assert cut.get_title() == f"shuffle: biased\n{figures}\nThe order of cards 0, 1 and 2 is biased"


@pytest.mark.parametrize("name", ["$x^$", "a $\\nope$ b", "$5 or $10", "a\rb", "a\t$_$\nb"])
def test_a_name_is_drawn_as_plain_text_on_one_line(name, full):
    def shuffle(cards):
        return cards

    shuffle.__name__, shown = name, " ".join(name.split())
    check = war.check_shuffle(shuffle, cards=3, trials=30)
    heat_map, variants = drawn(plot.shuffle_check, check), drawn(plot.variants, {name: full})
    for ax, text in (heat_map, heat_map.title), (variants, variants.get_yticklabels()[0]):
        ax.figure.savefig(io.BytesIO())
        assert text.get_text().startswith(shown) and not text.get_parse_math()
    assert repr(check).startswith(f"{shown}: biased")


def test_repeating_decks_does_not_shorten_the_bars_by_aces():
    decks = [war.Deck.shuffled(seed) for seed in range(20)]
    once, often = (
        drawn(plot.aces, war.simulate_full(SEAT, decks=decks, games=games)).containers[0][2][0]
        for games in (20, 2_000)
    )
    assert np.array(often.get_segments()) == approx(np.array(once.get_segments()))


@pytest.mark.parametrize(("games", "fewest"), [(GAMES, 10), (30, 1)])
def test_weight(games, fewest):
    runs = war.simulate_full(SEAT, games=games, seed=1)
    ax, table = drawn(plot.weight, runs), ended(runs)
    groups = (table["outcome"] == "one").groupby(table["weight_one"])
    shown = [(weight, won) for weight, won in groups if len(won) >= fewest]
    marks = zip(ax.lines[1].get_xydata(), ax.collections[0].get_segments(), strict=True)
    for (weight, won), (point, bar) in zip(shown, marks, strict=True):
        low, high = binomtest(won.sum(), len(won)).proportion_ci(method="wilson")
        assert point == approx([weight, won.mean()])
        assert bar.ravel() == approx([weight, low, weight, high])
    hidden = len(table) - sum(len(won) for _, won in shown)
    assert (f"Not shown: {hidden} games" in ax.texts[0].get_text()) == (hidden > 0) == (fewest > 1)


@pytest.mark.parametrize("pack", [war.Pack(ranks=2, suits=2), war.Pack(jokers=2)], ids=str)
def test_points_with_another_pack(pack):
    runs, half = war.simulate(games=GAMES, seed=1, pack=pack), len(pack) // 2
    ax, scores = drawn(plot.points, runs), runs.games["points_one"]
    for part, container in zip(
        (scores < half, scores == half, scores > half), ax.containers, strict=True
    ):
        assert bars(container) == shares(scores[part], GAMES)
    assert list(ax.lines[0].get_ydata()) == approx(list(war.exact_points(pack=pack).astype(float)))
    assert half in ax.get_xticks() and ax.get_xlim() == (-1, len(pack) + 1)
    assert f"{len(pack)} cards" in ax.get_title() and ax.get_xlabel().endswith(f"of {len(pack)}")


def test_a_pack_too_large_for_exact_chances_says_so():
    ax = drawn(plot.points, war.simulate(games=10, seed=1, pack=war.Pack(suits=12)))
    assert not ax.lines and "only for up to 104 cards" in ax.texts[0].get_text()


def test_pickups_draws_the_table_and_says_where_games_had_no_winner():
    rules = war.Rules(max_rounds=1_000)
    table = war.compare_pickups(rules, one="low", two=["random", "high"], games=200, seed=1)
    ax = plot.pickups(table, ax=Figure().add_subplot())
    for row, (dots, _, (bars,)) in zip(table.itertuples(), ax.containers, strict=True):
        assert dots.get_xydata().tolist() == [[row.one_share, row.Index]]
        assert bars.get_segments()[0][:, 0] == pytest.approx([row.low, row.high])
    left_out = table[["draw", "cycle", "capped"]].sum(axis="columns")[1]
    assert ax.texts[-1].get_text() == f" {left_out / 2:g}% had no winner"
    key = [text.get_text() for text in ax.get_legend().get_texts()]
    assert key == ["in random order", "highest first"]

"""The lab shows only what its controls say."""

import asyncio
import re
import sys
import threading

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import ddlab
from ddlab import deal, war
from ddlab._core import kernels
from ddlab._run import progress
from ddlab._widgets.common.frame import Frame
from ddlab._widgets.lab import run as lab_run
from ddlab._widgets.lab.deal_study import DealStudy
from tests.support.games import TINY
from tests.support.lab import assert_the_code_gives, in_a_notebook, results, shown_code, until
from tests.support.screens import live_widgets

SHARE = 0.8


class Gate:
    """A banker who waits at one of his offers until he is let through."""

    def __init__(self, at):
        self.calls, self.at = 0, at
        self.reached, self.open = threading.Event(), threading.Event()

    def __call__(self, view):
        self.calls += 1
        if self.calls == self.at:
            self.reached.set()
            self.open.wait(60)
        return view.mean / 2


@in_a_notebook
async def test_results_carry_their_settings_and_code_that_does_the_same(lab):
    before = live_widgets()
    screen = lab(TINY, bankers={"=<b>$1 $2": lambda view: 0.8 * view.mean})
    screen.click("Wary", "Classic")
    screen.set("Seed", "5")
    table = await results(screen)
    assert set(table["banker"]) == {"US show", "Wary", "'=<b>$1 $2"} and "<b>" not in screen.markup
    assert list(table)[:-3] == list(deal.compare(TINY, games=2))
    assert table[["games", "seed", "partial"]].iloc[0].tolist() == [1_000, 5, False]
    assert f"your board of {len(TINY.amounts)} cases" in table["settings"][0]
    assert f"{table['settings'][0]}: 1,000 games for each pair, seed 5." in screen.text
    assert screen.markup.count("<img") == 2 and not plt.get_fignums()
    assert_the_code_gives(table, screen)
    screen.board.close()
    assert live_widgets() == before


@in_a_notebook
async def test_the_fitted_audiences_come_first_and_the_invented_one_says_what_it_is(lab):
    screen = lab(TINY)
    screen.click("Classic", "Invented mix")
    table = await results(screen)
    assert table["player"].tolist() == ["US contestants", "UK contestants", "Invented mix"]
    players = [deal.players.us, deal.players.uk, deal.players.mixed()]
    seed, games = int(table["seed"][0]), int(table["games"][0])
    expected = deal.compare(TINY, bankers=deal.bankers.us, players=players, games=games, seed=seed)
    assert table["winnings"].tolist() == pytest.approx(expected["winnings"].tolist(), rel=1e-12)
    assert_the_code_gives(table, screen)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda screen: screen.click("Full War"), "Playing the first games"),
        (lambda screen: screen.click("Full War", "Cancel"), "Stopping"),
        (lambda screen: screen.set("Seed", "x"), "The seed must be a whole number"),
    ],
)
@in_a_notebook
async def test_old_results_go_at_any_change(lab, change, words):
    screen = lab()
    screen.click("War")
    await results(screen)
    screen.click("Watch the closest game")
    late_click = screen.find("Download CSV").click
    change(screen)
    assert words in screen.text and screen.game is None
    assert not re.search("<img|<table|<pre", screen.markup) and not screen.has("Download CSV")
    late_click()
    assert "There are no results for these settings yet." in screen.text


@in_a_notebook
async def test_the_code_agrees_after_the_users_variables_change(lab, monkeypatch):
    def mine(view):
        return SHARE * view.mean

    def keen(view, offer):
        return offer > SHARE * view.mean - 1

    mix = deal.players.mixed([keen, deal.players.never])
    screen = lab(TINY, bankers={"Classic": mine}, players={"keen": keen, "mix": mix})
    table = await results(screen)
    assert set(table["banker"]) == {"Classic", "US show", "Classic (yours)"}
    monkeypatch.setitem(globals(), "SHARE", 0.3)
    lab(TINY, bankers={"Classic": mine}).board.close()
    assert_the_code_gives(table, screen)
    screen.click("Run")
    pd.testing.assert_frame_equal(await results(screen), table)


@in_a_notebook
async def test_strategies_that_share_notes_are_not_copied_apart(lab):
    notes = {"offer": 0}

    def banker(view):
        notes["offer"] = view.mean
        return view.mean

    screen = lab(TINY, bankers=[banker], players={"reader": lambda _, o: o == notes["offer"]})
    screen.click("Classic", "US show", "US contestants", "UK contestants")
    assert (await results(screen))["deal_rate"].tolist() == [1]
    assert "Another run may give other numbers, because “banker”" in screen.text


@pytest.mark.parametrize(
    ("games_before", "games"),
    [(1_200, 500), (2_700, 1_000)],
    ids=["in the table", "in the chart of offers"],
)
@in_a_notebook
async def test_cancel_stops_a_slow_banker_within_the_game(lab, games_before, games):
    offers = TINY.rounds - 1
    banker = Gate(games_before * offers + 1)
    screen = lab(TINY, bankers={"slow": banker})
    await until(banker.reached.is_set)
    screen.click("Cancel")
    assert screen.has("Run") and "Stopping…" in screen.text
    banker.open.set()
    table = await results(screen)
    assert banker.calls == (games_before + 1) * offers
    assert table["games"].tolist() == [games] * 6
    assert set(table["partial"]) == {games < 1_000} == {"partial" in screen.text}
    assert_the_code_gives(table, screen)


@in_a_notebook
async def test_cancel_in_the_last_bankers_offers_drops_that_chart_and_its_code(lab):
    banker = Gate(2_700 * (TINY.rounds - 1))
    screen = lab(TINY, bankers={"slow": banker})
    screen.click("Classic", "US show")
    await until(lambda: banker.reached.is_set() and "Drawing the charts" in screen.text)
    screen.click("Cancel")
    banker.open.set()
    assert not (await results(screen))["partial"].any()
    assert screen.markup.count("<img") == 1 and "simulate" not in shown_code(screen)[-1]


@in_a_notebook
async def test_cancel_among_many_pairs_keeps_each_rows_own_games_and_says_so(lab):
    banker = Gate(1_700 * (TINY.rounds - 1))  # In the second batch of the last two pairs.
    others = {f"{n}%": deal.bankers.shares([n / 100]) for n in range(23)}
    screen = lab(TINY, bankers={**others, "slow": banker})
    await until(banker.reached.is_set)
    screen.click("Cancel")
    banker.open.set()
    assert (await results(screen))["games"].value_counts().to_dict() == {1_000: 50, 500: 2}
    assert "Only 50 pairs played all these games." in screen.text


@in_a_notebook
async def test_a_name_that_looks_like_code_stays_a_name(lab):
    name = 'x\': 1/0, """\n\\ {games} #'
    screen = lab(TINY, bankers={name: deal.bankers.fair})
    table = await results(screen)
    assert name in set(table["banker"])
    assert_the_code_gives(table, screen)


@in_a_notebook
async def test_a_new_run_waits_for_the_one_that_it_replaces(lab):
    banker = Gate(1)
    screen = lab(TINY, bankers={"slow": banker})
    screen.click("Classic", "US show")
    await until(banker.reached.is_set)
    screen.set("Seed", "2")
    await asyncio.sleep(0.2)
    assert banker.calls == 1
    banker.open.set()
    assert set((await results(screen))["seed"]) == {2}


@in_a_notebook
async def test_progress_asks_for_no_reply_that_could_hide_the_stop_button(lab, monkeypatch):
    @progress.showing("", True)
    def run(*_):
        progress.report(0.5)
        halfway.wait(60)

    halfway, repaints = threading.Event(), []
    monkeypatch.setattr(DealStudy, "run", run)
    screen = lab()
    monkeypatch.setattr(Frame, "repainted", lambda frame: repaints.append(frame))
    await until(lambda: "50%" in screen.text)
    halfway.set()
    assert not repaints
    await until(lambda: repaints)  # The end of the run may move the focus.


@in_a_notebook
async def test_an_endless_loop_is_stopped_and_jams_nothing(lab, monkeypatch):
    def endless(view):
        threads.append(threading.current_thread())
        while True:
            pass

    threads = []
    monkeypatch.setattr(lab_run, "_PATIENCE_SECONDS", 0.2)
    screen = lab(TINY, bankers=[endless])
    await until(lambda: threads)
    screen.click("Cancel")
    await until(lambda: "endless loop" in screen.text and not threads[0].is_alive())
    screen.click("Run")
    await until(lambda: threads[1:])
    screen.click("endless")
    assert set((await results(screen))["banker"]) == {"Classic", "US show"}
    await until(lambda: not threads[1].is_alive())
    assert "endless loop" not in screen.text


@in_a_notebook
async def test_a_banker_that_cannot_be_stopped_is_reported_and_jams_nothing(lab, monkeypatch):
    monkeypatch.setattr(lab_run, "_PATIENCE_SECONDS", 0.05)
    banker = Gate(1)
    screen = lab(TINY, bankers={"asleep": banker})
    await until(banker.reached.is_set)
    screen.click("asleep")
    assert len(await results(screen)) == 4 and "restart the kernel" in screen.text
    banker.open.set()


@in_a_notebook
async def test_a_bankers_prints_are_cut_short_and_other_cells_still_print(lab, capsys):
    def chatty(view):
        print("<b>thinking")
        print("hard", file=sys.stderr)
        return gate(view)

    gate, stdout = Gate(1), sys.stdout
    screen = lab(TINY, bankers=[chatty])
    await until(gate.reached.is_set)
    capsys.readouterr()
    print("another cell")
    gate.open.set()
    await results(screen)
    assert shown_code(screen)[0] == ("<b>thinking\nhard\n" * 200)[:2_000]
    assert capsys.readouterr() == ("another cell\n", "") and sys.stdout is stdout


@in_a_notebook
async def test_the_wider_range_is_shown_and_explained_only_for_fitted_players(lab):
    screen = lab()
    screen.click("UK contestants", "Never deals")
    row = (await results(screen)).iloc[0]
    assert f"${row.fit_low:,.0f} to ${row.fit_high:,.0f} {row.outside:.0%}" in screen.text
    assert "more games cannot narrow it" in screen.text and "nan" not in screen.text
    screen.click("US contestants")
    await results(screen)
    assert "Could be" not in screen.text


@in_a_notebook
async def test_the_lab_works_without_threads(lab, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    screen = lab()
    table = await results(screen)
    assert set(table["games"]) == {1_000} and not table["partial"].any()
    assert_the_code_gives(table, screen)


@in_a_notebook
async def test_errors_are_shown(lab):
    screen = lab(bankers=[lambda view: -1])
    await until(lambda: screen.has("Run"))
    assert "returned -1" in screen.text
    screen.click("US contestants", "UK contestants")
    await until(lambda: screen.has("Run"))
    assert "Choose at least one banker and one player" in screen.text


@in_a_notebook
async def test_notable_games_are_named_and_can_be_played_again(lab, monkeypatch):
    screen = lab()
    screen.click("War")
    assert_the_code_gives(await results(screen), screen, "estimate")
    screen.click("Watch the closest game", "Finish")
    assert screen.game.outcome == "draw"
    screen.click("Full War")
    screen.set("One picks up", "winner's first")
    screen.set("Two picks up", "winner's first")
    assert_the_code_gives(await results(screen), screen, "estimate")
    rounds = war.simulate_full(war.Rules(pickup="winner"), seed=1).games["rounds"]
    assert f"{rounds.max():,} rounds: game {rounds.idxmax()} of seed 1" in screen.text
    screen.click("Watch the longest game", "Skip to the end")
    opened = []
    monkeypatch.setattr(ddlab, "play", opened.append)
    exec(shown_code(screen)[0], {})
    assert screen.game.rounds == opened[0].finish().rounds == rounds.max()


@in_a_notebook
async def test_full_war_says_how_many_games_its_lengths_rest_on(lab):
    screen = lab()
    screen.click("Full War")
    screen.set("Games", 1_000)
    screen.set("One picks up", "one's first")
    screen.set("Two picks up", "one's first")
    table = (await results(screen)).set_index("quantity")
    outcomes = war.simulate_full(war.Rules(pickup="seat"), games=1_000, seed=1).games
    ended = outcomes["outcome"].isin(["one", "two", "draw"]).sum()
    assert table["games_counted"][["cycle", "rounds"]].tolist() == [1_000, ended]
    assert f"Only {ended} of the 1,000 games ended." in screen.text
    assert table["settings"]["rounds"] == "Full War, pick up one's first"


def test_the_lab_refuses_what_is_not_a_strategy():
    with pytest.raises(ddlab.DdlabError, match="must be a function"):
        ddlab.lab(deal.Rules.standard(), bankers={"mine": 3})


def test_from_lab_says_what_is_gone(lab):
    with pytest.raises(ddlab.DdlabError, match=r"Run the cell with ddlab\.lab"):
        ddlab.from_lab("nobody")
    lab(bankers={"fair one": deal.bankers.fair})
    with pytest.warns(UserWarning, match="Version 99 of 'fair one' is gone"):
        assert ddlab.from_lab("fair one", 99) is deal.bankers.fair


@in_a_notebook
async def test_the_lab_says_that_it_is_compiling_until_games_are_played(lab, monkeypatch):
    @progress.showing("", True)
    def run(*_):
        kernels.kernel(eval("lambda: 1"))()  # It has no file, so it is never cached.
        compiled.wait(60)
        progress.report(0.5)
        halfway.wait(60)

    compiled, halfway = threading.Event(), threading.Event()
    monkeypatch.setattr(DealStudy, "run", run)
    screen = lab()
    await until(lambda: "Compiling" in screen.text)
    compiled.set()
    await until(lambda: "50%" in screen.text)
    assert "Compiling" not in screen.text
    halfway.set()


@in_a_notebook
async def test_the_lab_says_why_it_is_slow_without_numba(lab, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    screen = lab(TINY)
    await results(screen)
    assert "Numba" not in screen.text
    monkeypatch.setattr(kernels, "_compiled", lambda function: function)
    screen.set("Seed", "2")
    await results(screen)
    assert "slow because Numba" in screen.text

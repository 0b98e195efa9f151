import asyncio
import io
import sys

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import ddlab
from ddlab import deal, war
from ddlab._widgets.lab import screen as lab_screen
from ddlab._widgets.war import board as war_board
from tests.support.games import TINY
from tests.support.screens import live_widgets


def in_a_notebook(test):
    """Runs the test with an event loop, as a kernel has."""

    def run(show, monkeypatch):
        monkeypatch.setattr(lab_screen, "_SETTLE_SECONDS", 0)
        monkeypatch.setitem(war_board._SPEEDS, "Fast", war_board._Speed(0, 1))
        asyncio.run(asyncio.wait_for(test(show, monkeypatch), 300))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0)


def test_one_pass_by_clicks(show):
    deck = war.Deck(sorted(range(52), key=lambda card: card % 13 if card % 13 < 1 else 99))
    screen = show(game := war.Game(deck))
    screen.click("Next play", "Next play")
    assert "War! 4 cards stay in the pot" in screen.text and screen.markup.count("two of ") == 4
    screen.click("Next play")
    assert "Player two wins the war and takes 6 cards." in screen.text
    screen.click("Finish")
    assert game.outcome and f"{max(game.points)} to {min(game.points)}" in screen.text
    assert (
        screen.markup.count("<tr") == 27
        and war.Deck.parse(screen.download("Download the deck")) == deck
    )
    screen.click("Watch again")
    assert (screen.game.deck, screen.game.plays) == (deck, 0)


def test_decks_are_uploaded_on_the_board_and_the_start_screen(show):
    deck = war.Deck.shuffled(9)
    screen = show(game := war.Game())
    screen.upload("deck.txt", b"KH QH")
    assert "missing" in screen.text and screen.game is game
    screen.upload("deck.txt", str(deck).encode("utf-16"))
    screen.click("Start")
    start = show()
    start.upload("deck.txt", str(deck).encode())
    start.click("Start")
    assert screen.game.deck == start.game.deck == deck


def test_full_war_shows_face_down_cards_and_explains_a_cycle(show):
    screen = show(war.FullGame.from_hands([5, 2, 2, 9, 7], [5, 3, 3, 4, 7], war.Rules(face_down=2)))
    screen.click("Next battle", "Next battle")
    assert screen.markup.count("a face-down card") == 4
    assert "Player one 9 cards" in screen.text and "Player two 1 card " in screen.text
    screen = show(war.FullGame.from_hands([3, 2], [2, 3], war.Rules(pickup="seat")))
    screen.click("Skip to the end")
    assert f"the same {screen.game.period} rounds will repeat for ever" in screen.text


def test_the_start_screen_sets_full_wars_rules(show):
    screen = show()
    screen.click("Full War")
    screen.set("Pick up", "highest first")
    screen.set("Face down", "1")
    screen.set("Reshuffle won cards", True)
    screen.click("Start")
    assert screen.game.rules == war.Rules(face_down=1, pickup="high", reshuffle=True)


@in_a_notebook
async def test_auto_play_pauses_and_goes_on(show, monkeypatch):
    screen = show(game := war.Game(seed=1))
    screen.set("Speed", "Fast")
    screen.click("Auto-play")
    await until(lambda: game.plays == 3)
    screen.click("Pause")
    for _ in range(20):
        await asyncio.sleep(0)
    assert game.plays == 3
    screen.click("Auto-play")
    await until(lambda: game.outcome)
    assert screen.has("New game")


def shown_table(screen):
    return pd.read_csv(io.BytesIO(screen.download("Download CSV").encode()), encoding="utf-8-sig")


def run_shown_code(screen, **variables):
    *lines, last = screen.board._frame.screen._findings.code.split("\n")
    exec("\n".join(lines), variables)
    plt.close("all")
    return eval(last, variables)


@in_a_notebook
async def test_the_lab_compares_own_bankers_and_shows_code_that_does_the_same(show, monkeypatch):
    def mine(view):
        return 0.8 * view.mean

    monkeypatch.setattr(sys.modules["__main__"], "mine", mine, raising=False)
    before = live_widgets()
    screen = show(TINY, bankers={"=<b>$1 $2": mine}, using=ddlab.lab)
    screen.click("Wary", "Classic")
    screen.set("Seed", "5")
    await until(lambda: screen.has("Run"))
    table = shown_table(screen)
    assert set(table["banker"]) == {"US show", "Wary", "'=<b>$1 $2"} and "<b>" not in screen.markup
    assert table["winnings"].tolist() == pytest.approx(
        run_shown_code(screen, mine=mine)["winnings"].tolist()
    )
    assert "seed=5" in screen.text and screen.markup.count("<img") == 2 and not plt.get_fignums()
    screen.click("Mixed audience", "Wants 70%")
    assert "Choose at least one banker and one player" in screen.text
    screen.board.close()
    assert live_widgets() == before


@in_a_notebook
async def test_cancel_keeps_what_is_finished(show, monkeypatch):
    screen = show(using=ddlab.lab)
    screen.set("Games", 10_000_000)
    await until(lambda: screen.board._frame.screen._done > 0)
    assert "<progress" in screen.markup
    screen.click("Cancel")
    await until(lambda: screen.has("Run"))
    assert "partial" in screen.text and 0 < shown_table(screen)["games"][0] < 10_000_000


@in_a_notebook
async def test_the_lab_shows_a_strategys_error(show, monkeypatch):
    screen = show(bankers=[lambda view: -1], using=ddlab.lab)
    await until(lambda: screen.has("Run"))
    assert "returned -1" in screen.text


@in_a_notebook
async def test_the_lab_opens_notable_wars_on_the_board(show, monkeypatch):
    screen = show(using=ddlab.lab)
    screen.click("War")
    await until(lambda: screen.has("Watch the closest game"))
    assert shown_table(screen)["estimate"].tolist() == pytest.approx(
        run_shown_code(screen)["estimate"].tolist()
    )
    screen.click("Watch the closest game", "Finish")
    assert screen.game.outcome == "draw"
    screen.click("Full War")
    screen.set("Pick up", "winner's first")
    await until(lambda: screen.has("Watch the longest game"))
    assert shown_table(screen)["estimate"].tolist() == pytest.approx(
        run_shown_code(screen)["estimate"].tolist()
    )
    screen.click("Watch the longest game", "Skip to the end")
    assert (
        screen.game.rounds
        == war.simulate_full(war.Rules(pickup="winner"), seed=1).games["rounds"].max()
    )


def test_the_lab_refuses_what_is_not_a_strategy():
    with pytest.raises(ddlab.DdlabError, match="must be a function"):
        ddlab.lab(deal.Rules.standard(), bankers={"mine": 3})

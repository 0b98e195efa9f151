"""The lab's packs, and its pick-ups by player and head to head."""

import itertools

import pytest

from ddlab import war
from ddlab._widgets.common.choices import WarRuleControls
from tests.support.lab import assert_the_code_gives, in_a_notebook, results, shown_code, until

COUNTS = ["one_wins", "two_wins", "draw", "cycle", "capped"]
PIQUET = war.Pack(ranks=8)


@in_a_notebook
async def test_one_pass_war_plays_the_chosen_pack(lab):
    screen = lab()
    screen.click("War")
    screen.set("Pack", "32 cards, seven up")
    table = await results(screen)
    expected = war.simulate(seed=1, pack=PIQUET).summary()["estimate"]
    assert table["estimate"].tolist() == pytest.approx(expected.tolist())
    assert "32 cards" in table["settings"][0]
    assert_the_code_gives(table, screen, "estimate")
    screen.click("Watch the closest game", "Finish")
    assert "16 to 16" in screen.text and screen.game.outcome == "draw"


@in_a_notebook
async def test_full_war_has_a_pack_a_pickup_for_each_and_the_chart_by_weight(lab):
    screen = lab()
    screen.click("Full War")
    screen.set("Games", 1_000)
    screen.set("Pack", "32 cards, seven up")
    screen.set("One picks up", "highest first")
    table = await results(screen)
    runs = war.simulate_full(war.Rules(pickup=("high", "random")), games=1_000, seed=1, pack=PIQUET)
    assert table["estimate"].tolist() == pytest.approx(runs.summary()["estimate"].tolist())
    assert "by weight" in screen.markup and "by aces" in screen.markup
    assert_the_code_gives(table, screen, "estimate")
    screen.click("Watch the longest game", "Skip to the end")
    assert screen.game.rounds == runs.games["rounds"].max()


@in_a_notebook
async def test_pickups_meet_on_the_same_deals(lab):
    screen = lab()
    screen.click("Pick-ups", "Cancel")
    screen.set("Games", 1_000)
    screen.set("Pack", "32 cards, seven up")
    screen.set("Face down", "2")
    table = await results(screen)
    pairs = itertools.product(["random", "high"], ["random", "winner", "high", "low"])
    for (two, one), row in zip(pairs, table.itertuples(), strict=True):
        rules = war.Rules(pickup=(one, two), face_down=2)
        outcomes = war.simulate_full(rules, games=1_000, seed=1, pack=PIQUET).games["outcome"]
        counts = [(outcomes == name.removesuffix("_wins")).sum() for name in COUNTS]
        assert [row.one, row.two, *(getattr(row, name) for name in COUNTS)] == [one, two, *counts]
        assert row.one_share == pytest.approx(counts[0] / (counts[0] + counts[1]))
    assert table["cycle"].any() and "It leaves out draws, cycles" in screen.text
    assert table["settings"][0] == "Pick-ups in full War, 32 cards, seven up, 2 face down"
    assert_the_code_gives(table, screen, "low")


@in_a_notebook
async def test_each_player_needs_a_pickup(lab):
    screen = lab()
    screen.click("Pick-ups")
    twos = [w for w in screen.widgets() if "dd-chosen" in w._dom_classes][-2:]
    for chip in twos:
        chip.click()
    await until(lambda: screen.has("Run"))
    assert "Choose at least one way of picking up for each player." in screen.text


@in_a_notebook
async def test_a_pair_that_nobody_wins_has_no_share(lab, monkeypatch):
    monkeypatch.setattr(WarRuleControls, "rules", lambda _: war.Rules(max_rounds=1))
    screen = lab()
    screen.click("Pick-ups")
    assert_the_code_gives(await results(screen), screen, "one_share")
    assert "lowest first highest first nobody won 0 0 0 0 10,000" in screen.text


@in_a_notebook
async def test_cancelled_pickups_have_code_that_gives_the_same_rows(lab):
    screen = lab()
    screen.click("Pick-ups")
    screen.set("Games", 10_000_000)
    await until(lambda: "<progress value" in screen.markup)
    screen.click("Cancel")
    table = await results(screen)
    assert table["partial"].all() and "Only 1 of the 8 pairs played these games." in screen.text
    assert "table.head(1)" in (code := shown_code(screen)[-1])
    assert f"games, seed = {table['games'][0]:_}, 1" in code and table["games"][0] < 10_000_000

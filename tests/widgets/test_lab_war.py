"""The lab's packs, and its pick-ups by player and head to head."""

import itertools

import pandas as pd
import pytest

from ddlab import war
from ddlab._run.tasks import Background, finish
from ddlab._widgets.lab import pickup_study
from tests.support.lab import assert_the_code_gives, in_a_notebook, results

COUNTS = ["one_wins", "two_wins", "draw", "cycle", "capped"]
PIQUET = war.Pack(ranks=8)


def study(pairs, games=200, **options):
    return pickup_study._head_to_head(pairs, war.Rules(**options), war.Pack(), games, 1)


def assert_its_code_agrees(findings):
    exec(findings.code, variables := {})
    pd.testing.assert_frame_equal(variables["same_as_the_lab"](), findings.table)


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
    assert "Choose at least one way of picking up for each player." in screen.text


def test_the_chart_draws_the_table_and_says_where_games_had_no_winner():
    findings = finish(study([("high", "random"), ("low", "high")], max_rounds=1_000), "", False)
    table, ax = findings.table, findings.charts[0].draw()
    for row, (dots, _, (bars,)) in zip(table.itertuples(), ax.containers, strict=True):
        assert dots.get_xydata().tolist() == [[row.one_share, row.Index]]
        assert bars.get_segments()[0][:, 0] == pytest.approx([row.low, row.high])
    left_out = table[["draw", "cycle", "capped"]].sum(axis="columns")[1]
    assert ax.texts[-1].get_text() == f" {left_out / 2:g}% had no winner"
    assert_its_code_agrees(findings)


def test_a_pair_that_nobody_wins_has_no_share():
    findings = finish(study([("low", "high")], max_rounds=5), "", False)
    assert findings.shown.iloc[0].tolist()[2:] == ["nobody won", "0", "0", "0", "0", "200"]
    assert findings.charts[0].draw().texts[0].get_text() == " 100% had no winner"
    assert_its_code_agrees(findings)


@pytest.mark.parametrize(("batches", "pairs", "games"), [(1, 1, 150), (2, 1, 200), (3, 1, 200)])
def test_cancel_keeps_only_pairs_that_played_the_same_deals(batches, pairs, games, monkeypatch):
    monkeypatch.setattr("ddlab.war._full.simulate._Table.batch_size", lambda table: 150)

    def cancelled_midway():
        task = study([("high", "high"), ("winner", "high"), ("high", "winner")])
        yield from itertools.islice(task, batches)
        run.stop()
        with pytest.raises(StopIteration) as end:
            task.throw(KeyboardInterrupt())
        return end.value.value

    run = Background(cancelled_midway())
    run.work(1)
    findings = run.outcome.result(60)
    assert findings.partial and findings.games == games
    assert findings.table[COUNTS].sum(axis="columns").tolist() == [games] * pairs
    assert_its_code_agrees(findings)

"""Shape a banker: what it shows is what `deal.compare` says of the sliders."""

import re

import pytest

from ddlab import deal
from ddlab._widgets.lab.shaping import panel
from ddlab._widgets.lab.shaping.charts import Point, frontier
from tests.support.lab import assert_the_code_gives, in_a_notebook, until

ROUNDS = 1, 3, 5, 7, 9


async def shape(screen, *percents):
    for round, percent in zip(ROUNDS, percents, strict=True):
        screen.set(f"Round {round}", percent)
    await until(lambda: str([percent / 100 for percent in percents]) in screen.text)


@in_a_notebook
async def test_the_figures_the_dots_and_the_code_agree_with_compare(lab):
    screen = lab()
    screen.click("Shape a banker")
    assert not screen.has("Run") and not screen.has("Games")
    await shape(screen, 10, 35, 55, 70, 80)
    bankers = [deal.bankers.shares([0.1, 0.35, 0.55, 0.7, 0.8]), deal.bankers.us]
    table = deal.compare(
        deal.Rules.standard("us"), bankers=[*bankers, deal.bankers.classic], games=2_000, seed=1
    )
    yours = table.iloc[0]
    assert (
        f"You pay ${round(yours.winnings, -2):,.0f} It could be ${round(yours.fit_low, -3):,.0f} "
        f"to ${round(yours.fit_high, -3):,.0f} Rounds {yours.mean_rounds:.1f}"
    ) in screen.text
    assert_the_code_gives(table, screen)

    chart = screen.markup.partition('aria-label="Cost of a show"')[2]
    left, right = (float(re.search(rf'x="([\d.]+)"[^>]*>{n}<', chart)[1]) for n in (8, 9))
    low, high = (float(re.search(rf'y="([\d.]+)"[^>]*>\${n}k<', chart)[1]) - 4 for n in (80, 120))
    dots = re.findall(r'cx="([\d.]+)" cy="([\d.]+)"', chart)
    for (x, y), row in zip(dots, table.iloc[[1, 2, 0]].itertuples(), strict=True):
        rounds = 8 + (float(x) - left) / (right - left)
        cost = 80_000 + 40_000 * (float(y) - low) / (high - low)
        assert (rounds, cost) == pytest.approx((row.mean_rounds, row.winnings), rel=0.001)


@in_a_notebook
async def test_stars_and_the_best_go_only_to_offers_like_real_ones(lab):
    screen = lab()
    screen.click("Shape a banker")
    await shape(screen, 15, 45, 70, 90, 105)
    assert "★" not in screen.text and not screen.has("Back to it")
    await shape(screen, 10, 35, 55, 62, 70)
    best = re.search("Your best so far: .*? rounds", screen.text)[0]
    assert screen.text.count("★") == 3 and "is a guess" not in screen.text
    await shape(screen, 5, 20, 30, 40, 50)
    assert "★" not in screen.text and "is a guess" in screen.text and best in screen.text
    screen.click("Back to it")
    await until(lambda: screen.text.count("★") == 3)
    assert [screen.find(f"Round {round}").value for round in ROUNDS] == [10, 35, 55, 62, 70]


@in_a_notebook
async def test_of_the_moves_made_during_a_run_only_the_last_is_played(lab, monkeypatch):
    def tried(percents, real=panel._tried):
        played.append(percents[-1])
        for percent in range(90, 79, -1) if len(played) == 1 else ():
            screen.set("Round 9", percent)
        return real(percents)

    played = []
    monkeypatch.setattr(panel, "_tried", tried)
    screen = lab()
    screen.click("Shape a banker")
    await until(lambda: "0.9, 0.8]" in screen.text)
    assert played == [105, 80]


def test_the_frontier_has_the_trusted_bankers_that_none_beats():
    long, cheap = Point(9, 90, 0, 0, 0), Point(8, 80, 0, 0, 0)
    beaten, guess = Point(8.5, 95, 0, 0, 0), Point(9.5, 70, 0, 0, 0.5)
    assert frontier([cheap, beaten, guess, long]) == [long, cheap]

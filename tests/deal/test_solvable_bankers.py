"""The solver and the adviser refuse a banker only for what they see it do."""

import contextlib
import functools
import itertools
import math
import random

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal._advice import adviser
from ddlab.deal._solver import plain
from tests.support.games import to_offer

RULES = deal.Rules([1, 5, 20, 100, 400, 1000, 5000, 9000], [2, 2, 1, 1, 1])
TABLE = pd.Series({round: round / 5 for round in range(1, 5)})


class Settings:
    sample, random = 0.2, 1


def pure_bankers():
    log, memo = [], {}

    def logs(view):
        log.append(view)
        print(view)
        return view.mean * view.round / 5

    def memoises(view):
        return memo.setdefault((view.round, view.remaining), view.mean * view.round / 5)

    def seeds_each_draw(view):
        random.seed(view.round)
        return view.mean * view.round / 5 + 0 * random.random()

    def tries(view):
        try:
            return view.mean * view.round / 5 + 0 / (view.round - 2)
        except ZeroDivisionError:
            return view.mean * 2 / 5

    return {
        "logs": logs,
        "memoises": memoises,
        "seeds each draw": seeds_each_draw,
        "tries": tries,
        "cached": functools.cache(deal.bankers.classic),
        "a class of settings": lambda view: (
            view.mean * view.round * Settings.sample * Settings.random
        ),
        "a table": lambda view: view.mean * TABLE[view.round],
        "an own generator": lambda v: v.mean * v.round / 5 + 0 * np.random.default_rng(1).random(),
    }


def impure_bankers():
    offers, by_round, ticks, calls = [0.0], {}, itertools.count(), 0
    generator = np.random.default_rng(1)

    def swallows(field):
        def banker(view):
            with contextlib.suppress(BaseException):
                return view.mean / 2 + np.sum(getattr(view, field))
            return view.mean / 2

        return banker

    def pays_a_bonus(view):
        nonlocal calls
        calls += 1
        return view.mean * (2 if calls % 50 == 0 else 0.5)

    def never_goes_down(view):
        offers.append(max(offers[-1], view.mean))
        return offers[-1]

    def reads_the_round_before(view):
        by_round[view.round] = view.mean
        return min(view.mean, by_round.get(view.round - 1, math.inf))

    def indexes_its_own_history(view):
        offers[:] = [*offers[: view.round - 1], view.mean]
        return offers[view.round - 1] + 0 * offers[view.round - 2]

    return [
        (swallows("last_offer"), "last_offer, the game's history"),
        (swallows("offers"), "offers, the game's history"),
        (swallows("means"), "means, the game's history"),
        (swallows("luck"), "uses view.luck"),
        (lambda view: view.mean * (view.game_luck if view.high == 5 else 1), "view.game_luck"),
        (pays_a_bonus, "remembers earlier calls: it offered"),
        (never_goes_down, "remembers"),
        (reads_the_round_before, "remembers"),
        (indexes_its_own_history, "remembers"),
        (lambda view: view.mean + next(ticks), "remembers"),
        (lambda view: view.mean * (1 + (random.random() < 1e-9)), "draws its own random numbers"),
        (lambda view: view.mean * (1 + (generator.random() < 1e-9)), "draws its own random"),
        (lambda view: view.mean * np.random.default_rng().random(), "draws its own random numbers"),
    ]


def advice_against(banker):
    game = to_offer(deal.Game(RULES, banker=banker, contents=RULES.amounts))
    return adviser.outlook(game.record, 1, 1).advice


@pytest.mark.parametrize("name", pure_bankers())
def test_a_pure_banker_is_solved_however_it_is_written(name):
    expected = deal.solve(RULES, utility=math.sqrt).certainty_equivalent
    banker = pure_bankers()[name]
    found = deal.solve(RULES, banker=banker, utility=math.sqrt)
    assert found.certainty_equivalent == pytest.approx(expected)
    classic = advice_against(deal.bankers.classic)
    assert advice_against(banker).break_even == pytest.approx(classic.break_even)


@pytest.mark.parametrize("place", range(len(impure_bankers())))
@pytest.mark.parametrize("work", [lambda banker: deal.solve(RULES, banker=banker), advice_against])
def test_luck_history_and_memory_are_refused_with_their_cause(place, work):
    banker, cause = impure_bankers()[place]
    if (work, cause) == (advice_against, "uses view.luck"):  # The adviser simulates luck.
        assert work(banker).break_even > 0
        return
    with pytest.raises(DdlabError, match=f"{cause}.*Exact play"):
        work(banker)


def test_advice_leaves_the_real_game_alone(capsys):
    log = []

    def banker(view):
        print("Ring, ring")
        log.append(view.round)
        return view.mean / 2

    def drawing(view):
        return view.mean * random.random()

    advice_against(banker)
    assert (log, capsys.readouterr().out) == ([1], "Ring, ring\n")
    game = to_offer(deal.Game(RULES, banker=drawing))
    before = random.getstate()
    with pytest.raises(DdlabError, match="random numbers"):
        adviser.outlook(game.record, 1, 1)
    assert random.getstate() == before


def test_the_solver_knows_the_boards_mean_and_what_a_refusal_opens():
    def banker(view):
        return min(view.mean, view.board_mean) * 0.95 / view.opens_next

    value = plain.value(RULES, banker, math.sqrt, 0, deal.Game(RULES).view)
    best = deal.solve(RULES, banker=banker, utility=math.sqrt)
    assert best.certainty_equivalent == pytest.approx(value**2) and best.deal_chances.sum() > 0
    game = to_offer(deal.Game(RULES, banker=banker, seed=1))
    assert best.advice(game.view).offer == game.offer

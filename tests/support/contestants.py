"""Simulated contestants whose settings are known, written plainly from the models' formulas."""

import itertools
import math
import random
from statistics import NormalDist

import numpy as np
import pandas as pd

from ddlab import deal

PHI = NormalDist().cdf
US = deal.Rules.standard("us")
SMALL = deal.Rules([1, 100, 1_000, 5_000, 10_000, 25_000, 50_000, 100_000], [2, 2, 1, 1, 1])
PROBIT = {"constant": -3.972, "round": 0.554, "share": 1.037, "size": 0.211}
TRUTH = {
    "crra": {"aversion": 0.8, "noise": 0.3},
    "cara": {"aversion": 2e-5, "noise": 0.3},
    "prospect": {
        "loss_aversion": 2.25,
        "power": 0.8,
        "reference": 1.1,
        "stickiness": 0.2,
        "noise": 0.3,
    },
}


def played(chance, games, seed, *, rules=US, banker=None):
    """An offers table. `chance` takes a view, an offer and the number of the game."""
    banker = banker or deal.bankers.noisy(deal.bankers.us, spread=0.4)
    draws, rows = random.Random(seed), []
    for game in range(games):
        left = draws.sample(rules.amounts, rules.cases)
        for round, (opens, opens_next) in enumerate(itertools.pairwise(rules.schedule), 1):
            left = left[opens:]
            stage = {"round": round, "rounds": rules.rounds, "opens_next": opens_next}
            view = deal.View(left, **stage, board_mean=rules.mean, luck=draws.random())
            offer = banker(view)
            deals = draws.random() < chance(view, offer, game)
            rows.append((game, round, view.remaining, offer, "deal" if deals else "no deal"))
            if deals:
                break
    table = pd.DataFrame(rows, columns=["game", "round", "remaining", "offer", "decision"])
    table.attrs["rules"] = rules
    return table


def probit(view, offer, game=None, shift=0):
    a, b, c, d = PROBIT.values()
    share, size = math.log(offer / view.mean), math.log(offer / view.board_mean)
    return PHI(a + shift + b * view.round + c * share + d * size)


def looking_ahead(model, settings, next_offer=None):
    """`next_offer` takes a view, its offer and the amounts then left. Left out, it is the mean."""

    def utility(x, view, offer):
        if model == "crra":
            return (10_000 + x) ** (1 - settings["aversion"]) / (1 - settings["aversion"])
        if model == "cara":
            return -math.exp(-settings["aversion"] * x) / settings["aversion"]
        fall = (view.board_mean / view.mean) ** settings["stickiness"]
        gain = x - settings["reference"] * offer * fall
        return abs(gain) ** settings["power"] * (1 if gain > 0 else -settings["loss_aversion"])

    def chance(view, offer, game=None):
        ahead = view.remaining
        if view.round < view.rounds - 1:
            sets = itertools.combinations(ahead, view.cases_left - view.opens_next)
            ahead = [next_offer(view, offer, s) if next_offer else sum(s) / len(s) for s in sets]
        worth = np.array([utility(each, view, offer) for each in ahead])
        return PHI((utility(offer, view, offer) - worth.mean()) / (settings["noise"] * worth.std()))

    return chance


def recovered(model, games, seed):
    """A fit to simulated contestants, and the settings that they really had."""
    if model == "probit":
        return deal.players.fit(played(probit, games, seed)), pd.Series(PROBIT)
    banker = deal.bankers.noisy(deal.bankers.shares([0.6, 0.9]), spread=0.4)
    offers = played(looking_ahead(model, TRUTH[model]), games, seed, rules=SMALL, banker=banker)
    return deal.players.fit(offers, model=model, banker=deal.bankers.fair), pd.Series(TRUTH[model])

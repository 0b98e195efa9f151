"""How well a player predicts real decisions."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab._text.words import counted
from ddlab.deal._board.rules import Rules
from ddlab.deal._contestants.decisions import decisions_in
from ddlab.deal._contestants.fitted import FittedPlayer
from ddlab.deal._contestants.likelihood import log_chances
from ddlab.deal._contestants.probit_fit import round_alone
from ddlab.deal._offers.views import RealView
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.player import Player, as_population, decide

_LUCKS = [(step + 0.5) / 100 for step in range(100)]
_SUREST = 1e-6  # Otherwise one surprise would make the whole score minus infinity.


def score_player(
    player: PlayerFunction, offers: pd.DataFrame, *, rules: Rules | None = None
) -> pd.DataFrame:
    """Measure how well a player predicts real decisions, in each round and in "all" together.

    `dealt` is the share of the offers that people took, and `predicted` is the player's mean chance
    of taking them. `log_likelihood` is the mean logarithm of the chance that the player gave to
    what people did, so nearer 0 is better. A chance of 0 counts as one in a million. `round_alone`
    is the score to beat: that of a probit model which knows only the round, fitted to these
    decisions.

    Args:
        player: Any player. One that uses `view.luck` is tried with 100 values of it.
        offers: A table from `deal.read_offers`, with decisions. A wager counts as a deal.
        rules: The board that was played. By default it is worked out from the offers.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame({"game": [1, 2], "round": 1, "remaining": [(0, 200)] * 2})
        >>> offers = offers.assign(offer=80, decision=["deal", "no deal"])
        >>> scores = deal.score_player(lambda view, offer: view.luck < 0.25, offers)
        >>> scores.loc["all"].round(2).tolist()
        [2.0, 0.5, 0.25, -0.84, -0.69]
    """
    mix, decisions = as_population(player), decisions_in(offers, rules)
    views, rows = decisions.views(), decisions.rows
    asked = list(zip(views, rows["offer"].tolist(), strict=True))
    chances = np.array([[_chance(member, *each) for member in mix.members] for each in asked])
    known = ~np.isnan(chances).any(axis=1)
    if not known.all():
        lacking = next(view.missed[0] for view in views if view.missed)
        problem = f"the player {checks.name_of(player)} uses {lacking}"
        if not known.any():
            raise DdlabError(f"No decision can be scored: {problem}.")
        warn(f"The score leaves out {counted(sum(~known), 'decision')}, for which {problem}.")
    rows, chances = rows[known], chances[known]
    dealt, rounds = rows["dealt"].to_numpy(bool), rows["round"].to_numpy(float)

    # One member of a mix plays the whole game, so each refusal tells something about which.
    refusals = pd.DataFrame(np.log(np.maximum(1 - chances, _SUREST)))
    so_far = (refusals.groupby(rows["game"].to_numpy()).cumsum() - refusals).to_numpy()
    with np.errstate(divide="ignore"):
        evidence = np.log(mix.weights) + so_far
    weights = np.exp(evidence - evidence.max(axis=1, keepdims=True))
    predicted = np.average(chances, axis=1, weights=weights)

    each = pd.DataFrame({"dealt": dealt, "predicted": predicted})
    each["log_likelihood"] = np.log(np.maximum(np.where(dealt, predicted, 1 - predicted), _SUREST))
    each["round_alone"] = log_chances(round_alone(rounds, dealt, np.ones_like(dealt)), dealt)
    groups: dict[Any, Any] = {**dict(list(each.groupby(rows["round"].to_numpy()))), "all": each}
    return pd.DataFrame(
        [(len(group), *group.mean()) for group in groups.values()],
        index=pd.Index(list(groups), name="round"),
        columns=["decisions", *each.columns],
    )


def _chance(player: Player, view: RealView, offer: float) -> float:
    """NaN if the player needs something that the data lack."""

    def accepts(luck: float) -> bool:
        view.set_luck(luck)
        return decide(player, view, offer) != "no deal"

    try:
        if isinstance(player, FittedPlayer):
            chance = player.chance(view, offer)
        else:
            chance = float(accepts(0.5))
            if view.luck_was_read:
                chance = sum(map(accepts, _LUCKS)) / len(_LUCKS)
    except DdlabError:
        if not view.missed:
            raise
    return np.nan if view.missed else chance

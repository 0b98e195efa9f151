"""A player who decides as some real people did, with the evidence for it."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ddlab._core.arrays import Floats
from ddlab._core.estimates import readable
from ddlab._run.results import Report
from ddlab._text.words import counted
from ddlab.deal._model.view import View
from ddlab.deal._strategy.by_chance import ByChance, Model
from ddlab.deal._strategy.player import Player

_MEANINGS = {
    "constant": "the starting point",
    "round": "above 0: readier to deal later on",
    "share": "above 0: readier when the offer nears the mean",
    "size": "above 0: readier when the offer is large",
    "aversion": "above 0: dislikes risk",
    "loss_aversion": "above 1: losses count for more than gains",
    "power": "below 1: each further gain or loss counts for less",
    "reference": "what feels like breaking even, over the offer",
    "stickiness": "above 0: the board's mean is not forgotten",
    "noise": "near 0: always picks the better choice",
}


@dataclass(frozen=True)
class Evidence:
    """What a player was fitted on, and how well it fits. Log-likelihoods are means."""

    decisions: int
    deals: int
    people: int
    rounds: int
    shares: Mapping[int, tuple[float, float]]
    log_likelihood: float
    left_out: float
    round_alone: float
    notes: Sequence[str] = ()


class FittedPlayer(Player):
    """A player fitted to real decisions by `deal.players.fit`. Print it to see the fit.

    It decides at random, and deals when `view.luck` is below its `chance`. It never takes an offer
    at or below the lowest amount left, and always takes one at or above the highest.

    Attributes:
        parameters: A table of each `estimate` and its `standard_error`. Both are missing where
            the data do not pin the parameter down, and `notes` says why.
        covariance: How the estimates vary together, as a table. `deal.compare` draws on it.
        settings: The values that it plays with, by name. Do not quote them as results, because they
            include stand-ins for missing estimates.
        notes: What the data could not settle, in sentences.
        log_likelihood: The mean logarithm of the chance that it gives to what people did. Nearer
            0 is better.
        left_out: The log-likelihood when each game is predicted by a fit that never saw it.
        round_alone: The figure that `left_out` should beat. It is the score of a probit model that
            knows only the round.
        decisions: How many decisions it was fitted on.
        rounds: How many rounds those games had.
        shares: The range of offers that it learned from, as the `low` and `high` of offer / mean in
            each round. The most extreme 1% at each end are ignored.

    Example:
        >>> deal.players.us.parameters.loc["round"].round(2).tolist()
        [0.55, 0.12]
    """

    def __init__(
        self,
        name: str,
        model: Model,
        settings: Mapping[str, float],
        errors: Mapping[str, float],
        draws: Floats,
        evidence: Evidence,
    ) -> None:
        estimates, is_known = np.array([*settings.values()]), ~np.isnan([*errors.values()])
        allowed = draws if is_known.any() else None
        self._by_chance = ByChance(
            name, model, estimates, allowed, evidence.shares, evidence.rounds
        )
        super().__init__(name, self._by_chance)
        self._evidence = evidence
        covariance = np.where(np.outer(is_known, is_known), np.cov(draws.T, bias=True), np.nan)
        self.covariance = pd.DataFrame(covariance, [*settings], [*settings])
        self.settings, self.notes = dict(settings), list(evidence.notes)
        table = pd.DataFrame({"estimate": self.settings, "standard_error": dict(errors)})
        self.parameters = table.where(table["standard_error"].notna(), axis=0)
        self.log_likelihood, self.left_out = evidence.log_likelihood, evidence.left_out
        self.round_alone = evidence.round_alone
        self.decisions, self.rounds = evidence.decisions, evidence.rounds
        self.shares = pd.DataFrame(
            list(evidence.shares.values()),
            index=pd.Index(list(evidence.shares), name="round"),
            columns=["low", "high"],
        )

    def chance(self, view: View, offer: float) -> float:
        """The chance that they take this offer.

        Args:
            view: The position. If you make your own, give it a `board_mean`, because the size of
                the offer is measured against that.
            offer: The banker's offer.
        """
        chance: float = self._by_chance.chance(view, offer)
        return chance

    def __repr__(self) -> str:
        return repr(_Printed(self, self._evidence))

    def _repr_html_(self) -> str:
        return _Printed(self, self._evidence).html()


class _Printed(Report):
    """Kept apart from the player, which must be of a plain class to run on the fast path."""

    def __init__(self, player: FittedPlayer, evidence: Evidence) -> None:
        self._player, self._evidence = player, evidence

    def html(self) -> str:
        return self._repr_html_()

    def _report(self) -> tuple[str, pd.DataFrame]:
        facts, parameters = self._evidence, self._player.parameters
        people = "1 person" if facts.people == 1 else f"{facts.people:,} people"
        lines = [
            f"The player {self._player.__name__}, from {counted(facts.decisions, 'decision')} "
            f"({counted(facts.deals, 'deal')}) by {people}."
        ]
        if parameters["estimate"].notna().any():
            gain = round(facts.left_out, 3) - round(facts.round_alone, 3)
            verdict = "better than" if gain > 0 else "no better than"
            lines.append(
                f"On games left out it predicts {verdict} the round alone: a log-likelihood of "
                f"{facts.left_out:.3f} a decision, against {facts.round_alone:.3f}. "
                "Nearer 0 is better."
            )
        table = parameters.map(lambda value: "unknown" if pd.isna(value) else readable(value))
        wrapped = (textwrap.fill(line, 96) for line in [*lines, *facts.notes])
        return "\n".join(wrapped), table.assign(meaning=table.index.map(_MEANINGS))

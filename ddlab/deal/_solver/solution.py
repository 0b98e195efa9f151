"""A game worked out exactly: its figures and, if it was solved, its advice and its player."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._run.progress import showing
from ddlab._run.results import Report
from ddlab._text.money import money
from ddlab.deal._board.rules import Rules, describe
from ddlab.deal._model.actions import ACTIONS, DEAL, WAGER, Action
from ddlab.deal._model.view import View
from ddlab.deal._solver.induction import Figures, Induction
from ddlab.deal._solver.lookups import look_up, optimal_player, stage_of

_GOLDEN_STEP = 0.6180339887  # Samples evenly, without falling into step with the order of the sets.


@dataclass(frozen=True)
class Advice:
    """What to do about an offer, as returned by `Solution.advice`.

    Attributes:
        action: "deal", "no deal" or "wager". Between offers it is "open".
        offer: The offer, or None between offers.
        break_even: The sure sum that is exactly as good as playing on. Any offer above it beats
            No Deal.

    Example:
        >>> best = deal.solve(deal.Rules([0, 100, 400], [1, 1]))
        >>> best.advice(deal.View([0, 400], round=1, rounds=2), offer=250)
        Advice(action='deal', offer=250.0, break_even=200.0)
    """

    action: Action | Literal["open"]
    offer: float | None
    break_even: float


class Exact(Report):
    """What a banker pays a player, as returned by `deal.exact`.

    Attributes:
        expected_winnings: What the player wins on average.
        mean_rounds: The round in which the game ends, on average.
        deal_chances: The chance of a deal, by round.
        wager_chances: The chance of a wager, by round.
        rules: The rules of the game.

    Example:
        >>> truth = deal.exact(deal.Rules([0, 100, 400], [1, 1]), player=deal.players.target(100))
        >>> truth.deal_chances.round(2).tolist()
        [0.67]
    """

    def __init__(self, rules: Rules, figures: Figures, heading: str) -> None:
        self.rules, self._heading = rules, heading
        self.expected_winnings, self.mean_rounds = figures.winnings, figures.mean_rounds
        rounds = pd.RangeIndex(1, rules.rounds, name="round")
        self.deal_chances = pd.Series(figures.chances[:, DEAL], index=rounds, name="deal")
        self.wager_chances = pd.Series(figures.chances[:, WAGER], index=rounds, name="wager")

    def _report(self) -> tuple[str, pd.DataFrame]:
        headline = (
            f"{self._heading}\n"
            f"Expected winnings {money(self.expected_winnings, self.rules.currency)}; "
            f"mean rounds {self.mean_rounds:.2f}"
        )
        chances = {"chance of a deal": self.deal_chances}
        if self.rules.twist:
            chances["chance of a wager"] = self.wager_chances
        return headline, pd.DataFrame(chances).T.round(4)


class Solution(Exact):
    """The best way to play, as returned by `deal.solve`.

    Attributes:
        certainty_equivalent: The sure sum that is as good as playing the game, to this player.
        expected_winnings: What they win on average.
        mean_rounds: The round in which their game ends, on average.
        deal_chances: The chance that they deal, by round.
        wager_chances: The chance that they wager, by round.
        player: A player who plays this way, for `deal.simulate` and `deal.compare`.
        rules: The rules that were solved.

    Example:
        >>> best = deal.solve(deal.Rules.standard(16), utility=lambda x: x**0.5)
        >>> round(best.certainty_equivalent), round(best.expected_winnings)
        (129975, 183247)
    """

    def __init__(self, rules: Rules, induction: Induction, figures: Figures) -> None:
        self._induction, chooser = induction, induction.chooser
        self.certainty_equivalent = induction.certainty_equivalent(induction.value)
        self.player = optimal_player(induction)
        skill = "" if chooser.skill is None else f"; wager skill {chooser.skill:g}"
        heading = (
            f"Optimal play: {describe(rules)}; banker {induction.banker.name}; "
            f"utility {chooser.utility.name}{skill}\n"
            f"Certainty equivalent {money(self.certainty_equivalent, rules.currency)}"
        )
        super().__init__(rules, figures, heading)

    def advice(self, view: View, *, offer: float | None = None) -> Advice:
        """What to do at a position of this game.

        Args:
            view: The position, such as `game.view`.
            offer: The offer to weigh. The default is the banker's.
        """
        checks.instance("view", view, View, "game.view")
        whole = self._induction
        if stage := stage_of(view, whole.stages):
            continuation = look_up(whole.subsets, whole.continuation, view)
            offer = whole.banker.offer(stage, view.remaining) if offer is None else offer
        else:
            continuation = self._value_between_offers(view)
        if offer is None:
            return Advice("open", None, whole.certainty_equivalent(continuation))
        offer = checks.number("offer", offer)
        actions, _ = whole.chooser.choose(np.array([offer]), np.array([continuation]))
        return Advice(ACTIONS[actions[0]], offer, whole.certainty_equivalent(continuation))

    def policy(self, positions: int = 300) -> pd.DataFrame:
        """A table of the best action at a sample of positions: round, mean, std and action.

        Args:
            positions: How many to show for each round, at most.
        """
        steps = np.arange(checks.whole_number("positions", positions, 1, 10**6)) * _GOLDEN_STEP % 1
        rows: list[tuple[Any, ...]] = []
        for stage, policy in sorted(self._induction.policy.items()):
            chosen = np.arange(len(policy))
            if len(policy) > positions:
                chosen = np.unique((steps * len(policy)).astype(int))
            for part, left in self._induction.subsets.chunks(stage.cases_left):
                for k in chosen[(chosen >= part.start) & (chosen < part.stop)] - part.start:
                    rows.append((stage.round, left.mean[k], left.std[k], ACTIONS[policy[part][k]]))
        return pd.DataFrame(rows, columns=["round", "mean", "std", "action"])

    def _value_between_offers(self, view: View) -> float:
        whole, schedule = self._induction, self.rules.schedule
        opened = self.rules.cases - view.cases_left
        in_round = sum(schedule[: view.round - 1]) <= opened <= sum(schedule[: view.round])
        on_board = whole.subsets.mask(view.remaining) is not None
        if view.rounds != len(schedule) or not in_round or not on_board:
            raise DdlabError("This position is not on the board that was solved. Solve its board.")
        if not opened:
            return whole.value
        stages = whole.stages[view.round - 1 :]
        with showing("Solving", progress=True):
            return Induction(view.remaining, stages, whole.banker, whole.chooser).value

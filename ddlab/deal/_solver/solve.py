"""Optimal play, worked out exactly."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._core.money import money
from ddlab._core.results import Report
from ddlab._core.tasks import Task, finish, part
from ddlab.deal._board.rules import Rules, describe, offer_stages, resolve_rules
from ddlab.deal._model.view import Floats, Stage, View, positions_behind
from ddlab.deal._simulation.batched import DEAL, WAGER
from ddlab.deal._solver.induction import Induction
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy
from ddlab.deal._strategy.player import Player, Wagering
from ddlab.deal._strategy.utility import Utility, UtilityFunction
from ddlab.deal._strategy.vector import Many, OneGameOnly, unwrap
from ddlab.deal.bankers import classic
from ddlab.deal.utilities import linear

MOST_CASES = 28
ACTIONS = ("no deal", "deal", "wager")


@dataclass(frozen=True)
class Advice:
    """What to do about an offer.

    `action` is "deal", "no deal" or "wager". `break_even` is the sure sum that is exactly as good
    as playing on, so any offer above it beats No Deal. Between offers, `action` is "open" and
    `offer` is None.
    """

    action: str
    offer: float | None
    break_even: float


class Solution(Report):
    """Optimal play, as returned by `deal.solve`.

    certainty_equivalent   the sure sum that is as good as playing the game, to this player
    expected_winnings      what they win on average
    deal_chances           the chance that they deal in each round; `wager_chances` likewise
    player                 plays this way in `deal.simulate` and `deal.compare`
    rules                  the rules that were solved
    """

    def __init__(
        self, rules: Rules, induction: Induction, chances: Floats, expected: float
    ) -> None:
        self._induction = induction
        self.rules = rules
        self.certainty_equivalent = induction.amount_worth(induction.worth)
        self.expected_winnings = expected
        rounds = pd.RangeIndex(1, rules.rounds, name="round")
        self.deal_chances = pd.Series(chances[:, DEAL], index=rounds, name="deal")
        self.wager_chances = pd.Series(chances[:, WAGER], index=rounds, name="wager")
        self.player = _optimal_player(induction)

    def advice(self, view: View, *, offer: float | None = None) -> Advice:
        """What to do at this view, facing the banker's offer or else the `offer` given."""
        checks.instance("view", view, View, "game.view")
        whole = self._induction
        if Stage(view.round, view.rounds, view.cases_left) in whole.stages:
            refusing = _worth_of_refusing(whole, view)
            offer = ask_banker(whole.banker, view) if offer is None else offer
        else:
            refusing = self._worth_between_offers(view)
        if offer is None:
            return Advice("open", None, whole.amount_worth(refusing))
        return advise(whole, checks.number("offer", offer), refusing)

    def _worth_between_offers(self, view: View) -> float:
        whole, schedule = self._induction, self.rules.schedule
        opened = self.rules.cases - view.cases_left
        in_round = sum(schedule[: view.round - 1]) <= opened <= sum(schedule[: view.round])
        if view.rounds != len(schedule) or not in_round or whole.mask(view.remaining) is None:
            raise DdlabError("This position is not on the board that was solved. Solve its board.")
        if not opened:
            return whole.worth
        stages = whole.stages[view.round - 1 :]
        rest = Induction(view.remaining, stages, whole.banker, whole.utility, whole.skill)
        finish(rest.backwards(), "Solving", progress=True)
        return rest.worth

    def _report(self) -> tuple[str, pd.DataFrame]:
        induction, currency = self._induction, self.rules.currency
        skill = "" if induction.skill is None else f"; wager skill {induction.skill:g}"
        headline = (
            f"Optimal play: {describe(self.rules)}; banker {checks.name_of(induction.banker)}; "
            f"utility {induction.utility.name}{skill}\n"
            f"Certainty equivalent {money(self.certainty_equivalent, currency)}; "
            f"expected winnings {money(self.expected_winnings, currency)}"
        )
        chances = {"chance of a deal": self.deal_chances}
        if self.rules.twist:
            chances["chance of a wager"] = self.wager_chances
        return headline, pd.DataFrame(chances).T.round(4)


def solve(
    rules: Rules | None = None,
    *,
    banker: BankerFunction | None = None,
    utility: UtilityFunction | None = None,
    skill: float | None = None,
    progress: bool = True,
) -> Solution:
    """Work out the best answer to every possible offer, on a board of up to 28 cases.

        best = deal.solve(deal.Rules.standard(16), utility=lambda x: x ** 0.5)

    `utility` is any increasing function of money; left out, only the mean counts. The banker may
    use only the position, not luck or history. `skill` is the chance of passing each challenge of
    the wager: giving it turns the twist on, and with the twist on it is 0 unless given.
    """
    return finish(_solving(resolve_rules(rules), banker, utility, skill), "Solving", progress)


def _solving(
    rules: Rules,
    banker: BankerFunction | None,
    utility: UtilityFunction | None,
    skill: float | None,
) -> Task[Solution]:
    if rules.cases > MOST_CASES:
        raise DdlabError(
            f"Exact play can be worked out for at most {MOST_CASES} cases, and this board has "
            f"{rules.cases}: each extra case doubles the work. "
            "Use a smaller board, or deal.simulate."
        )
    banker = classic if banker is None else banker
    check_strategy("banker", banker)
    if skill is not None or rules.twist:
        skill = checks.number("skill", 0 if skill is None else skill, 0, 1)
        rules = replace(rules, twist=True)
    worth = Utility(linear if utility is None else utility)
    induction = Induction(rules.amounts, offer_stages(rules), banker, worth, skill)
    yield from part(induction.backwards(), 0, 2)
    chances, expected = yield from part(induction.forwards(), 1, 2)
    return Solution(rules, induction, chances, expected)


def advise(induction: Induction, offer: float, refusing: float) -> Advice:
    answers, _ = induction.choose(np.array([offer]), np.array([refusing]))
    return Advice(ACTIONS[answers[0]], offer, induction.amount_worth(refusing))


def _worth_of_refusing(induction: Induction, view: View) -> Any:
    """A float for one game's view, and an array for a view of many."""
    size = view.cases_left
    if Stage(view.round, view.rounds, size) not in induction.stages:
        raise DdlabError(
            f"In the game that was solved, no offer comes in round {view.round} of {view.rounds} "
            f"with {size} cases left. Solve this board."
        )
    masks: Any
    if (positions := positions_behind(view)) is not None:
        if not np.array_equal(positions["board"], induction.amounts):
            raise OneGameOnly
        masks = positions["mask"]
    elif (masks := induction.mask(view.remaining)) is None:
        raise DdlabError("These amounts are not on the board that was solved. Solve this board.")
    return induction.refusing[size][induction.layers.places(masks, size)]


def _optimal_player(induction: Induction) -> Player:
    name = f"optimal({induction.utility.name})"

    def says(answer: int) -> Any:
        def decide(view: View, offer: Any) -> object:
            refusing = np.atleast_1d(_worth_of_refusing(induction, view))
            offers = np.broadcast_to(np.asarray(unwrap(offer), float), refusing.shape)
            yes = induction.choose(offers, refusing)[0] == answer
            return Many(yes) if positions_behind(view) is not None else bool(yes[0])

        decide.__name__ = name
        return decide

    if induction.skill is None:
        return Player(name, says(DEAL))
    return Player(name, says(DEAL), Wagering(says(WAGER), induction.skill, induction.wheels))

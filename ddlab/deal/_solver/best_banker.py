"""The banker who pays one known player least: backward induction from the other side."""

from __future__ import annotations

import itertools
import textwrap
from typing import NamedTuple

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError
from ddlab._run.progress import showing, stretch
from ddlab._text.words import counted
from ddlab.deal import players
from ddlab.deal._batch.positions import AmountsLeft
from ddlab.deal._board.rules import Rules, Stage, describe, offer_stages
from ddlab.deal._solver.exact import figures_of
from ddlab.deal._solver.induction import Figures, backwards
from ddlab.deal._solver.lookups import chosen_banker
from ddlab.deal._solver.positional import PositionalBanker, PositionalPlayer
from ddlab.deal._solver.solution import Exact
from ddlab.deal._solver.solve import solvable
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import Player, as_population, is_unsolved
from ddlab.deal._strategy.seen import fits_in, share_grids, shares_seen

_TIE = 1e-12  # Costs closer than this share of the mean differ only by rounding.
_SAME_LENGTH, _NEAR_ENOUGH = 1e-9, 2e-5  # In rounds.
_PRICELESS = 1e8  # At this many times the board's mean for a round, length comes before any cost.


class BestBanker(Exact):
    """The cheapest banker for one player, as returned by `deal.best_banker`.

    Attributes:
        banker: The banker, for games, simulations, `deal.exact` and `deal.solve` on this board.
        expected_winnings: What it pays that player on average.
        mean_rounds: The round in which the game ends, on average.
        deal_chances: The chance of a deal, by round.
        wager_chances: The chance of a wager, by round.
        rules: The rules that it was made for.
        family: Which bankers it is the cheapest of, in words. Others may be cheaper.

    Example:
        >>> rules = deal.Rules([0, 100, 400], [1, 1])
        >>> best = deal.best_banker(rules, player=deal.players.share(0.5))
        >>> best.banker(deal.View([0, 400], round=1, rounds=2))
        100.0
    """

    def __init__(self, rules: Rules, figures: Figures, banker: BankerFunction, family: str) -> None:
        among = textwrap.fill(f"It is the cheapest of {family}.", 96)
        heading = f"The banker {checks.name_of(banker)}: {describe(rules)}\n{among}"
        super().__init__(rules, figures, heading)
        self.banker, self.family = banker, family


def best_banker(
    rules: Rules | None = None,
    *,
    player: PlayerFunction | None = None,
    least_rounds: float = 1,
    step: float = 0.05,
    extrapolate: bool = False,
    progress: bool = True,
) -> BestBanker:
    """Work out the offer, at every position, that makes one known player cheapest.

    Args:
        rules: A board of up to 28 cases. The default is the standard 26.
        player: One player, as for `deal.exact`, but not a mix. The default is `players.us`.
        least_rounds: How many rounds the show must last, on average. This can take twenty times as
            long. No banker of its `family` with a show as long as the result's is cheaper, but on
            a small board that show may be longer than you asked.
        step: Each offer is a share of the mean, from 0 to 1 in steps of this size.
        extrapolate: Whether to try offers unlike any that a fitted player learned from. Otherwise
            the shares run from the lowest to the highest that it saw in each round.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> cautious = deal.players.expected_utility(lambda x: x**0.5)
        >>> best = deal.best_banker(deal.Rules.standard(16), player=cautious)
        >>> round(best.expected_winnings, 2)
        123082.79
    """
    rules, known = solvable(rules), _one_known(players.us if player is None else player)
    if rules.rounds == 1:
        raise DdlabError("This board has no offers for a banker to choose. Change the schedule.")
    least_rounds = checks.number("least_rounds", least_rounds, 1, rules.rounds)
    step = checks.number("step", step, 0.01, 1)
    seen = None if checks.flag("extrapolate", extrapolate) else shares_seen(known, rules)
    grids = share_grids(step, np.tile([0.0, 1.0], (rules.rounds - 1, 1)) if seen is None else seen)
    family = f"the bankers that face the player {known.__name__} with shares in steps of {step:g}"
    if seen is not None:
        # The best offer is often the lowest allowed, so the ends count even between two steps.
        grids = [np.union1d(grid, ends) for grid, ends in zip(grids, seen, strict=True)]
        family += ", held to those that the player was fitted on"
    elif fits_in(known):
        family += ". The player was not fitted on all of them, so its answers are partly a guess"
    length = f", least_rounds={least_rounds:g}" * (least_rounds > 1)
    name = f"best_banker({known.__name__}{length}{', extrapolate=True' * extrapolate})"
    pricing = _Pricing(rules, known, grids, name)
    with showing("Finding the best banker", progress):
        found = _search(pricing, least_rounds)
    return BestBanker(rules, found.figures, found.banker, family)


def _one_known(player: PlayerFunction) -> Player:
    first, *others = as_population(player).members
    if others:
        raise DdlabError(
            "best_banker needs one known player, and this is a mix: each refusal would tell the "
            "banker something about who is playing, so its best offer would depend on the game's "
            "history. Pass one of the mix's members, or use deal.design."
        )
    if is_unsolved(first):
        raise DdlabError(
            "best_banker needs one known player, and players.optimal changes with its banker. "
            "Pass deal.solve(rules, utility=...).player, or use deal.design with banker=."
        )
    return first


class _Found(NamedTuple):
    banker: BankerFunction
    figures: Figures


class _Pricing:
    """Finds the best banker who must also pay a price for each round that the show loses."""

    def __init__(self, rules: Rules, player: Player, grids: list[Floats], name: str) -> None:
        self.rules, self._grids, self._name = rules, grids, name
        self._stages, self._subsets = offer_stages(rules), Subsets(np.array(rules.amounts))
        self._counts = {stage: self._subsets.count(stage.cases_left) for stage in self._stages}
        offers = sum(count * len(grids[stage.round - 1]) for stage, count in self._counts.items())
        self._player = PositionalPlayer(player, rules, offers)

    def best(self, price: float) -> _Found:
        subsets, stages, grids = self._subsets, self._stages, self._grids
        pick_type = np.min_scalar_type(max(map(len, grids)))
        picks = {stage: np.zeros(count, pick_type) for stage, count in self._counts.items()}

        def weigh(stage: Stage, part: slice, left: AmountsLeft, going_on: Floats) -> Floats:
            saved = going_on - price * (stage.rounds - stage.round)  # By stopping here.
            least, tie = np.full(left.count, np.inf), _TIE * left.mean
            for pick, share in enumerate(grids[stage.round - 1]):
                stops = self._player.stops(stage, left, share * left.mean)
                costs = sum((chance * (paid - saved) for _, chance, paid in stops), going_on)
                cheaper = costs < least - tie
                np.copyto(least, costs, where=cheaper)
                np.copyto(picks[stage][part], pick, casting="unsafe", where=cheaper)
            return least

        with stretch(0, 0.8):
            backwards(subsets, stages, subsets.amounts, weigh)
        banker = chosen_banker(self._name, subsets, grids, picks)
        positional = PositionalBanker(banker, self.rules.amounts, stages)
        with stretch(0.8, 1):
            return _Found(banker, figures_of(subsets, stages, positional, self._player))


def _search(pricing: _Pricing, least_rounds: float) -> _Found:
    """Close in on the price of a round, from a show that is too short and one that is not."""
    if least_rounds == 1:
        return pricing.best(0)
    stretches = itertools.pairwise(1 - 0.85**done for done in itertools.count())

    def best(price: float) -> _Found:
        with stretch(*next(stretches)):
            return pricing.best(price)

    def spare(found: _Found) -> float:
        return found.figures.mean_rounds - least_rounds + _SAME_LENGTH

    long = best(_PRICELESS * (pricing.rules.mean or 1))
    if spare(long) < 0:
        raise DdlabError(
            f"No banker with these offers keeps this player for {counted(least_rounds, 'round')} "
            f"on average: the longest show has {np.floor(long.figures.mean_rounds * 1e3) / 1e3:g}. "
            "Lower least_rounds or, for a fitted player, allow lower offers with extrapolate=True."
        )
    short = best(0)
    if spare(short) >= 0:
        return short
    while spare(long) > _NEAR_ENOUGH:
        # At this price the two are as good as each other, so any better one lies between them.
        price = (long.figures.winnings - short.figures.winnings) / (spare(long) - spare(short))
        found = best(price)
        if not spare(short) + _SAME_LENGTH < spare(found) < spare(long) - _SAME_LENGTH:
            break
        short, long = (found, long) if spare(found) < 0 else (short, found)
    return long
